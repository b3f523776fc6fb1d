"""Comparing two types, member by member and shape by shape."""

from collections.abc import Iterable

from .... import ir
from ..facts import Context, Node, Pair, Usage, Within
from ..hints import such_that
from ..wording import replacement
from .assertions import assertions_of
from .constraints import compare_assertions
from .coverage import is_within
from .differ import Differ
from .discriminators import (
    compare_discriminators,
    discriminators_of,
    undiscriminated,
    without_subtypes,
)
from .equivalence import are_equivalent
from .exclusive import compare_exclusive, compare_exclusiveness
from .formats import as_formatted_string, compare_formats
from .members import Member, is_alias_or_vocabulary, split_members
from .pairing import RELATED, likeness, pair_members, take_pairs
from .records import as_record, compare_records
from .unions import note_leftovers, note_replacement


def finish(differ: Differ) -> None:
    """Do the pending comparisons, and those that they lead to."""
    while differ.pending:
        where = differ.pending.popleft()
        if where.types is None:
            _compare_definitions(differ, where)
        elif differ.is_paired(*where.types):
            definition_node(differ, where.types).uses.append((where, Usage()))
        else:
            _compare_types(differ, where.types, where)


def definition_node(differ: Differ, types: Pair) -> Node:
    """A definition is compared once, and its changes are reported under its own name."""
    node, is_new = differ.node(types, types)
    if is_new and (definition := differ.new.lookup(types[1])):
        differ.pending.append(Context(node, definition.name, definition.at))
    return node


def _compare_definitions(differ: Differ, where: Context) -> None:
    types = where.node.types
    assert types
    old, new = _body(differ.old, types[0]), _body(differ.new, types[1])
    if (old, new) == types:
        compare_records(differ, types, types, where._replace(types=types))
    else:
        _compare_types(differ, (old, new), where._replace(types=(old, new)))


def _body(schema: ir.Schema, name: ir.Type) -> ir.Type:
    if isinstance(vocabulary := schema.lookup(name), ir.Vocabulary):
        return ir.STRING if vocabulary.open else ir.literal(*vocabulary.values)
    return schema.expand(name) or name


def _compare_types(differ: Differ, types: Pair, where: Context) -> None:
    old = split_members(differ.old, [Member(types[0])], lambda _: False)
    new = split_members(differ.new, [Member(types[1])], lambda _: False)
    if Member(ir.ANY) in old and Member(ir.ANY) in new:
        return
    pairs, is_opened = _open_names(differ, old, new)
    compare_exclusiveness(differ, old, new, where)
    more, is_opened_now = _open_names(differ, old, new)
    if is_opened or is_opened_now:
        if not (inline := differ.inline((types, where.origin or where.path), where)):
            return
        where = inline
    pairs += more
    discriminators = (
        discriminators_of(types[0], old + [before for before, _ in pairs]),
        discriminators_of(types[1], new + [after for _, after in pairs]),
    )
    old = _without_narrower_copies(map(undiscriminated, old))
    new = _without_narrower_copies(map(undiscriminated, new))
    pairs += pair_members(differ, old, new)
    olds, news = ([pair[side] for pair in pairs] for side in (0, 1))
    # A member that repeats one that stays, or only constrains it, adds no value.
    old = [m for m in old if not _repeats(differ.old, m, olds)]
    new = [m for m in new if not _repeats(differ.new, m, news)]
    old = without_subtypes(differ.old, old, olds, discriminators[0])
    new = without_subtypes(differ.new, new, news, discriminators[1])
    reported = {member.shape for member in old + new}
    compare_discriminators(differ, *discriminators, reported, where)
    for before, after in pairs:
        _compare_members(differ, before, after, where)
    if old or new:
        has_rest = any(not before.is_null for before, _ in pairs)
        note_leftovers(differ, types, old, new, where, has_rest)


def _without_narrower_copies(members: Iterable[Member]) -> list[Member]:
    """A member that repeats another, or only adds constraints to it, admits nothing new."""
    found = dict.fromkeys(members)
    return [m for m in found if not (m.constraints and Member(m.shape) in found)]


def _repeats(schema: ir.Schema, member: Member, others: list[Member]) -> bool:
    return not member.value and any(
        are_equivalent(schema, own, other.type)
        for own in dict.fromkeys((member.type, member.shape))
        for other in others
    )


