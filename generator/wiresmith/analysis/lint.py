"""What a reviewer would flag in a schema that has passed its checks."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import Any, NamedTuple

from .. import ir
from ..backends.python import live
from ..frontend.checks.shapes import written_types
from ..ir import graph
from ..ir.dispatch import dispatch
from ..ir.messages import Parameter
from ..support.diagnostics import Diagnostic, Position, in_file_order, quote
from .examples import LEAN, VARIED, NoValue, Sampler

Findings = Iterator[Diagnostic]

# A value must be at least the first and at most the second; if True, equal to neither.
_RANGES = {
    ("minimum", "maximum"): False,
    ("minimum", "exclusive_maximum"): True,
    ("exclusive_minimum", "maximum"): True,
    ("exclusive_minimum", "exclusive_maximum"): True,
    **{
        (f"min_{measure}", f"max_{measure}"): False
        for measure in ("length", "items", "contains", "properties")
    },
}
_SHOWN_CHARACTERS = 80
_PAIRS_PER_UNION = 200


def lint(schema: ir.Schema) -> list[Diagnostic]:
    finders = (
        _unused,
        _idle_constraints,
        _emptied_vocabularies,
        _endless,
        _invalid_values,
        _overlaps,
    )
    return in_file_order(finding for find in finders for finding in find(schema))


def _warning(message: str, at: Position | None, hint: str = "") -> Diagnostic:
    return Diagnostic(message, at, hint, "warning")


def _unused(schema: ir.Schema) -> Findings:
    uses = graph.uses(schema)
    users = (*schema.definitions, *schema.functions, *schema.services)
    used = {name for user in users for name in uses(user)}
    for vocabulary in schema.vocabularies:
        if vocabulary.name not in used and not vocabulary.listed_as:
            message = f"nothing uses the vocabulary {vocabulary.name}"
            hint = "name its `list` if programs need that"
            yield _warning(message, vocabulary.at, hint)
    for definition in schema.definitions.values():
        for param in definition.params:
            if ir.Param(param) not in ir.walk(*ir.types_in(definition)):
                message = f"{definition.name} does not use its parameter {param}"
                yield _warning(message, definition.at)


def _constrained(schema: ir.Schema) -> Iterator[tuple[ir.Constrained, Position | None]]:
    return ((t, at) for t, at in written_types(schema) if isinstance(t, ir.Constrained))


def _idle_constraints(schema: ir.Schema) -> Findings:
    for type_, at in _constrained(schema):
        given = type_.constraints
        for (low, high), is_open in _RANGES.items():
            least, most = given.get(low), given.get(high)
            if least is None or most is None:
                continue
            if least > most or (is_open and least == most):
                message = f"no value meets both {low}={least} and {high}={most}"
                yield _warning(message, at)
        for name in ("enum", "any_of", "one_of"):
            if given.get(name) == ():
                yield _warning(f"no value meets an empty {name}", at)
        if "if" in given and given.keys().isdisjoint(["then", "else"]):
            yield _warning("if means nothing without then or else", at)
        if (record := schema.record(type_.base)) and record.closed:
            for key in {*given.get("required", ())} - {f.key for f in record.fields}:
                yield _warning(f"{record.name} is closed to the key {quote(key)}", at)


def _emptied_vocabularies(schema: ir.Schema) -> Findings:
    few = [
        (ir.unbound(type_), values, at)
        for type_, at in _constrained(schema)
        if (values := schema.values(type_))
    ]
    codecs = live.codecs(schema, (type_ for type_, _, _ in few)) if few else {}
    for type_, values, at in few:
        if all(codecs[type_].validate(value.data) for value in values):
            yield _warning(f"no value meets {ir.spell(type_)}", at)


def _endless(schema: ir.Schema) -> Findings:
    held = {
        record.name: [
            type_.name
            for field in schema.flatten(record).fields
            if field.required
            and isinstance(type_ := schema.resolve(field.type), ir.Ref)
        ]
        for record in schema.records
    }
    for loop in graph.cycles(held, lambda name: held.get(name, ())):
        first = schema.definitions[min(loop)]
        message = f"{first.name} must hold another {first.name}, so it has no value"
        yield _warning(
            message, first.at, "make a field on the way optional or nullable"
        )


class _Claim(NamedTuple):
    """A value that the schema says is of a type."""

    subject: str
    value: ir.Value
    type: ir.Type
    at: Position | None


def _claims(schema: ir.Schema) -> Iterator[_Claim]:
    owners: list[ir.Record | ir.Alias] = [*schema.records, *schema.aliases]
    for owner in owners:
        for number, example in enumerate(owner.examples, 1):
            type_ = ir.ref_to(owner)
            yield _Claim(f"example {number} of {owner.name}", example, type_, owner.at)
    for constrained, at in _constrained(schema):
        for value in constrained.constraints.get("enum", ()):
            yield _Claim(f"{value} in enum", value, constrained.base, at)
    methods = (m for service in schema.services.values() for m in service.methods)
    holders: list[ir.Field | Parameter] = [
        *(f for record in schema.records for f in record.fields if f.optional),
        *(parameter for method in methods for parameter in method.parameters),
    ]
    for holder in holders:
        if holder.default:
            subject = f"the default of {quote(holder.key)}"
            yield _Claim(subject, holder.default, holder.type, holder.at)


def _invalid_values(schema: ir.Schema) -> Findings:
    """The default of a plain field is not among these: a wrong one is an error."""
    claims = [claim._replace(type=ir.unbound(claim.type)) for claim in _claims(schema)]
    codecs = live.codecs(schema, (claim.type for claim in claims)) if claims else {}
    for subject, value, type_, at in claims:
        for pointer, message in codecs[type_].validate(value.data):
            where = f" at {pointer}" if pointer else ""
            yield _warning(f"{subject} is invalid{where}: {message}", at)


def _overlaps(schema: ir.Schema) -> Findings:
    """Only overlaps that a value proves are reported."""
    rivals = [
        (pair, type_.exclusive, at)
        for type_, at in written_types(schema)
        if isinstance(type_, ir.Union)
        for pair in _rivals(schema, type_)
    ]
    if not rivals:
        return
    sampler = Sampler(schema, (member for pair, _, _ in rivals for member in pair))
    for pair, exclusive, at in rivals:
        for witness in islice(_shared_values(sampler, pair, exclusive), 1):
            shown = json.dumps(witness, ensure_ascii=False)
            if len(shown) > _SHOWN_CHARACTERS:
                shown = f"{shown[:_SHOWN_CHARACTERS]}..."
            first, second = map(ir.spell, pair)
            outcome = "and so is refused" if exclusive else f"and is read as {first}"
            message = f"{first} and {second} cannot be told apart"
            yield _warning(message, at, f"{shown} fits both, {outcome}")


def _rivals(schema: ir.Schema, union: ir.Union) -> Iterator[tuple[ir.Type, ...]]:
    """The pairs of members between which neither a value's kind nor a tag decides."""
    branches = dispatch(schema, union).branches.values()
    groups = (g for b in branches for g in (b.candidates, *b.cases.values()))
    pairs = (pair for group in groups for pair in combinations(group, 2))
    for pair in dict.fromkeys(islice(pairs, _PAIRS_PER_UNION)):
        is_generic = any(isinstance(part, ir.Param) for part in ir.walk(*pair))
        if not is_generic and (union.exclusive or _is_left_to_order(schema, pair)):
            yield pair


def _is_left_to_order(schema: ir.Schema, pair: tuple[ir.Type, ...]) -> bool:
    """`Colour | string` overlaps too, but both members give the same model."""
    first, second = map(schema.record, pair)
    if first and second:
        required = {f.key for f in first.fields + second.fields if f.required}
        return required <= {f.key for f in first.fields} & {
            f.key for f in second.fields
        }
    later = schema.resolve(pair[1])
    is_native = isinstance(later, ir.Scalar) and later.name in ir.NATIVE_SCALARS
    return is_native and schema.resolve(pair[0]) == ir.STRING


def _shared_values(
    sampler: Sampler, pair: tuple[ir.Type, ...], exclusive: bool
) -> Iterator[Any]:
    records = list(filter(None, map(sampler.schema.record, pair)))
    for style in (LEAN, VARIED):
        with suppress(NoValue):
            value = sampler.sample(*pair, style=style, seed=0)
            # A key that one of them lacks decides for the other. An exclusive union
            # has no such way out, but is meant to refuse a mixture of the two.
            owns = [{f.key for f in r.fields}.issuperset(value) for r in records]
            if not records[1:] or (any(owns) if exclusive else all(owns)):
                yield value
