"""The schema as data for the runtimes' careful readers, which each language only spells.

A shape is a type with every decision made: how a union's members are told apart, which
constraints can fail, what a record inherits. `list[Pet | null]` with `max_items: 3` is

    Constrained(ListOf(Nullable(Named("Pet"))), {"max_items": Value(3)})

Names are not followed, so any subset of a schema's types can be planned alone. A planner
gives equal types the same shape, and shapes hash by identity: a cache of them is cheap.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, assert_never

from .. import ir
from ..ir import KEYWORDS, Takes, Value, graph
from ..ir.dispatch import dispatch

# What `_runtime/constraints` asserts in every language. Any other keyword stops the
# generator, since a runtime would let it pass in silence.
_ASSERTED = """
    minimum exclusive_minimum maximum exclusive_maximum multiple_of
    min_length max_length pattern
    min_items max_items unique_items prefix_items items contains min_contains max_contains
    min_properties max_properties required dependent_required properties
    pattern_properties additional_properties property_names dependent_schemas
    enum all_of any_of one_of not if then else
"""
ASSERTED = frozenset(_ASSERTED.split())


@dataclass(frozen=True, slots=True, eq=False)
class Named:
    """A definition of the schema, with its type arguments."""

    name: str
    args: tuple[Shape, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class ListOf:
    item: Shape


@dataclass(frozen=True, slots=True, eq=False)
class MapOf:
    key: Shape
    value: Shape


@dataclass(frozen=True, slots=True, eq=False)
class TupleOf:
    items: tuple[Shape, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Nullable:
    inner: Shape


class Member(NamedTuple):
    """A candidate for values of these kinds, and for objects with these tags."""

    shape: Shape
    kinds: list[ir.JsonKind]
    tags: list[Any]


@dataclass(frozen=True, slots=True, eq=False)
class Union:
    members: tuple[Member, ...]
    tag: str | None
    exclusive: bool
    type: ir.Union
    """What it was planned from."""


@dataclass(frozen=True, slots=True, eq=False)
class Constrained:
    base: Shape
    constraints: Constraints


Shape: TypeAlias = (
    ir.Scalar
    | ir.Literal
    | ir.Param
    | Named
    | ListOf
    | MapOf
    | TupleOf
    | Nullable
    | Union
    | Constrained
)


@dataclass(frozen=True, slots=True)
class Pattern:
    source: str
    """In the dialect of ECMA-262."""


Argument: TypeAlias = "Value | Pattern | Shape | list[Argument] | dict[str, Argument]"
Constraints: TypeAlias = Mapping[str, Argument]


class Field(NamedTuple):
    key: str
    shape: Shape
    declared: ir.Field
    """It has the field's `optional`, `default` and `access`."""
    secret: bool
    """Whether its value must stay out of messages and reprs."""


class Record(NamedTuple):
    declared: ir.Record
    """Flattened. It has the `rules` and `expects`, each with its `message`."""
    fields: tuple[Field, ...]
    extra: Shape | None
    """The shape of the values under undeclared keys, unless any will do."""
    constraints: Constraints
    origin: str
    """The record that this is the request's form of, or else its own name."""
    read_only: tuple[str, ...]
    """The origin's keys that are left out of a request."""


class Alias(NamedTuple):
    declared: ir.Alias
    target: Shape


Definition: TypeAlias = Record | Alias | ir.Vocabulary


def tag_default(schema: ir.Schema, field: ir.Field) -> Value | None:
    """The only value of a required field, such as a union member's tag.

    A constructor has it as its default. On the wire the key stays required.
    """
    values = schema.values(field.type) if field.required else None
    if values and len(values) == 1 and values[0].data is not None:
        return values[0]
    return None


