"""Unions whose values must fit exactly one member, where the members may overlap.

There, a member that admits more can make the union admit less, and the reverse.
"""

from functools import cache

from ... import ir
from .facts import Lens, Site, Turn
from .members import Member, peel
from .overlap import Part, is_apart
from .pairing import pair_members
from .unions import note_members
from .walk import Walk


def compare_exclusive(walk: Walk, old: ir.Union, new: ir.Union, site: Site) -> None:
    before, after = [Member(m) for m in old.members], [Member(m) for m in new.members]

    def seen_from(a: Member | None, b: Member | None) -> Site:
        old_rivals = [m.shape for m in before if m is not a]
        new_rivals = [m.shape for m in after if m is not b]

        @cache
        def is_crowded() -> bool:
            meetings = [(a.shape, rival) for rival in new_rivals] if a else []
            meetings += [(rival, b.shape) for rival in old_rivals] if b else []
            return not all(
                is_apart(walk.old, x, walk.new, y)
                and is_apart(walk.new, y, walk.old, x)
                for x, y in meetings
            )

        hosts = a.shape if a else ir.NEVER, b.shape if b else ir.NEVER
        guests = [Part(r, True) for r in old_rivals], [
            Part(r, True) for r in new_rivals
        ]
        exposes = walk.exposure(hosts, guests)
        return site.through(
            Lens(
                lambda: Turn.EITHER if is_crowded() else Turn.SAME_IF_DECLARED,
                lambda key: is_crowded() and exposes(key),
            )
        )

    lost, gained = before[:], after[:]
    for a, b in pair_members(walk, lost, gained):
        walk.compare(a.shape, b.shape, seen_from(a, b))
    for member in lost:
        note_members(walk, [member], [], seen_from(member, None))
    for member in gained:
        note_members(walk, [], [member], seen_from(None, member))


def release_lone(walk: Walk, old: list[Member], new: list[Member], site: Site) -> None:
    """If only one side is exclusive, say so, and take its unions apart like others."""
    sides = [(walk.old, old), (walk.new, new)]
    unions = [[m.shape for m in ms if isinstance(m.shape, ir.Union)] for _, ms in sides]
    if all(unions) or not any(unions):
        return
    is_new = bool(unions[1])
    (sender, sent), (receiver, received) = sides if is_new else sides[::-1]
    is_crowded = any(
        sum(not is_apart(sender, own.type, receiver, m) for m in union.members) > 1
        for own in sent
        for union in unions[is_new]
    )
    kind = "made_exclusive" if is_new else "made_inclusive"
    walk.note(
        kind if is_crowded else "exclusiveness_changed",
        site,
        "must now fit exactly one member" if is_new else "may now fit several members",
        aims=tuple(member for union in unions[is_new] for member in union.members),
    )
    received[:] = peel(receiver, received, unions[is_new].__contains__)
