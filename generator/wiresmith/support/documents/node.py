"""A value in a document, which doubles as its position."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..diagnostics import Diagnostic, Location

MAX_DEPTH = 200


class Extent(NamedTuple):
    """Offsets in the text of an entry's key and value. An item's key is its value."""

    key: int
    start: int
    end: int


Offsets: TypeAlias = tuple[int, int, int]
"""An Extent as a plain tuple, which is cheaper to make for every entry."""


@dataclass(eq=False)
class Text:
    file: str
    content: str

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.content.split("\n")])]

    def location(self, offset: int, length: int = 1) -> Location:
        line = bisect_right(self.line_starts, min(offset, len(self.content)))
        start, end = self.line_starts[line - 1 : line + 1]
        text = self.content[start : end - 1]
        return Location(self.file, line, offset - start + 1, length, text)


@dataclass(eq=False)
class Document:
    text: Text
    value: Any
    extent: Extent
    entries: Callable[[Any, int], Mapping[str | int, Offsets]]
    """Where the entries of a container are, given the container and its offset."""
    faults: list[Diagnostic] = field(default_factory=list)
    path: Path | None = None
    address: str | None = None
    """Where it was fetched from. Its references start there, and reach no local file."""


@dataclass(eq=False, slots=True)
class Node:
    document: Document = field(repr=False)
    value: Any
    parent: "Node | None" = field(default=None, repr=False)
    key: str | int = ""

    @property
    def file(self) -> str:
        return self.document.text.file

    @property
    def path(self) -> tuple[str | int, ...]:
        return (*self.parent.path, self.key) if self.parent else ()

    def __getitem__(self, key: str | int) -> "Node":
        return Node(self.document, self.value[key], self, key)

    def get(self, key: str) -> "Node | None":
        """The entry under a key, if this is a mapping that has one."""
        return self[key] if type(self.value) is dict and key in self.value else None

    def items(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self[key]) for key in self.value)

    def __iter__(self) -> Iterator["Node"]:
        return (self[index] for index in range(len(self.value)))

    def at_key(self) -> "Part | Node":
        """The position of an entry's key. An item or a root stands for itself."""
        return Part(self) if self.parent and type(self.key) is str else self

    def at_slice(self, start: int, end: int) -> "Part":
        """The position of `value[start:end]`, for a string."""
        return Part(self, slice(start, end))

    def extent(self) -> Extent:
        if self.parent is None:
            return self.document.extent
        outer = self.parent.extent()
        entries = self.document.entries(self.parent.value, outer.start)
        return Extent(*entries.get(self.key, outer))

    def locate(self) -> Location:
        _, start, end = self.extent()
        return self.document.text.location(start, end - start)


@dataclass(eq=False, slots=True)
class Part:
    """The position of a node's key, or of a slice of its string."""

    node: Node
    part: slice | None = None

    @property
    def file(self) -> str:
        return self.node.file

    def locate(self) -> Location:
        text = self.node.document.text
        key, start, end = self.node.extent()
        if self.part is None:
            quotes = 2 * text.content.startswith(("'", '"'), key)
            return text.location(key, len(str(self.node.key)) + quotes)
        # Quotes and folding shift offsets, so look for the same occurrence instead.
        value = str(self.node.value)
        needle = value[self.part]
        found = text.content.find(needle, start, end)
        for _ in range(value.count(needle, 0, self.part.start) if needle else 0):
            found = text.content.find(needle, found + len(needle), end)
        return text.location(found, len(needle)) if found >= 0 else self.node.locate()
