"""Subschemas as constraints on the raw value, for what has no say in a model's shape."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from .. import ir
from ..ir import KEYWORDS, Type
from .subschema import (
    EVERY_KIND,
    KINDS_OF_TYPE,
    Choice,
    Clause,
    Kinds,
    Subschema,
    kind_of,
    own,
    peel,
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

# Keywords that are read together, so that two sources of them must stay apart.
_FAMILIES = {
    **dict.fromkeys(["then", "else"], "if"),
    **dict.fromkeys(["min_contains", "max_contains"], "contains"),
    **dict.fromkeys(["pattern_properties", "additional_properties"], "properties"),
    "prefix_items": "items",
}
_LOWER = ("minimum", "exclusive_minimum", "min_length", "min_items", "min_properties")
_UPPER = ("maximum", "exclusive_maximum", "max_length", "max_items", "max_properties")
_BOTH: Mapping[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(_LOWER, max),
    **dict.fromkeys(_UPPER, min),
    "format": lambda _, later: later,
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
        clauses, named = peel([sub])
        groups = [self.of(clause) for clause in clauses]
        groups += map(self._shape, own(clauses))
        base = ir.ANY
        if sub.kinds != EVERY_KIND:
            base = ir.union(BARE[name] for name in type_names(sub.kinds))
        if named and named[0].kinds <= sub.kinds:
            base = self.refer(named[0])
            takes_null = "null" in named.pop(0).kinds
            base = base if takes_null else with_null(base, sub.kinds)
        elif sub.values is not None and {"array", "object"}.isdisjoint(sub.kinds):
            values = (v.data for v in sub.values if kind_of(v) in sub.kinds)
            base = with_null(ir.literal(*values), sub.kinds)
            groups = [g for g in groups if g.get("enum") is not sub.values] + [
                {k: v for k, v in self._shape(sub).items() if k != "enum"}
            ]
        if named:
            groups.append({"all_of": tuple(map(self.refer, named))})
        return constrain(base, conjoin(groups), sub.kinds)

    def of(self, clause: Clause) -> Arguments:
        """All that a clause says, but for the keywords that shape a model."""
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
            "enum": sub.values,
        }
        return {name: argument for name, argument in arguments.items() if argument}

    def _by_key(self, subs: Mapping[str, Subschema]) -> tuple[tuple[str, Type], ...]:
        return tuple((key, self.type_of(subs[key])) for key in sorted(subs))


def conjoin(groups: Iterable[Arguments]) -> dict[str, Any]:
    """One set of constraints that asserts all that the groups do."""
    families: dict[str, dict[str, Any]] = {}
    surplus: list[Type] = []
    for group in groups:
        for name, family in _by_family(group).items():
            first = families.setdefault(name, family)
            if first is not family and name in _BOTH:
                first[name] = _BOTH[name](first[name], family[name])
            elif first != family:
                surplus.append(ir.constrain(ir.ANY, family))
    arguments = {name: a for family in families.values() for name, a in family.items()}
    if surplus:
        arguments["all_of"] = (*arguments.get("all_of", ()), *surplus)
    return arguments


def _by_family(group: Arguments) -> dict[str, dict[str, Any]]:
    families: dict[str, dict[str, Any]] = {}
    for name, argument in group.items():
        families.setdefault(_FAMILIES.get(name, name), {})[name] = argument
    return families


def concerning(kind: str | None, arguments: Arguments) -> dict[str, Any]:
    """The constraints on one JSON kind, or with None, those that judge them all."""
    return {
        name: argument
        for name, argument in arguments.items()
        if KEYWORDS[name].kind == kind
        and name != "format"
        or (name == "format" and kind in ("string", "number"))
    }


def constrain(base: Type, arguments: Arguments, kinds: Kinds) -> Type:
    """Whether null is a value is settled by `kinds`, so no constraint may undo it."""
    if not arguments:
        return base
    if isinstance(base, ir.Union) and not base.exclusive and ir.NULL in base.members:
        base = ir.union((m for m in base.members if m != ir.NULL), base.tag)
    elif base in (ir.NULL, ir.NEVER):
        return base
    elif not concerning(None, arguments):
        return ir.constrain(base, arguments)
    return with_null(ir.constrain(base, arguments), kinds)


def with_null(type_: Type, kinds: Kinds) -> Type:
    return ir.union([type_, ir.NULL]) if "null" in kinds and type_ != ir.ANY else type_


def type_names(kinds: Kinds) -> Iterator[str]:
    """The names, among JSON Schema's types, that cover some kinds."""
    numeric = "number" if "fraction" in kinds else "integer"
    for name, covered in KINDS_OF_TYPE.items():
        if covered & kinds and (name == numeric or name not in ("integer", "number")):
            yield name
