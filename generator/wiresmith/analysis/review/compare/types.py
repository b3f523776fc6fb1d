"""Comparing two types, member by member and shape by shape."""

from .... import ir
from ..facts import Context, Node, Pair, Usage, Within
from ..hints import such_that
from ..wording import replacement
from .constraints import assertions_of, compare_assertions
from .coverage import is_within
from .exclusive import compare_exclusive, compare_exclusiveness
from .members import Member, is_alias_or_vocabulary, split_members
from .pairing import RELATED, likeness, pair_members, take_pairs
from .records import as_record, compare_records
from .state import Comparison
from .unions import note_leftovers, note_replacement


def finish(comparison: Comparison) -> None:
    """Do the pending comparisons, and those that they lead to."""
    while comparison.pending:
        context = comparison.pending.popleft()
        if context.types is None:
            _compare_definitions(comparison, context)
        elif comparison.is_paired(*context.types):
            definition_node(comparison, context.types).uses.append((context, Usage()))
        else:
            _compare_types(comparison, context.types, context)


def definition_node(comparison: Comparison, types: Pair) -> Node:
    """A definition is compared once, and its changes are reported under its own name."""
    node, is_new = comparison.node(types, types)
    if is_new and (definition := comparison.new.lookup(types[1])):
        comparison.pending.append(Context(node, definition.name, definition.at))
    return node


def _compare_definitions(comparison: Comparison, context: Context) -> None:
    types = context.node.types
    assert types
    old, new = _body(comparison.old, types[0]), _body(comparison.new, types[1])
    if (old, new) == types:
        compare_records(comparison, types, types, context._replace(types=types))
    else:
        _compare_types(comparison, (old, new), context._replace(types=(old, new)))


def _body(schema: ir.Schema, name: ir.Type) -> ir.Type:
    if isinstance(vocabulary := schema.lookup(name), ir.Vocabulary):
        return ir.literal(*vocabulary.values)
    return schema.expand(name) or name


def _compare_types(comparison: Comparison, types: Pair, context: Context) -> None:
    old = split_members(comparison.old, [Member(types[0])], lambda _: False)
    new = split_members(comparison.new, [Member(types[1])], lambda _: False)
    if Member(ir.ANY) in old and Member(ir.ANY) in new:
        return
    pairs, is_opened = _open_names(comparison, old, new)
    compare_exclusiveness(comparison, old, new, context)
    more, is_opened_now = _open_names(comparison, old, new)
    if is_opened or is_opened_now:
        if not (inline := comparison.inline(types, context)):
            return
        context = inline
    pairs += more + pair_members(comparison, old, new)
    for before, after in pairs:
        _compare_members(comparison, before, after, context)
    if old or new:
        has_rest = any(not before.is_null for before, _ in pairs)
        note_leftovers(comparison, types, old, new, context, has_rest)


def _open_names(
    comparison: Comparison, old: list[Member], new: list[Member]
) -> tuple[list[tuple[Member, Member]], bool]:
    """Pair the aliases and vocabularies that both sides use, and open the others."""
    pairs: list[tuple[Member, Member]] = []
    is_opened = False
    while True:
        olds = {m.shape for m in old if is_alias_or_vocabulary(comparison.old, m.shape)}
        news = {m.shape for m in new if is_alias_or_vocabulary(comparison.new, m.shape)}
        if not (olds or news):
            return pairs, is_opened
        if (
            len(olds) == len(news) == 1
            and likeness(comparison, *olds, *news) >= RELATED
        ):
            comparison.rename(*olds, *news)
        shared = news.intersection(map(comparison.translated, olds))
        if found := shared and _take_named(comparison, old, new, shared):
            pairs += found
            continue
        # A name that only one schema has may well hide one that both have.
        first = set(filter(comparison.is_unpaired, olds | news)) or olds | news
        old[:] = split_members(comparison.old, old, first.__contains__)
        new[:] = split_members(comparison.new, new, first.__contains__)
        is_opened = True


def _take_named(
    comparison: Comparison, old: list[Member], new: list[Member], names: set[ir.Type]
) -> list[tuple[Member, Member]]:
    def named(shape: ir.Type) -> ir.Type | None:
        return shape if shape in names else None

    return take_pairs(
        old,
        new,
        lambda m: named(comparison.translated(m.shape)),
        lambda m: named(m.shape),
    )


def _compare_members(
    comparison: Comparison, old: Member, new: Member, context: Context
) -> None:
    full_types = old.type, new.type
    if old.constraints or new.constraints:
        before, after = assertions_of(old.constraints), assertions_of(new.constraints)
        compare_assertions(comparison, before, after, full_types, context)
        context = comparison.under_constraints(
            context, (old.shape, new.shape), old.constraints, new.constraints
        )
    _compare_shapes(
        comparison,
        (old.shape, new.shape),
        full_types,
        context._replace(types=full_types),
    )


def _compare_shapes(
    comparison: Comparison, shapes: Pair, full_types: Pair, context: Context
) -> None:
    old, new = shapes
    if not comparison.is_paired(old, new) and likeness(comparison, old, new) >= RELATED:
        comparison.rename(old, new)
    match old, new:
        case _ if comparison.is_paired(old, new):
            definition_node(comparison, shapes).uses.append((context, Usage()))
        case ir.ListOf(), ir.ListOf():
            comparison.compare(
                old.item, new.item, context.into(full_types, Within.ITEM, "[]")
            )
        case ir.MapOf(), ir.MapOf():
            comparison.compare(
                old.key, new.key, context.into(full_types, Within.KEY, "{key}")
            )
            comparison.compare(
                old.value, new.value, context.into(full_types, Within.VALUE, "{}")
            )
        case ir.ListOf() | ir.TupleOf(), ir.ListOf() | ir.TupleOf():
            _compare_tuples(comparison, old, new, full_types, context)
        case ir.Union(), ir.Union():
            compare_exclusive(comparison, old, new, context)
        case _ if as_record(comparison.old, old) and as_record(comparison.new, new):
            if likeness(comparison, old, new) < RELATED:
                context = context.because("type_changed", replacement(shapes))
            if inline := comparison.inline((shapes, "records"), context, full_types):
                compare_records(comparison, shapes, full_types, inline)
        case _ if old != new:
            narrows, widens = not is_within(old, new), not is_within(new, old)
            note_replacement(comparison, shapes, context, narrows, widens, [])


def _compare_tuples(
    comparison: Comparison,
    old: ir.ListOf | ir.TupleOf,
    new: ir.ListOf | ir.TupleOf,
    full_types: Pair,
    context: Context,
) -> None:
    sizes = [len(t.items) if isinstance(t, ir.TupleOf) else None for t in (old, new)]
    if sizes[0] != sizes[1]:
        narrows, widens = sizes[1] is not None, sizes[0] is not None
        hints = [such_that(min_items=1 + max(size or 0 for size in sizes))]
        note_replacement(comparison, (old, new), context, narrows, widens, hints)
    for index in range(min(size for size in sizes if size is not None)):
        before, after = (
            t.items[index] if isinstance(t, ir.TupleOf) else t.item for t in (old, new)
        )
        comparison.compare(before, after, context.into(full_types, index, f"[{index}]"))
