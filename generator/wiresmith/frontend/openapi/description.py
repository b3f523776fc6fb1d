"""The description being read, as each of its readers sees it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ... import ir
from ...support.diagnostics import SchemaError
from ...support.documents import Node
from ..jsonschema.keywords import expect
from ..jsonschema.notes import Notes, notes, text
from ..jsonschema.reader import Reader
from ..jsonschema.references import DanglingRef
from ..jsonschema.subschema import Subschema
from .omissions import Omissions

_FLAG_WORDS = {
    **dict.fromkeys(["true", "yes", "on", "1"], True),
    **dict.fromkeys(["false", "no", "off", "0"], False),
}


class Description:
    def __init__(self, root: Node, reader: Reader) -> None:
        self.root, self.reader = root, reader
        self.is_swagger = bool(root.get("swagger"))
        self.omissions = Omissions()
        self.follow = reader.references.follow
        self.merged = reader.references.merged
        self._placeholders: dict[Subschema, ir.Type] = {}

    def open(self, kind: str, node: Node) -> Node:
        """The object that a node is or refers to, checked for fields that are not kept."""
        expect(node := self.follow(node), dict)
        self.omissions.check(kind, node)
        return node

    def target(self, schema: Node) -> Node:
        """The schema that a schema refers to, or else itself."""
        with suppress(SchemaError):  # It is reported when the schema is read.
            return self.follow(schema)
        return schema

    def notes(self, node: Node) -> Notes:
        """The words beside a $ref replace those of what it refers to."""
        links = self.reader.references.chain(node)
        said = {k: v for link in reversed(links) for k, v in link.value.items()}
        return notes({**said, "description": prose(said)}, links[-1])

    def flag(self, node: Node, key: str, default: bool = False) -> bool:
        """A flag that is written as a word is read as meant, with a warning."""
        written = node.value.get(key)
        if written is None or type(written) is bool:
            return default if written is None else written
        meant = _FLAG_WORDS.get(str(written).lower())
        outcome = "is ignored" if meant is None else f"is read as {str(meant).lower()}"
        message = f"{key} must be true or false, and {outcome}"
        self.omissions.note(message, node[key], rule="")
        return default if meant is None else meant

    @contextmanager
    def part(self, what: str) -> Iterator[None]:
        """Around one part: a dangling $ref leaves it out, and any other fault is an error.

        Either way the work goes on, so that the faults of all parts are found at once.
        """
        try:
            yield
        except DanglingRef as error:
            self._leave_out(what, error)
        except SchemaError as error:
            self.reader.diagnostics += error.diagnostics

    @contextmanager
    def dispensable(self, what: str) -> Iterator[None]:
        """Around a part that calls can do without, which any fault only leaves out."""
        try:
            yield
        except SchemaError as error:
            if self.root.document.address and _is_unreachable(error):
                self.reader.diagnostics += error.diagnostics
            else:
                self._leave_out(what, error)

    def _leave_out(self, what: str, error: SchemaError) -> None:
        cause = error.diagnostics[0]
        message = f"{cause.message}, so {what} is left out"
        self.reader.diagnostics.append(
            replace(cause, message=message, severity="warning")
        )

    def examples(self, holder: Node) -> tuple[ir.Value, ...]:
        found = [example] if (example := holder.get("example")) else []
        for _, entry in mapping(holder.get("examples")):
            with self.dispensable("this example"):
                said = self.open("example", entry)
                found += filter(None, [said.get("dataValue") or said.get("value")])
        return tuple(ir.Value(node.value) for node in found)

    def placeholder(self, sub: Subschema) -> ir.Type:
        """What stands for a schema's type until `lowered` replaces it."""
        return self._placeholders.setdefault(sub, ir.Ref(str(len(self._placeholders))))

    def lowered(
        self, lower: Callable[[Subschema], ir.Type]
    ) -> Callable[[ir.Type], ir.Type]:
        """A function that puts the real types in the place of placeholders."""
        types = {ref: lower(sub) for sub, ref in self._placeholders.items()}
        return lambda type_: types.get(type_) or ir.rewrite(
            type_, lambda inner: types.get(inner, inner)
        )


def _is_unreachable(error: SchemaError) -> bool:
    """Whether a $ref's document could not be had, as when its server is only down."""
    at = error.diagnostics[0].at
    is_in_a_value = isinstance(at, Node) and at.key != "$ref"
    return not (is_in_a_value or isinstance(error, DanglingRef))


def prose(said: dict[str, Any]) -> str:
    """A summary and a description as one text."""
    parts = dict.fromkeys(text(said.get(key)) for key in ("summary", "description"))
    return "\n\n".join(filter(None, parts))


def text_at(node: Node | None, key: str) -> str:
    entry = node and node.get(key)
    return text(entry.value) if entry else ""


def flag_at(node: Node, key: str) -> bool:
    """For an extension, whose other values are not ours to warn of or to guess at."""
    return node.value.get(key) is True


def mapping(node: Node | None) -> list[tuple[str, Node]]:
    """The entries of a mapping, by key. Anything else has none."""
    keys = sorted(node.value) if node and type(node.value) is dict else ()
    return [(key, node[key]) for key in keys if node]


def entries(node: Node | None) -> list[tuple[str, Node]]:
    """The entries of what must be a mapping, if it is there."""
    if node and node.value is not None:
        expect(node, dict)
    return mapping(node)


def items(node: Node | None) -> list[Node]:
    """The items of what must be a list, if it is there."""
    return list(node) if node and node.value is not None and expect(node, list) else []
