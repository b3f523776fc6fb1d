"""Whether two types can share a value, and which keys one brings to the other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from .... import ir
from ....ir import graph
from ....ir.overlap import are_disjoint, are_records_disjoint
from ....ir.types import in_place_types
from ....support import regex
from ..facts import ANY_KEY


class Part(NamedTuple):
    type: ir.Type
    is_sent: bool
    """A field of type `any` may hold any key; an assertion of `any` declares none."""


@dataclass
class _View:
    """What a type says of the keys and items of one value."""

    keys: dict[str, set[Part]] = field(default_factory=dict)
    patterns: set[str] = field(default_factory=set)
    """Of the other keys that it declares."""
    others: set[Part] = field(default_factory=set)
    items: set[Part] = field(default_factory=set)
    records: list[dict[str, ir.Type]] = field(default_factory=list)
    """The fields of each record among its shapes."""

    def declares(self, key: str) -> bool:
        if key == ANY_KEY:
            return bool(self.keys or self.patterns)
        found = (re.search(regex.to_python(p), key) for p in self.patterns)
        return key in self.keys or any(found)


def is_apart(
    sender: ir.Schema, sent: ir.Type, receiver: ir.Schema, other: ir.Type
) -> bool:
    """Whether a value that holds only the keys of its own type never fits the other."""
    view = _view(sender, Part(sent, True))
    for own, theirs in product(sender.alternatives(sent), receiver.alternatives(other)):
        if are_disjoint(sender, own, receiver, theirs):
            continue
        record, other_record = sender.record(own), receiver.record(theirs)
        if not (record and other_record):
            return False
        lacks_a_key = any(
            f.required and not view.declares(f.key) for f in other_record.fields
        )
        if not (
            lacks_a_key or are_records_disjoint(sender, record, receiver, other_record)
        ):
            return False
    return True


class ForeignKeys:
    """The keys that asserted types declare, at any depth, where the base has a record."""

    def __init__(
        self, schema: ir.Schema, base: ir.Type, asserted: Iterable[Part]
    ) -> None:
        self._schema = schema
        self._found = _View()
        graph.reachable({(base, other) for other in asserted}, self._meet)

    def __contains__(self, key: str) -> bool:
        return self._found.declares(key)

    def _meet(self, pair: tuple[ir.Type, Part]) -> Iterator[tuple[ir.Type, Part]]:
        record = self._schema.record(pair[0])
        if record and pair[0] == pair[1].type and not record.constraints:
            return
        base = _view(self._schema, Part(pair[0], False))
        other = _view(self._schema, pair[1])
        if base.records:
            self._found.patterns |= other.patterns
            for key, parts in other.keys.items():
                types = {part.type for part in parts}
                if any({own.get(key)} != types for own in base.records):
                    self._found.keys[key] = set()
        below = [(base.items, other.items)]
        for key in {*base.keys, *other.keys, ANY_KEY}:
            below.append(
                (base.keys.get(key, base.others), other.keys.get(key, other.others))
            )
        for own_parts, parts in below:
            yield from product((part.type for part in own_parts), parts)


def _view(schema: ir.Schema, whole: Part) -> _View:
    view = _View()

    def take(part: Part) -> Iterator[Part]:
        type_, is_sent = schema.resolve(part.type), part.is_sent
        if record := schema.record(type_):
            view.records.append({own.key: own.type for own in record.fields})
            for own in record.fields:
                view.keys.setdefault(own.key, set()).add(Part(own.type, is_sent))
            if record.extra not in (ir.ANY, ir.NEVER):
                yield Part(ir.MapOf(ir.STRING, record.extra), is_sent)
            yield from _take_constraints(view, record.constraints)
        match type_:
            case ir.Union(members):
                yield from (Part(member, is_sent) for member in members)
            case ir.Constrained(base, constraints):
                yield Part(base, is_sent)
                yield from _take_constraints(view, constraints)
            case ir.ListOf(item):
                view.items.add(Part(item, is_sent))
            case ir.TupleOf(items):
                view.items.update(Part(item, is_sent) for item in items)
            case ir.MapOf(_, value):
                view.patterns.add("")
                view.others.add(Part(value, is_sent))
            case ir.Scalar("any") | ir.Param() if is_sent:
                view.patterns.add("")
                view.others.add(part)
                view.items.add(part)

    graph.reachable([whole], take)
    return view


def _take_constraints(view: _View, given: ir.Constraints) -> Iterator[Part]:
    """Add what they declare, and give the types that they assert of the same value."""
    named = list(given.get("required", ()))
    for key, keys in given.get("dependent_required", ()):
        named += [key, *keys]
    named += dict(given.get("dependent_schemas", ()))
    for key in named:
        view.keys.setdefault(key, set()).add(Part(ir.ANY, False))
    for key, type_ in given.get("properties", ()):
        view.keys.setdefault(key, set()).add(Part(type_, False))
    others = list(given.get("pattern_properties", ()))
    if given.get("additional_properties", ir.NEVER) != ir.NEVER:
        others.append(("", given["additional_properties"]))
    for pattern, type_ in others:
        view.patterns.add(pattern)
        view.others.add(Part(type_, False))
    items = [*given.get("prefix_items", ()), given.get("items"), given.get("contains")]
    view.items.update(Part(item, False) for item in items if item)
    yield from (Part(type_, False) for type_ in in_place_types(given))
