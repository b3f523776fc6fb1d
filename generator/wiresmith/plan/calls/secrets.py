"""The parameters and the keys of a body that hold a secret, which no error may repeat."""

import re
from functools import cache

from ...ir import graph
from ...ir.definitions import Field, Record
from ...ir.messages import Parameter
from ...ir.schema import Schema
from ...ir.types import Type
from ...support.names import snake_case
from .contents import constraint_values

_SECRET_NAME = re.compile(
    r"(token|secret|password|passphrase|authorization"
    r"|(api|access|app|auth|private|secret|subscription)_?key)$"
)
_CURSOR_NAME = re.compile(r"(page|paging|pagination|next|continuation|sync)_?token$")


def is_secret(schema: Schema, parameter: Parameter) -> bool:
    """Whether a parameter plainly holds a secret, by its format or its name."""
    is_key = parameter.place == "query" and snake_case(parameter.key) == "key"
    return is_key or _looks_secret(schema, parameter.key, parameter.type)


class SecretKeys:
    """Finds the keys that hold a secret, at any depth of a type."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._found: dict[str, set[str]] = {}
        self._held_by = cache(
            lambda name: graph.names_in(graph.types_in(schema.definitions[name]))
        )

    def of(self, type_: Type) -> tuple[str, ...]:
        names = graph.names_in([type_])
        for group in graph.components(self._new(names), self._new_in):
            keys = {key for name in group for key in self._own(name)}
            for name in group:
                keys.update(*(self._found.get(n, ()) for n in self._held_by(name)))
            self._found |= dict.fromkeys(group, keys)
        return tuple(sorted({key for name in names for key in self._found[name]}))

    def _new(self, names: list[str]) -> list[str]:
        return [name for name in names if name not in self._found]

    def _new_in(self, name: str) -> list[str]:
        return self._new(self._held_by(name))

    def _own(self, name: str) -> list[str]:
        definition = self._schema.definitions[name]
        fields = definition.fields if isinstance(definition, Record) else ()
        return [field.key for field in fields if self._is_secret_field(field)]

    def _is_secret_field(self, field: Field) -> bool:
        if field.access:
            return field.access == "write_only"
        return _looks_secret(self._schema, field.key, field.type)


def _looks_secret(schema: Schema, key: str, type_: Type) -> bool:
    name = snake_case(key)
    if _SECRET_NAME.search(name) and not _CURSOR_NAME.search(name):
        return True
    return "password" in constraint_values(schema, type_, "format")
