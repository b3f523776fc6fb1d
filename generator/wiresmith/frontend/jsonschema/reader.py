"""Reading a source's schemas, and all that they refer to, into subschemas."""

from collections.abc import Collection

from ...ir import Value
from ...support.diagnostics import Diagnostic, SchemaError, fault, quote
from ...support.documents import Node
from .dialects import Dialect, dialect_of
from .keywords import KEYWORDS, NOTES, Reading, likely_keyword
from .references import References, pointer_to
from .subschema import NO_KIND, Kinds, Place, Subschema, kind_of

# A subschema nested this deep becomes a definition, which keeps every type shallow.
_NESTING = 12
_BESIDE_REF = frozenset({"$ref", "nullable", "x-nullable"})


class Reader:
    def __init__(
        self, references: References, waived: Collection[Place], imply_types: bool
    ) -> None:
        self.references = references
        self.waived = waived
        self.imply_types = imply_types
        self.subschemas: dict[Place, Subschema] = {}
        self.diagnostics: list[Diagnostic] = []
        self._pending: list[tuple[Subschema, Place, Dialect, int]] = []
        self._dynamic: list[tuple[Node, Node]] = []
        self._current: tuple[Subschema, Place, Dialect, int]

    def start(self, node: Node) -> Subschema:
        """The subschema at any node. It stays empty until `finish`."""
        place = (node.file, *node.path)
        return self.subschemas.get(place) or self._queue(
            node, place, self.references.resource(node).dialect, 0
        )

    def adopt(self, node: Node) -> Subschema | None:
        """The schema in another file that a definition only points to, if still nameless."""
        ref = node.get("$ref")
        if not ref or len(node.value) > 1 or (ref.file, *ref.path) in self.waived:
            return None
        try:
            target = self.references.resolve(ref)
        except SchemaError:
            return None  # It is reported when the definition is read.
        is_elsewhere = (
            target.document is not node.document and type(target.value) is dict
        )
        if not is_elsewhere or (sub := self.start(target)).named:
            return None
        self.subschemas[node.file, *node.path] = sub
        return sub

    def blank(self, node: Node) -> Subschema:
        """A subschema for the caller to fill, where the source spells out none."""
        return self.subschemas.setdefault((node.file, *node.path, ""), Subschema(node))

    def finish(self) -> None:
        while self._pending:
            self._current = sub, place, dialect, _ = self._pending.pop()
            if type(sub.node.value) is dict:
                self._read(sub, place, dialect)
            elif sub.node.value is False:
                sub.kinds = NO_KIND
            elif sub.node.value is not True:
                message = "a schema must be a mapping, true or false"
                self.diagnostics.append(Diagnostic(message, sub.node))
        for ref, target in self._dynamic:
            if self.references.is_dynamic(ref, target):
                message = f"{ref.key} cannot be expressed, as its target varies by use"
                self.diagnostics.append(refusal(message, ref))

    def inner(self, node: Node, label: str = "") -> Subschema:
        """A subschema one or two keys below the one being read."""
        parent, place, dialect, depth = self._current
        if node.parent and node.parent is not parent.node:
            place = (*place, node.parent.key, node.key)
        else:
            place = (*place, node.key)
        sub = self.subschemas.get(place) or self._queue(node, place, dialect, depth + 1)
        if not (sub.named and sub.label):  # Or else the source lists it by name.
            sub.parent, sub.label = parent, label
        sub.named |= depth % _NESTING == _NESTING - 1
        return sub

    def target(self, ref: Node) -> Subschema:
        if ref.key == "$recursiveRef" and ref.value == "#":
            node = self.references.recursion_target(ref)
        else:
            node = self.references.resolve(ref)
        if type(node.value) not in (dict, bool):
            # Said here, as the line that it points to may be none of our business.
            raise fault(f"{quote(ref.value)} is no schema", ref)
        if ref.key != "$ref":
            self._dynamic.append((ref, node))
        sub = self.start(node)
        sub.named = True
        return sub

    def warn(self, message: str, keyword: Node, hint: str = "") -> None:
        self.diagnostics.append(Diagnostic(message, keyword.at_key(), hint, "warning"))

    def _queue(
        self, node: Node, place: Place, dialect: Dialect, depth: int
    ) -> Subschema:
        sub = self.subschemas[place] = Subschema(node)
        self._pending.append((sub, place, dialect, depth))
        return sub

    def _read(self, sub: Subschema, place: Place, dialect: Dialect) -> None:
        said = sub.notes = sub.node.value
        if self.waived:
            said = {k: v for k, v in said.items() if (*place, k) not in self.waived}
        if "$schema" in said and dialect.id_keyword in said:
            dialect = dialect_of(sub.node, dialect)
            self._current = sub, place, dialect, self._current[3]
        alone = dialect.ref_stands_alone and "$ref" in said
        reading = Reading(self, sub, said)
        for key in said:
            if key in NOTES:
                continue
            if key not in KEYWORDS:
                if meant := likely_keyword(key):
                    message = f"unknown keyword {quote(key)} is ignored"
                    self.warn(message, sub.node[key], f"did you mean {quote(meant)}?")
            elif key in dialect.lacks:
                message = f"{key} is ignored, as {dialect.name} has no such keyword"
                self.warn(message, sub.node[key], "check the file's $schema")
            elif not alone or key in _BESIDE_REF:
                try:
                    KEYWORDS[key](reading, sub.node[key])
                except SchemaError as error:
                    self.diagnostics += error.diagnostics
        if self.imply_types and "type" not in said and not _only_refines(sub):
            sub.implied = _implied_kinds(sub)
        if sub.values:
            self._check_values(sub, sub.values)

    def _check_values(self, sub: Subschema, values: tuple[Value, ...]) -> None:
        lost = [value for value in values if kind_of(value) not in sub.kinds]
        # Null is often listed beside a type that leaves it to `nullable`.
        if lost := [v for v in lost if v.kind != "null" or len(lost) == len(values)]:
            keyword = sub.node.get("enum") or sub.node["const"]
            hint = "in YAML, text such as 1.10 or true needs quotes"
            self.warn(f"{lost[0]} is listed, but is not of this type", keyword, hint)


def _implied_kinds(sub: Subschema) -> Kinds:
    """What an author who left out `type` likely meant."""
    shapes = {
        "object": sub.properties is not None or sub.patterns or sub.additional,
        "array": sub.items or sub.prefix,
    }
    return frozenset(kind for kind in shapes if shapes[kind])


def _only_refines(sub: Subschema) -> bool:
    """Whether it is a condition, or adds to a schema around it that has a `type`."""
    while (outer := sub.parent) and sub in outer.in_place():
        if "type" in outer.notes or sub in outer.tests.values():
            return True
        sub = outer
    return False


def refusal(message: str, keyword: Node) -> Diagnostic:
    hint = f"an overlay can waive {quote(pointer_to(keyword))}"
    return Diagnostic(message, keyword.at_key(), hint)
