"""The msgspec target."""

import re
from collections import defaultdict
from dataclasses import replace

from ... import ir
from ...ir import graph
from ...ir.dispatch import dispatch
from ...support.diagnostics import Diagnostic
from ..context import Context
from ..jsonschema.document import Json
from .common import ShapeWriter, write_package

# msgspec allows none of these in a Struct's keys.
_UNSPELLABLE = re.compile(r'["\\\x00-\x1f]')

# A union may hold one type of each JSON kind. These stand in for several.
_WIDEST: dict[ir.JsonKind, ir.Type] = {
    "null": ir.NULL,
    "boolean": ir.BOOLEAN,
    "number": ir.NUMBER,
    "string": ir.STRING,
    "array": ir.ListOf(ir.ANY),
    "object": ir.MapOf(ir.STRING, ir.ANY),
}


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    _warn_of_dropped_keys(schema, context)
    return write_package(
        _Writer(_without_alias_cycles(schema)),
        output_model_type="msgspec.Struct",
        output_datetime_class="datetime",
        output_date_class="date",
        keyword_only=True,
    )


def _warn_of_dropped_keys(schema: ir.Schema, context: Context) -> None:
    dropping = sorted(
        record.name
        for record in schema.records
        if _is_struct(schema, ir.Ref(record.name)) and not schema.flatten(record).closed
    )
    if dropping:
        which = dropping[0]
        if dropping[1:]:
            which += f" and {len(dropping) - 1} more of the records"
        message = f"msgspec drops the undeclared keys of {which} when it decodes"
        hint = "the python and pydantic targets keep them, and write them back"
        context.warn(Diagnostic(message, hint=hint, severity="warning"))


def _without_alias_cycles(schema: ir.Schema) -> ir.Schema:
    """msgspec follows recursion through a Struct only; elsewhere it ends in `Any`."""
    mentions = {
        name: graph.names_in(ir.types_in(definition))
        for name, definition in schema.definitions.items()
        if not _is_struct(schema, ir.Ref(name))
    }
    definitions = dict(schema.definitions)
    for loop in map(set, graph.cycles(mentions, lambda name: mentions.get(name, ()))):

        def cut(type_: ir.Type, loop: set[str] = loop) -> ir.Type:
            return ir.ANY if isinstance(type_, ir.Ref) and type_.name in loop else type_

        for name in loop:
            definitions[name] = ir.map_types(
                definitions[name], lambda type_: ir.rewrite(type_, cut)
            )
    return replace(schema, definitions=definitions)


def _is_struct(schema: ir.Schema, type_: ir.Type) -> bool:
    """A Struct drops undeclared keys, so a record that is there for them is a dict."""
    if not isinstance(record := schema.lookup(type_), ir.Record):
        return False
    flat = schema.flatten(record)
    admits_more = flat.constraints.get("additional_properties", ir.NEVER) != ir.NEVER
    is_unspellable = any(_UNSPELLABLE.search(field.key) for field in flat.fields)
    if admits_more or is_unspellable or "pattern_properties" in flat.constraints:
        return False
    return flat.closed or (flat.extra == ir.ANY and bool(flat.fields))


class _Writer(ShapeWriter):
    reserved = frozenset({"field"})  # The function that gives a field its wire key.

    def __init__(self, schema: ir.Schema) -> None:
        super().__init__(schema)
        self.tags: dict[ir.Type, str] = {}

    def record(self, record: ir.Record) -> Json:
        if _is_struct(self.schema, ir.Ref(record.name)):
            return super().record(record)
        return self.type(ir.MapOf(ir.STRING, ir.ANY if record.fields else record.extra))

    def type(self, type_: ir.Type) -> Json:
        if isinstance(type_, ir.Literal) and not all(
            type(value.data) in (str, int) for value in type_.values
        ):
            kinds = dict.fromkeys(value.kind for value in type_.values)
            return self.type(ir.union(_WIDEST[kind] for kind in kinds))
        return super().type(type_)

    def union(self, union: ir.Union) -> Json:
        shapes = self.schema.alternatives(union)
        if ir.ANY in shapes:
            return {}
        kinds = [kind for m in union.members for kind in self.schema.kinds(m)]
        if len(kinds) == len(set(kinds)):
            return super().union(union)
        by_kind: dict[ir.JsonKind, list[ir.Type]] = defaultdict(list)
        for shape in shapes:
            for kind in sorted(self.schema.kinds(shape)):
                by_kind[kind].append(shape)
        members = [self.merged(kind, found) for kind, found in by_kind.items()]
        return {"anyOf": members} if members[1:] else members[0]

    def merged(self, kind: ir.JsonKind, shapes: list[ir.Type]) -> Json:
        """One type for all the members of a kind."""
        if values := self.schema.values(ir.union(shapes)):
            return self.type(ir.literal(*(v.data for v in values if v.kind == kind)))
        if not shapes[1:]:
            return self.type(shapes[0])
        if kind == "object" and (tagged := self.tagged(shapes)):
            return tagged
        return self.type(_WIDEST[kind])

    def tagged(self, shapes: list[ir.Type]) -> Json | None:
        """Structs can share a union only if each has one tag, and a value of its own."""
        branch = dispatch(self.schema, ir.Union(tuple(shapes))).branches["object"]
        cases = {v.data: found[0] for v, found in branch.cases.items() if not found[1:]}
        if (
            branch.tag is None
            or branch.candidates
            or not len(shapes) == len(branch.cases) == len(set(cases.values()))
            or not all(type(value) is str for value in cases)
            or any(self.tags.get(shape, branch.tag) != branch.tag for shape in shapes)
            or not all(_is_struct(self.schema, shape) for shape in shapes)
        ):
            return None
        self.tags.update(dict.fromkeys(shapes, branch.tag))
        mapping = {value: self.type(shape)["$ref"] for value, shape in cases.items()}
        return {
            "oneOf": self.subschemas(shapes),
            "discriminator": {"propertyName": branch.tag, "mapping": mapping},
        }
