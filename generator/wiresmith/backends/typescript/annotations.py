"""Types as TypeScript spells them. No global is named, so a schema may shadow any."""

from typing import assert_never

from ... import ir
from .naming import exported
from .text import array, literal

_SCALARS = {
    "integer": "number",
    "any": "unknown",
    **dict.fromkeys(ir.NATIVE_SCALARS, "string"),
}


class Annotations:
    def __init__(self, schema: ir.Schema, prefix: str = "") -> None:
        self.schema = schema
        self.prefix = prefix
        self.params: set[str] = set()
        """The type parameters that have been written."""

    def name(self, name: str) -> str:
        return self.prefix + exported(self.schema, name)

    def of(self, type_: ir.Type) -> str:
        return " | ".join(self._members(type_))

    def _members(self, type_: ir.Type) -> list[str]:
        match type_:
            case ir.Constrained():
                return self._members(type_.base)
            case ir.Literal():
                return [literal(value.data) for value in type_.values]
            case ir.Union(members) if ir.ANY in members:
                return self._members(ir.ANY)
            case ir.Union():
                found = (text for m in type_.members for text in self._members(m))
                return list(dict.fromkeys(found))
            case ir.Scalar(name):
                return [_SCALARS.get(name, name)]
            case ir.Param(name):
                self.params.add(name)
                return [name]
            case ir.Ref(name, args):
                given = ", ".join(map(self.of, args))
                return [f"{self.name(name)}<{given}>" if args else self.name(name)]
            case ir.ListOf(item):
                first, *others = self._members(item)
                return [
                    f"({' | '.join([first, *others])})[]" if others else f"{first}[]"
                ]
            case ir.TupleOf(items):
                return [array(map(self.of, items))]
            case ir.MapOf(key, value):
                # A map need not hold every key of its vocabulary.
                is_listed = self.schema.values(key) is not None
                index = f"[key in {self.of(key)}]?" if is_listed else "[key: string]"
                return [f"{{ {index}: {self.of(value)} }}"]
        assert_never(type_)
