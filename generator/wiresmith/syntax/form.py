"""Reading values of an expected form, and noting each one that has another."""

from collections.abc import Collection, Iterator
from typing import TypedDict

from ..diagnostics import Diagnostic, Position, quote, suggest
from ..documents import Node

NOTE_KEYS = ("doc", "deprecated", "renamed_from")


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

    def report(self, message: str, at: Position | None, hint: str = "") -> None:
        self.diagnostics.append(Diagnostic(message, at, hint))

    def expected(self, what: str, node: Node, hint: str = "") -> None:
        subject = f"{quote(node.key)} needs" if type(node.key) is str else "expected"
        self.report(f"{subject if node.parent else 'expected'} {what}", node, hint)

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
            if key not in keys:
                hint = suggest(key, keys)
                if entry.value is None and not hint:
                    hint = "in {braces}, quote a value that holds a comma"
                self.report(f"unknown key {quote(key)}", entry.at_key(), hint)

    def need(self, node: Node, key: str) -> Node | None:
        if not (entry := node.get(key)):
            self.report(
                f"{quote(key)} is missing", node.at_key() if node.parent else node
            )
        return entry

    def text(self, node: Node | None) -> str:
        if node and type(node.value) is not str:
            self.expected("text", node, "quote it")
        return node.value if node and type(node.value) is str else ""

    def written(self, node: Node | None) -> str:
        """Text, or a number or a boolean as the file spells it: 1.10 is not 1.1."""
        if node and type(node.value) in (int, float, bool):
            _, start, end = node.extent()
            return node.document.text.content[start:end]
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

    def notes(self, node: Node) -> Notes:
        deprecated = None
        if (mark := node.get("deprecated")) and mark.value is not False:
            deprecated = "" if mark.value is True else self.text(mark)
        return Notes(
            doc=self.text(node.get("doc")).strip(),
            deprecated=deprecated,
            renamed_from=self.text(node.get("renamed_from")) or None,
            at=node.at_key() if type(node.key) is str else node,
        )
