"""Believable values for tests: of a type, or of what a method responds."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from ... import ir
from ...ir.dispatch import members_of
from ...ir.media import framing
from ...ir.messages import Content
from ...ir.services import Method
from ...support.diagnostics import fault
from .choices import LIFELIKE, TYPICAL, NoValue, Stream
from .sampler import Sampler

_TRIES = 16  # At a value that has not been given yet.


def of_type(
    schema: ir.Schema, type_: ir.Type, count: int | None, seed: int | None
) -> Iterator[Any]:
    """A union's members take turns; without a count, each has one.

    Without a seed, each member's first value is a typical one.
    """
    cases = _cases(schema, type_)
    sampler = Sampler(schema, cases)
    try:
        yield from islice(_values(sampler, cases, seed, once=count is None), count)
    except NoValue as error:
        raise _no_value(schema, type_, error) from None


def _cases(schema: ir.Schema, type_: ir.Type) -> list[ir.Type]:
    """A type for each member of a union, which holds the member's valid values."""
    shape = schema.resolve(type_)
    while isinstance(shape, ir.Constrained):
        shape = schema.resolve(shape.base)
    if not isinstance(shape, ir.Union):
        return [type_]
    members = members_of(schema, shape)
    return [ir.constrain(member, {"all_of": (type_,)}) for member in members]


def of_responses(
    schema: ir.Schema, method: Method, seed: int | None
) -> Iterator[dict[str, Any]]:
    """One for each status and media type. A stream's body is a list of its items."""
    sampler = Sampler(schema, dict.fromkeys(method.received()))

    def value(type_: ir.Type, shown: tuple[ir.Value, ...]) -> Any:
        codec = sampler.codecs[type_]
        for example in shown if seed is None else ():
            if not codec.validate(example.data):
                return example.data
        try:
            return next(_values(sampler, [type_], seed))
        except NoValue as error:
            raise _no_value(schema, type_, error) from None

    def message(content: Content) -> dict[str, Any]:
        body = value(content.type, content.examples)
        is_sequence = content.stream and framing(content.media)
        return {"media": content.media, "body": [body] if is_sequence else body}

    for response in method.responses:
        headers = {h.key: value(h.type, h.examples) for h in response.headers}
        head = {"status": response.status, "headers": headers}
        if not response.contents:
            yield head
        yield from (head | message(content) for content in response.contents)


def _values(
    sampler: Sampler, cases: list[ir.Type], seed: int | None, once: bool = False
) -> Iterator[Any]:
    """A case that has no value is passed over, unless all are such."""
    given: set[ir.Value] = set()
    failed: set[ir.Type] = set()
    for index, case in enumerate(cases if once else cycle(cases)):
        if case in failed:
            continue
        is_first = index < len(cases)
        style = TYPICAL if is_first and seed is None else LIFELIKE
        try:
            for attempt in range(_TRIES):
                number = (
                    0
                    if style is TYPICAL
                    else Stream(seed or 0).branch((index, attempt)).seed
                )
                value = sampler.sample(case, style=style, seed=number)
                if ir.Value(value) not in given:
                    break
        except NoValue:
            failed.add(case)
            if failed.issuperset(cases):
                raise
            continue
        given.add(ir.Value(value))
        yield value


def _no_value(schema: ir.Schema, type_: ir.Type, error: NoValue) -> Exception:
    definition = schema.lookup(type_)
    return fault(
        f"found no valid value of {ir.spell(type_)}: {error}",
        definition.at if definition else None,
        "give the type `examples`",
    )
