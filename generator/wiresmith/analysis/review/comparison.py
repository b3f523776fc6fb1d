"""Comparing two types, member by member and shape by shape."""

from ... import ir
from .aims import such_that
from .constraints import compare_demands, demands
from .coverage import is_within
from .exclusive import compare_exclusive, release_lone
from .facts import Lens, Pair, Place, Site, Within
from .members import Member, is_shorthand, peel
from .pairing import RELATED, likeness, pair_members, take_pairs
from .records import as_record, compare_records
from .unions import note_leftovers, note_replacement, replacement
from .walk import Walk


def finish(walk: Walk) -> None:
    """Do the pending comparisons, and those that they lead to."""
    while walk.pending:
        site = walk.pending.popleft()
        if site.types is None:
            _compare_definitions(walk, site)
        elif walk.is_paired(*site.types):
            definition_place(walk, site.types).uses.append((site, Lens()))
        else:
            _compare_types(walk, site.types, site)


def definition_place(walk: Walk, types: Pair) -> Place:
    """A definition is compared once, and its changes are told under its own name."""
    place, is_new = walk.place(types, types)
    if is_new and (definition := walk.new.lookup(types[1])):
        walk.pending.append(Site(place, definition.name, definition.at))
    return place


def _compare_definitions(walk: Walk, site: Site) -> None:
    types = site.place.types
    assert types
    old, new = _body(walk.old, types[0]), _body(walk.new, types[1])
    if (old, new) == types:
        compare_records(walk, types, types, site._replace(types=types))
    else:
        _compare_types(walk, (old, new), site._replace(types=(old, new)))


def _body(schema: ir.Schema, name: ir.Type) -> ir.Type:
    if isinstance(vocabulary := schema.lookup(name), ir.Vocabulary):
        return ir.literal(*vocabulary.values)
    return schema.expand(name) or name


def _compare_types(walk: Walk, types: Pair, site: Site) -> None:
    old = peel(walk.old, [Member(types[0])], lambda _: False)
    new = peel(walk.new, [Member(types[1])], lambda _: False)
    if Member(ir.ANY) in old and Member(ir.ANY) in new:
        return
    pairs, is_opened = _open_names(walk, old, new)
    release_lone(walk, old, new, site)
    more, is_opened_now = _open_names(walk, old, new)
    if is_opened or is_opened_now:
        if not (detour := walk.detour(types, site)):
            return
        site = detour
    pairs += more + pair_members(walk, old, new)
    for before, after in pairs:
        _compare_members(walk, before, after, site)
    if old or new:
        has_rest = any(not before.is_null for before, _ in pairs)
        note_leftovers(walk, types, old, new, site, has_rest)


def _open_names(
    walk: Walk, old: list[Member], new: list[Member]
) -> tuple[list[tuple[Member, Member]], bool]:
    """Pair the aliases and vocabularies that both sides use, and open the others."""
    pairs: list[tuple[Member, Member]] = []
    is_opened = False
    while True:
        olds = {m.shape for m in old if is_shorthand(walk.old, m.shape)}
        news = {m.shape for m in new if is_shorthand(walk.new, m.shape)}
        if not (olds or news):
            return pairs, is_opened
        if len(olds) == len(news) == 1 and likeness(walk, *olds, *news) >= RELATED:
            walk.rename(*olds, *news)
        shared = news.intersection(map(walk.translated, olds))
        if found := shared and _take_named(walk, old, new, shared):
            pairs += found
            continue
        # A name that only one schema has may well hide one that both have.
        first = set(filter(walk.is_lone, olds | news)) or olds | news
        old[:] = peel(walk.old, old, first.__contains__)
        new[:] = peel(walk.new, new, first.__contains__)
        is_opened = True


def _take_named(
    walk: Walk, old: list[Member], new: list[Member], names: set[ir.Type]
) -> list[tuple[Member, Member]]:
    def named(shape: ir.Type) -> ir.Type | None:
        return shape if shape in names else None

    return take_pairs(
        old, new, lambda m: named(walk.translated(m.shape)), lambda m: named(m.shape)
    )


def _compare_members(walk: Walk, old: Member, new: Member, site: Site) -> None:
    wholes = old.type, new.type
    if old.constraints or new.constraints:
        before, after = demands(old.constraints), demands(new.constraints)
        compare_demands(walk, before, after, wholes, site)
        site = walk.under_constraints(
            site, (old.shape, new.shape), old.constraints, new.constraints
        )
    _compare_shapes(walk, (old.shape, new.shape), wholes, site._replace(types=wholes))


def _compare_shapes(walk: Walk, shapes: Pair, wholes: Pair, site: Site) -> None:
    old, new = shapes
    if not walk.is_paired(old, new) and likeness(walk, old, new) >= RELATED:
        walk.rename(old, new)
    match old, new:
        case _ if walk.is_paired(old, new):
            definition_place(walk, shapes).uses.append((site, Lens()))
        case ir.ListOf(), ir.ListOf():
            walk.compare(old.item, new.item, site.into(wholes, Within.ITEM, "[]"))
        case ir.MapOf(), ir.MapOf():
            walk.compare(old.key, new.key, site.into(wholes, Within.KEY, "{key}"))
            walk.compare(old.value, new.value, site.into(wholes, Within.VALUE, "{}"))
        case ir.ListOf() | ir.TupleOf(), ir.ListOf() | ir.TupleOf():
            _compare_tuples(walk, old, new, wholes, site)
        case ir.Union(), ir.Union():
            compare_exclusive(walk, old, new, site)
        case _ if as_record(walk.old, old) and as_record(walk.new, new):
            if likeness(walk, old, new) < RELATED:
                site = site.because("type_changed", replacement(shapes))
            if detour := walk.detour((shapes, "records"), site, wholes):
                compare_records(walk, shapes, wholes, detour)
        case _ if old != new:
            narrows, widens = not is_within(old, new), not is_within(new, old)
            note_replacement(walk, shapes, site, narrows, widens, [])


def _compare_tuples(
    walk: Walk,
    old: ir.ListOf | ir.TupleOf,
    new: ir.ListOf | ir.TupleOf,
    wholes: Pair,
    site: Site,
) -> None:
    sizes = [len(t.items) if isinstance(t, ir.TupleOf) else None for t in (old, new)]
    if sizes[0] != sizes[1]:
        narrows, widens = sizes[1] is not None, sizes[0] is not None
        aims = [such_that(min_items=1 + max(size or 0 for size in sizes))]
        note_replacement(walk, (old, new), site, narrows, widens, aims)
    for index in range(min(size for size in sizes if size is not None)):
        before, after = (
            t.items[index] if isinstance(t, ir.TupleOf) else t.item for t in (old, new)
        )
        walk.compare(before, after, site.into(wholes, index, f"[{index}]"))
