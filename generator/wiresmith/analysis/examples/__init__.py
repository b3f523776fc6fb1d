"""Valid values of a schema's types: one that reads well, or many that vary.

The sampler builds a value from the outside in. For each place it gathers all that the value
must meet (`goals`), picks a kind, and fills it (`containers`, `scalars`). Where valid parts do
not make a valid whole, the generated validator judges the result, and `repair` changes the
keys that a broken rule reads. Given an `Order` with the rule `status != "paid" or paid_at is not
None`, it may build `{"status": "paid"}`, hear that the rule is broken, and add `paid_at`.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ... import ir
from .choices import LEAN, TYPICAL, VARIED, NoValue, Style
from .fixtures import of_type
from .sampler import Sampler

__all__ = [
    "LEAN",
    "TYPICAL",
    "VARIED",
    "NoValue",
    "Sampler",
    "Style",
    "example",
    "examples",
]


def example(schema: ir.Schema, type_: ir.Type | str) -> Any:
    """A valid value, the same on every run. Raises SchemaError if none is found."""
    wanted = _named(schema, type_) if isinstance(type_, str) else type_
    return next(of_type(schema, wanted, 1, None))


def examples(schema: ir.Schema, names: Iterable[str] | None = None) -> dict[str, Any]:
    """The example of each named type, or of all. A type without one is left out."""
    chosen = schema.definitions if names is None else names
    types = {name: _named(schema, name) for name in chosen}
    sampler = Sampler(schema, types.values())
    found = {}
    for name, type_ in types.items():
        with suppress(NoValue):
            found[name] = sampler.sample(type_, style=TYPICAL, seed=0)
    return found


def _named(schema: ir.Schema, name: str) -> ir.Ref:
    """A generic type holds strings."""
    return ir.Ref(name, (ir.STRING,) * len(schema.definitions[name].params))
