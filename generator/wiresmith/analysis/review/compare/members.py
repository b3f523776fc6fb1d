"""A type as a plain list of alternatives, however its unions and names are spelled."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from .... import ir
from ....ir.overlap import overlapping

_ENUMERABLE = (ir.STRING, ir.NUMBER, ir.INTEGER)


class Member(NamedTuple):
    shape: ir.Type
    """A union only if it is exclusive and its members may overlap."""
    constraints: tuple[ir.Constraints, ...] = ()

    @property
    def type(self) -> ir.Type:
        return reduce(ir.Constrained, self.constraints, self.shape)

    @property
    def value(self) -> ir.Value | None:
        """Literals, vocabularies, booleans and null give one member for each value."""
        values = self.shape.values if isinstance(self.shape, ir.Literal) else ()
        return values[0] if len(values) == 1 else None

    @property
    def is_null(self) -> bool:
        return self.value is not None and self.value.data is None


def split_members(
    schema: ir.Schema, members: Iterable[Member], opens: Callable[[ir.Type], bool]
) -> list[Member]:
    """`opens` says which aliases, vocabularies and exclusive unions to take apart."""
    found: dict[Member, None] = {}
    pending, seen = list(members)[::-1], set()
    while pending:
        if (member := pending.pop()) in seen:
            continue
        seen.add(member)
        shape, constraints = member
        if isinstance(shape, ir.Constrained):
            pending.append(Member(shape.base, (shape.constraints, *constraints)))
        elif (inner := _alternatives(schema, shape, opens)) is not None:
            pending += (Member(type_, constraints) for type_ in reversed(inner))
        elif shape in _ENUMERABLE and (listed := _enumerated(member)):
            pending.append(listed)
        elif values := _values(schema, shape):
            for value in values:
                found[_relevant(ir.Literal((value,)), constraints, {value.kind})] = None
        elif shape != ir.NEVER:
            found[_relevant(shape, constraints, schema.kinds(shape))] = None
    return list(found)


def is_alias_or_vocabulary(schema: ir.Schema, shape: ir.Type) -> bool:
    """Whether it names an alias or a vocabulary."""
    return isinstance(schema.lookup(shape), ir.Alias | ir.Vocabulary)


def _alternatives(
    schema: ir.Schema, shape: ir.Type, opens: Callable[[ir.Type], bool]
) -> list[ir.Type] | None:
    if isinstance(shape, ir.Union):
        shared = overlapping(schema, shape) if shape.exclusive else []
        if not shared or opens(shape):
            return list(shape.members)
        apart = [member for member in shape.members if member not in shared]
        return [ir.Union(tuple(shared), None, True), *apart] if apart else None
    if is_alias_or_vocabulary(schema, shape) and opens(shape):
        return [schema.expand(shape) or _listed(schema, shape)]
    return None


def _listed(schema: ir.Schema, vocabulary: ir.Type) -> ir.Type:
    """An open vocabulary admits any string."""
    values = schema.values(vocabulary)
    return ir.STRING if values is None else ir.Literal(values)


def _enumerated(member: Member) -> Member | None:
    """`string(enum=["a"])` is `Literal["a"]`."""
    if not (member.constraints and "enum" in member.constraints[0]):
        return None
    first, *others = member.constraints
    values = [
        value.data
        for value in first["enum"]
        if value.kind == ("string" if member.shape == ir.STRING else "number")
        if member.shape != ir.INTEGER or value.data % 1 == 0
    ]
    rest = ir.Constraints({name: first[name] for name in first if name != "enum"})
    return Member(ir.literal(*values), (rest, *others))


def _values(schema: ir.Schema, shape: ir.Type) -> tuple[ir.Value, ...] | None:
    return schema.values(shape) if isinstance(shape, ir.Literal | ir.Scalar) else None


def _relevant(
    shape: ir.Type, constraints: Iterable[ir.Constraints], kinds: Iterable[str]
) -> Member:
    """A constraint lets the kinds that it does not concern pass."""
    judged = {None, *kinds}
    kept = (
        {name: given[name] for name in given if ir.KEYWORDS[name].kind in judged}
        for given in constraints
    )
    return Member(shape, tuple(ir.Constraints(given) for given in kept if given))
