"""Constraints taken apart into what they assert, however they are written."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from .... import ir
from ....support import regex
from ....support.regex.parser import Syntax, parse
from ..facts import Variance, Within
from . import discriminators, formats

# Each limit: what it limits, which way is tighter, and the keyword that oversteps it.
LIMITS = {
    "minimum": ("minimum", 1, "exclusive_maximum"),
    "exclusive_minimum": ("minimum", 1, "maximum"),
    "maximum": ("maximum", -1, "exclusive_minimum"),
    "exclusive_maximum": ("maximum", -1, "minimum"),
} | {
    f"{end}_{measure}": (f"{end}_{measure}", sign, f"{other}_{measure}")
    for measure in ("length", "items", "contains", "properties")
    for end, sign, other in (("min", 1, "max"), ("max", -1, "min"))
}
_LEAST = {"min_contains": 1}
"""What a minimum is if it is not given, where that is not 0."""
_COMPARED_APART = (*formats.KEYWORDS, *discriminators.KEYWORDS)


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
        case _ if name in LIMITS:
            if not name.startswith("min_") or argument > _LEAST.get(name, 0):
                yield assertion(argument, argument, topic=LIMITS[name][0])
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
            # Its counts are limits of their own. More matches help a minimum only.
            least, most = given.get("min_contains", 1), given.get("max_contains")
            variance = Variance.COVARIANT if most is None else Variance.INVARIANT
            subschemas = ((argument, variance),)
            if least or most is not None:
                yield assertion(
                    argument, least > 0, subschemas=subschemas, to=Within.ITEM
                )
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
            if not _matches_all(argument):
                yield assertion(argument, regex.to_python(argument))
        case _ if name in _COMPARED_APART or ir.KEYWORDS[name].needs:
            pass
        case _ if argument is not False:
            # Any difference counts, so a keyword that is new to the IR is not missed.
            yield assertion(argument, argument)


def _matches_all(pattern: str) -> bool:
    """A search for it can succeed on no characters, at one end of any string."""
    tokens, _ = parse(pattern)
    syntax = {token.text for token in tokens if isinstance(token, Syntax)}
    looks_around = any(text.startswith(("(?=", "(?!", "(?<", "\\")) for text in syntax)
    if looks_around or {"^", "$"} <= syntax:
        return False
    return re.search(regex.to_python(pattern), "") is not None
