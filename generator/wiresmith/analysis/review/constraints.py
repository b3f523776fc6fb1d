"""Comparing constraints by what they demand, not by how they are written."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any, NamedTuple

from ... import ir
from ...ir.spelling import spell_constraints
from ...support import regex
from .aims import exactly, holding, lacking, such_that
from .facts import Lens, Pair, Site, Turn, Within
from .overlap import Part
from .walk import Walk, shortened

# Each limit: what it limits, which way is tighter, and the keyword that oversteps it.
_LIMITS = {
    "minimum": ("minimum", 1, "exclusive_maximum"),
    "exclusive_minimum": ("minimum", 1, "maximum"),
    "maximum": ("maximum", -1, "exclusive_minimum"),
    "exclusive_maximum": ("maximum", -1, "minimum"),
} | {
    f"{end}_{measure}": (f"{end}_{measure}", sign, f"{other}_{measure}")
    for measure in ("length", "items", "properties")
    for end, sign, other in (("min", 1, "max"), ("max", -1, "min"))
}


class Demand(NamedTuple):
    """One constraint, or the few that only have a meaning together."""

    written: ir.Constraints
    topic: str
    frame: object = None
    """With the topic, all that it means but for its types."""
    tests: tuple[tuple[ir.Type, Turn], ...] = ()
    to: str | int | Within | None = None
    """The part of the value that it judges, if not the whole."""


def demands(
    constraints: Iterable[ir.Constraints], fields: Collection[str] = ()
) -> list[Demand]:
    """`fields` are those of the record whose constraints these are."""
    found: list[Demand] = []
    pending = list(constraints)
    for given in pending:
        for name, argument in given.items():
            if name != "all_of":
                found += _split(name, argument, given, frozenset(fields))
        for type_ in given.get("all_of", ()):
            if isinstance(type_, ir.Constrained) and type_.base == ir.ANY:
                pending.append(type_.constraints)
            else:
                written = ir.Constraints({"all_of": (type_,)})
                found.append(Demand(written, "all_of", tests=((type_, Turn.SAME),)))
    return list(dict.fromkeys(found))


def compare_demands(
    walk: Walk, old: list[Demand], new: list[Demand], hosts: Pair, site: Site
) -> None:
    is_whole = all(
        set(schema.alternatives(host)) <= {ir.INTEGER, ir.NULL}
        for schema, host in zip((walk.old, walk.new), hosts)
    )
    lost, gained = _beyond(old, new, is_whole), _beyond(new, old, is_whole)
    for alike in (lambda d: d, lambda d: (d.topic, d.frame)):
        for before in [demand for demand in lost if demand.tests]:
            if after := next((d for d in gained if alike(d) == alike(before)), None):
                lost.remove(before)
                gained.remove(after)
                _compare_tests(walk, before, after, hosts, site)
    for topic in dict.fromkeys(demand.topic for demand in lost + gained):
        before_all, after_all = ([d for d in s if d.topic == topic] for s in (old, new))
        went, came = ([d for d in s if d.topic == topic] for s in (lost, gained))
        kind = "changed" if went and came else "tightened" if came else "loosened"
        if topic in _LIMITS or topic in ("multiple_of", "enum"):
            went, came = before_all, after_all
        walk.note(
            "format_changed" if topic == "format" else f"constraint_{kind}",
            site._replace(types=hosts),
            _message(went, came),
            subject=_spell(came) if came and topic in _LIMITS else topic,
            aims=tuple(aim for demand in came + went for aim in _aims(demand)),
        )


def _split(
    name: str, argument: Any, given: ir.Constraints, fields: frozenset[str]
) -> Iterator[Demand]:
    def demand(part: Any, frame: object, *types: ir.Type, **more: Any) -> Demand:
        tests = tuple((type_, Turn.SAME) for type_ in types)
        return Demand(ir.Constraints({name: part}), name, frame, tests)._replace(**more)

    match name:
        case _ if name in _LIMITS:
            if argument or not name.startswith("min_"):
                yield demand(argument, argument, topic=_LIMITS[name][0])
        case "required":
            yield from (demand((key,), key) for key in argument)
        case "dependent_required":
            for key, keys in argument:
                yield from (demand(((key, (k,)),), (key, k)) for k in keys)
        case "properties" | "pattern_properties" | "dependent_schemas":
            for key, type_ in argument:
                to = {"properties": key, "pattern_properties": Within.VALUE}.get(name)
                if type_ != ir.ANY:
                    yield demand(((key, type_),), key, type_, to=to)
        case "additional_properties":
            keys, matched = (
                frozenset(dict(given.get(n, ())))
                for n in ("properties", "pattern_properties")
            )
            yield demand(argument, (keys ^ fields, matched), argument, to=Within.VALUE)
        case "property_names":
            yield demand(argument, None, argument, to=Within.KEY)
        case "prefix_items":
            yield from (demand(argument, i, t, to=i) for i, t in enumerate(argument))
        case "items":
            start = len(given.get("prefix_items", ()))
            yield demand(argument, start, argument, to=start)
        case "contains":
            counts = given.get("min_contains", 1), given.get("max_contains")
            tests = ((argument, Turn.SAME if counts[1] is None else Turn.EITHER),)
            written = ir.Constraints({n: given[n] for n in given if n.endswith(name)})
            yield Demand(written, name, counts, tests, Within.ITEM)
        case "any_of" | "one_of":
            members = ir.Union(argument, None, name == "one_of")
            yield demand(argument, None, members, topic="any_of")
        case "not":
            yield demand(argument, None, tests=((argument, Turn.OPPOSITE),))
        case "if":
            turns = {"if": Turn.EITHER, "then": Turn.SAME, "else": Turn.SAME}
            written = ir.Constraints({n: given[n] for n in turns if n in given})
            branches = tuple((given.get(n, ir.ANY), turn) for n, turn in turns.items())
            yield Demand(written, name, tuple(written), branches)
        case "enum":
            yield demand(argument, frozenset(argument))
        case "pattern":
            yield demand(argument, regex.to_python(argument))
        case "format" | "multiple_of" | "unique_items" if argument:
            yield demand(argument, argument)


def _beyond(own: list[Demand], others: list[Demand], is_whole: bool) -> list[Demand]:
    """The demands that the others do not imply. Those with types are never implied."""
    if is_whole:
        others = [*others, *demands([ir.Constraints({"multiple_of": 1})])]
    return [d for d in own if not any(_implies(o, d, is_whole) for o in others)]


def _implies(one: Demand, other: Demand, is_whole: bool) -> bool:
    if one.topic != other.topic or one.tests:
        return False
    if one.topic in _LIMITS:
        return _tightness(one, is_whole) >= _tightness(other, is_whole)
    if one.topic == "multiple_of":
        return Fraction(str(one.frame)) % Fraction(str(other.frame)) == 0
    if one.topic == "enum":
        return set(one.written["enum"]) <= set(other.written["enum"])
    return one.frame == other.frame


def _tightness(demand: Demand, is_whole: bool) -> tuple[float, bool]:
    [(name, limit)] = demand.written.items()
    limit *= _LIMITS[name][1]
    is_strict = name.startswith("exclusive")
    if is_whole:
        return floor(limit) + 1 if is_strict else ceil(limit), False
    return limit, is_strict


def _compare_tests(
    walk: Walk, old: Demand, new: Demand, hosts: Pair, site: Site
) -> None:
    """An asserted type judges keys that the host declares, and it may not."""
    guests = [Part(hosts[0], True)], [Part(hosts[1], True)]
    whole = ir.Constrained(ir.ANY, old.written), ir.Constrained(ir.ANY, new.written)
    site = site._replace(types=hosts, in_code=False).through(
        Lens(exposes=walk.exposure(whole, guests))
    )
    for index, ((before, turn), (after, _)) in enumerate(zip(old.tests, new.tests)):
        name = list(new.written)[index] if index < len(new.written) else "else"
        label = f"({name}{f' {new.to}' * isinstance(new.to, str | int)})"
        inner = site.through(Lens(partial(Turn, turn)))
        if new.to is None:
            inner = inner._replace(path=inner.path + label)
        else:
            inner = inner.into(hosts, new.to, label)
        walk.compare(before, after, inner)


def _aims(demand: Demand) -> Iterator[ir.Type]:
    """Towards values that fail the demand."""
    name, argument = next(iter(demand.written.items()))
    if name in _LIMITS:
        _, sign, opposite = _LIMITS[name]
        beyond = argument - sign if name[3] == "_" else argument
        yield such_that(**{opposite: beyond})
        yield such_that(**{opposite: beyond, demand.topic: beyond})
    elif name == "required":
        yield lacking(argument[0])
    elif name == "dependent_required":
        [(key, [other])] = argument
        yield such_that(all_of=(holding(key), lacking(other)))
    elif name == "unique_items":
        yield such_that(min_items=2)
    elif name == "enum":
        yield from (exactly(value.data) for value in argument)
    elif name in ("not", "if"):
        yield argument
    elif name in ("properties", "dependent_schemas"):
        yield holding(argument[0][0])


def _message(went: list[Demand], came: list[Demand]) -> str:
    if went and came:
        return f"has {_spell(came)} in place of {_spell(went)}"
    return f"gains {_spell(came)}" if came else f"loses {_spell(went)}"


def _spell(found: list[Demand]) -> str:
    spellings = dict.fromkeys(spell_constraints(demand.written) for demand in found)
    return shortened(", ".join(spellings), 120)
