"""Dropping what cannot matter, as it would slow decoding or read as a mistake."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from ... import ir
from ...ir import KEYWORDS, Schema, Type
from ...ir.dispatch import dispatch, members_of, tags_of
from .assertions import BARE

_MAX_COMPARED = 16  # Members of a oneOf are compared in pairs only up to this many.


class Simplifier:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def simplify(self, type_: Type) -> Type:
        if type(type_) is ir.Constrained:
            return self.constrained(type_.base, type_.constraints)
        if type(type_) is ir.Union and (type_.exclusive or type_.tag):
            exclusive = type_.exclusive and not self.disjoint(type_)
            plain = ir.union(type_.members, None, exclusive)
            if type(plain) is ir.Union and self.is_tagged(
                replace(plain, tag=type_.tag)
            ):
                return replace(plain, tag=type_.tag)
            type_ = plain
        return _joined_literals(type_) if type(type_) is ir.Union else type_

    def constrained(self, base: Type, constraints: ir.Constraints) -> Type:
        """What all items, keys or values must be is said by the list or map itself."""
        match [*constraints.items()]:
            case [("all_of", [ir.Constrained(base=ir.ANY) as only])]:
                constraints = only.constraints
        kinds = {None, *self.schema.kinds(base)}
        kept = {n: a for n, a in constraints.items() if KEYWORDS[n].kind in kinds}
        by_key = kept.keys() & {"properties", "pattern_properties"}
        if base == BARE["array"] and "prefix_items" not in kept:
            base = ir.ListOf(kept.pop("items", ir.ANY))
        elif base == BARE["object"] and not by_key:
            base = ir.MapOf(ir.STRING, kept.pop("additional_properties", ir.ANY))
        keys = self.schema.lookup(kept.get("property_names", ir.ANY))
        match base:
            case ir.MapOf(ir.STRING, value) if isinstance(keys, ir.Vocabulary):
                base = ir.MapOf(kept.pop("property_names"), value)
        return ir.constrain(base, kept)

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


def _joined_literals(union: ir.Union) -> Type:
    literals = [member for member in union.members if type(member) is ir.Literal]
    if len(literals) < 2 or union.exclusive:
        return union
    joined = ir.literal(*(value.data for member in literals for value in member.values))
    members = (joined if type(m) is ir.Literal else m for m in union.members)
    return ir.union(members, union.tag)
