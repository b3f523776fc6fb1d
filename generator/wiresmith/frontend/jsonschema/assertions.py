"""Subschemas as constraints on the raw value, for what has no say in a model's shape."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from ... import ir
from ...ir import KEYWORDS, Type
from .subschema import (
    EVERY_KIND,
    KINDS_OF_TYPE,
    ONLY_NULL,
    Choice,
    Clause,
    Kinds,
    Subschema,
    common_values,
    flatten_inline,
    kind_of,
    own,
)

Arguments: TypeAlias = Mapping[str, Any]

BARE: Mapping[str, Type] = {
    "string": ir.STRING,
    "integer": ir.INTEGER,
    "number": ir.NUMBER,
    "boolean": ir.BOOLEAN,
    "array": ir.ListOf(ir.ANY),
    "object": ir.MapOf(ir.STRING, ir.ANY),
    "null": ir.NULL,
}

_LOWER = ("minimum", "exclusive_minimum", "min_length", "min_items", "min_properties")
_UPPER = ("maximum", "exclusive_maximum", "max_length", "max_items", "max_properties")
_TEXT_NOTES = ("format", "content_media_type", "content_encoding")
# How two arguments of one keyword become one.
_BOTH: Mapping[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(_LOWER, max),
    **dict.fromkeys(_UPPER, min),
    **dict.fromkeys(_TEXT_NOTES, lambda _, later: later),
    "unchecked_pattern": lambda one, other: (
        one if one == other else f"^(?=.*(?:{one}))(?=.*(?:{other}))"
    ),
    "unique_items": max,
    "required": lambda one, other: tuple(sorted({*one, *other})),
    "all_of": lambda one, other: one + other,
}


class Assertions:
    def __init__(self, refer: Callable[[Subschema], ir.Ref]) -> None:
        self.refer = refer
        self._types: dict[Subschema, Type] = {}

    def type_of(self, sub: Subschema) -> Type:
        """A type with exactly the subschema's values, and no class of its own."""
        if sub.named:
            return self.refer(sub)
        if sub not in self._types:
            self._types[sub] = self._type_of(sub)
        return self._types[sub]

    def _type_of(self, sub: Subschema) -> Type:
        kinds = sub.kinds
        clauses, named = flatten_inline([sub])
        values = common_values(own(clauses))
        if kinds <= ONLY_NULL or values == []:
            return with_null(ir.NEVER, kinds)
        is_scalar = kinds.isdisjoint({"array", "object"})
        base = ir.union(BARE[name] for name in type_names(kinds))
        if values is not None and is_scalar:
            base = with_null(
                ir.literal(*(v.data for v in values if kind_of(v) in kinds)), kinds
            )
            values = None
        elif named and named[0].kinds == kinds:
            base = self.refer(named.pop(0))
        elif (
            len(clauses) == 1
            and isinstance(choice := clauses[0], Choice)
            and _covers(choice, kinds)
        ):
            base = ir.union(map(self.type_of, choice.members), None, choice.exclusive)
            clauses = []
        elif kinds == EVERY_KIND:
            base = ir.ANY
        groups = [self.of_all(clauses), *map(self._shape, own(clauses))]
        if values is not None:
            groups.append({"enum": tuple(values)})
        if named:
            groups.append({"all_of": tuple(map(self.refer, named))})
        return constrain(base, conjoin(groups), kinds)

    def of_all(self, clauses: Sequence[Clause]) -> Arguments:
        """All that some clauses say, but for the keywords that shape a model."""
        groups = list(map(self._of, clauses))
        return groups[0] if len(groups) == 1 else conjoin(groups)

    def _of(self, clause: Clause) -> Arguments:
        if isinstance(clause, Choice):
            members = tuple(map(self.type_of, clause.members))
            return {"one_of" if clause.exclusive else "any_of": members}
        if not (clause.tests or clause.dependents or clause.asserted):
            return clause.limits
        said = {name: self.type_of(test) for name, test in clause.tests.items()}
        if "then" not in said and "else" not in said:
            said.pop("if", None)
        arguments: dict[str, Any] = {**clause.limits, **said}
        if clause.dependents:
            arguments["dependent_schemas"] = self._by_key(clause.dependents)
        if clause.asserted:
            arguments["all_of"] = tuple(map(self.type_of, clause.asserted))
        return arguments

    def _shape(self, sub: Subschema) -> Arguments:
        arguments = {
            "required": sub.required,
            "properties": self._by_key(sub.properties or {}),
            "pattern_properties": self._by_key(sub.patterns),
            "additional_properties": sub.additional and self.type_of(sub.additional),
            "prefix_items": tuple(map(self.type_of, sub.prefix)),
            "items": sub.items and self.type_of(sub.items),
        }
        return {name: argument for name, argument in arguments.items() if argument}

    def _by_key(self, subs: Mapping[str, Subschema]) -> tuple[tuple[str, Type], ...]:
        return tuple((key, self.type_of(subs[key])) for key in sorted(subs))


