"""The fast path's conditions as expressions on a JavaScript value."""

from collections.abc import Iterable
from typing import assert_never

from ... import ir
from ...plan.fast_paths import conditions
from ..emit.code import Chain, call, chain, code
from .text import INHERITED, WIDTH, access, literal, regex

# Past this many values, the runtime's set is faster than comparing with each.
MOST_COMPARISONS = 24

# `rt` is always imported where there are guards.
_KINDS = {
    "string": 'typeof {} === "string"',
    "boolean": 'typeof {} === "boolean"',
    "null": "{} === null",
    "integer": "rt.isInteger({})",
    "number": "rt.isNumber({})",
    "array": "rt.isArray({})",
    "object": "rt.isEntries({})",
    **{name: f"rt.is{name.title()}({{}})" for name in ir.NATIVE_SCALARS},
}
_COMPARISONS: dict[conditions.ComparedKeyword, str] = {
    "minimum": "{0} >= {1}",
    "exclusive_minimum": "{0} > {1}",
    "maximum": "{0} <= {1}",
    "exclusive_maximum": "{0} < {1}",
    "multiple_of": "rt.isMultiple({0}, {1})",
    # A code point takes one or two units, so the units often settle it.
    "min_length": "({0}.length >= 2 * {1} || rt.lengthOf({0}) >= {1})",
    "max_length": "({0}.length <= {1} || rt.lengthOf({0}) <= {1})",
    "pattern": "{1}.test({0})",
    "min_items": "{0}.length >= {1}",
    "max_items": "{0}.length <= {1}",
    "unique_items": "rt.isUnique({0})",
    "min_properties": "rt.countKeys({0}) >= {1}",
    "max_properties": "rt.countKeys({0}) <= {1}",
}


class NoShortcut(Exception):
    """Only the careful reader can judge this type."""


def all_of(tests: Iterable[str]) -> str:
    return _joined(" && ", (test for test in tests if test != "true")) or "true"


def any_of(tests: Iterable[str]) -> str:
    return _joined(" || ", tests) or "false"


def operand(test: str, operator: str) -> str:
    is_other = isinstance(test, Chain) and test.operators[0] != operator
    return code("(", test, ")") if is_other else test


def is_kind(kind: str, value: str) -> str:
    return _KINDS[kind].format(value)


def is_among(values: tuple[ir.Value, ...], value: str) -> str:
    if len(values) > MOST_COMPARISONS:
        raise NoShortcut
    return any_of(f"{value} === {literal(each.data)}" for each in values)


def item_of(owner: str, key: str) -> str:
    if key in INHERITED:
        return f"rt.own<any>({owner}, {literal(key)})"
    return access(owner, key)


def holds(condition: conditions.Condition, value: str, negated: bool = False) -> str:
    """It may be false for a bigint that meets the condition; if `negated`, true instead."""
    match condition:
        case conditions.IsKind("integer" | "number") if negated:
            return f'rt.kindOf({value}) === "number"'
        case conditions.IsKind(kind):
            return is_kind(kind, value)
        case conditions.Compare(keyword, argument):
            given = argument.data
            written = regex(given) if keyword == "pattern" else literal(given)
            if len(written) > 2 * WIDTH:
                raise NoShortcut  # Too long to write a second time.
            return _COMPARISONS[keyword].format(value, written)
        case conditions.Among(values) if len(values) <= MOST_COMPARISONS:
            # The compiler refuses a `===` between kinds that it has told apart.
            return call("rt.member", value, literal([each.data for each in values]))
        case conditions.Has(key):
            return f"rt.has({value}, {literal(key)})"
        case conditions.At(place, inner):
            is_key = isinstance(place, str)
            item = item_of(value, str(place)) if is_key else f"{value}[{place}]"
            return holds(inner, item, negated)
        case conditions.Not(inner):
            return code("!(", holds(inner, value, not negated), ")")
        case conditions.AllOf(parts):
            return all_of(holds(each, value, negated) for each in parts)
        case conditions.AnyOf(parts):
            return any_of(holds(each, value, negated) for each in parts)
        case conditions.Fits(ir.Scalar(name)) if name in ir.NATIVE_SCALARS:
            return is_kind(name, value)
        case (
            conditions.Among()
            | conditions.EachItem()
            | conditions.EachEntry()
            | conditions.OneOf()
            | conditions.If()
            | conditions.Fits()
        ):
            raise NoShortcut
    assert_never(condition)


def _joined(operator: str, tests: Iterable[str]) -> str:
    found = list(dict.fromkeys(tests))
    if len(found) < 2:
        return found[0] if found else ""
    return chain(operator, (operand(test, operator) for test in found))
