"""Reporting the members and values that a type gains or loses."""

from collections.abc import Collection, Sequence

from .... import ir
from ....ir.dispatch import dispatch, tags_of
from ..facts import PARTIES, Context, Pair, Party
from ..hints import exactly
from ..wording import replacement, spelled
from .coverage import Coverage
from .differ import Differ
from .members import Member
from .pairing import take_pairs


def note_leftovers(
    differ: Differ,
    types: Pair,
    old: list[Member],
    new: list[Member],
    where: Context,
    has_rest: bool,
) -> None:
    """`has_rest` says whether any member but null has a counterpart."""
    before, after = Coverage(differ.old, types[0]), Coverage(differ.new, types[1])
    lost, gained = _only_in(old, before, after), _only_in(new, after, before)
    for kind, message, found in (
        ("null_removed", "can no longer be null", lost),
        ("null_added", "can now be null", gained),
    ):
        if any(member.is_null for member in found) and ir.NULL not in types:
            is_taken = _is_under_optional_key(differ.old, where)
            differ.note(
                kind, where, message, hints=(ir.NULL,), is_read_leniently=is_taken
            )
            found[:] = [member for member in found if not member.is_null]
    as_text = {
        *filter(before.holds_as_text, gained),
        *filter(after.holds_as_text, lost),
    }
    kinds = [{m.value and m.value.kind for m in side} for side in (lost, gained)]
    is_swap = len(lost) == len(gained) == 1  # Of a tag, say.
    if has_rest or (kinds[0] == kinds[1] and None not in kinds[0] and not is_swap):
        note_members(differ, lost, gained, where, as_text)
    elif lost or gained:
        spared = [p for p, own in zip(PARTIES, (gained, lost)) if as_text >= set(own)]
        for members in (lost, gained):
            members.sort(key=as_text.__contains__)
        hints = [_witness_hint(member) for member in lost[:3] + gained[:3]]
        note_replacement(differ, types, where, bool(lost), bool(gained), hints, spared)


def _is_under_optional_key(schema: ir.Schema, where: Context) -> bool:
    if not where.steps:
        return False
    container, key, _ = where.steps[-1]
    record = schema.record(container[0])
    return bool(record and any(f.key == key and f.optional for f in record.fields))


def _has_unknown_tag(differ: Differ, member: Member, where: Context) -> bool:
    """Whether the old union goes by a tag, and a new member's is none that it knows."""
    union = differ.old.resolve(where.types[0]) if where.types else None
    if not isinstance(union, ir.Union):
        return False
    branch = dispatch(differ.old, union).branches.get("object")
    if not (branch and branch.tag) or branch.candidates:
        return False
    tag = tags_of(differ.new, member.type).get(branch.tag)
    return bool(tag and branch.cases.keys().isdisjoint(tag.values))


def note_replacement(
    differ: Differ,
    types: Pair,
    where: Context,
    narrows: bool,
    widens: bool,
    hints: list[ir.Type],
    safe_as_text: Sequence[Party] = (),
) -> None:
    kind = "changed" if narrows and widens else "narrowed" if narrows else "widened"
    is_remodelled = _natives(differ.old, types[0]) != _natives(differ.new, types[1])
    differ.note(
        f"type_{kind}",
        where,
        replacement((_listed(differ.old, types[0]), _listed(differ.new, types[1]))),
        also=("model_changed",) if is_remodelled else (),
        hints=tuple(hints),
        outcome=ir.spell(types[1]),
        safe_as_text=tuple(safe_as_text),
        is_read_leniently=_opens_vocabulary(differ, types),
    )


def _opens_vocabulary(differ: Differ, types: Pair) -> bool:
    """Whether a few strings have become any string."""
    kinds = differ.old.kinds(types[0])
    is_text = kinds <= {"string", "null"} and kinds == differ.new.kinds(types[1])
    return is_text and len(differ.old.values(types[0]) or ()) > 1


def _listed(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    """A vocabulary as its values, which say more than a name that an import made up."""
    values = schema.values(type_) if isinstance(type_, ir.Ref) else None
    return ir.Literal(values) if values else type_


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


def note_members(
    differ: Differ,
    lost: list[Member],
    gained: list[Member],
    where: Context,
    as_text: Collection[Member] = (),
) -> None:
    """`as_text` are those whose text the other side takes, as a value of another kind."""
    old_terms, terms = _terms(differ.old, where, 0), _terms(differ.new, where, 1)

    def former(member: Member) -> ir.Value | None:
        term = terms.get(member.value) if member.value else None
        return ir.Value(term.renamed_from) if term and term.renamed_from else None

    def own(member: Member) -> Context:
        is_here = member.value in terms and where.origin is None
        return (
            where._replace(at=terms[member.value].at)
            if member.value and is_here
            else where
        )

    for old, new in take_pairs(lost, gained, lambda member: member.value, former):
        message = f"renames the value {old.value} to {new.value}"
        hints = _witness_hint(old), _witness_hint(new)
        differ.note(
            "value_renamed", own(new), message, subject=_label(old), hints=hints
        )
    for members, outcome, verb in (
        (lost, "removed", "loses"),
        (gained, "added", "gains"),
    ):
        for member in members:
            noun = "value" if member.value else "member"
            differ.note(
                f"{noun}_{outcome}",
                own(member),
                f"{verb} the {noun} {member.value or spelled(member.type)}",
                subject=_label(member),
                hints=(_witness_hint(member),),
                safe_as_text=PARTIES if member in as_text else (),
                is_read_leniently=members is gained
                and _has_unknown_tag(differ, member, where),
                before=old_terms.get(member.value) if member.value else None,
            )


def _terms(schema: ir.Schema, where: Context, side: int) -> dict[ir.Value, ir.Term]:
    """Those of the old or the new vocabulary, if vocabularies are being compared."""
    types = None if where.steps else where.node.types
    named = types and schema.lookup(types[side])
    listed = named.terms if isinstance(named, ir.Vocabulary) else ()
    return {ir.Value(term.value): term for term in listed}


def _only_in(members: list[Member], own: Coverage, other: Coverage) -> list[Member]:
    """The members that the other side lacks. A value that `own` refuses does not count."""
    is_impossible = (m.value and m.constraints and not own.may_hold(m) for m in members)
    return [
        m
        for m, impossible in zip(members, is_impossible)
        if not (impossible or other.holds(m))
    ]


def _label(member: Member) -> str:
    if value := member.value:
        return str(value.data if value.kind == "string" else value)
    return ir.spell(member.type)


def _witness_hint(member: Member) -> ir.Type:
    return exactly(member.value.data) if member.value else member.type
