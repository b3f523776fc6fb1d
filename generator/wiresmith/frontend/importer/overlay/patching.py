"""Editing a document so that each value still knows where it was written."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

from ....support.diagnostics import Location
from ....support.documents import Node
from ....support.documents.node import Part

Key = str | int


class Draft:
    """A value under edit. A container is copied when it is first opened."""

    def __init__(self, origin: Node) -> None:
        self.origin = origin
        self.value = origin.value
        self.parts: Any = None
        """Once it is open, a draft for each entry, in a container like its own."""

    def open(self) -> "Draft":
        if self.parts is None and type(self.value) is dict:
            self.parts = {key: Draft(node) for key, node in self.origin.items()}
            self.value = copy(self.value)
        elif self.parts is None and type(self.value) is list:
            self.parts = list(map(Draft, self.origin))
            self.value = copy(self.value)
        return self

    def enter(self, *path: Key) -> "Draft":
        draft = self.open()
        for key in path:
            draft.put(key, draft.parts[key].open())
            draft = draft.parts[key]
        return draft

    def peek(self, key: Key) -> "Draft":
        return Draft(self.origin[key]) if self.parts is None else self.parts[key]

    def put(self, key: Key, part: "Draft") -> None:
        self.parts[key], self.value[key] = part, part.value

    def append(self, part: "Draft") -> None:
        self.parts.append(part)
        self.value.append(part.value)

    def remove(self, key: Key) -> None:
        del self.parts[key], self.value[key]

    def keys(self) -> list[Key]:
        return list(self.value if type(self.value) is dict else range(len(self.value)))

    def clone(self) -> "Draft":
        twin = Draft(self.origin)
        if self.parts is not None:
            twin.value, twin.parts = copy(self.value), copy(self.parts)
            for key in self.keys():
                twin.put(key, self.parts[key].clone())
        return twin

    def as_root(self) -> Node:
        return _Edited(self.origin.document, self.value, draft=self)


@dataclass(eq=False, slots=True)
class _Edited(Node):
    """It has its place in the edited document, and the position of its origin."""

    draft: Draft = field(kw_only=True, repr=False)

    def __getitem__(self, key: Key) -> Node:
        draft = self.draft.peek(key)
        return _Edited(self.document, draft.value, self, key, draft=draft)

    def at_key(self) -> Part | Node:
        return self.draft.origin.at_key()

    def at_slice(self, start: int, end: int) -> Part:
        return self.draft.origin.at_slice(start, end)

    def locate(self) -> Location:
        return self.draft.origin.locate()
