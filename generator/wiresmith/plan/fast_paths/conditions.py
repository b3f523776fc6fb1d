"""Plain conditions on a raw value, which a language can compile.

A condition is exact: it holds for a JSON value if and only if the careful reader finds no
fault, so it may stand under a `not` or an `if`. For an object, `not: {required: [a, b]}`
is

    Not(AllOf((Has("a"), Has("b"))))

What has no simple condition, such as a record, is `Fits`, which asks the runtime.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ... import ir
from ...ir import JsonKind, Value

ComparedKeyword = Literal[
    "minimum",
    "exclusive_minimum",
    "maximum",
    "exclusive_maximum",
    "multiple_of",
    "min_length",
    "max_length",
    "pattern",
    "min_items",
    "max_items",
    "unique_items",
    "min_properties",
    "max_properties",
]


@dataclass(frozen=True, slots=True)
class IsKind:
    kind: JsonKind | Literal["integer"]


@dataclass(frozen=True, slots=True)
class Compare:
    """A keyword that judges a value of its own kind by a number, a pattern or a flag."""

    keyword: ComparedKeyword
    argument: Value


@dataclass(frozen=True, slots=True)
class Among:
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Has:
    key: str


@dataclass(frozen=True, slots=True)
class At:
    """About what is under a key or at an index, which must be there."""

    place: str | int
    condition: Condition


@dataclass(frozen=True, slots=True)
class EachItem:
    condition: Condition
    start: int = 0


@dataclass(frozen=True, slots=True)
class EachEntry:
    """About the value under each key that meets `keys`."""

    keys: Condition
    condition: Condition


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition


@dataclass(frozen=True, slots=True)
class AllOf:
    """Tested in order, so a condition may rely on those before it."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class OneOf:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Condition
    then: Condition
    otherwise: Condition


@dataclass(frozen=True, slots=True)
class Fits:
    type: ir.Type


Condition: TypeAlias = (
    IsKind
    | Compare
    | Among
    | Has
    | At
    | EachItem
    | EachEntry
    | Not
    | AllOf
    | AnyOf
    | OneOf
    | If
    | Fits
)

ALWAYS = AllOf(())
NEVER = AnyOf(())


def all_of(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(dict.fromkeys(_spliced(conditions, AllOf)))
    if NEVER in parts:
        return NEVER
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(dict.fromkeys(_spliced(conditions, AnyOf)))
    if ALWAYS in parts:
        return ALWAYS
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def one_of(conditions: Iterable[Condition]) -> Condition:
    parts = [condition for condition in conditions if condition != NEVER]
    if ALWAYS in parts:
        parts.remove(ALWAYS)
        return negation(any_of(parts))
    return OneOf(tuple(parts)) if len(parts) > 1 else any_of(parts)


def negation(condition: Condition) -> Condition:
    if condition in (ALWAYS, NEVER):
        return NEVER if condition == ALWAYS else ALWAYS
    return condition.condition if isinstance(condition, Not) else Not(condition)


def implies(premise: Condition, conclusion: Condition) -> Condition:
    return any_of([negation(premise), conclusion])


def _spliced(
    conditions: Iterable[Condition], kind: type[AllOf | AnyOf]
) -> Iterator[Condition]:
    for condition in conditions:
        yield from condition.conditions if isinstance(condition, kind) else (condition,)
