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


def rewrite(schema: Schema, change: Callable[[Type], Type]) -> Schema:
    """Apply `change` to each node of each type. Most types are shared, and done once."""
    done: dict[int, Type] = {}

    def whole(type_: Type) -> Type:
        if id(type_) not in done:
            changed = ir.rewrite(type_, change)
            done[id(type_)] = type_ if changed == type_ else changed
        return done[id(type_)]

    root = schema.root and change(ir.Ref(schema.root))
    return replace(
        schema.map_service_types(whole),
        definitions={n: ir.map_types(d, whole) for n, d in schema.definitions.items()},
        root=root.name if isinstance(root, ir.Ref) else None,
    )
