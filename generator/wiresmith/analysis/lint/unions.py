"""Members of a union that one value can fit both of."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from ... import ir
from ...frontend.checks.shapes import written_types
from ...ir.dispatch import dispatch
from ..examples import LEAN, VARIED, NoValue, Sampler
from .findings import Findings, warning

_SHOWN_CHARACTERS = 80
_PAIRS_PER_UNION = 200


def ambiguous_unions(schema: ir.Schema) -> Findings:
    """Only overlaps that a value proves are reported."""
    undecided = [
        (pair, type_.exclusive, at)
        for type_, at in written_types(schema)
        if isinstance(type_, ir.Union)
        for pair in _undecided_pairs(schema, type_)
    ]
    if not undecided:
        return
    sampler = Sampler(schema, (member for pair, _, _ in undecided for member in pair))
    for pair, exclusive, at in undecided:
        for witness in islice(_shared_values(sampler, pair, exclusive), 1):
            shown = json.dumps(witness, ensure_ascii=False)
            if len(shown) > _SHOWN_CHARACTERS:
                shown = f"{shown[:_SHOWN_CHARACTERS]}..."
            first, second = map(ir.spell, pair)
            outcome = "and so is refused" if exclusive else f"and is read as {first}"
            message = f"{first} and {second} cannot be told apart"
            yield warning(message, at, f"{shown} fits both, {outcome}")


def _undecided_pairs(
    schema: ir.Schema, union: ir.Union
) -> Iterator[tuple[ir.Type, ...]]:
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
