"""Changing the types of a whole schema."""

from collections.abc import Callable
from dataclasses import replace

from ... import ir
from ...ir import Schema, Type


def renamer(final: dict[str, str]) -> Callable[[Type], Type]:
    def rename(type_: Type) -> Type:
        if type(type_) is ir.Ref and type_.name in final:
            return ir.Ref(final[type_.name], type_.args, type_.at)
        return type_

    return rename


def rewrite(schema: Schema, *changes: Callable[[Type], Type]) -> Schema:
    """Apply each change in turn to each node of each type, in one pass over the schema.

    Most types stand in many places, and are done once.
    """
    done: dict[int, Type] = {}

    def changed(type_: Type) -> Type:
        for change in changes:
            type_ = ir.rewrite(type_, change)
        return type_

    def whole(type_: Type) -> Type:
        if id(type_) not in done:
            done[id(type_)] = changed(type_)
        return done[id(type_)]

    root = schema.root and changed(ir.Ref(schema.root))
    return replace(
        schema.map_service_types(whole),
        definitions={n: ir.map_types(d, whole) for n, d in schema.definitions.items()},
        root=root.name if isinstance(root, ir.Ref) else None,
    )
