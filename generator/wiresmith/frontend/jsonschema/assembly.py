"""From drafts to a schema: final names, and whatever takes the whole of it to see."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from ... import ir
from ...ir import Schema, Type
from ...support import names
from .discriminators import Subtype
from .drafts import Draft, name_drafts
from .naming import digest, settle
from .simplify import Simplifier
from .subschema import Subschema
from .subtypes import admit_subtypes


def assemble(
    schema: Schema, drafts: list[Draft], subtypes: Mapping[Subschema, list[Subtype]]
) -> Schema:
    """Add the drafts to a schema whose services refer to them."""
    final = name_drafts(drafts)
    definitions = {
        final[draft.ref.name]: replace(draft.definition, name=final[draft.ref.name])
        for draft in drafts
        if draft.definition
    }
    schema = replace(schema, definitions=dict(sorted(definitions.items())))
    schema = rewrite(schema, renamer(final))
    schema = rewrite(schema, Simplifier(schema).simplify)
    bases = {final[d.ref.name]: final[d.base.name] for d in drafts if d.base}
    extended = {name: _extend(schema, name, base) for name, base in bases.items()}
    schema = replace(schema, definitions={**schema.definitions, **extended})
    named = {d.site.owner: final[d.ref.name] for d in drafts if d.is_named}
    return _list_vocabularies(admit_subtypes(schema, subtypes, named))


def renamer(final: dict[str, str]) -> Callable[[Type], Type]:
    def rename(type_: Type) -> Type:
        if type(type_) is ir.Ref and type_.name in final:
            return ir.Ref(final[type_.name], type_.args, type_.at)
        return type_

    return rename


def rewrite(schema: Schema, change: Callable[[Type], Type]) -> Schema:
    """Apply `change` to each node of each type. Most types are shared, and done once."""
    done: dict[int, Type] = {}

    def whole(type_: Type) -> Type:
        if id(type_) not in done:
            changed = ir.rewrite(type_, change)
            done[id(type_)] = type_ if changed == type_ else changed
        return done[id(type_)]

    root = schema.root and change(ir.Ref(schema.root))
    return replace(
        schema.map_service_types(whole),
        definitions={n: ir.map_types(d, whole) for n, d in schema.definitions.items()},
        root=root.name if isinstance(root, ir.Ref) else None,
    )


def _list_vocabularies(schema: Schema) -> Schema:
    """Give another name to each runtime list whose derived one is taken."""

    def wishes(name: str) -> Iterator[str]:
        yield names.list_name(name)
        yield (spelled := f"{names.snake_case(name).upper()}_VALUES")
        yield f"{spelled}_{digest(name).upper()}"

    granted = settle(
        {v.name: wishes(v.name) for v in schema.vocabularies}, schema.definitions
    )
    changed = {
        v.name: replace(v, listed_as=granted[v.name])
        for v in schema.vocabularies
        if granted[v.name] != v.list_name
    }
    return replace(schema, definitions={**schema.definitions, **changed})


def _extend(schema: Schema, name: str, base_name: str) -> ir.Definition:
    """A record extends one to which it only adds fields."""
    record, base = schema.definitions[name], schema.definitions[base_name]
    if not (isinstance(record, ir.Record) and isinstance(base, ir.Record)):
        return record
    inherited = set(base.fields)
    added = tuple(field for field in record.fields if field not in inherited)
    if (
        len(added) + len(inherited) != len(record.fields)
        or base.extra not in (ir.ANY, record.extra)
        or base.constraints
    ):
        return record
    return replace(record, fields=added, extends=ir.Ref(base_name, (), record.at))


def name_services(schema: Schema) -> Schema:
    """Services share a namespace with types, and give way to them."""
    wishes = {n: (n, f"{n}Service", f"{n}_{digest(n)}") for n in schema.services}
    taken = [*schema.definitions, *(v.list_name for v in schema.vocabularies)]
    granted = settle(wishes, taken)
    named = {
        granted[n]: replace(s, name=granted[n]) for n, s in schema.services.items()
    }
    return replace(schema, services=dict(sorted(named.items())))
