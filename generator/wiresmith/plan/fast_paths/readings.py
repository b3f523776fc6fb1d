"""How the fast path reads a value of each type."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, assert_never

from ... import ir
from ...ir import JsonKind, graph
from ...ir.dispatch import Branch, dispatch
from . import assertions
from .conditions import ALWAYS, NEVER, AllOf, Condition, Fits, any_of, one_of


@dataclass(frozen=True, slots=True)
class Copy:
    """Any JSON value, copied unless the decoder owns it."""


@dataclass(frozen=True, slots=True)
class Decode:
    """A decoder of its own reads the type: a record, a list, a map or a union."""

    type: ir.Type


@dataclass(frozen=True, slots=True)
class Careful:
    """The type's shape reads it."""

    type: ir.Type


@dataclass(frozen=True, slots=True)
class Choose:
    """The runtime picks one of a union's overlapping members by the value's keys."""

    type: ir.Type


Conversion: TypeAlias = Copy | Decode | Careful | Choose


@dataclass(frozen=True, slots=True)
class Reading:
    """The checks in the order of these fields, and then the conversion if there is one."""

    kind: str | None = None
    """The scalar that the value must plainly be, or `object`."""
    values: ir.Literal | ir.Ref | None = None
    """The Literal or the vocabulary that it must be in. Any string is, if lenient."""
    constraints: tuple[Condition, ...] = ()
    """Lenient reading skips them."""
    conversion: Conversion | None = None
    nullable: bool = False
    """Whether null passes untouched."""


class Option(NamedTuple):
    condition: Condition
    reading: Reading


class Case(NamedTuple):
    """How a union reads the values of one kind. The first step that applies decides."""

    kind: JsonKind
    tag: str | None = None
    members: tuple[tuple[ir.Value, ir.Type], ...] = ()
    """The tags that leave one member, each with that member."""
    options: tuple[Option, ...] = ()
    otherwise: Reading | None = None
    """None where only an unknown tag is left, which lenient reading keeps as it is."""


class Readings:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self._readings: dict[ir.Type, Reading] = {}

    def of(self, type_: ir.Type) -> Reading:
        if (reading := self._readings.get(type_)) is None:
            reading = self._readings[type_] = self._plan(type_)
        return reading

    def constraints(
        self, constraints: ir.Constraints, kinds: assertions.Kinds
    ) -> tuple[Condition, ...]:
        condition = assertions.of_constraints(self.schema, constraints, kinds)
        return condition.conditions if isinstance(condition, AllOf) else (condition,)

    def cases(self, type_: ir.Type, union: ir.Union) -> Iterator[Case]:
        """`type_` is the union, or a name for it."""
        choose = Reading(conversion=Choose(type_))
        for kind, branch in dispatch(self.schema, union).branches.items():
            if branch.tag is not None:
                yield _tagged(branch, choose)
            elif len(branch.candidates) == 1:
                yield Case(kind, otherwise=self._of_kind(branch.candidates[0], kind))
            elif kind == "object":
                yield Case(kind, otherwise=choose)
            else:
                yield self._overlapping(kind, branch, union.exclusive, choose)

    def _plan(self, type_: ir.Type) -> Reading:
        match type_:
            case ir.Scalar("any"):
                return Reading(conversion=Copy())
            case ir.Scalar(
                "string" | "integer" | "number" | "boolean" | "null" as name
            ):
                return Reading(name)
            case ir.Literal():
                return _literal(type_)
            case ir.Ref(args=()):
                return self._named(type_)
            case ir.MapOf(ir.STRING, ir.ANY):
                return Reading("object", conversion=Copy())
            case ir.Union() if inner := ir.without_null(type_):
                return replace(self.of(inner), nullable=True)
            case ir.Union() | ir.MapOf() | ir.ListOf():
                return Reading(conversion=Decode(type_))
            case ir.Constrained():
                return self._constrained(type_)
            case ir.Scalar() | ir.Ref() | ir.Param() | ir.TupleOf():
                return Reading(conversion=Careful(type_))
        assert_never(type_)

    def _named(self, ref: ir.Ref) -> Reading:
        target = self.schema.resolve(ref)
        definition = self.schema.lookup(target)
        if isinstance(target, ir.Ref) and isinstance(definition, ir.Vocabulary):
            return Reading("string") if definition.open else Reading(values=target)
        if isinstance(definition, ir.Record) and not definition.params:
            return Reading(conversion=Decode(target))
        # Only what cannot lead back here is written in place.
        if graph.names_in([target]):
            return Reading(conversion=Decode(ref))
        return self.of(target)

    def _constrained(self, type_: ir.Constrained) -> Reading:
        base, kinds = self.of(type_.base), self.schema.kinds(type_.base)
        if not ir.assertions(type_.constraints):
            return base
        if base.nullable:
            if self.constraints(type_.constraints, frozenset({"null"})):
                return Reading(conversion=Careful(type_))
            kinds -= {"null"}
        own = self.constraints(type_.constraints, kinds)
        return replace(base, constraints=base.constraints + own)

    def _of_kind(self, type_: ir.Type, kind: JsonKind) -> Reading:
        """Without what a value of this kind is known to pass."""
        reading = self.of(type_)
        if reading.nullable and kind == "null":
            return Reading()
        # A float may still be infinite.
        is_known = reading.kind == kind and kind != "number"
        return replace(reading, kind=None if is_known else reading.kind, nullable=False)

    def _overlapping(
        self, kind: JsonKind, branch: Branch, exclusive: bool, choose: Reading
    ) -> Case:
        """The first member that fits reads the value."""
        options = [
            Option(
                assertions.of_type(self.schema, member, frozenset({kind})),
                replace(self._of_kind(member, kind), constraints=()),
            )
            for member in branch.candidates
        ]
        conditions = [option.condition for option in options]
        readings = {replace(option.reading, values=None) for option in options}
        if readings == {Reading()}:  # Whichever fits, the model is the value itself.
            combined = one_of(conditions) if exclusive else any_of(conditions)
            options = [Option(combined, Reading())]
        elif exclusive or any(isinstance(each, Fits) for each in conditions):
            return Case(kind, otherwise=choose)
        options = [option for option in options if option.condition != NEVER]
        for index, (condition, reading) in enumerate(options):
            if condition == ALWAYS:
                return Case(kind, options=tuple(options[:index]), otherwise=reading)
        return Case(kind, options=tuple(options), otherwise=choose)


def _literal(literal: ir.Literal) -> Reading:
    classes = {type(value.data) for value in literal.values}
    if classes == {str}:
        return Reading(values=literal)
    if classes == {int}:
        return Reading("integer", literal)
    if classes == {bool}:
        return Reading("boolean", literal if len(literal.values) == 1 else None)
    return Reading(conversion=Careful(literal))


def _tagged(branch: Branch, choose: Reading) -> Case:
    members = tuple(
        (tag, candidates[0])
        for tag, candidates in branch.cases.items()
        if len(candidates) == 1 and tag.data is not None
    )
    is_decided = len(members) == len(branch.cases) and not branch.candidates
    return Case("object", branch.tag, members, (), None if is_decided else choose)
