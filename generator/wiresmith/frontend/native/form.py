"""Reading values of an expected form, and noting each one that has another."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TypedDict

from ...support.diagnostics import Diagnostic, Position, quote, suggest
from ...support.documents import Node

NOTE_KEYS = ("doc", "deprecated", "renamed_from")

# Keys that people bring from other schema languages.
_HABITS = {
    "description": 'did you mean "doc"?',
    "nullable": "write the type as `A | null`",
    "optional": "end the field's name with ?",
}


def one_or_more(node: Node | None) -> list[Node]:
    return [] if not node else list(node) if type(node.value) is list else [node]


class Notes(TypedDict):
    """The arguments that every `ir.Declared` takes."""

    doc: str
    deprecated: str | None
    renamed_from: str | None
    at: Position


class Form:
    """Each method takes a node that may be missing, and always gives a result."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.depth = 0
        """How many types are open around the one being read."""
        self._refused: set[object] = set()
        self._unknown: dict[object, list[str]] = defaultdict(list)

    def report(self, message: str, at: Position | None, hint: str = "") -> None:
        self.diagnostics.append(Diagnostic(message, at, hint))

    def expected(self, what: str, node: Node, hint: str = "") -> None:
        """Only the first complaint about a value is kept: the rest follow from it."""
        is_entry = node.parent and type(node.key) is str
        subject = f"{quote(str(node.key))} needs" if is_entry else "expected"
        if (place := (node.document, node.path)) not in self._refused:
            self._refused.add(place)
            self.report(f"{subject} {what}", node, hint)

    def entries(self, node: Node | None) -> Iterator[tuple[str, Node]]:
        if node and type(node.value) is dict:
            yield from node.items()
        elif node and node.value is not None:
            self.expected("a mapping", node)

    def items(self, node: Node | None) -> Iterator[Node]:
        if node and type(node.value) is list:
            yield from node
        elif node:
            self.expected("a list", node)

    def allow(self, node: Node, keys: Collection[str]) -> None:
        for key, entry in self.entries(node):
            if key in keys:
                continue
            hint = _HABITS.get(key) or suggest(key, keys)
            if entry.value is None and not hint:
                hint = "in {braces}, quote a value that holds a comma"
            self._unknown[node.document, node.path].append(key)
            self.report(f"unknown key {quote(key)}", entry.at_key(), hint)

    def is_misspelt(self, node: Node, *keys: str) -> bool:
        """Whether `allow` has offered one of these in place of an unknown key."""
        unknown = self._unknown[node.document, node.path]
        return any(suggest(key, keys) for key in unknown)

    def need(self, node: Node, key: str) -> Node | None:
        if type(node.value) is not dict:
            self.expected(f"a mapping with {quote(key)}", node)
        elif key not in node.value and not self.is_misspelt(node, key):
            self.report(f"{quote(key)} is missing", node.at_key())
        return node.get(key)

    def text(self, node: Node | None) -> str:
        if node and type(node.value) is not str:
            self.expected("text", node, "" if node.value is None else "quote it")
        return node.value if node and type(node.value) is str else ""

    def written(self, node: Node | None) -> str:
        """Text, or a number or a boolean as the file spells it: 1.10 is not 1.1."""
        if node and type(node.value) in (int, float, bool):
            at = node.locate()
            # An anchor or a tag may come first.
            spelled = at.text[at.column - 1 :][: at.length].split()[-1]
            return str(node.value) if spelled[0] in "&!" else spelled
        return self.text(node)

    def flag(self, node: Node | None) -> bool:
        if node and type(node.value) is not bool:
            self.expected("true or false", node)
        return node is not None and node.value is True

    def choice(self, node: Node | None, choices: Collection[str], default: str) -> str:
        if node and type(node.value) is str and node.value in choices:
            return node.value
        if node:
            hint = suggest(str(node.value), choices)
            self.expected(f"one of {', '.join(choices)}", node, hint)
        return default

    def noted_value(self, node: Node) -> Node | None:
        """A value that stands alone, or under `value` beside its notes."""
        if type(node.value) is not dict:
            return node
        self.allow(node, ("value", *NOTE_KEYS))
        return self.need(node, "value")

    def notes(self, node: Node) -> Notes:
        deprecated = None
        if (mark := node.get("deprecated")) and mark.value is not False:
            deprecated = "" if mark.value is True else self.text(mark)
        return Notes(
            doc=self.text(node.get("doc")).strip(),
            deprecated=deprecated,
            renamed_from=self.text(node.get("renamed_from")) or None,
            at=node.at_key(),
        )
