"""The example that the reference shows of each type."""

import json
from contextlib import suppress
from typing import Any

from ... import ir
from ...ir import graph
from .choices import TYPICAL, NoValue
from .depths import MinDepths
from .sampler import Sampler

MAX_LINES = 150
# A deeper one tells nothing, and along a chain of types each would repeat the last.
MAX_DEPTH = 20


def shown_examples(schema: ir.Schema) -> dict[str, Any]:
    """A full example where that fits on a screen or two, else a lean one, else none."""
    depths, hops = MinDepths(schema, schema.definitions).known, _hops(schema)
    types = {
        name: ir.Ref(name, (ir.STRING,) * len(definition.params))
        for name, definition in schema.definitions.items()
        if not isinstance(definition, ir.Vocabulary)
        and max(depths.get(name, 0), hops.get(name, 0)) <= MAX_DEPTH
    }
    sampler, found = Sampler(schema, types.values()), {}
    for name, type_ in types.items():
        with suppress(NoValue):
            for style in (TYPICAL, TYPICAL._replace(depth=0)):
                value = sampler.sample(type_, style=style, seed=0)
                if json.dumps(value, indent=0).count("\n") < MAX_LINES:
                    found[name] = value
                    break
    return found


def _hops(schema: ir.Schema) -> dict[str, int]:
    """How long a chain of aliases, or of bases, starts at each type."""
    named = {alias.name: graph.names_in([alias.type]) for alias in schema.aliases}
    named |= {r.name: [r.extends.name] for r in schema.records if r.extends}
    hops: dict[str, int] = {}
    for group in graph.components(named, lambda name: named.get(name, ())):
        onward = (hops.get(n, 0) for name in group for n in named.get(name, ()))
        hops |= dict.fromkeys(group, 1 + max(onward, default=0))
    return hops
