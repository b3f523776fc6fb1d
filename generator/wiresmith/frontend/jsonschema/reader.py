"""Reading a source's schemas, and all that they refer to, into subschemas."""

from collections.abc import Collection

from ...support.diagnostics import Diagnostic, SchemaError, fault, quote
from ...support.documents import Node
from . import intent
from .dialects import Dialect, dialect_of, is_api
from .keywords import KEYWORDS, NOTES, UNCHECKED_PATTERN, Reading, likely_keyword
from .open_enums import read_extensions
from .references import DanglingRef, References, pointer_to
from .subschema import NO_KIND, Place, Subschema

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
        self.is_api = is_api(references.root)
        self.subschemas: dict[Place, Subschema] = {}
        self.diagnostics: list[Diagnostic] = []
        self.dangling: dict[Subschema, Diagnostic] = {}
        """Those with a $ref that leads to nothing."""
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
                self._read_keyword(reading, sub.node[key])
        if sub.values and (warning := intent.fit_enum(sub, self.blank, self.is_api)):
            self.warn(warning, intent.enum_keyword(sub))
        if "x-extensible-enum" in said or "x-ms-enum" in said:
            read_extensions(sub)
        if said.get("required") in (True, "true") and "in" not in said:
            self._warn_of_flag(sub.node["required"])
        if sub.properties and (flagged := intent.flagged_as_required(sub)):
            sub.required = tuple(sorted(flagged.union(sub.required)))
        if self.imply_types and "type" not in said and not intent.only_refines(sub):
            sub.implied |= intent.implied_kinds(sub)

    def _read_keyword(self, reading: Reading, keyword: Node) -> None:
        try:
            KEYWORDS[str(keyword.key)](reading, keyword)
        except DanglingRef as error:
            self.dangling[reading.sub] = error.diagnostics[0]
        except SchemaError as error:
            if keyword.key == "pattern" and self.is_api:
                # The server has its own engine, and no model's shape depends on it.
                self.warn(f"{error.diagnostics[0].message}; it is ignored", keyword)
                note = intent.in_place_of(keyword, UNCHECKED_PATTERN, keyword.value)
                reading.note(note)
            elif not self._read_as_meant(reading, keyword):
                self.diagnostics += error.diagnostics

    def _read_as_meant(self, reading: Reading, keyword: Node) -> bool:
        """Tells whether the intent of a malformed keyword was plain."""
        if (meant := intent.meant_keywords(keyword)) is None:
            return False
        try:
            for key, value in meant.items():
                if key == keyword.key or key not in reading.said:
                    KEYWORDS[key](reading, intent.in_place_of(keyword, key, value))
        except SchemaError:
            return False
        outcome = f"is read as {intent.spelled(meant)}" if meant else "is ignored"
        written = intent.spelled({str(keyword.key): keyword.value})
        self.warn(f"{written} is not valid, and {outcome}", keyword)
        return True

    def _warn_of_flag(self, flag: Node) -> None:
        holder = flag.parent and flag.parent.parent
        if holder and holder.key == "properties":
            message = (
                "required must be a list of keys; this property is read as required"
            )
        else:
            message = "required must be a list of keys, and is ignored"
        self.warn(message, flag, "name the key under the object's own `required`")


def refusal(message: str, keyword: Node) -> Diagnostic:
    hint = f"an overlay can waive {quote(pointer_to(keyword))}"
    return Diagnostic(message, keyword.at_key(), hint)
