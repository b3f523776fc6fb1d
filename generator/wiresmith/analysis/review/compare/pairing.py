"""Which old member of a union became which new one.

A poor pairing makes a report less clear, but never hides a break.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import TypeVar

from .... import ir
from ....ir.dispatch import tags_of
from .differ import Differ
from .members import Member

T = TypeVar("T")

RELATED = 0.5
"""The likeness from which one type is taken for a version of another."""


def take_pairs(
    old: list[T],
    new: list[T],
    key: Callable[[T], Hashable],
    new_key: Callable[[T], Hashable] | None = None,
    *,
    only_unique: bool = False,
) -> list[tuple[T, T]]:
    """Remove from both lists the items with equal keys. A key of None equals none."""
    if not (old and new):
        return []
    olds, news = _grouped(old, key), _grouped(new, new_key or key)
    indices = [
        pair
        for found, group in olds.items()
        if found is not None and found in news
        if not (only_unique and len(group) + len(news[found]) > 2)
        for pair in zip(group, news[found])
    ]
    pairs = [(old[i], new[j]) for i, j in indices]
    for side, taken in zip((old, new), map(set, zip(*indices))):
        side[:] = [item for index, item in enumerate(side) if index not in taken]
    return pairs


def pair_members(
    differ: Differ, old: list[Member], new: list[Member]
) -> list[tuple[Member, Member]]:
    """Remove from both lists the members that are versions of each other."""

    def by(key: Callable[[ir.Schema, Member], Hashable]) -> list[tuple[Member, Member]]:
        return take_pairs(
            old, new, lambda m: key(differ.old, m), lambda m: key(differ.new, m)
        )

    def by_name(
        key: Callable[[ir.Schema, Member], Hashable],
    ) -> list[tuple[Member, Member]]:
        def own(schema: ir.Schema, member: Member, shape: ir.Type) -> Hashable:
            return None if member.value else (shape, key(schema, member))

        return take_pairs(
            old,
            new,
            lambda m: own(differ.old, m, differ.translated(m.shape)),
            lambda m: own(differ.new, m, m.shape),
        )

    pairs = by(lambda _, member: member if member.value else None)
    # Mostly there is just one of each, and nothing to choose.
    if sum(not m.is_null for m in (*old, *new, *chain(*pairs))) == 2:
        pairs += by(_family)
    # An importer numbers unnamed members, so what they hold counts before their names.
    pairs += by_name(lambda schema, member: (_keys(schema, member), member.constraints))
    pairs += by(_keys)
    pairs += by_name(lambda *_: None)
    pairs += by(_tags)
    pairs += _most_alike(differ, old, new)
    return pairs + by(lambda s, m: None if _tags(s, m) else _family(s, m))


def likeness(differ: Differ, old: ir.Type, new: ir.Type) -> float:
    """The share of their keys, values or kinds that two types have in common."""

    def traits(schema: ir.Schema, type_: ir.Type) -> set[object]:
        if record := schema.record(type_):
            return {field.key for field in record.fields}
        return set(schema.values(type_) or schema.kinds(type_))

    before, after = traits(differ.old, old), traits(differ.new, new)
    return len(before & after) / max(1, len(before | after))


def _grouped(
    items: Iterable[T], key: Callable[[T], Hashable]
) -> dict[Hashable, list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for index, item in enumerate(items):
        groups.setdefault(key(item), []).append(index)
    return groups


def _keys(schema: ir.Schema, member: Member) -> Hashable:
    record = schema.record(member.shape)
    return record and (frozenset(f.key for f in record.fields), _tags(schema, member))


def _tags(schema: ir.Schema, member: Member) -> frozenset[tuple[str, ir.Value]] | None:
    tags = tags_of(schema, member.shape).items()
    return frozenset((k, t.values[0]) for k, t in tags if len(t.values) == 1) or None


def _most_alike(
    differ: Differ, old: list[Member], new: list[Member]
) -> list[tuple[Member, Member]]:
    """Records that share most of their keys, and disagree on no tag."""
    pairs = []
    records = {m: _tags(differ.new, m) or () for m in new if differ.new.record(m.shape)}
    for before in [member for member in old if differ.old.record(member.shape)]:
        tags = dict(_tags(differ.old, before) or ())
        scores = {
            after: likeness(differ, before.shape, after.shape)
            for after, others in records.items()
            if all(tags.get(key, value) == value for key, value in others)
        }
        if scores and max(scores.values()) >= RELATED:
            after = max(scores, key=scores.__getitem__)
            old.remove(before)
            new.remove(after)
            del records[after]
            pairs.append((before, after))
    return pairs


def _family(schema: ir.Schema, member: Member) -> Hashable:
    if member.value or isinstance(member.shape, ir.Param):
        return None
    is_exclusive = isinstance(member.shape, ir.Union) and member.shape.exclusive
    return is_exclusive or schema.kinds(member.shape)
