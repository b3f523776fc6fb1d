"""Comparing discriminators, which pick a union's member though no validator heeds them.

A discriminator that comes or goes leaves every value as it was. One that changes makes a
receiver pick another member, or none.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from .... import ir
from ....support.diagnostics import quote
from ..facts import Context
from ..wording import spelled
from .differ import Differ
from .members import Member

KEYWORDS = ("discriminator", "mapping")


class Discriminator(NamedTuple):
    key: str
    mapping: dict[str, ir.Type] | None = None
    """None where each member's own field lists its values."""


def compare_discriminators(
    differ: Differ,
    before: list[Discriminator],
    after: list[Discriminator],
    reported: Collection[ir.Type],
    where: Context,
) -> None:
    """`reported` are the members that come or go, which take their values with them."""
    if len(before) == len(after) == 1 and before[0].key != after[0].key:
        was, now = before[0].key, after[0].key
        message = f"has the discriminator {quote(now)}, in place of {quote(was)}"
        differ.note("discriminator_changed", where, message, outcome=now)
        return
    olds, news = ({each.key: each.mapping for each in side} for side in (before, after))
    for kind, verb, keys in (
        ("discriminator_removed", "loses", olds.keys() - news.keys()),
        ("discriminator_added", "gains", news.keys() - olds.keys()),
    ):
        for key in sorted(keys):
            message = f"{verb} the discriminator {quote(key)}"
            differ.note(kind, where, message, subject=key)
    for key in sorted(olds.keys() & news.keys()):
        if (old := olds[key]) and (new := news[key]):
            _compare_mappings(differ, old, new, reported, where)


def undiscriminated(member: Member) -> Member:
    """Without the discriminator that it has from its union."""
    kept = (
        {name: given[name] for name in given if name not in KEYWORDS}
        for given in member.constraints
    )
    return Member(member.shape, tuple(ir.Constraints(given) for given in kept if given))


def without_subtypes(
    schema: ir.Schema,
    members: list[Member],
    staying: list[Member],
    discriminators: list[Discriminator],
) -> list[Member]:
    """A mapped subtype of a member that stays adds no value. Its mapping is the change."""
    mapped = {
        type_ for each in discriminators for type_ in (each.mapping or {}).values()
    }

    def is_subtype(member: Member) -> bool:
        record = schema.lookup(member.shape)
        lineage = schema.lineage(record) if isinstance(record, ir.Record) else ()
        return any(Member(ir.Ref(base.name)) in staying for base in lineage)

    return [m for m in members if not (m.shape in mapped and is_subtype(m))]


def discriminators_of(type_: ir.Type, members: Iterable[Member]) -> list[Discriminator]:
    found = {
        given["discriminator"]: dict(given.get("mapping", ()))
        for member in members
        for given in member.constraints
        if "discriminator" in given
    }
    while isinstance(type_, ir.Constrained):
        type_ = type_.base
    if isinstance(type_, ir.Union) and type_.tag and type_.tag not in found:
        return [Discriminator(type_.tag), *map(Discriminator._make, found.items())]
    return list(map(Discriminator._make, found.items()))


def _compare_mappings(
    differ: Differ,
    old: dict[str, ir.Type],
    new: dict[str, ir.Type],
    reported: Collection[ir.Type],
    where: Context,
) -> None:
    for value in sorted(old.keys() & new.keys()):
        if not _is_same_member(differ, old[value], new[value]):
            was, now = spelled(old[value]), spelled(new[value])
            message = f"maps {quote(value)} to {now}, in place of {was}"
            outcome = ir.spell(new[value])
            differ.note(
                "mapping_changed", where, message, subject=value, outcome=outcome
            )
    for outcome, verb, own, other in (
        ("removed", "loses", old, new),
        ("added", "gains", new, old),
    ):
        for value in sorted(own.keys() - other.keys()):
            if own[value] not in reported:
                message = f"{verb} the discriminator's value {quote(value)}"
                differ.note(f"mapping_{outcome}", where, message, subject=value)


def _is_same_member(differ: Differ, old: ir.Type, new: ir.Type) -> bool:
    differ.rename(old, new)  # If one name has gone and the other is new.
    return differ.translated(old) == new
