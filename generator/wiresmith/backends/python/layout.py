"""Wrapping long lines as black would.

black formats a few thousand lines a second, too slow for a large schema. So templates
write one statement a line, the plain kinds of long line are wrapped here, and only the
others go to black. A test holds the two to the same result.
"""

import re
from functools import lru_cache
from itertools import pairwise

from .text import STRING, WIDTH

_STEP = "    "
_BRACKET = re.compile(r"[()\[\]{}]")

# These match outlines, in which strings and brackets hold nothing but #.
_PRIMARY = r'(?:(?:await )?[\w.]*(?:[(\[{]#*[)\]}])?|r?"#*")'
_OPERAND = re.compile(rf'(?:\w+=|lambda: |"#*": |\w+: |\| |else )?{_PRIMARY}')
_VALUE = re.compile(_PRIMARY)
_ASSIGNMENT = re.compile(r"([\w.]+(?:\[#+\])?)(?:: ([^=]+?))?(?: = (.+))?")
_SIGNATURE = re.compile(r"(?:async def|def|class) \w+\(#+\)")
_AT_A_BRACKET = re.compile(r"^[(\[{]|[)}]$| \[#*\]$")
_OPERATORS = [
    re.compile(rf" (?=(?:{words}) )")
    for words in ("for", "if|else", "or", "and", r"\|")
]


class _NotPlain(Exception):
    pass


def tidy(source: str) -> str:
    lines = source.split("\n")
    in_docstring = False
    for index, line in enumerate(lines):
        if '"""' in line and (in_docstring or line.lstrip().startswith('"""')):
            in_docstring ^= len(re.findall(r'(?<!\\)"""|(?<=\\\\)"""$', line)) == 1
        elif in_docstring:
            pass
        elif not line.isascii():  # black counts a wide letter as two columns.
            lines[index] = wrap_by_black(line) if 2 * len(line) > WIDTH else line
        elif len(line) > WIDTH and not line.lstrip().startswith("#"):
            lines[index] = wrap(line)
    return "\n".join(lines)


def wrap(line: str) -> str:
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    try:
        if code.endswith(","):
            return _element(code[:-1], indent, ",")
        return _statement(code, indent)
    except _NotPlain:
        return wrap_by_black(line)


def wrap_by_black(line: str) -> str:
    import black

    code = line.lstrip()
    depth = (len(line) - len(code)) // len(_STEP)
    before, after = "", ""
    if code.endswith(","):  # An entry of a dict display.
        before, after, depth = "{\n", "\n}", depth - 1
    elif code.endswith(":"):
        after = " pass"
    nest = "".join(f"{_STEP * level}if _:\n" for level in range(depth))
    source = f"{nest}{_STEP * depth}{before}{code}{after}\n"
    formatted = black.format_str(source, mode=black.Mode())
    lines = formatted.split("\n")[depth + bool(before) : -2 if after else -1]
    return "\n".join(lines).strip("\n")


def _statement(code: str, indent: str) -> str:
    if code.startswith("from "):
        module, _, names = code.partition(" import ")
        lines = (f"{indent}{_STEP}{name}," for name in names.split(", "))
        return "\n".join([f"{indent}{module} import (", *lines, f"{indent})"])
    if code.startswith("return "):
        return _hang("return ", code.removeprefix("return "), "", indent)
    if code.startswith("if "):
        return _hang("if ", code[3:-1], ":", indent)
    outline = _outline(code)
    if _VALUE.fullmatch(outline) and "#" in outline:
        return _open(code, indent)
    if found := _SIGNATURE.match(outline):
        tail = code[found.end() :]
        if not _fits(indent, ")", tail):
            raise _NotPlain
        return _open(code[: found.end()], indent, tail)
    if not (found := _ASSIGNMENT.fullmatch(outline)):
        raise _NotPlain
    target, annotation, value = (code[slice(*found.span(i))] for i in (1, 2, 3))
    if not value:
        return _hang(f"{target}: ", annotation, "", indent)
    if not (annotation or "[" in target):
        return _hang(f"{target} = ", value, "", indent)
    return _assignment(target, annotation, value, indent)


def _assignment(target: str, annotation: str, value: str, indent: str) -> str:
    """One with brackets on its left side, which black would rather leave whole."""
    head = f"{target}: {annotation} = " if annotation else f"{target} = "
    outline = _outline(value)
    if not _VALUE.fullmatch(outline):
        return _hang(head, value, "", indent)
    opening = value[: outline.find("#")] if outline.endswith(("#)", "#]", "#}")) else ""
    if opening and _fits(indent, head, opening):
        return _open(head + value, indent)
    if _fits(indent, head, "("):
        return _parenthesise(head, value, "", indent)
    if not annotation:
        raise _NotPlain
    whole = _hang(f"{target}: ", annotation, f" = {value}", indent)
    ends = target + ": " + annotation.partition("[")[0] + "[", whole.rpartition("\n")[2]
    if not opening or (_fits(indent, ends[0]) and _fits(ends[1])):
        return whole
    rest = _open(value, indent).partition("\n")[2]
    return f"{_hang(f'{target}: ', annotation, f' = {opening}', indent)}\n{rest}"


