"""Breaking long lines where black would.

black formats a few thousand lines a second, too slow for a large schema. So the usual
kinds of statement are laid out here, and only the others go to black. A test holds the
two to the same result.
"""

import re
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from ..emit.code import Chain, Listed, code, flatten
from ..emit.printer import Printer
from .text import WIDTH

_STRING = r"""r?"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""
_ATOM = re.compile(rf"[\w.]+(?:\(\))?|{_STRING}")
# What black cannot break, however long it is.
_UNBREAKABLE = re.compile(
    rf"(?:\w+=|\w+: |(?:{_STRING}): |\| |else |not in )?(?:{_ATOM.pattern}),?"
)
# A wide letter takes two columns, so a shorter line may be too long as well.
_LONG_OR_WIDE = re.compile(rf"\n(.{{{WIDTH + 1},}}|[ -~]*+[^\n -~].*)")
_CLOSING = re.compile(r"[)\]}]")


class _Unusual(Exception):
    """A line that is left to black."""


class BlackPrinter(Printer):
    def __init__(self) -> None:
        super().__init__(WIDTH, "    ")

    def long_lines(self, text: str) -> Iterator[re.Match[str]]:
        return (
            super().long_lines(text) if text.isascii() else _LONG_OR_WIDE.finditer(text)
        )

    def wrap(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        line = indent + "".join(parts)
        is_narrow = line.isascii() or not any(east_asian_width(c) in "WF" for c in line)
        if parts[0].startswith("#") or (is_narrow and self.fits(line)):
            return iter([line])
        try:
            if is_narrow:
                return iter(list(self._statement(parts, indent)))
        except _Unusual:
            pass
        return iter([wrap_by_black(line)])

    def leads(self, operator: str) -> bool:
        return True

    def element(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        if self.fits(indent, *parts):
            return iter([indent + "".join(parts)])
        flat = flatten(parts)
        match flat:
            case [Chain() as chain]:
                if any(_is_conditional(each) for each in chain.operands):
                    raise _Unusual  # It gets parentheses if it is broken.
                return self.split(chain, [], indent)
            case [Chain() as chain, ","] if not _is_conditional(chain):
                return self.split(chain, [","], indent)
            case [key, ": ", Chain() as chain, ","] if key[0] in "\"'":
                if _is_conditional(chain) and self.fits(indent, key, ": ("):
                    return self._parenthesise(f"{key}: ", chain, ",", indent)
            case [name, ": ", Chain() as chain, *rest] if name.isidentifier():
                if self.fits(indent, ")", *rest):
                    return self._hang(f"{name}: ", chain, "".join(rest), indent)
            case _ if Chain not in map(type, flat):
                if Listed in map(type, flat):
                    return self._open_last(flat, indent)
                if _UNBREAKABLE.fullmatch(line := "".join(flat)):
                    return iter([indent + line])
        raise _Unusual

    def open(self, parts: Sequence[str], at: int, indent: str) -> Iterator[str]:
        """The arguments of a call share one line if they can."""
        body, head, inner = parts[at], "".join(parts[:at]), indent + self.step
        assert isinstance(body, Listed)
        if not self.fits(indent, head) and _CLOSING.search(head):
            raise _Unusual  # black opens an earlier bracket.
        is_lone = len(body.items) == 1
        is_call = head[-2:-1].isalnum() or head[-2:-1] == "_"
        needs_comma = parts[at + 1] == ",)" or head.startswith(("def ", "async def "))
        if head.startswith("from ") or (is_lone and needs_comma):
            closing = "".join(parts[at + 1 :]).removeprefix(",")
            return super().open([*parts[: at + 1], closing], at, indent)
        if is_lone or (is_call and self.fits(inner, body)):
            lines = self.element(body.items if is_lone else [body], inner)
            return iter([indent + head, *lines, indent + "".join(parts[at + 1 :])])
        return super().open(parts, at, indent)

    def _statement(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        match parts:
            case [*_, ","]:
                return self.element(parts, indent)
            case ["if " | "elif " as keyword, value, ":"]:
                return self._hang(keyword, value, ":", indent)
            case ["return ", _, _, *_]:
                return self._hang("return ", code(*parts[1:]), "", indent)
            case [name, ": ", annotation] if name.isidentifier():
                return self._hang(f"{name}: ", annotation, "", indent)
            case [name, ": ", annotation, " = ", value]:
                return self._assignment(name, annotation, value, indent)
            case [*head, last, value] if last.endswith((" = ", "return ")):
                left = "".join([*head, last])
                if "[" in left or ":" in left:
                    return self._assignment(left.removesuffix(" = "), "", value, indent)
                return self._hang(left, value, "", indent)
        if parts[0].startswith(("def ", "async def ", "class ", ") -> ")):
            return self._heading(parts, indent)
        flat = flatten(parts)
        if (opening := _opening(code(*flat))) and self.fits(indent, opening):
            return self._open_last(flat, indent)
        raise _Unusual

    def _heading(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        """The parameters or the bases open first, and then what is returned."""
        head, returns = list(parts), ""
        if (
            len(parts) > 2
            and parts[-3].endswith(") -> ")
            and parts[-1] in (":", ": ...")
        ):
            *head, returns, tail = parts
        flat = flatten(head)
        at = next((i for i, part in enumerate(flat) if type(part) is Listed), 0)
        if at and flat[at - 1][-1] == "(":
            *lines, closing = self.open(flat, at, indent)
            if not returns and self.fits(closing):
                return iter([*lines, closing])
            if returns and self.fits(closing, returns, tail):
                return iter([*lines, closing + returns + tail])
            if returns:
                return iter([*lines, *self._hang(") -> ", returns, tail, indent)])
        elif returns and flat == [") -> "]:
            return self._hang(") -> ", returns, tail, indent)
        elif returns and "".join(flat).endswith("() -> "):
            return self._parenthesise("".join(flat), returns, tail, indent)
        raise _Unusual

    def _assignment(
        self, target: str, annotation: str, value: str, indent: str
    ) -> Iterator[str]:
        """One with brackets on its left side, which black would rather leave whole."""
        head = f"{target}: {annotation} = " if annotation else f"{target} = "
        opening = _opening(value)
        if not (opening or _ATOM.fullmatch(value)):
            if annotation and not self.fits(indent, target, ": ("):
                *lines, _ = self._hang(f"{target}: ", annotation, "", indent)
                return iter([*lines, *self._parenthesise(") = ", value, "", indent)])
            is_crowded = annotation.isidentifier() and not self.fits(indent, head, "(")
            if is_crowded and self.fits(indent, f") = ({value})"):
                return self._hang(f"{target}: ", annotation, f" = ({value})", indent)
            return self._hang(head, value, "", indent)
        if opening and self.fits(indent, head, opening):
            return self._open_last(flatten([head, value]), indent)
        if self.fits(indent, head, "("):
            return self._parenthesise(head, value, "", indent)
        if not annotation:
            raise _Unusual
        whole = list(self._hang(f"{target}: ", annotation, f" = {value}", indent))
        has_room = self.fits(indent, target, ": ", _opening(annotation) or "(")
        if not (opening or has_room or annotation.isidentifier()):
            raise _Unusual
        if not opening or (has_room and self.fits(whole[-1])):
            return iter(whole)
        _, *rest = self._open_last(flatten([value]), indent)
        left = self._hang(f"{target}: ", annotation, f" = {opening}", indent)
        return iter([*left, *rest])

    def _hang(self, head: str, value: str, tail: str, indent: str) -> Iterator[str]:
        """Break a value around which black may put parentheses."""
        if opening := _opening(value):
            if not self.fits(indent, head, opening):
                lines = list(self._parenthesise(head, value, tail, indent))
                if all(map(self.fits, lines)):
                    return iter(lines)
            flat = flatten([head, value, tail])
            return self.open(flat, _last_list(flat), indent)
        has_room = self.fits(indent, head, "(")
        if isinstance(value, Chain) and has_room:
            last = value.operands[-1]
            # With one operator, black prefers to open a bracket at either end.
            at_bracket = value[0] in "([{" or last[0] == "[" or last[-1] in ")}"
            if len(value.operators) > 1 or not at_bracket:
                return self._parenthesise(head, value, tail, indent)
            opening, start = _opening(last), value[: -len(last)]
            is_plain = value[0] not in "([{" and "[" not in head
            if opening and is_plain and self.fits(indent, head, start, opening):
                return self._open_last(flatten([head, start, last, tail]), indent)
        elif _ATOM.fullmatch(value):
            is_dotted = "." in value and value[-1] not in "\"'"
            if (is_dotted and has_room) or self.fits(indent, self.step, value):
                return self._parenthesise(head, value, tail, indent)
            if (has_room or not is_dotted) and not tail:
                return iter([indent + head + value])
        raise _Unusual

    def _parenthesise(
        self, head: str, value: str, tail: str, indent: str
    ) -> Iterator[str]:
        yield f"{indent}{head}("
        yield from self.element([value], indent + self.step)
        yield f"{indent}){tail}"

    def _open_last(self, flat: list[str], indent: str) -> Iterator[str]:
        at = _last_list(flat)
        if "".join(flat[at + 1 :]).strip(",:") not in (")", "]", "}"):
            raise _Unusual
        return self.open(flat, at, indent)


def _opening(value: str) -> str:
    """What comes before the list of a call, a subscript or a display."""
    flat = flatten([value])
    if len(flat) < 3 or type(flat[-2]) is not Listed or Chain in map(type, flat):
        return ""
    return "".join(flat[:-2])


def _is_conditional(value: str) -> bool:
    return isinstance(value, Chain) and value.operators[0] == " if "


def _last_list(flat: list[str]) -> int:
    return max(at for at, part in enumerate(flat) if type(part) is Listed)


def wrap_by_black(line: str) -> str:
    import black
    from black.mode import TargetVersion

    text = line.lstrip()
    depth = (len(line) - len(text)) // 4
    before, after = "", ""
    if text.endswith(","):  # An entry of a dict display.
        before, after, depth = "{\n", "\n}", depth - 1
    elif text.endswith(":"):
        after = " pass"
    nest = "".join(f"{'    ' * level}if _:\n" for level in range(depth))
    source = f"{nest}{'    ' * depth}{before}{text}{after}\n"
    versions = {TargetVersion.PY310}
    try:
        formatted = black.format_str(source, mode=black.Mode(target_versions=versions))
    except ValueError:  # It is only a part of a statement, which a template broke.
        return line
    lines = formatted.split("\n")[depth + bool(before) : -2 if after else -1]
    return "\n".join(lines).strip("\n")


PRINTER = BlackPrinter()
