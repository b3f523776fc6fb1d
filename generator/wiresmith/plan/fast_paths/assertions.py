"""Types and constraints as conditions."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, TypeGuard, assert_never, get_args

from ... import ir
from ...ir import KEYWORDS, JsonKind, Value, graph
from ...ir.values import JSON_KINDS
from .conditions import (
    ALWAYS,
    NEVER,
    Among,
    At,
    Compare,
    ComparedKeyword,
    Condition,
    EachEntry,
    EachItem,
    Fits,
    Has,
    If,
    IsKind,
    all_of,
    any_of,
    implies,
    negation,
    one_of,
)

_COMPARED = frozenset(get_args(ComparedKeyword))
_LOGIC = frozenset({"enum", "all_of", "any_of", "one_of", "not", "if", "then", "else"})
_OF_KEYS = frozenset(
    {"required", "dependent_required", "dependent_schemas", "properties"}
    | {"pattern_properties", "additional_properties", "property_names"}
)
COVERED = _COMPARED | _LOGIC | _OF_KEYS | {"prefix_items", "items"}
"""Constraints with any other keyword are left to the careful reader."""

Kinds: TypeAlias = frozenset[JsonKind]
_ALL_KINDS: Kinds = frozenset(JSON_KINDS)


def of_type(schema: ir.Schema, type_: ir.Type, kinds: Kinds = _ALL_KINDS) -> Condition:
    """That a value, which is known to be of one of these kinds, is of the type."""
    match type_:
        case ir.Scalar("any"):
            return ALWAYS
        case _ if kinds.isdisjoint(schema.kinds(type_)):
            return NEVER
        case ir.Scalar("integer"):
            return IsKind("integer")
        case ir.Scalar(name) if name not in ir.NATIVE_SCALARS:
            return _is_kind(ir.SCALARS[name][0], kinds)
        case ir.Literal(values):
            return Among(values)
        case ir.ListOf(item):
            items = _each_item(of_type(schema, item))
            return all_of([_is_kind("array", kinds), items])
        case ir.MapOf(key, value):
            values_fit = _each_entry(ALWAYS, of_type(schema, value))
            keys_fit = _each_key(schema, key)
            return all_of([_is_kind("object", kinds), keys_fit, values_fit])
        case ir.Union(members, _, exclusive):
            combine = one_of if exclusive else any_of
            return combine(of_type(schema, member, kinds) for member in members)
        case ir.Constrained(base, constraints):
            own = of_constraints(schema, constraints, kinds & schema.kinds(base))
            return all_of([of_type(schema, base, kinds), own])
        case ir.Ref():
            return _of_name(schema, type_, kinds)
        case ir.Scalar() | ir.TupleOf() | ir.Param():
            return Fits(type_)
    assert_never(type_)


def of_constraints(
    schema: ir.Schema, constraints: ir.Constraints, kinds: Kinds
) -> Condition:
    given = ir.assertions(constraints)
    if not COVERED.issuperset(given):
        return Fits(ir.Constrained(ir.ANY, constraints))
    by_kind: dict[JsonKind, list[Condition]] = {kind: [] for kind in JSON_KINDS}
    for name, argument in constraints.items():
        if name in given and _is_compared(name) and (kind := KEYWORDS[name].kind):
            by_kind[kind].append(Compare(name, Value(argument)))
    by_kind["array"] += _of_items(schema, given)
    by_kind["object"] += _of_keys(schema, given)
    own = (
        implies(_is_kind(kind, kinds), all_of(conditions))
        for kind, conditions in by_kind.items()
        if conditions
    )
    return all_of([*own, *_of_logic(schema, given, kinds)])


def _is_compared(name: str) -> TypeGuard[ComparedKeyword]:
    return name in _COMPARED


def _of_name(schema: ir.Schema, ref: ir.Ref, kinds: Kinds) -> Condition:
    """Only what names no further type is written in place, so that it cannot recur."""
    target = schema.resolve(ref)
    if isinstance(vocabulary := schema.lookup(target), ir.Vocabulary):
        if vocabulary.open:
            return _is_kind("string", kinds)
        return Among(tuple(map(Value, vocabulary.values)))
    return Fits(ref) if graph.names_in([target]) else of_type(schema, target, kinds)


def _of_items(schema: ir.Schema, given: Mapping[str, Any]) -> Iterator[Condition]:
    prefix = given.get("prefix_items", ())
    for index, type_ in enumerate(prefix):
        is_there = Compare("min_items", Value(index + 1))
        yield implies(is_there, _at(index, of_type(schema, type_)))
    if "items" in given:
        yield _each_item(of_type(schema, given["items"]), len(prefix))


def _of_keys(schema: ir.Schema, given: Mapping[str, Any]) -> Iterator[Condition]:
    required = given.get("required", ())
    yield from map(Has, required)
    for key, others in given.get("dependent_required", ()):
        yield implies(Has(key), all_of(map(Has, others)))
    for key, type_ in given.get("dependent_schemas", ()):
        yield implies(Has(key), of_type(schema, type_, frozenset({"object"})))
    declared = dict(given.get("properties", ()))
    for key, type_ in declared.items():
        is_there = ALWAYS if key in required else Has(key)
        yield implies(is_there, _at(key, of_type(schema, type_)))
    named: list[Condition] = [Among(tuple(map(Value, declared)))] if declared else []
    for pattern, type_ in given.get("pattern_properties", ()):
        named.append(Compare("pattern", Value(pattern)))
        yield _each_entry(named[-1], of_type(schema, type_))
    if "additional_properties" in given:
        others_fit = of_type(schema, given["additional_properties"])
        yield _each_entry(negation(any_of(named)), others_fit)
    if "property_names" in given:
        yield _each_key(schema, given["property_names"])


def _of_logic(
    schema: ir.Schema, given: Mapping[str, Any], kinds: Kinds
) -> Iterator[Condition]:
    def fits(type_: ir.Type) -> Condition:
        return of_type(schema, type_, kinds)

    if "enum" in given:
        yield Among(given["enum"]) if given["enum"] else NEVER
    yield from map(fits, given.get("all_of", ()))
    if "any_of" in given:
        yield any_of(map(fits, given["any_of"]))
    if "one_of" in given:
        yield one_of(map(fits, given["one_of"]))
    if "not" in given:
        yield negation(fits(given["not"]))
    if "if" in given:
        test, then, otherwise = (
            fits(given.get(n, ir.ANY)) for n in ("if", "then", "else")
        )
        if test in (ALWAYS, NEVER):
            yield then if test == ALWAYS else otherwise
        else:
            yield (
                implies(test, then)
                if otherwise == ALWAYS
                else If(test, then, otherwise)
            )


def _is_kind(kind: JsonKind, known: Kinds) -> Condition:
    if kind not in known:
        return NEVER
    return ALWAYS if len(known) == 1 else IsKind(kind)


def _at(place: str | int, condition: Condition) -> Condition:
    return condition if condition in (ALWAYS, NEVER) else At(place, condition)


def _each_item(condition: Condition, start: int = 0) -> Condition:
    if condition == NEVER:
        return Compare("max_items", Value(start))
    return ALWAYS if condition == ALWAYS else EachItem(condition, start)


def _each_entry(keys: Condition, condition: Condition) -> Condition:
    if keys == ALWAYS and condition == NEVER:
        return Compare("max_properties", Value(0))
    return (
        ALWAYS if keys == NEVER or condition == ALWAYS else EachEntry(keys, condition)
    )


def _each_key(schema: ir.Schema, type_: ir.Type) -> Condition:
    return _each_entry(negation(of_type(schema, type_, frozenset({"string"}))), NEVER)
