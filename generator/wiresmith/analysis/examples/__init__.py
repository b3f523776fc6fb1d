"""Valid values of a schema's types: one that reads well, or many that vary."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ... import ir
from ...support.diagnostics import fault
from .choices import LEAN, PLEASANT, VARIED, NoValue, Style
from .sampler import Sampler

__all__ = [
    "LEAN",
    "PLEASANT",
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
    try:
        return Sampler(schema, [wanted]).sample(wanted, style=PLEASANT, seed=0)
    except NoValue as error:
        definition = schema.lookup(wanted)
        raise fault(
            f"found no valid value of {ir.spell(wanted)}: {error}",
            definition.at if definition else None,
            "give the type `examples`",
        ) from None


def examples(schema: ir.Schema, names: Iterable[str] | None = None) -> dict[str, Any]:
    """The example of each named type, or of all. A type without one is left out."""
    chosen = schema.definitions if names is None else names
    types = {name: _named(schema, name) for name in chosen}
    sampler = Sampler(schema, types.values())
    found = {}
    for name, type_ in types.items():
        with suppress(NoValue):
            found[name] = sampler.sample(type_, style=PLEASANT, seed=0)
    return found


def _named(schema: ir.Schema, name: str) -> ir.Ref:
    """A generic type holds strings."""
    return ir.Ref(name, (ir.STRING,) * len(schema.definitions[name].params))
