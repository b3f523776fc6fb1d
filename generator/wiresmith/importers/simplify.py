"""Dropping what cannot matter, as it would slow decoding or read as a mistake."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from .. import ir
from ..ir import KEYWORDS, Schema, Type
from ..ir.dispatch import dispatch, members_of, tags_of
from .assertions import BARE

_MAX_COMPARED = 16  # Members of a oneOf are compared in pairs only up to this many.


class Simplifier:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def simplify(self, type_: Type) -> Type:
        if type(type_) is ir.Constrained:
            kinds = {None, *self.schema.kinds(type_.base)}
            kept = {
                n: a for n, a in type_.constraints.items() if KEYWORDS[n].kind in kinds
            }
            return _constrained(type_.base, kept)
        if type(type_) is ir.Union and (type_.exclusive or type_.tag):
            exclusive = type_.exclusive and not self.disjoint(type_)
            plain = ir.union(type_.members, None, exclusive)
            if type(plain) is ir.Union and self.is_tagged(
                replace(plain, tag=type_.tag)
            ):
                return replace(plain, tag=type_.tag)
            return plain
        return type_

    def is_tagged(self, union: ir.Union) -> bool:
        members = members_of(self.schema, union) if union.tag else ()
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


def _constrained(base: Type, constraints: dict[str, Any]) -> Type:
    """What all items or all values must be is said by the list or the map itself."""
    names = constraints.keys()
    if base == BARE["array"] and "prefix_items" not in names:
        base = ir.ListOf(constraints.pop("items", ir.ANY))
    elif base == BARE["object"] and names.isdisjoint(
        {"properties", "pattern_properties"}
    ):
        base = ir.MapOf(ir.STRING, constraints.pop("additional_properties", ir.ANY))
    return ir.constrain(base, constraints)
