"""Comparing constraints by what they assert, not by how they are written."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor

from .... import ir
from ....ir.spelling import spell_constraints
from ..facts import Context, Pair, Step, Usage, Variance, Within
from ..hints import exactly, holding, lacking, such_that
from ..wording import shortened
from .assertions import LIMITS, Assertion, assertions_of
from .differ import Differ
from .overlap import Part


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
        if topic in LIMITS or topic in ("multiple_of", "enum"):
            went, came = before_all, after_all
        differ.note(
            f"constraint_{kind}",
            where._replace(types=bases),
            _message(went, came),
            subject=_spell(came) if came and topic in LIMITS else topic,
            outcome=_outcome(topic, after_all),
            hints=tuple(
                hint for assertion in came + went for hint in _witness_hints(assertion)
            ),
        )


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
    if one.topic in LIMITS:
        return _tightness(one, is_integer) >= _tightness(other, is_integer)
    if one.topic == "multiple_of":
        return Fraction(str(one.identity)) % Fraction(str(other.identity)) == 0
    if one.topic == "enum":
        return set(one.written["enum"]) <= set(other.written["enum"])
    return one.identity == other.identity


def _tightness(assertion: Assertion, is_integer: bool) -> tuple[float, bool]:
    [(name, limit)] = assertion.written.items()
    limit *= LIMITS[name][1]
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
    for index, ((before, variance), (after, new_variance)) in enumerate(
        zip(old.subschemas, new.subschemas)
    ):
        name = list(new.written)[index] if index < len(new.written) else "else"
        label = f"({name} {new.to})" if isinstance(new.to, str | int) else f"({name})"
        if variance is not new_variance:
            variance = Variance.INVARIANT
        inner = where
        if new.to is None:
            conditions = _condition(old, name), _condition(new, name)
            inner = where._replace(steps=(Step(bases, Within.ITSELF, conditions),))
        inner = inner.through(Usage(partial(Variance, variance)))
        if new.to is None:
            inner = inner._replace(path=inner.path + label)
        else:
            inner = inner.into(bases, new.to, label)
        differ.compare(before, after, inner)


def _condition(assertion: Assertion, keyword: str) -> ir.Type:
    """What a value must be for one of the assertion's subschemas to apply."""
    if keyword == "dependent_schemas":
        return holding(str(assertion.identity))
    test: ir.Type = assertion.written.get("if", ir.ANY)
    return {"then": test, "else": such_that(**{"not": test})}.get(keyword, ir.ANY)


def _witness_hints(assertion: Assertion) -> Iterator[ir.Type]:
    """Types whose values are likely to fail the assertion."""
    name, argument = next(iter(assertion.written.items()))
    if name in LIMITS:
        _, sign, opposite = LIMITS[name]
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


def _outcome(topic: str, kept: list[Assertion]) -> str:
    """A limit's key holds its new value already, and a flag has none."""
    if topic in LIMITS or topic == "unique_items":
        return ""
    spellings = ", ".join(spell_constraints(each.written) for each in kept)
    return spellings.removeprefix(f"{topic}=")


def _spell(found: list[Assertion]) -> str:
    spellings = dict.fromkeys(
        spell_constraints(assertion.written) for assertion in found
    )
    return shortened(", ".join(spellings), 120)
