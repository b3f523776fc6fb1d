"""Unions whose values must fit exactly one member, where the members may overlap.

There, a member that admits more can make the union admit less, and the reverse.
"""

from functools import cache

from .... import ir
from ..facts import Context, Usage, Variance
from .differ import Differ
from .members import Member, split_members
from .overlap import Part, is_apart
from .pairing import pair_members
from .unions import note_members


def compare_exclusive(
    differ: Differ, old: ir.Union, new: ir.Union, where: Context
) -> None:
    before, after = [Member(m) for m in old.members], [Member(m) for m in new.members]

    def seen_from(a: Member | None, b: Member | None) -> Context:
        """The context of an old member and a new one, among the other members."""
        old_others = [m.shape for m in before if m is not a]
        new_others = [m.shape for m in after if m is not b]

        @cache
        def may_overlap() -> bool:
            meetings = [(a.shape, other) for other in new_others] if a else []
            meetings += [(other, b.shape) for other in old_others] if b else []
            return not all(
                is_apart(differ.old, x, differ.new, y)
                and is_apart(differ.new, y, differ.old, x)
                for x, y in meetings
            )

        bases = a.shape if a else ir.NEVER, b.shape if b else ir.NEVER
        asserted = [Part(r, True) for r in old_others], [
            Part(r, True) for r in new_others
        ]
        exposes = differ.exposure(bases, asserted)
        return where.through(
            Usage(
                lambda: (
                    Variance.INVARIANT
                    if may_overlap()
                    else Variance.COVARIANT_IF_DECLARED
                ),
                lambda key: may_overlap() and exposes(key),
            )
        )

    lost, gained = before[:], after[:]
    for a, b in pair_members(differ, lost, gained):
        differ.compare(a.shape, b.shape, seen_from(a, b))
    for member in lost:
        note_members(differ, [member], [], seen_from(member, None))
    for member in gained:
        note_members(differ, [], [member], seen_from(None, member))


def compare_exclusiveness(
    differ: Differ, old: list[Member], new: list[Member], where: Context
) -> None:
    """If only one side is exclusive, say so, and take its unions apart like others."""
    sides = [(differ.old, old), (differ.new, new)]
    unions = [[m.shape for m in ms if isinstance(m.shape, ir.Union)] for _, ms in sides]
    if all(unions) or not any(unions):
        return
    is_new = bool(unions[1])
    (sender, sent), (receiver, received) = sides if is_new else sides[::-1]
    may_overlap = any(
        sum(not is_apart(sender, own.type, receiver, m) for m in union.members) > 1
        for own in sent
        for union in unions[is_new]
    )
    kind = "made_exclusive" if is_new else "made_inclusive"
    differ.note(
        kind if may_overlap else "exclusiveness_changed",
        where,
        "must now fit exactly one member" if is_new else "may now fit several members",
        hints=tuple(member for union in unions[is_new] for member in union.members),
    )
    received[:] = split_members(receiver, received, unions[is_new].__contains__)
