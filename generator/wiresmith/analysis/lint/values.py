"""Types that have no value, and values that are not of their type."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...backends.python import live
from ...frontend.checks.shapes import written_types
from ...ir import graph
from ...ir.messages import Parameter
from ...support.diagnostics import Position, quote
from .findings import Findings, warning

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


def _constrained(schema: ir.Schema) -> Iterator[tuple[ir.Constrained, Position | None]]:
    return ((t, at) for t, at in written_types(schema) if isinstance(t, ir.Constrained))


def impossible_types(schema: ir.Schema) -> Findings:
    yield from _contradictions(schema)
    yield from _emptied_vocabularies(schema)
    yield from _endless(schema)


def _contradictions(schema: ir.Schema) -> Findings:
    for type_, at in _constrained(schema):
        given = type_.constraints
        for (low, high), is_open in _RANGES.items():
            least, most = given.get(low), given.get(high)
            if least is None or most is None:
                continue
            if least > most or (is_open and least == most):
                message = f"no value meets both {low}={least} and {high}={most}"
                yield warning(message, at)
        for name in ("enum", "any_of", "one_of"):
            if given.get(name) == ():
                yield warning(f"no value meets an empty {name}", at)
        if "if" in given and given.keys().isdisjoint(["then", "else"]):
            yield warning("if means nothing without then or else", at)
        if (record := schema.record(type_.base)) and record.closed:
            for key in {*given.get("required", ())} - {f.key for f in record.fields}:
                yield warning(f"{record.name} is closed to the key {quote(key)}", at)


def _emptied_vocabularies(schema: ir.Schema) -> Findings:
    few = [
        (ir.unbound(type_), values, at)
        for type_, at in _constrained(schema)
        if (values := schema.values(type_))
    ]
    codecs = live.codecs(schema, (type_ for type_, _, _ in few)) if few else {}
    for type_, values, at in few:
        if all(codecs[type_].validate(value.data) for value in values):
            yield warning(f"no value meets {ir.spell(type_)}", at)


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
        yield warning(message, first.at, "make a field on the way optional or nullable")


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
        *(field for record in schema.records for field in record.fields),
        *(parameter for method in methods for parameter in method.parameters),
    ]
    for holder in holders:
        if holder.default and holder.optional:
            subject = f"the default of {quote(holder.key)}"
            yield _Claim(subject, holder.default, holder.type, holder.at)


def invalid_values(schema: ir.Schema) -> Findings:
    """A default that is sent or filled in is not among these: a wrong one is an error."""
    claims = [claim._replace(type=ir.unbound(claim.type)) for claim in _claims(schema)]
    codecs = live.codecs(schema, (claim.type for claim in claims)) if claims else {}
    for subject, value, type_, at in claims:
        for pointer, message in codecs[type_].validate(value.data):
            where = f" at {pointer}" if pointer else ""
            yield warning(f"{subject} is invalid{where}: {message}", at)
