"""The base of every model."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

_PARTS = "schema", "choices", "items_schema", "values_schema", "extras_schema"


def _strict_integers(root: Any, handler: GetCoreSchemaHandler) -> Iterator[Any]:
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if isinstance(node, (list, tuple)):
            pending += node
        if not isinstance(node, dict) or id(node) in seen:
            continue
        seen.add(id(node))
        if node.get("type") == "int" and node.get("strict"):
            yield node
        elif node.get("type") == "definition-ref":
            with suppress(LookupError):  # A model that is being built has its own turn.
                target: Any = handler.resolve_ref_schema(node)
                if node is root or target["type"] != "model":
                    pending.append(target)
        elif not node.get("metadata", {}).get("admits_whole_floats"):
            pending += [*map(node.get, _PARTS), *node.get("fields", {}).values()]


def _admit_whole_floats(integer: Any) -> None:
    """A strict integer refuses true and "3", but also 3.0, which JSON Schema admits."""
    kept = {key: integer.pop(key) for key in ("ref", "metadata") if key in integer}
    strict, lax = {**integer}, {**integer, "strict": False}
    whole = core_schema.chain_schema([core_schema.float_schema(strict=True), lax])
    metadata = {
        **kept.get("metadata", {}),
        "admits_whole_floats": True,
        "pydantic_js_annotation_functions": [lambda _, describe: describe(strict)],
    }
    integer.clear()
    integer |= {**kept, "type": "union", "choices": [strict, whole]}
    integer |= {"mode": "left_to_right", "metadata": metadata}


class WireModel(BaseModel):
    """Writes the wire's keys, without being asked to at each call."""

    model_config = ConfigDict(serialize_by_alias=True, protected_namespaces=())

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        for integer in list(_strict_integers(schema, handler)):
            _admit_whole_floats(integer)
        return schema
