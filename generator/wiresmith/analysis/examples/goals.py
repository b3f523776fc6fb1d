"""All that one value must meet, once a member of each union has been chosen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from ... import ir
from ...support import regex
from .choices import Context
from .depths import MinDepths

_PREFERENCE: tuple[ir.JsonKind, ...]
_PREFERENCE = ("string", "object", "array", "number", "boolean", "null")


@dataclass
class Goal:
    schema: ir.Schema
    kinds: frozenset[ir.JsonKind] = frozenset(ir.JSON_KINDS)
    values: list[ir.Value] | None = None
    """The only values left, where there are few."""
    known: list[str] = field(default_factory=list)
    """The listed values of an open vocabulary."""
    passed: list[ir.Type] = field(default_factory=list)
    """Every type on the way, names and unions included."""
    records: list[ir.Record] = field(default_factory=list)
    constraints: list[ir.Constraints] = field(default_factory=list)
    start: dict[str, Any] = field(default_factory=dict)
    """An example, to keep under the keys that no constraint speaks of."""

    def arguments(self, keyword: str) -> list[Any]:
        return [given[keyword] for given in self.constraints if keyword in given]

    def span(self, measure: str) -> tuple[int, float]:
        """The least and the most of `length`, `items` or `properties`."""
        least = max(self.arguments(f"min_{measure}"), default=0)
        return least, min(self.arguments(f"max_{measure}"), default=inf)

    def likely_kinds(self) -> list[ir.JsonKind]:
        """The kinds left, first those that a constraint speaks of."""
        judged = {ir.KEYWORDS[n].kind for given in self.constraints for n in given}
        left = (kind for kind in _PREFERENCE if kind in self.kinds)
        return sorted(left, key=lambda kind: kind not in judged)

    def item_types(self, index: int) -> list[ir.Type]:
        types = []
        for given in self.constraints:
            prefix = given.get("prefix_items", ())
            types.append(prefix[index] if index < len(prefix) else given.get("items"))
            if "contains" in given and index < given.get("min_contains", 1):
                types.append(given["contains"])
        return [type_ for type_ in types if type_]

    def entry_types(self, key: str) -> list[ir.Type]:
        types = [
            next((f.type for f in record.fields if f.key == key), record.extra)
            for record in self.records
        ]
        for given in self.constraints:
            types += asserted_under(given, key)
        return types

    def meet(
        self, type_: ir.Type, depths: MinDepths, context: Context
    ) -> Iterator[ir.Type]:
        """Take in a type's own demands, and give the types that it hands on to."""
        self.passed.append(type_)
        if expanded := self.schema.expand(type_):
            yield expanded
        elif isinstance(type_, ir.Union):
            yield self._member(type_.members, depths, context)
        elif isinstance(type_, ir.Constrained):
            yield type_.base
            yield from self._constrain(type_.constraints, context)
        else:
            self.kinds &= self.schema.kinds(type_)
            if (values := self.schema.values(type_)) is not None:
                self._keep(values)
            elif isinstance(vocabulary := self.schema.lookup(type_), ir.Vocabulary):
                self.known += vocabulary.values
            elif record := self.schema.record(type_):
                self.records.append(record)
                yield from self._constrain(record.constraints, context)
            else:
                self.constraints.append(ir.Constraints(_as_constraints(type_)))

    def _member(
        self, members: tuple[ir.Type, ...], depths: MinDepths, context: Context
    ) -> ir.Type:
        if met := [member for member in members if member in self.passed]:
            return met[0]
        fitting = [m for m in members if self.kinds & self.schema.kinds(m)]
        fitting = [m for m in fitting if depths.of(m) < inf] or [ir.NEVER]
        if context.style.believable and context.by_chance():
            # Real data has a value more often than not.
            fitting += [member for member in fitting if member != ir.NULL] * 2
        if context.has_room:
            return context.pick(fitting)
        # Only the lowest is sure to end, but a condition may ask for another.
        fitting.sort(key=depths.of)
        has_slack = context.depth < context.style.depth + 2
        lowest = [m for m in fitting if depths.of(m) == depths.of(fitting[0])]
        return context.pick(fitting if has_slack else lowest)

    def _keep(self, values: Iterable[ir.Value]) -> None:
        left = self.values
        self.values = [value for value in values if left is None or value in left]

    def _constrain(self, given: ir.Constraints, context: Context) -> Iterator[ir.Type]:
        self.constraints.append(given)
        if "enum" in given:
            self._keep(given["enum"])
        yield from given.get("all_of", ())
        yield from (ir.Union(given[n]) for n in ("any_of", "one_of") if n in given)
        for _, dependent in given.get("dependent_schemas", ()):
            yield from context.pick([[], [dependent]])
        if "if" in given:
            taken = [given["if"], given.get("then", ir.ANY)]
            yield from context.pick([[given.get("else", ir.ANY)], [], taken])


def goal_of(types: Iterable[ir.Type], depths: MinDepths, context: Context) -> Goal:
    goal = Goal(depths.schema)
    pending, seen = list(types)[::-1], set()
    while pending:
        if (type_ := pending.pop()) not in seen:
            seen.add(type_)
            pending += list(goal.meet(type_, depths, context))[::-1]
    return goal


def asserted_under(given: ir.Constraints, key: str) -> list[ir.Type]:
    """The types that constraints ask of the value under a key."""
    types = [type_ for name, type_ in given.get("properties", ()) if name == key]
    for pattern, type_ in given.get("pattern_properties", ()):
        if re.search(regex.to_python(pattern), key):
            types.append(type_)
    if not types and "additional_properties" in given:
        return [given["additional_properties"]]
    return types


def _as_constraints(shape: ir.Type) -> dict[str, Any]:
    match shape:
        case ir.ListOf(item):
            return {"items": item}
        case ir.TupleOf(items):
            count = len(items)
            return {"prefix_items": items, "min_items": count, "max_items": count}
        case ir.MapOf(key, value):
            return {"property_names": key, "additional_properties": value}
    return {}
