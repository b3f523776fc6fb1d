"""From drafts to a schema: final names, and whatever takes the whole of it to see."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from .. import ir, names
from ..ir import KEYWORDS, Schema, Type
from ..ir.dispatch import dispatch, members_of, tags_of
from .drafts import Draft, name_drafts
from .naming import digest, settle

_MAX_COMPARED = 16  # Members of a oneOf are compared in pairs only up to this many.


def assemble(schema: Schema, drafts: list[Draft]) -> Schema:
    """Add the drafts to a schema whose services refer to them."""
    final = name_drafts(drafts)
    definitions = {
        final[draft.ref.name]: replace(draft.definition, name=final[draft.ref.name])
        for draft in drafts
        if draft.definition
    }
    schema = replace(schema, definitions=dict(sorted(definitions.items())))
    schema = rewrite(schema, renamer(final))
    schema = rewrite(schema, _Simplifier(schema).simplify)
    bases = {final[d.ref.name]: final[d.base.ref.name] for d in drafts if d.base}
    heirs = {name: _extend(schema, name, base) for name, base in bases.items()}
    return list_vocabularies(
        replace(schema, definitions={**schema.definitions, **heirs})
    )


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

    return replace(
        schema,
        definitions={n: ir.map_types(d, whole) for n, d in schema.definitions.items()},
        services={
            n: service.map_types(whole) for n, service in schema.services.items()
        },
    )


def list_vocabularies(schema: Schema) -> Schema:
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


class _Simplifier:
    """Drops what cannot matter: it would slow decoding, or read as a mistake."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def simplify(self, type_: Type) -> Type:
        if type(type_) is ir.Constrained:
            kinds = {None, *self.schema.kinds(type_.base)}
            kept = {
                n: a for n, a in type_.constraints.items() if KEYWORDS[n].kind in kinds
            }
            return ir.constrain(type_.base, kept)
        if type(type_) is ir.Union and (type_.exclusive or type_.tag):
            exclusive = type_.exclusive and not self.disjoint(type_)
            tag = type_.tag if self.is_tagged(type_) else None
            return ir.union(type_.members, tag, exclusive)
        return type_

    def is_tagged(self, union: ir.Union) -> bool:
        members = members_of(self.schema, replace(union, exclusive=False))
        objects = [m for m in members if "object" in self.schema.kinds(m)]
        return bool(objects) and all(
            union.tag in tags_of(self.schema, m) for m in objects
        )

    def disjoint(self, union: ir.Union) -> bool:
        """Whether no value can fit two members, as far as is easily seen."""
        for kind, branch in dispatch(self.schema, union).branches.items():
            for rivals in (branch.candidates, *branch.cases.values()):
                if len(rivals) > _MAX_COMPARED or not all(
                    self.apart(one, other, kind)
                    for one, other in combinations(rivals, 2)
                ):
                    return False
        return True

    def apart(self, one: Type, other: Type, kind: str) -> bool:
        if kind != "object":
            return self.unlike(one, other)
        pairs = ((a, b) for a in self.records(one) for b in self.records(other))
        return all(
            a and b and (self.excludes(a, b) or self.excludes(b, a)) for a, b in pairs
        )

    def records(self, type_: Type) -> Iterable[ir.Record | None]:
        shapes = [
            s
            for s in self.schema.alternatives(type_)
            if "object" in self.schema.kinds(s)
        ]
        return (
            list(map(self.schema.record, shapes))
            if len(shapes) <= _MAX_COMPARED
            else [None]
        )

    def excludes(self, one: ir.Record, other: ir.Record) -> bool:
        """Whether one record needs a key that the other has no room for."""
        types = {field.key: field.type for field in other.fields}
        return any(
            self.unlike(field.type, types.get(field.key, other.extra))
            for field in one.fields
            if field.required
        )

    def unlike(self, one: Type, other: Type) -> bool:
        values, others = self.schema.values(one), self.schema.values(other)
        if values is not None and others is not None:
            return set(values).isdisjoint(others)
        return self.schema.kinds(one).isdisjoint(self.schema.kinds(other))
