"""Test data, from a source and the name of a type or of a method."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from .. import ir
from ..analysis.examples import fixtures
from ..frontend.type_argument import read_type
from ..ir import directions
from ..ir.results import successes
from ..ir.services import Method
from ..support.diagnostics import fault, quote, suggest
from .loading import load


def example(
    schema: ir.Schema | str | PathLike[str], type: str, *, seed: int | None = None
) -> Any:
    """A valid value as JSON data: a typical one, or with a seed one of many."""
    return examples(schema, type, count=1, seed=seed)[0]


def examples(
    schema: ir.Schema | str | PathLike[str],
    type: str,
    count: int | None = None,
    *,
    seed: int | None = None,
) -> list[Any]:
    """Valid values, which differ where they can. Raises SchemaError.

    Without a count, there is one for each member of a union, or for each response of a
    method such as `Orders.get`.
    """
    loaded = schema if isinstance(schema, ir.Schema) else load(schema)
    return list(each_example(loaded, type, count, seed))


def each_example(
    schema: ir.Schema, name: str, count: int | None, seed: int | None
) -> Iterator[Any]:
    schema = directions.split(schema)
    if method := _method(schema, name):
        if count is None:
            return fixtures.of_responses(schema, method, seed)
        type_ = _result(method, name)
    elif (hook := schema.webhooks.get(name)) and hook.body:
        type_ = hook.body.type
    elif definition := schema.definitions.get(name):
        # A generic type holds strings.
        type_ = ir.Ref(name, tuple(ir.STRING for _ in definition.params))
    else:
        type_ = read_type(schema, name)
    return fixtures.of_type(schema, type_, count, seed)


def _method(schema: ir.Schema, name: str) -> Method | None:
    service, dot, own = name.partition(".")
    if not (dot and service.isidentifier() and own.isidentifier()):
        return None
    known = {
        f"{s.name}.{m.name}": m for s in schema.services.values() for m in s.methods
    }
    if name not in known:
        raise fault(
            f"{schema.name} has no method {quote(name)}", hint=suggest(name, known)
        )
    return known[name]


def _result(method: Method, name: str) -> ir.Type:
    if types := [each.type for each in successes(method) if each.type]:
        return ir.union(types)
    raise fault(f"{name} returns nothing", method.at)
