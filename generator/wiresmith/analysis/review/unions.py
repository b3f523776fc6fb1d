"""The members of a type that go and come."""

from ... import ir
from .aims import exactly
from .coverage import Coverage
from .facts import Pair, Site
from .members import Member
from .pairing import take_pairs
from .walk import Walk, spelled


def note_leftovers(
    walk: Walk,
    types: Pair,
    old: list[Member],
    new: list[Member],
    site: Site,
    has_rest: bool,
) -> None:
    """`has_rest` says whether any member but null has a counterpart."""
    before, after = Coverage(walk.old, types[0]), Coverage(walk.new, types[1])
    lost, gained = _only_in(old, before, after), _only_in(new, after, before)
    for kind, message, found in (
        ("null_removed", "can no longer be null", lost),
        ("null_added", "can now be null", gained),
    ):
        if any(member.is_null for member in found) and ir.NULL not in types:
            walk.note(kind, site, message, aims=(ir.NULL,))
            found[:] = [member for member in found if not member.is_null]
    kinds = [{m.value and m.value.kind for m in side} for side in (lost, gained)]
    is_swap = len(lost) == len(gained) == 1  # Of a tag, say.
    if has_rest or (kinds[0] == kinds[1] and None not in kinds[0] and not is_swap):
        note_members(walk, lost, gained, site)
    elif lost or gained:
        aims = [_aim(member) for member in lost[:3] + gained[:3]]
        note_replacement(walk, types, site, bool(lost), bool(gained), aims)


def note_replacement(
    walk: Walk,
    types: Pair,
    site: Site,
    narrows: bool,
    widens: bool,
    aims: list[ir.Type],
) -> None:
    kind = "changed" if narrows and widens else "narrowed" if narrows else "widened"
    is_remodelled = _natives(walk.old, types[0]) != _natives(walk.new, types[1])
    walk.note(
        f"type_{kind}",
        site,
        replacement(types),
        also=("model_changed",) * is_remodelled,
        aims=tuple(aims),
    )


def _natives(schema: ir.Schema, type_: ir.Type) -> set[str]:
    """What it decodes to, other than the plain values of JSON."""
    parts = (part for shape in schema.alternatives(type_) for part in ir.walk(shape))
    found = set()
    for shape in (shape for part in parts for shape in schema.alternatives(part)):
        if isinstance(shape, ir.Scalar) and shape.name in ir.NATIVE_SCALARS:
            found.add(str(shape.name))
        elif isinstance(shape, ir.TupleOf):
            found.add("tuple")
        elif (record := schema.record(shape)) and not record.typed_dict:
            found.add("model")
    return found


def replacement(types: Pair) -> str:
    return f"was {spelled(types[0])}, and is now {spelled(types[1])}"


def note_members(
    walk: Walk, lost: list[Member], gained: list[Member], site: Site
) -> None:
    named = site.place.types and not site.steps and walk.new.lookup(site.place.types[1])
    listed = named.terms if isinstance(named, ir.Vocabulary) else ()
    terms = {ir.Value(term.value): term for term in listed}

    def former(member: Member) -> ir.Value | None:
        term = terms.get(member.value) if member.value else None
        return ir.Value(term.renamed_from) if term and term.renamed_from else None

    def own(member: Member) -> Site:
        is_here = member.value in terms and site.origin is None
        return (
            site._replace(at=terms[member.value].at)
            if member.value and is_here
            else site
        )

    for old, new in take_pairs(lost, gained, lambda member: member.value, former):
        message = f"renames the value {old.value} to {new.value}"
        aims = _aim(old), _aim(new)
        walk.note("value_renamed", own(new), message, subject=_label(old), aims=aims)
    for members, outcome, verb in (
        (lost, "removed", "loses"),
        (gained, "added", "gains"),
    ):
        for member in members:
            noun = "value" if member.value else "member"
            walk.note(
                f"{noun}_{outcome}",
                own(member),
                f"{verb} the {noun} {member.value or spelled(member.type)}",
                subject=_label(member),
                aims=(_aim(member),),
            )


def _only_in(members: list[Member], own: Coverage, other: Coverage) -> list[Member]:
    """A value that its own constraints refuse was never there."""
    is_phantom = (m.value and m.constraints and not own.may_hold(m) for m in members)
    return [
        m for m, phantom in zip(members, is_phantom) if not (phantom or other.holds(m))
    ]


def _label(member: Member) -> str:
    if value := member.value:
        return str(value.data if value.kind == "string" else value)
    return ir.spell(member.type)


def _aim(member: Member) -> ir.Type:
    return exactly(member.value.data) if member.value else member.type