class Planner:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self._shapes: dict[ir.Type, Shape] = {}
        self._origins = {form: name for name, form in schema.inputs.items()}

    def define(self, definition: ir.Definition) -> Definition:
        match definition:
            case ir.Vocabulary():
                return definition
            case ir.Alias():
                return Alias(definition, self.of(self.schema.resolve(definition.type)))
            case ir.Record():
                return self._record(self.schema.flatten(definition))
        assert_never(definition)

    def of(self, type_: ir.Type) -> Shape:
        if (shape := self._shapes.get(type_)) is None:
            shape = self._shapes[type_] = self.plan(type_)
        return shape

    def plan(self, type_: ir.Type) -> Shape:
        """What `of` remembers. A language with scalars of its own overrides it."""
        match type_:
            case ir.Scalar() | ir.Literal() | ir.Param():
                return type_
            case ir.Ref():
                return Named(type_.name, tuple(map(self.of, type_.args)))
            case ir.ListOf():
                return ListOf(self.of(type_.item))
            case ir.MapOf():
                return MapOf(self.of(type_.key), self.of(type_.value))
            case ir.TupleOf():
                return TupleOf(tuple(map(self.of, type_.items)))
            case ir.Union():
                inner = ir.without_null(type_)
                return Nullable(self.of(inner)) if inner else self._union(type_)
            case ir.Constrained():
                base = self.of(type_.base)
                constraints = self._constraints(type_.constraints)
                return Constrained(base, constraints) if constraints else base
        assert_never(type_)

    def _record(self, record: ir.Record) -> Record:
        origin = record
        if name := self._origins.get(record.name):
            origin = self.schema.record(ir.Ref(name)) or record
        return Record(
            record,
            tuple(
                Field(field.key, self.of(field.type), field, self.is_secret(field))
                for field in record.fields
            ),
            None if record.extra == ir.ANY else self.of(record.extra),
            self._constraints(record.constraints),
            origin.name,
            tuple(field.key for field in origin.fields if field.access == "read_only"),
        )

    def is_secret(self, field: ir.Field) -> bool:
        """Whether a field's value must stay out of reprs and error messages."""
        return field.access == "write_only" or self.holds_secret(field.type)

    def holds_secret(self, type_: ir.Type) -> bool:
        """Whether a value has a secret outside any model, since a model hides its own."""
        held = graph.names_in([type_]) if self._secret_names else ()
        return _has_password(type_) or not self._secret_names.isdisjoint(held)

    @cached_property
    def _secret_names(self) -> set[str]:
        """The aliases and typed dicts that hold a password or a write-only key."""
        dicts = [
            r for r in map(self.schema.flatten, self.schema.records) if r.typed_dict
        ]
        classless: list[ir.Definition] = [*self.schema.aliases, *dicts]
        types = {each.name: graph.types_in(each) for each in classless}
        direct = [name for name in types if any(map(_has_password, types[name]))]
        direct += (
            r.name for r in dicts if any(f.access == "write_only" for f in r.fields)
        )
        return graph.reaching(direct, types, lambda name: graph.names_in(types[name]))

    def _union(self, union: ir.Union) -> Union:
        plan = dispatch(self.schema, union)
        members = tuple(
            Member(self.of(each.type), each.kinds, [tag.data for tag in each.tags])
            for each in plan.members()
        )
        return Union(members, plan.tag, plan.exclusive, union)

    def _constraints(self, constraints: ir.Constraints) -> Constraints:
        asserted = ir.assertions(constraints)
        return {name: self._argument(name, given) for name, given in asserted.items()}

    def _argument(self, name: str, given: Any) -> Argument:
        if name not in ASSERTED:
            raise NotImplementedError(f"the runtimes do not assert `{name}`")
        match KEYWORDS[name].takes:
            case Takes.PATTERN:
                return Pattern(given)
            case Takes.TYPE:
                return self.of(given)
            case Takes.TYPES:
                return [self.of(type_) for type_ in given]
            case Takes.TYPE_BY_KEY if name == "pattern_properties":
                return [[Pattern(source), self.of(type_)] for source, type_ in given]
            case Takes.TYPE_BY_KEY:
                return {key: self.of(type_) for key, type_ in given}
            case _:
                return Value(ir.plain_argument(name, given))


def _has_password(type_: ir.Type) -> bool:
    return not isinstance(type_, ir.Scalar) and any(
        isinstance(part, ir.Constrained)
        and part.constraints.get("format") == "password"
        for part in ir.walk(type_)
    )
