"""Replacing stretches of code without losing the places where it may break."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from .code import Chain, Joined, Listed, chain, joined, listed


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """No edits overlap, and none ends between the items of a list or a chain."""
    return _Editor(edits).visit(text, 0)


class _Editor:
    def __init__(self, edits: Iterable[Edit]) -> None:
        self.pending = deque(sorted(edits))

    def visit(self, part: str, start: int) -> str:
        end = start + len(part)
        if not self.pending or self.pending[0].start >= end:
            return part
        is_replaced = self.pending[0].start <= start and self.pending[0].end >= end
        match part:
            case Joined() if not is_replaced:
                return joined(self._each(part.parts, [""] * len(part.parts), start))
            case Listed() if not is_replaced:
                items = self._each(part.items, [", "] * len(part.items), start)
                return listed(items, part.trailing_comma)
            case Chain() if not is_replaced:
                operands = self._each(part.operands, [*part.operators, ""], start)
                return chain(part.operators, operands)
        return self._replace(part, start)

    def _each(self, parts: Iterable[str], separators: list[str], at: int) -> list[str]:
        found = []
        for part, separator in zip(parts, separators):
            found.append(self.visit(part, at))
            at += len(part) + len(separator)
        return found

    def _replace(self, part: str, start: int) -> str:
        """The new text stands in the part where its edit starts."""
        pieces, done, end = [], 0, start + len(part)
        while self.pending and (edit := self.pending[0]).start < end:
            if edit.start >= start:
                pieces += [part[done : edit.start - start], edit.text]
            done = edit.end - start
            if edit.end > end:
                break
            self.pending.popleft()
        return "".join([*pieces, part[done:]])
