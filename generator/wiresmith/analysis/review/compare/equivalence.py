"""Whether two types of one schema have the same structure, whatever their names."""

from collections.abc import Hashable

from .... import ir
from ....ir import graph
from ....ir.types import asserted_types, children, map_constraints


def are_equivalent(schema: ir.Schema, one: ir.Type, other: ir.Type) -> bool:
    """A pair that is met again inside itself counts as equal, so recursion ends."""
    pending, seen = [(one, other)], set()
    while pending:
        first, second = map(schema.resolve, pending.pop())
        if first == second or (first, second) in seen:
            continue
        seen.add((first, second))
        outline, parts = _structure(schema, first)
        other_outline, other_parts = _structure(schema, second)
        if outline != other_outline or len(parts) != len(other_parts):
            return False
        pending += zip(parts, other_parts)
    return True


def with_shared_names(
    old_schema: ir.Schema, old: ir.Type, new_schema: ir.Schema, new: ir.Type
) -> tuple[ir.Type, ir.Type]:
    """Two types, with a name respelled wherever the other's name means the same.

    Of records that share a class, only one keeps its own fields. The others' fields then
    have that one's types, though their own still exist under their own names.
    """
    before, after = graph.names_in([old]), graph.names_in([new])
    old_names, new_names = {}, {}
    for was, now in zip(before, after) if len(before) == len(after) else ():
        if _are_synonyms(old_schema, was, now):
            old_names[was] = now
        elif _are_synonyms(new_schema, now, was):
            new_names[now] = was
    return _respelled(old, old_names), _respelled(new, new_names)


def _are_synonyms(schema: ir.Schema, name: str, other: str) -> bool:
    first, second = schema.definitions[name], schema.definitions.get(other)
    if isinstance(first, ir.Vocabulary) and isinstance(second, ir.Vocabulary):
        return (first.values, first.open) == (second.values, second.open)
    if second is None or first.params or second.params:
        return False
    return schema.resolve(ir.Ref(name)) == schema.resolve(ir.Ref(other))


def _respelled(type_: ir.Type, names: dict[str, str]) -> ir.Type:
    def change(part: ir.Type) -> ir.Type:
        if isinstance(part, ir.Ref) and part.name in names:
            return ir.Ref(names[part.name])
        return part

    return ir.rewrite(type_, change)


def _structure(schema: ir.Schema, type_: ir.Type) -> tuple[Hashable, list[ir.Type]]:
    """All that a type says but for the types in it, and those types."""
    if record := schema.record(type_):
        fields = sorted(record.fields, key=lambda field: field.key)
        outline = (
            tuple((field.key, field.required, field.access) for field in fields),
            _blanked(record.constraints),
            record.name if record.rules else None,  # Rules are not taken apart.
        )
        asserted = asserted_types(record.constraints)
        return outline, [*(field.type for field in fields), record.extra, *asserted]
    parts = list(children(type_))
    match type_:
        case ir.Constrained():
            return _blanked(type_.constraints), parts
        case ir.Union():
            return ("Union", type_.exclusive), parts
        case ir.ListOf() | ir.MapOf() | ir.TupleOf():
            return type(type_).__name__, parts
        case _:
            values = schema.values(type_)
            return frozenset(values) if values else type_, []


def _blanked(constraints: ir.Constraints) -> ir.Constraints:
    return map_constraints(constraints, lambda _: ir.ANY)
