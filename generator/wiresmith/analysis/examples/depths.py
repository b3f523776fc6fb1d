"""How deep the shallowest value of a type is, which is the way out of recursion."""

from collections.abc import Iterable
from math import inf

from ... import ir
from ...ir import graph


class MinDepths:
    def __init__(self, schema: ir.Schema, names: Iterable[str]) -> None:
        self.schema = schema
        self.known: dict[str, float] = {}
        for group in graph.components(names, self._uses):
            while sum(map(self._lower, group)):
                pass

    def of(self, type_: ir.Type) -> float:
        match type_:
            case ir.Ref():
                return self.known.get(type_.name, inf)
            case ir.Union():
                return min(map(self.of, type_.members))
            case ir.TupleOf():
                return 1 + max(map(self.of, type_.items), default=0)
            case ir.Constrained(ir.ListOf(item), given) if given.get("min_items"):
                return 1 + self.of(item)
            case ir.Constrained():
                return self.of(type_.base)
            case ir.ListOf() | ir.MapOf():
                return 1
        return inf if type_ == ir.NEVER else 0

    def _uses(self, name: str) -> list[str]:
        return graph.names_in(ir.types_in(self.schema.definitions[name]))

    def _lower(self, name: str) -> bool:
        definition = self.schema.definitions[name]
        depth: float = 0
        if isinstance(definition, ir.Alias):
            depth = self.of(definition.type)
        elif isinstance(definition, ir.Record):
            fields = self.schema.flatten(definition).fields
            depth = 1 + max((self.of(f.type) for f in fields if f.required), default=0)
        if is_lower := depth < self.known.get(name, inf):
            self.known[name] = depth
        return is_lower
