"""One schema's sampler and validators, as requests or as responses have them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from .... import ir
from ...examples import LEAN, Sampler
from ..facts import Party


class Side:
    """A schema after `directions.split`. Its validators are built on first use."""

    def __init__(
        self, schema: ir.Schema, types: Iterable[tuple[Party, ir.Type]]
    ) -> None:
        self.schema = schema
        self._types = types
        self.fillers: dict[ir.Type, dict[str, Any]] = {}

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.schema, (self.of(p).form(t) for p, t in self._types))

    def of(self, party: Party) -> "Peer":
        return Peer(self, party)


class Peer(NamedTuple):
    """The sender or the receiver of one party's messages."""

    side: Side
    party: Party

    @property
    def sampler(self) -> Sampler:
        return self.side.sampler

    def form(self, type_: ir.Type) -> ir.Type:
        """A declared type as it is validated: `RecipeInput` in what clients write."""
        inputs = self.side.schema.inputs if self.party == "writers" else {}

        def change(part: ir.Type) -> ir.Type:
            if isinstance(part, ir.Ref) and part.name in inputs:
                return ir.Ref(inputs[part.name], part.args)
            return ir.ANY if isinstance(part, ir.Param) else part

        return ir.rewrite(type_, change)

    def filler(self, type_: ir.Type) -> dict[str, Any] | None:
        """A value of a record whose fields are independent, so any can be replaced."""
        form, fillers = self.form(type_), self.side.fillers
        record = self.side.schema.record(form)
        if not record or record.constraints or record.rules or record.expects:
            return None
        if form not in fillers and self.sampler.knows(form):
            fillers[form] = self.sampler.sample(form, style=LEAN, seed=0)
        return fillers.get(form)

    def codec(self, type_: ir.Type) -> Any:
        return self.sampler.codecs[self.form(type_)]
