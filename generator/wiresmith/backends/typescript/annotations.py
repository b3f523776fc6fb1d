"""Types as TypeScript spells them. No global is named, so a schema may shadow any."""

from collections.abc import Iterable
from typing import assert_never

from ... import ir
from ...plan.calls.contents import is_file
from ..emit.code import chain, code
from .integers import is_unsafe, is_wide
from .module import FILES, MODELS, Module
from .naming import exported
from .text import array, literal

_SCALARS = {
    "integer": "number",
    "any": "unknown",
    **dict.fromkeys(ir.NATIVE_SCALARS, "string"),
}


def either(members: Iterable[str]) -> str:
    return chain(" | ", dict.fromkeys(members))


class Annotations:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.schema = module.schema
        self.params: set[str] = set()
        """The type parameters that have been written."""

    def name(self, name: str) -> str:
        return self.module.member(MODELS, exported(self.schema, name))

    def of(self, type_: ir.Type) -> str:
        return either(self.members(type_))

    def members(self, type_: ir.Type) -> list[str]:
        match type_:
            case ir.Scalar(name):
                return [_SCALARS.get(name, name)]
            case ir.Ref(name, ()):
                return [self.name(name)]
            case ir.Ref(name, args):
                return [f"{self.name(name)}<{', '.join(map(self.of, args))}>"]
            case ir.Constrained(base):
                return ["number", "bigint"] if is_wide(type_) else self.members(base)
            case ir.Literal(values):
                return [
                    f"{each.data}n" if is_unsafe(each.data) else literal(each.data)
                    for each in values
                ]
            case ir.Union(members) if ir.ANY in members:
                return self.members(ir.ANY)
            case ir.Union(members):
                found = (text for member in members for text in self.members(member))
                return list(dict.fromkeys(found))
            case ir.Param(name):
                self.params.add(name)
                return [name]
            case ir.ListOf(item):
                return [_list_of(self.members(item))]
            case ir.TupleOf(items):
                return [array(map(self.of, items))]
            case ir.MapOf(key, value):
                # A map need not hold every key of its vocabulary.
                is_listed = self.schema.values(key) is not None
                index = f"[key in {self.of(key)}]?" if is_listed else "[key: string]"
                return [f"{{ {index}: {self.of(value)} }}"]
        assert_never(type_)

    def members_with_files(self, type_: ir.Type) -> list[str]:
        """For a field of a multipart body, where a binary string is a file."""
        found = []
        for shape in self.schema.alternatives(type_):
            if shape == ir.STRING and is_file(self.schema, type_):
                found.append(self.module.member(FILES, "FileContent"))
            elif isinstance(shape, ir.ListOf) and is_file(self.schema, shape.item):
                found.append(_list_of(self.members_with_files(shape.item)))
            else:
                found += self.members(shape)
        return found


def _list_of(members: list[str]) -> str:
    return code("(", either(members), ")[]") if members[1:] else code(members[0], "[]")
