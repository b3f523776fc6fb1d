"""Comparing rules and expectations. What a changed one admits is never decided."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .... import ir
from ..facts import Context, Usage
from ..hints import exactly, holding, lacking, such_that
from ..wording import shortened
from .differ import Differ
from .meanings import Meaning, Meanings
from .pairing import take_pairs

_NOUNS: dict[Literal["rules", "expects"], str] = {
    "rules": "rule",
    "expects": "expectation",
}
_MOST_HINTS = 60


class _Rule(NamedTuple):
    rule: ir.Rule
    meaning: Meaning
    owner: str


def compare_rules(
    differ: Differ, old: ir.Record, new: ir.Record, where: Context
) -> None:
    for section, noun in _NOUNS.items():
        lost = list(_rules(differ.old, differ.old_meanings, old, section))
        gained = list(_rules(differ.new, differ.new_meanings, new, section))
        pairs = take_pairs(lost, gained, lambda r: (r.rule.name, r.meaning.whole))
        pairs += take_pairs(lost, gained, lambda r: r.meaning.whole)
        pairs += take_pairs(lost, gained, lambda r: r.rule.name)
        for before, after in (
            *pairs,
            *((r, None) for r in lost),
            *((None, r) for r in gained),
        ):
            _compare(differ, noun, before, after, (old, new), where)


def _rules(
    schema: ir.Schema, meanings: Meanings, record: ir.Record, section: str
) -> Iterator[_Rule]:
    for rule in getattr(record, section):
        declared = schema.definitions[record.name]
        assert isinstance(declared, ir.Record)
        owner = next(r for r in schema.lineage(declared) if rule in getattr(r, section))
        yield _Rule(rule, meanings.of_rule(declared, rule), owner.name)


def _compare(
    differ: Differ,
    noun: str,
    old: _Rule | None,
    new: _Rule | None,
    records: tuple[ir.Record, ir.Record],
    where: Context,
) -> None:
    either = new or old
    assert either
    name, text = either.rule.name, shortened(" ".join(either.rule.source.split()), 200)
    where = where._replace(at=new.rule.at if new else where.at)
    if where.origin is None and _is_inherited_by_both(differ, either.owner, records):
        where = where._replace(path=either.owner)
    meanings = [each.meaning for each in (old, new) if each]
    hints = _witness_hints(records, meanings) if noun == "rule" else ()
    details = {"subject": name, "hints": hints, "problem_words": (name,)}
    if not (old and new):
        outcome, verb = ("added", "gains") if new else ("removed", "loses")
        differ.note(
            f"{noun}_{outcome}", where, f"{verb} the {noun} {name}: {text}", **details
        )
        return
    differ.compare_rest(old.rule, new.rule, where, name)
    if old.meaning.whole == new.meaning.whole:
        return
    if old.meaning.own != new.meaning.own:
        is_respelled = old.rule.source != new.rule.source
        how = (
            f"is now {text}"
            if is_respelled
            else "reads a list or a default that changed"
        )
        differ.note(
            f"{noun}_changed",
            where,
            f"the {noun} {name} {how}",
            outcome=new.meaning.whole[:8],
            **details,
        )
    if noun == "rule":
        # A constant or a function that changed is reported once, at its definition.
        for used in sorted(old.meaning.uses & new.meaning.uses):
            node, _ = differ.node(used)
            node.uses.append((where, Usage()))
            node.hints += hints


def _is_inherited_by_both(
    differ: Differ, owner: str, records: tuple[ir.Record, ir.Record]
) -> bool:
    return all(
        record.name and owner in (ancestor.name for ancestor in schema.lineage(record))
        for schema, record in zip((differ.old, differ.new), records)
    )


def _witness_hints(
    records: tuple[ir.Record, ir.Record], meanings: list[Meaning]
) -> tuple[ir.Type, ...]:
    """A rule's outcome mostly changes near the numbers and strings that it mentions."""
    read = {key for meaning in meanings for key in meaning.keys}
    keys = dict.fromkeys(f.key for r in records for f in r.fields if f.key in read)
    types: list[ir.Type] = []
    for scalar in (scalar for meaning in meanings for scalar in meaning.scalars):
        near = (
            [scalar + 1, scalar, scalar - 1]
            if type(scalar) in (int, float)
            else [scalar]
        )
        types += map(exactly, near)
        for size in near:
            if type(size) is int and size >= 0:
                types.append(
                    such_that(
                        min_items=size, max_items=size, min_length=size, max_length=size
                    )
                )
    hints = [holding(key, type_) for type_ in dict.fromkeys(types) for key in keys]
    return (*map(lacking, keys), *hints[:_MOST_HINTS])