def _open_names(
    differ: Differ, old: list[Member], new: list[Member]
) -> tuple[list[tuple[Member, Member]], bool]:
    """Pair the aliases and vocabularies that both sides use, and open the others."""
    pairs: list[tuple[Member, Member]] = []
    is_opened = False
    while True:
        olds = {m.shape for m in old if is_alias_or_vocabulary(differ.old, m.shape)}
        news = {m.shape for m in new if is_alias_or_vocabulary(differ.new, m.shape)}
        if not (olds or news):
            return pairs, is_opened
        if len(olds) == len(news) == 1 and likeness(differ, *olds, *news) >= RELATED:
            differ.rename(*olds, *news)
        shared = news.intersection(map(differ.translated, olds))
        if found := shared and _take_named(differ, old, new, shared):
            pairs += found
            continue
        # A name that only one schema has may well hide one that both have.
        first = set(filter(differ.is_unpaired, olds | news)) or olds | news
        old[:] = split_members(differ.old, old, first.__contains__)
        new[:] = split_members(differ.new, new, first.__contains__)
        is_opened = True


def _take_named(
    differ: Differ, old: list[Member], new: list[Member], names: set[ir.Type]
) -> list[tuple[Member, Member]]:
    def named(shape: ir.Type) -> ir.Type | None:
        return shape if shape in names else None

    return take_pairs(
        old, new, lambda m: named(differ.translated(m.shape)), lambda m: named(m.shape)
    )


def _compare_members(differ: Differ, old: Member, new: Member, where: Context) -> None:
    declared = old.type, new.type
    shapes = old.shape, new.shape
    old, new = as_formatted_string(old, new), as_formatted_string(new, old)
    if shapes != (old.shape, new.shape):
        differ.note(
            "model_changed", where, replacement(declared), outcome=ir.spell(declared[1])
        )
    if old.constraints or new.constraints:
        before, after = assertions_of(old.constraints), assertions_of(new.constraints)
        compare_assertions(differ, before, after, declared, where)
        compare_formats(differ, old, new, where)
        where = differ.under_constraints(
            where, (old.shape, new.shape), old.constraints, new.constraints
        )
    _compare_shapes(
        differ, (old.shape, new.shape), declared, where._replace(types=declared)
    )


def _compare_shapes(
    differ: Differ, shapes: Pair, declared: Pair, where: Context
) -> None:
    old, new = shapes
    if not differ.is_paired(old, new) and likeness(differ, old, new) >= RELATED:
        differ.rename(old, new)
    match old, new:
        case _ if differ.is_paired(old, new):
            definition_node(differ, shapes).uses.append((where, Usage()))
        case ir.ListOf(), ir.ListOf():
            differ.compare(old.item, new.item, where.into(declared, Within.ITEM, "[]"))
        case ir.MapOf(), ir.MapOf():
            differ.compare(old.key, new.key, where.into(declared, Within.KEY, "{key}"))
            differ.compare(
                old.value, new.value, where.into(declared, Within.VALUE, "{}")
            )
        case ir.ListOf() | ir.TupleOf(), ir.ListOf() | ir.TupleOf():
            _compare_tuples(differ, old, new, declared, where)
        case ir.Union(), ir.Union():
            compare_exclusive(differ, old, new, where)
        case _ if as_record(differ.old, old) and as_record(differ.new, new):
            _compare_other_records(differ, shapes, declared, where)
        case _ if old != new:
            narrows, widens = not is_within(old, new), not is_within(new, old)
            note_replacement(differ, shapes, where, narrows, widens, [])


def _compare_other_records(
    differ: Differ, shapes: Pair, declared: Pair, where: Context
) -> None:
    """Two records or maps that are no versions of one definition."""
    if likeness(differ, *shapes) < RELATED:
        where = where.because("type_changed", replacement(shapes), ir.spell(shapes[1]))
    old, new = (shape.name if isinstance(shape, ir.Ref) else "" for shape in shapes)
    if (old, new) in differ.declared_inputs:
        where = where.on_the_wire()  # The generated name stays, with the same fields.
    elif old in differ.new_names and not differ.is_same_model(old, new):
        message = f"was {old}, and is now {new or 'a map'}"
        differ.note("model_changed", where, message, outcome=new or "map")
    # The same two are compared once, though many places may have changed over.
    key = declared, "records", where.cause and where.cause.path, where.in_code
    if inline := differ.inline(key, where, declared):
        compare_records(differ, shapes, declared, inline)


def _compare_tuples(
    differ: Differ,
    old: ir.ListOf | ir.TupleOf,
    new: ir.ListOf | ir.TupleOf,
    declared: Pair,
    where: Context,
) -> None:
    sizes = [len(t.items) if isinstance(t, ir.TupleOf) else None for t in (old, new)]
    if sizes[0] != sizes[1]:
        narrows, widens = sizes[1] is not None, sizes[0] is not None
        hints = [such_that(min_items=1 + max(size or 0 for size in sizes))]
        note_replacement(differ, (old, new), where, narrows, widens, hints)
    for index in range(min(size for size in sizes if size is not None)):
        before, after = (
            t.items[index] if isinstance(t, ir.TupleOf) else t.item for t in (old, new)
        )
        differ.compare(before, after, where.into(declared, index, f"[{index}]"))
