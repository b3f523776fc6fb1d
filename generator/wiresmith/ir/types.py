"""Type expressions: what a field, an alias or a parameter can hold."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, assert_never

from ..support.diagnostics import Position
from .constraints import KEYWORDS, Constraints, Takes
from .values import JSON_KINDS, JsonKind, Value

# Strings on the wire that Python decodes to classes of its own.
NATIVE_SCALARS = ("datetime", "date", "uuid", "decimal", "bytes")

SCALARS: Mapping[str, tuple[JsonKind, ...]] = {
    "string": ("string",),
    "integer": ("number",),
    "number": ("number",),
    "boolean": ("boolean",),
    "null": ("null",),
    "any": JSON_KINDS,
    "never": (),
    **dict.fromkeys(NATIVE_SCALARS, ("string",)),
}


@dataclass(frozen=True, slots=True)
class Scalar:
    name: str
    """One of SCALARS."""


@dataclass(frozen=True, slots=True)
class Literal:
    values: tuple[Value, ...]
    """Strings, numbers and booleans."""


@dataclass(frozen=True, slots=True)
class Ref:
    """A record, an alias or a vocabulary, by name."""

    name: str
    args: tuple[Type, ...] = ()
    at: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Param:
    """The T of the generic definition that this stands in."""

    name: str


@dataclass(frozen=True, slots=True)
class ListOf:
    item: Type


@dataclass(frozen=True, slots=True)
class MapOf:
    key: Type
    value: Type


@dataclass(frozen=True, slots=True)
class TupleOf:
    """An array of exactly these items."""

    items: tuple[Type, ...]


@dataclass(frozen=True, slots=True)
class Union:
    members: tuple[Type, ...]
    tag: str | None = None
    """The key that the author says tells the members apart. It adds no assertion."""
    exclusive: bool = False
    """Whether a value must match exactly one member."""


@dataclass(frozen=True, slots=True)
class Constrained:
    """The base gives the model its shape; the constraints only judge the raw value."""

    base: Type
    constraints: Constraints
    at: Position | None = field(default=None, compare=False, repr=False)


Type: TypeAlias = (
    Scalar | Literal | Ref | Param | ListOf | MapOf | TupleOf | Union | Constrained
)

STRING = Scalar("string")
INTEGER = Scalar("integer")
NUMBER = Scalar("number")
BOOLEAN = Scalar("boolean")
NULL = Scalar("null")
ANY = Scalar("any")
NEVER = Scalar("never")

# Stands for a type whose fault has been reported, so that the checks can go on.
FAULTY = Ref("")


def literal(*values: str | float | bool | None) -> Type:
    written = tuple(dict.fromkeys(Value(v) for v in values if v is not None))
    members: list[Type] = [Literal(written)] if written else []
    return union([*members, NULL] if None in values else members)


def union(
    members: Iterable[Type], tag: str | None = None, exclusive: bool = False
) -> Type:
    """A union in its one spelling: flat, with no repeats, and null last."""
    flat: list[Type] = []
    for member in members:
        if isinstance(member, Union) and not (
            exclusive or member.tag or member.exclusive
        ):
            flat += member.members
        elif not (isinstance(member, Scalar) and member.name == "never"):
            flat.append(member)
    if len(flat) > 1 and not exclusive:
        flat = list(dict.fromkeys(flat))
    if len(flat) == 1 and tag is None:
        return flat[0]
    flat.sort(key=lambda member: isinstance(member, Scalar) and member.name == "null")
    return Union(tuple(flat), tag, exclusive) if flat else NEVER


def without_null(type_: Union) -> Type | None:
    """The A of a plain `A | null`."""
    is_plain = not type_.exclusive and type_.tag is None and len(type_.members) == 2
    return type_.members[0] if is_plain and type_.members[1] == NULL else None


def constrain(
    base: Type, constraints: Mapping[Any, Any], at: Position | None = None
) -> Type:
    return Constrained(base, Constraints(constraints), at) if constraints else base


def asserted_types(constraints: Constraints) -> Iterator[Type]:
    """The types in the constraints' arguments, those of notes included."""
    if constraints.holds_types:
        for name, argument in constraints.items():
            yield from _argument_types(name, argument)


def in_place_types(constraints: Constraints) -> Iterator[Type]:
    """Those of them that judge the constrained value itself."""
    for name, argument in constraints.items():
        if KEYWORDS[name].in_place:
            yield from _argument_types(name, argument)


def _argument_types(name: str, argument: Any) -> Iterable[Type]:
    match KEYWORDS[name].takes:
        case Takes.TYPE:
            return (argument,)
        case Takes.TYPES:
            return tuple(argument)
        case Takes.TYPE_BY_KEY:
            return (type_ for _, type_ in argument)
        case _:
            return ()


def children(type_: Type) -> tuple[Type, ...]:
    match type_:
        case Scalar():
            return ()
        case Ref():
            return type_.args
        case ListOf():
            return (type_.item,)
        case MapOf():
            return type_.key, type_.value
        case TupleOf():
            return type_.items
        case Union():
            return type_.members
        case Constrained():
            return type_.base, *asserted_types(type_.constraints)
        case Literal() | Param():
            return ()
    assert_never(type_)


def walk(*types: Type) -> list[Type]:
    """The types and all that is written inside them. Names are not followed."""
    found = list(types)
    for type_ in found:
        found += children(type_)
    return found


def rewrite(type_: Type, change: Callable[[Type], Type]) -> Type:
    """Apply `change` to each node, from the leaves up. What stays the same is not copied."""
    if before := children(type_):
        after = [rewrite(child, change) for child in before]
        if not all(map(operator.is_, before, after)):
            type_ = _with_children(type_, after)
    return change(type_)


def _with_children(type_: Type, new: list[Type]) -> Type:
    """The inverse of `children`."""
    match type_:
        case Scalar() | Literal() | Param():
            return type_
        case Ref():
            return Ref(type_.name, tuple(new), type_.at)
        case ListOf():
            return ListOf(*new)
        case MapOf():
            return MapOf(*new)
        case TupleOf():
            return TupleOf(tuple(new))
        case Union():
            return union(new, type_.tag, type_.exclusive)
        case Constrained():
            arguments = iter(new[1:])
            constraints = map_constraints(type_.constraints, lambda _: next(arguments))
            return Constrained(new[0], constraints, type_.at)
    assert_never(type_)


def map_constraints(
    constraints: Constraints, change: Callable[[Type], Type]
) -> Constraints:
    if not constraints.holds_types:
        return constraints
    changed = dict(constraints.items())
    for name, argument in constraints.items():
        match KEYWORDS[name].takes:
            case Takes.TYPE:
                changed[name] = change(argument)
            case Takes.TYPES:
                changed[name] = tuple(map(change, argument))
            case Takes.TYPE_BY_KEY:
                changed[name] = tuple((key, change(t)) for key, t in argument)
    return Constraints(changed)


def unbound(type_: Type) -> Type:
    """With `any` in the place of each parameter."""
    return rewrite(type_, lambda t: ANY if isinstance(t, Param) else t)


def substitute(type_: Type, bindings: Mapping[str, Type]) -> Type:
    """Put arguments in the place of parameters."""
    if not bindings:
        return type_
    return rewrite(
        type_, lambda t: bindings.get(t.name, t) if isinstance(t, Param) else t
    )
