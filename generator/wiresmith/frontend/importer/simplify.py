"""Dropping what cannot matter, as it would slow decoding or read as a mistake."""

from dataclasses import replace

from ... import ir
from ...ir import KEYWORDS, Schema, Type
from ...ir.dispatch import members_of, tags_of
from ...ir.overlap import overlapping


class Simplifier:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def simplify(self, type_: Type) -> Type:
        if type(type_) is ir.Constrained:
            simpler = self.constrained(type_.base, type_.constraints)
            return type_ if simpler == type_ else simpler
        if type(type_) is ir.Union and (type_.exclusive or type_.tag):
            exclusive = type_.exclusive and bool(overlapping(self.schema, type_))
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
        if base == ir.ListOf(ir.ANY) and "prefix_items" not in kept:
            base = ir.ListOf(kept.pop("items", ir.ANY))
        elif base == ir.MapOf(ir.STRING, ir.ANY) and not by_key:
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


def _joined_literals(union: ir.Union) -> Type:
    literals = [member for member in union.members if type(member) is ir.Literal]
    if len(literals) < 2 or union.exclusive:
        return union
    joined = ir.literal(*(value.data for member in literals for value in member.values))
    members = (joined if type(m) is ir.Literal else m for m in union.members)
    return ir.union(members, union.tag)
