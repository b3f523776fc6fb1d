"""Comparing constraints by what they assert, not by how they are written."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any, NamedTuple

from .... import ir
from ....ir.spelling import spell_constraints
from ....support import regex
from ..facts import Context, Pair, Usage, Variance, Within
from ..hints import exactly, holding, lacking, such_that
from ..overlap import Part
from ..wording import shortened
from .differ import Differ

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


class Assertion(NamedTuple):
    """One constraint, or the few that only have a meaning together."""

    written: ir.Constraints
    topic: str
    """The keyword, or the one that stands for a group: `minimum` for both minimums."""
    identity: object = None
    """Its argument in a form that can be compared, without any types in it."""
    subschemas: tuple[tuple[ir.Type, Variance], ...] = ()
    """The types in its argument."""
    to: str | int | Within | None = None
    """The part of the value that it judges, if not the whole."""


def assertions_of(
    constraints: Iterable[ir.Constraints], fields: Collection[str] = ()
) -> list[Assertion]:
    """`fields` are those of the record whose constraints these are."""
    found: list[Assertion] = []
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
                found.append(
                    Assertion(
                        written, "all_of", subschemas=((type_, Variance.COVARIANT),)
                    )
                )
    return list(dict.fromkeys(found))


def compare_assertions(
    differ: Differ,
    old: list[Assertion],
    new: list[Assertion],
    bases: Pair,
    where: Context,
) -> None:
    is_integer = all(
        set(schema.alternatives(base)) <= {ir.INTEGER, ir.NULL}
        for schema, base in zip((differ.old, differ.new), bases)
    )
    lost, gained = _beyond(old, new, is_integer), _beyond(new, old, is_integer)
    for alike in (lambda d: d, lambda d: (d.topic, d.identity)):
        for before in [assertion for assertion in lost if assertion.subschemas]:
            if after := next((d for d in gained if alike(d) == alike(before)), None):
                lost.remove(before)
                gained.remove(after)
                _compare_subschemas(differ, before, after, bases, where)
    for topic in dict.fromkeys(assertion.topic for assertion in lost + gained):
        before_all, after_all = ([d for d in s if d.topic == topic] for s in (old, new))
        went, came = ([d for d in s if d.topic == topic] for s in (lost, gained))
        kind = "changed" if went and came else "tightened" if came else "loosened"
        if topic in _LIMITS or topic in ("multiple_of", "enum"):
            went, came = before_all, after_all
        differ.note(
            "format_changed" if topic == "format" else f"constraint_{kind}",
            where._replace(types=bases),
            _message(went, came),
            subject=_spell(came) if came and topic in _LIMITS else topic,
            hints=tuple(
                hint for assertion in came + went for hint in _witness_hints(assertion)
            ),
        )


def _split(
    name: str, argument: Any, given: ir.Constraints, fields: frozenset[str]
) -> Iterator[Assertion]:
    def assertion(
        part: Any, identity: object, *types: ir.Type, **more: Any
    ) -> Assertion:
        subschemas = tuple((type_, Variance.COVARIANT) for type_ in types)
        return Assertion(
            ir.Constraints({name: part}), name, identity, subschemas
        )._replace(**more)

    match name:
        case _ if name in _LIMITS:
            if argument or not name.startswith("min_"):
                yield assertion(argument, argument, topic=_LIMITS[name][0])
        case "required":
            yield from (assertion((key,), key) for key in argument)
        case "dependent_required":
            for key, keys in argument:
                yield from (assertion(((key, (k,)),), (key, k)) for k in keys)
        case "properties" | "pattern_properties" | "dependent_schemas":
            for key, type_ in argument:
                to = {"properties": key, "pattern_properties": Within.VALUE}.get(name)
                if type_ != ir.ANY:
                    yield assertion(((key, type_),), key, type_, to=to)
        case "additional_properties":
            keys, matched = (
                frozenset(dict(given.get(n, ())))
                for n in ("properties", "pattern_properties")
            )
            yield assertion(
                argument, (keys ^ fields, matched), argument, to=Within.VALUE
            )
        case "property_names":
            yield assertion(argument, None, argument, to=Within.KEY)
        case "prefix_items":
            yield from (assertion(argument, i, t, to=i) for i, t in enumerate(argument))
        case "items":
            start = len(given.get("prefix_items", ()))
            yield assertion(argument, start, argument, to=start)
        case "contains":
            counts = given.get("min_contains", 1), given.get("max_contains")
            subschemas = (
                (
                    argument,
                    Variance.COVARIANT if counts[1] is None else Variance.INVARIANT,
                ),
            )
            written = ir.Constraints({n: given[n] for n in given if n.endswith(name)})
            yield Assertion(written, name, counts, subschemas, Within.ITEM)
        case "any_of" | "one_of":
            members = ir.Union(argument, None, name == "one_of")
            yield assertion(argument, None, members, topic="any_of")
        case "not":
            yield assertion(
                argument, None, subschemas=((argument, Variance.CONTRAVARIANT),)
            )
        case "if":
            variances = {
                "if": Variance.INVARIANT,
                "then": Variance.COVARIANT,
                "else": Variance.COVARIANT,
            }
            written = ir.Constraints({n: given[n] for n in variances if n in given})
            branches = tuple(
                (given.get(n, ir.ANY), variance) for n, variance in variances.items()
            )
            yield Assertion(written, name, tuple(written), branches)
        case "enum":
            yield assertion(argument, frozenset(argument))
        case "pattern":
            yield assertion(argument, regex.to_python(argument))
        case "format" | "multiple_of" | "unique_items" if argument:
            yield assertion(argument, argument)


def _beyond(
    own: list[Assertion], others: list[Assertion], is_integer: bool
) -> list[Assertion]:
    """The assertions that the others do not imply. Those with types are never implied."""
    if is_integer:
        others = [*others, *assertions_of([ir.Constraints({"multiple_of": 1})])]
    return [d for d in own if not any(_implies(o, d, is_integer) for o in others)]


def _implies(one: Assertion, other: Assertion, is_integer: bool) -> bool:
    if one.topic != other.topic or one.subschemas:
        return False
    if one.topic in _LIMITS:
        return _tightness(one, is_integer) >= _tightness(other, is_integer)
    if one.topic == "multiple_of":
        return Fraction(str(one.identity)) % Fraction(str(other.identity)) == 0
    if one.topic == "enum":
        return set(one.written["enum"]) <= set(other.written["enum"])
    return one.identity == other.identity


def _tightness(assertion: Assertion, is_integer: bool) -> tuple[float, bool]:
    [(name, limit)] = assertion.written.items()
    limit *= _LIMITS[name][1]
    is_strict = name.startswith("exclusive")
    if is_integer:
        return floor(limit) + 1 if is_strict else ceil(limit), False
    return limit, is_strict


def _compare_subschemas(
    differ: Differ, old: Assertion, new: Assertion, bases: Pair, where: Context
) -> None:
    """A subschema also sees the keys that only the constrained type declares."""
    asserted = [Part(bases[0], True)], [Part(bases[1], True)]
    whole = ir.Constrained(ir.ANY, old.written), ir.Constrained(ir.ANY, new.written)
    where = where._replace(types=bases, in_code=False).through(
        Usage(exposes=differ.exposure(whole, asserted))
    )
    for index, ((before, variance), (after, _)) in enumerate(
        zip(old.subschemas, new.subschemas)
    ):
        name = list(new.written)[index] if index < len(new.written) else "else"
        label = f"({name} {new.to})" if isinstance(new.to, str | int) else f"({name})"
        inner = where.through(Usage(partial(Variance, variance)))
        if new.to is None:
            inner = inner._replace(path=inner.path + label)
        else:
            inner = inner.into(bases, new.to, label)
        differ.compare(before, after, inner)


def _witness_hints(assertion: Assertion) -> Iterator[ir.Type]:
    """Types whose values are likely to fail the assertion."""
    name, argument = next(iter(assertion.written.items()))
    if name in _LIMITS:
        _, sign, opposite = _LIMITS[name]
        beyond = argument - sign if name[3] == "_" else argument
        yield such_that(**{opposite: beyond})
        yield such_that(**{opposite: beyond, assertion.topic: beyond})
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


def _message(went: list[Assertion], came: list[Assertion]) -> str:
    if went and came:
        return f"has {_spell(came)} in place of {_spell(went)}"
    return f"gains {_spell(came)}" if came else f"loses {_spell(went)}"


def _spell(found: list[Assertion]) -> str:
    spellings = dict.fromkeys(
        spell_constraints(assertion.written) for assertion in found
    )
    return shortened(", ".join(spellings), 120)
