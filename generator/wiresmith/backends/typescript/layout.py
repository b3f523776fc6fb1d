"""Wraps the long lines of generated code, so that a small change makes a small diff."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .text import WIDTH

# Comments, strings and patterns. Generated code divides by a helper, never by a slash.
OPAQUE = r"""/\*(?s:.*?)\*/|//.*|"(?:[^"\\\n]|\\.)*"|/(?:[^/\\\n]|\\.)+/"""

_TOKEN = re.compile(
    rf"{OPAQUE}|[()\[\]{{}}]|(?<=\w)<|(?<![ =])>|, | (?:=>|[=!]==|[<>]?=|\?|:|\|\||&&|\||\+) "
)
# The brackets of a call, an array or an object: those that allow a trailing comma.
_LISTING = re.compile(r"(?<=[\w>])\(|(?<![\w)\]!.])\[|\{(?! \[key)")
_DECLARATION = re.compile(r'export type [^=]* = |(?:"(?:[^"\\]|\\.)*"|[\w$]+)\??: ')
_KEPT_WHOLE = re.compile(r"<|\(\)|\[\]|\{\}|\[key(?:: string| in )|\[number\]")
_COMMENT = ("/*", "*", "//")
_OPERATORS = ("||", "&&", "===", "!==", "<=", ">=", "+")
_INDENT = "  "


class _Group(NamedTuple):
    start: int
    end: int


def tidy(source: str) -> str:
    lines: list[str] = []
    for line in source.split("\n"):
        code = line.lstrip(" ")
        if len(line) <= WIDTH or code.startswith(_COMMENT) or code.endswith("({"):
            lines.append(line)
        else:
            lines += _wrap(code, line.removesuffix(code))
    return "\n".join(lines)


def _wrap(code: str, indent: str) -> Iterator[str]:
    if len(indent + code) <= WIDTH:
        yield indent + code
        return
    marks, groups = _outline(code)
    inner = indent + _INDENT
    is_compound = not marks.keys().isdisjoint(_OPERATORS) or "?" in marks
    if code.startswith("return ") and is_compound:
        yield f"{indent}return ("
        yield from _wrap(code.removeprefix("return ").removesuffix(";"), inner)
        yield f"{indent});"
    elif "|" in marks and (head := _DECLARATION.match(code)):
        yield indent + head[0].rstrip()
        for member in _members(code[head.end() :]):
            yield from _wrap(f"| {member}", inner)
    elif "=>" in marks and is_compound:
        cut = marks["=>"][0] + len(" =>")
        yield indent + code[:cut]
        yield from _wrap(code[cut + 1 :], inner)
    elif "?" in marks:
        for index, part in enumerate(_cut(code, sorted(marks["?"] + marks[":"]))):
            yield from _wrap(part, inner if index else indent)
    elif operator := next((o for o in _OPERATORS if o in marks), None):
        ends = [at + 1 + len(operator) for at in marks[operator]]
        for index, part in enumerate(_cut(code, ends)):
            is_operand = index and operator not in ("||", "&&")
            yield from _wrap(part, inner if is_operand else indent)
    elif "=" in marks and _fits_below(code[marks["="][0] + len(" = ") :], inner):
        target, value = _cut(code, [marks["="][0] + len(" =")])
        yield from (indent + target, inner + value)
    elif groups:
        yield from _open(code, max(groups, key=lambda g: g.end - g.start), indent)
    else:
        yield indent + code


def _fits_below(value: str, indent: str) -> bool:
    """A list is opened instead, so that a new item is a new line."""
    return len(indent + value) <= WIDTH and not value.startswith("[")


def _members(union: str) -> list[str]:
    parts = _cut(union, _outline(union)[0].get("|", []))
    return [part.removeprefix("| ") for part in parts]


def _open(code: str, group: _Group, indent: str) -> Iterator[str]:
    """One item a line. An object or an array that is the last argument stays in place."""
    start, end = group
    while hugged := _hugged(code, start, end):
        start, end = hugged
    body = code[start + 1 : end].strip()
    commas = _outline(body)[0].get(",", [])
    items = _cut(body, [at + 1 for at in commas])
    items[-1] += "," * bool(commas or _LISTING.match(code, start))
    yield indent + code[: start + 1]
    for item in items:
        yield from _wrap(item, indent + _INDENT)
    yield indent + code[end:]


def _hugged(code: str, start: int, end: int) -> _Group | None:
    if code[start] != "(":
        return None
    marks, groups = _outline(code[start + 1 : end])
    if not groups or marks.keys() - {",", "=>"}:
        return None
    last = _Group(*(start + 1 + at for at in groups[-1]))
    is_bulk = 2 * (last.end - last.start) > end - start and last.start < WIDTH
    if not (is_bulk and last.end == end - 1):
        return None
    is_literal = code[last.start] in "[{"
    return last if is_literal else _hugged(code, *last)


def _outline(code: str) -> tuple[dict[str, list[int]], list[_Group]]:
    """Where the operators and the pairs of brackets are, at the outermost level."""
    marks: dict[str, list[int]] = {}
    groups: list[_Group] = []
    opened: list[int] = []
    for token in _TOKEN.finditer(code):
        first = token[0][0]
        if first in "([{<":
            opened.append(token.start())
        elif first in ")]}>" and opened:
            start = opened.pop()
            if not (opened or _KEPT_WHOLE.match(code, start)):
                groups.append(_Group(start, token.start()))
        elif first in ", " and not opened:
            marks.setdefault(token[0].strip(), []).append(token.start())
    return marks, groups


def _cut(code: str, places: list[int]) -> list[str]:
    return [code[a:b].strip() for a, b in zip([0, *places], [*places, len(code)])]
