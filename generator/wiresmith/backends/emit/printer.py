"""Breaks the lines that are too long, at the places that their `Code` remembers.

The layout is close to prettier's. A language whose formatter has other habits overrides
`wrap` and builds its own layout from `open` and `split`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from .code import Chain, Joined, Listed, Verbatim, flatten, joined

_LEADING = (" | ", " ? ", " : ")


class Printer:
    def __init__(self, width: int, indent: str) -> None:
        self.width = width
        self.step = indent
        self._long_line = re.compile(rf"\n(.{{{width + 1},}})")

    def print(self, parts: Iterable[str]) -> str:
        """The parts joined. Only the few long lines are looked at more closely."""
        pieces = ["\n", *_unfolded(parts)]
        text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
        output: list[str] = []
        done = 1
        wrapped: dict[str, str] = {}
        for match in self.long_lines(text):
            (start, end), line = match.span(1), match[1]
            first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
            own = pieces[first : last + 1]
            is_inside = first == last and len(own[0]) > len(line) + 1
            if is_inside or Verbatim in map(type, own):
                continue
            if line not in wrapped:
                if ends[last] > end:
                    own[-1] = own[-1][: end - ends[last]]
                indent = line[: len(line) - len(line.lstrip(" "))]
                own = _without(own, start + len(indent) - ends[first - 1])
                wrapped[line] = "\n".join(self.wrap(own, indent))
            output += text[done:start], wrapped[line]
            done = end
        return "".join([*output, text[done:]])

    def long_lines(self, text: str) -> Iterator[re.Match[str]]:
        """Each line that may not fit, as group 1 after a newline."""
        return self._long_line.finditer(text)

    def fits(self, *parts: str) -> bool:
        return len("".join(parts)) <= self.width

    def wrap(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        """The lines of one statement."""
        return self.element(parts, indent)

    def element(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        """The lines of what starts a line of its own inside a statement."""
        if not self.fits(indent, *parts):
            parts = flatten(parts)
            for at, part in enumerate(parts):
                if isinstance(part, Chain):
                    return self._chain(parts[:at], part, parts[at + 1 :], indent)
            if lists := [at for at, part in enumerate(parts) if type(part) is Listed]:
                return self._list(
                    parts, max(lists, key=lambda i: len(parts[i])), indent
                )
        return iter([indent + "".join(parts)])

    def open(self, parts: Sequence[str], at: int, indent: str) -> Iterator[str]:
        """With each item of the list `parts[at]` on a line of its own."""
        body = parts[at]
        assert isinstance(body, Listed)
        comma = "," if body.trailing_comma or len(body.items) > 1 else ""
        yield indent + "".join(parts[:at])
        inner = indent + self.step
        room = self.width - len(inner) - len(comma)
        for item in body.items:
            if len(item) <= room:
                yield inner + item + comma
            else:
                yield from self.element([item, comma], inner)
        yield indent + "".join(parts[at + 1 :])

    def split(self, chain: Chain, tail: Sequence[str], indent: str) -> Iterator[str]:
        """With each operand on a line of its own."""
        lines = [[operand] for operand in chain.operands]
        for index, operator in enumerate(chain.operators):
            if self.leads(operator):
                lines[index + 1].insert(0, operator.lstrip())
            else:
                lines[index].append(operator.rstrip())
        lines[-1] += tail
        for line in lines:
            yield from self.element(line, indent)

    def leads(self, operator: str) -> bool:
        """Whether the operator starts the next line, rather than ending its own."""
        return operator in _LEADING

    def _chain(
        self, before: list[str], chain: Chain, tail: list[str], indent: str
    ) -> Iterator[str]:
        head, inner = "".join(before), indent + self.step
        if head.endswith(("(", "[", "<")) or head == "return ":
            opening, closing = ("(", ")") if head == "return " else ("", "")
            yield indent + head + opening
            yield from self.element([chain], inner)
            yield from self.element([closing, *tail], indent)
        elif chain.operators[0] == " | ":
            if head:
                yield indent + head.rstrip()
            for index, member in enumerate(chain.operands, 1):
                line = ["| ", member, *(tail if index == len(chain.operands) else ())]
                yield from self.element(line, inner if head else indent)
        elif head.endswith((" = ", " => ", ": ")):
            yield indent + head.rstrip()
            yield from self.element([chain, *tail], inner)
        elif chain.operators[0] == " ? ":
            condition, then, otherwise = chain.operands
            yield from self.element([head, condition], indent)
            yield from self.element(["? ", then], inner)
            yield from self.element([": ", otherwise, *tail], inner)
        else:
            first, *others = self.split(chain, tail, inner if head else indent)
            yield indent + head + first.lstrip()
            yield from others

    def _list(self, parts: list[str], at: int, indent: str) -> Iterator[str]:
        """An object or an array that is a call's last argument opens in its place."""
        if hugged := _hugged(parts, at):
            inside, index = hugged
            if self.fits(indent, *inside[:index]):
                return self.open(inside, index, indent)
        return self.open(parts, at, indent)


class _Unbroken(Printer):
    def print(self, parts: Iterable[str]) -> str:
        return joined(parts)


UNBROKEN = _Unbroken(0, "")
"""For code that is only run, or that is edited before it is printed."""


def _hugged(parts: list[str], at: int) -> tuple[list[str], int] | None:
    """The parts with a call's last argument unfolded, and where its own list is."""
    body = parts[at]
    if not (isinstance(body, Listed) and at and parts[at - 1].endswith("(")):
        return None
    *others, last = body.items
    inner = flatten([last])
    if len(inner) < 3 or Chain in map(type, inner) or type(inner[-2]) is not Listed:
        return None
    head = [*parts[:at], *(f"{item}, " for item in others)]
    inside, index = [*head, *inner, *parts[at + 1 :]], len(head) + len(inner) - 2
    return (inside, index) if inner[-1] in ("]", "}") else _hugged(inside, index)


def _unfolded(parts: Iterable[str]) -> list[str]:
    """With the parts of a macro's output in its place, so that lines can be told."""
    found: list[str] = []
    for part in parts:
        if type(part) is Joined and "\n" in part:
            found += _unfolded(part.parts)
        else:
            found.append(part)
    return found


def _without(parts: list[str], count: int) -> list[str]:
    """The parts less their first characters."""
    while count:
        first, *parts = parts
        if type(first) is Joined:
            parts = [*first.parts, *parts]
        elif len(first) > count:
            parts, count = [first[count:], *parts], 0
        else:
            count -= len(first)
    return [part for part in parts if part]