def _hang(head: str, value: str, tail: str, indent: str) -> str:
    """Split a value where black may put parentheses around it."""
    outline = _outline(value)
    if not (_fits(indent, head, "(") or (_VALUE.fullmatch(outline) and "#" in outline)):
        raise _NotPlain
    if not _VALUE.fullmatch(outline):
        counts = [len(operator.findall(outline)) for operator in _OPERATORS]
        count = next(filter(None, counts), 0)
        if not count or (count == 1 and _AT_A_BRACKET.search(outline)):
            raise _NotPlain
        return _parenthesise(head, value, tail, indent)
    if not outline.endswith(("#)", "#]", "#}")):
        if "." in outline or _fits(indent, _STEP, value):
            return _parenthesise(head, value, tail, indent)
        if tail:
            raise _NotPlain
        return indent + head + value
    if not _fits(indent, head, value[: outline.find("#")]):
        wrapped = _parenthesise(head, value, tail, indent)
        if all(map(_fits, wrapped.split("\n"))):
            return wrapped
    return _open(head + value, indent, tail)


def _parenthesise(head: str, value: str, tail: str, indent: str) -> str:
    return f"{indent}{head}(\n{_element(value, indent + _STEP)}\n{indent}){tail}"


@lru_cache(maxsize=1 << 14)
def _element(code: str, indent: str, comma: str = "") -> str:
    """What stands on a line of its own between brackets."""
    if len(indent) + len(code) + len(comma) <= WIDTH:
        return indent + code + comma
    outline = _outline(code)
    if _OPERAND.fullmatch(outline):
        if outline.endswith(("#)", "#]", "#}")):
            return _open(code, indent, comma)
        return indent + code + comma
    is_parameter = re.match(r"\w+: ", outline)
    if is_parameter or outline.count(" if ") + (" for " in outline) > 1:
        raise _NotPlain
    if comma and " if " in outline:
        if not (key := re.match(r'"#*": ', outline)):
            raise _NotPlain
        return _parenthesise(code[: key.end()], code[key.end() :], comma, indent)
    for operator in _OPERATORS:
        cuts = [
            0,
            *(found.end() for found in operator.finditer(outline)),
            len(code) + 1,
        ]
        if len(cuts) > 2:
            *parts, last = (code[start : end - 1] for start, end in pairwise(cuts))
            lines = [_element(part, indent) for part in parts]
            return "\n".join([*lines, _element(last, indent, comma)])
    raise _NotPlain


def _open(code: str, indent: str, tail: str = "") -> str:
    """Put what is in the last bracket on lines of its own."""
    start = len(_outline(code)[:-1].rstrip("#"))
    head, body, inner = code[:start], code[start:-1], indent + _STEP
    is_call = head[-2:-1].isalnum() or head[-2:-1] == "_"
    items, offset = [], 0
    for outline in _outline(body).removesuffix(",").split(", "):
        items.append(body[offset : offset + len(outline)])
        offset += len(outline) + 2
    takes_comma = body.endswith(",") or (len(items) == 1 and "def " in head)
    if is_call and _fits(inner, body) and not takes_comma:
        lines = [inner + body]
    elif len(items) == 1 and not takes_comma:
        lines = [_element(body, inner)]
    else:
        lines = [_element(item, inner, ",") for item in items]
    return "\n".join([indent + head, *lines, indent + code[-1] + tail])


@lru_cache(maxsize=64)
def _outline(code: str) -> str:
    """The code with # for all that is inside its strings and its outer brackets."""
    if "'" in code or "\\" in code:
        code = STRING.sub(lambda s: f'"{"#" * (len(s[0]) - 2)}"', code)
    elif '"' in code:
        parts = code.split('"')
        parts[1::2] = ["#" * len(text) for text in parts[1::2]]
        code = '"'.join(parts)
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(code):
        if bracket[0] in "([{":
            depth += 1
            if depth == 1:
                pieces.append(code[start : bracket.end()])
                start = bracket.end()
        else:
            depth -= 1
            if depth == 0:
                pieces.append("#" * (bracket.start() - start))
                start = bracket.start()
    return "".join(pieces) + code[start:]


def _fits(*parts: str) -> bool:
    return sum(map(len, parts)) <= WIDTH