def _covers(choice: Choice, kinds: Kinds) -> bool:
    """Whether a choice alone admits just these kinds."""
    admitted = [member.kinds for member in choice.members]
    is_null_twice = choice.exclusive and sum("null" in k for k in admitted) > 1
    return not is_null_twice and frozenset().union(*admitted) == kinds


def conjoin(sources: Iterable[Arguments]) -> dict[str, Any]:
    """One set of constraints that asserts all that several do."""
    groups: dict[str, dict[str, Any]] = {}
    surplus: list[Type] = []
    for source in sources:
        for name, group in sorted(_by_group(source).items()):
            first = groups.setdefault(name, group)
            if first is not group and name in _BOTH:
                first[name] = _BOTH[name](first[name], group[name])
            elif first != group:
                surplus.append(ir.constrain(ir.ANY, group))
    arguments = {name: a for group in groups.values() for name, a in group.items()}
    if surplus:
        arguments["all_of"] = (*arguments.get("all_of", ()), *surplus)
    return arguments


def _by_group(arguments: Arguments) -> dict[str, dict[str, Any]]:
    groups: dict[str, dict[str, Any]] = {}
    for name, argument in arguments.items():
        groups.setdefault(ir.keyword_group(name), {})[name] = argument
    return groups


def concerning(kind: str | None, arguments: Arguments) -> dict[str, Any]:
    """The constraints on one JSON kind, or with None, those that judge them all."""
    found = {
        n: a for n, a in arguments.items() if KEYWORDS[n].kind == kind and n != "format"
    }
    if "format" in arguments and kind in ("string", "number"):
        found["format"] = arguments["format"]
    return found


def constrain(base: Type, arguments: Arguments, kinds: Kinds) -> Type:
    """Whether null is a value is settled by `kinds`, so no constraint may undo it."""
    if not arguments or base in (ir.NULL, ir.NEVER):
        return base
    rest = without_null(base)
    if rest is base and not concerning(None, arguments):
        return ir.constrain(base, arguments)
    return with_null(ir.constrain(rest, arguments), kinds)


def without_null(type_: Type) -> Type:
    """The type less the `null` that it spells out, if it does."""
    if isinstance(type_, ir.Union) and ir.NULL in type_.members and not type_.exclusive:
        return ir.union((m for m in type_.members if m != ir.NULL), type_.tag)
    return ir.NEVER if type_ == ir.NULL else type_


def with_null(type_: Type, kinds: Kinds) -> Type:
    return ir.union([type_, ir.NULL]) if "null" in kinds and type_ != ir.ANY else type_


@cache
def type_names(kinds: Kinds) -> tuple[str, ...]:
    """The names, among JSON Schema's types, that cover some kinds."""
    unused = "integer" if "fraction" in kinds else "number"
    return tuple(
        name
        for name, covered in KINDS_OF_TYPE.items()
        if covered & kinds and name != unused
    )
