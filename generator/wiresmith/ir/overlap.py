"""Whether two types can share a value.

Only what is easily seen counts: kinds, listed values and required keys. So "disjoint" is
always true, and "may overlap" is sometimes too careful.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from .definitions import Record
from .dispatch import dispatch
from .schema import Schema
from .types import Type, Union
from .values import JsonKind

_MAX_COMPARED = 16  # Objects are compared in pairs only up to this many.


def overlapping(schema: Schema, union: Union) -> list[Type]:
    """The members that some value may fit along with another member."""
    found: set[Type] = set()
    for kind, branch in dispatch(schema, union).branches.items():
        for candidates in (branch.candidates, *branch.cases.values()):
            if len(candidates) > 1 and not _all_disjoint(schema, candidates, kind):
                found.update(candidates)
    return [member for member in union.members if member in found]


def are_disjoint(schema: Schema, one: Type, other_schema: Schema, other: Type) -> bool:
    """Whether their kinds or their listed values show that no value fits both."""
    if schema.kinds(one).isdisjoint(other_schema.kinds(other)):
        return True
    values, others = schema.values(one), other_schema.values(other)
    return values is not None and others is not None and set(values).isdisjoint(others)


def are_records_disjoint(
    schema: Schema, one: Record, other_schema: Schema, other: Record
) -> bool:
    """Whether either flattened record requires a key that the other has no room for."""
    return _excludes(schema, one, other_schema, other) or _excludes(
        other_schema, other, schema, one
    )


def _excludes(schema: Schema, one: Record, other_schema: Schema, other: Record) -> bool:
    types = {field.key: field.type for field in other.fields}
    return any(
        are_disjoint(
            schema, field.type, other_schema, types.get(field.key, other.extra)
        )
        for field in one.fields
        if field.required
    )


def _all_disjoint(schema: Schema, types: Sequence[Type], kind: JsonKind) -> bool:
    """Whether no value of this kind fits two of the types."""
    if kind != "object":
        listed = [schema.values(type_) for type_ in types]
        values = [value for own in listed for value in own or () if value.kind == kind]
        return None not in listed and len(set(values)) == len(values)
    records = [list(_records(schema, type_)) for type_ in types]
    if max(len(records), *map(len, records)) > _MAX_COMPARED:
        return False
    return all(
        one and other and are_records_disjoint(schema, one, schema, other)
        for own, others in combinations(records, 2)
        for one, other in product(own, others)
    )


def _records(schema: Schema, type_: Type) -> Iterator[Record | None]:
    """Each shape that the type's objects may have; None for one that is no record."""
    for shape in schema.alternatives(type_):
        if "object" in schema.kinds(shape):
            yield schema.record(shape)
