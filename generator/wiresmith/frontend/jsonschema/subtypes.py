"""Where a record has subtypes, a value decodes to the one that its tag picks.

`Pet` becomes `AnyPet`: each subtype with its tag, or else a plain `Pet`. Every subtype's
value is also a `Pet`, so the same values are valid.
"""

from collections.abc import Mapping
from dataclasses import replace

from ... import ir
from ...ir import Schema, Type
from ..importer.naming import assign_names, digest
from .discriminators import Subtype, discriminated
from .subschema import Subschema


def admit_subtypes(
    schema: Schema,
    subtypes: Mapping[Subschema, list[Subtype]],
    names: Mapping[Subschema, str],
) -> Schema:
    """`names` are those of the subschemas' definitions."""
    records = {
        sub: name
        for sub, name in names.items()
        if isinstance(schema.definitions[name], ir.Record)
    }
    members = {
        records[base]: sorted((records[h.model], h) for h in kept)
        for base, found in subtypes.items()
        if base in records and (kept := [h for h in found if h.model in records])
    }
    if not members:
        return schema
    candidates = {
        n: (f"Any{n}", f"{n}OrSubtype", f"Any{n}_{digest(n)}") for n in members
    }
    unions = assign_names(dict(sorted(candidates.items())), schema.definitions)

    def widen(type_: Type) -> Type:
        return _widened(type_, unions)

    definitions = {n: _within(d, unions) for n, d in schema.definitions.items()}
    for base, name in unions.items():
        union = _any_of(base, members[base])
        definitions[name] = ir.Alias(name, union, at=schema.definitions[base].at)
    widened = schema.map_service_types(widen)
    return replace(widened, definitions=dict(sorted(definitions.items())))


def _any_of(base: str, members: list[tuple[str, Subtype]]) -> Type:
    union = ir.union([*(_picked(*member) for member in members), ir.Ref(base)])
    mapping = {
        v.data: ir.Ref(name) for name, subtype in members for v in subtype.values
    }
    return discriminated(union, members[0][1].key, mapping) if mapping else union


def _picked(name: str, subtype: Subtype) -> Type:
    if not subtype.values:
        return ir.Ref(name)
    tag = (subtype.key, ir.Literal(subtype.values))
    return ir.constrain(
        ir.Ref(name), {"required": (subtype.key,), "properties": (tag,)}
    )


def _within(definition: ir.Definition, unions: Mapping[str, str]) -> ir.Definition:
    """What a definition holds is widened. What it is, or extends, is not."""
    if isinstance(definition, ir.Record):
        fields = (replace(f, type=_widened(f.type, unions)) for f in definition.fields)
        extra = _widened(definition.extra, unions)
        return replace(definition, fields=tuple(fields), extra=extra)
    if isinstance(definition, ir.Alias):
        return replace(definition, type=_widened(definition.type, unions, False))
    return definition


def _widened(type_: Type, unions: Mapping[str, str], is_held: bool = True) -> Type:
    match type_:
        case ir.Ref(name) if is_held and name in unions:
            return replace(type_, name=unions[name])
        case ir.ListOf(item):
            return ir.ListOf(_widened(item, unions))
        case ir.MapOf(key, value):
            return ir.MapOf(key, _widened(value, unions))
        case ir.TupleOf(items):
            return ir.TupleOf(tuple(_widened(item, unions) for item in items))
        case ir.Constrained(base, constraints):
            is_held &= "discriminator" not in constraints
            return replace(type_, base=_widened(base, unions, is_held))
        case ir.Union(members):
            is_held &= not (type_.tag or type_.exclusive)  # It names its own models.
            widened = (_widened(member, unions, is_held) for member in members)
            return ir.union(widened, type_.tag, type_.exclusive)
    return type_
