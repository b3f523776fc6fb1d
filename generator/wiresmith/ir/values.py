"""JSON values, made hashable and compared as JSON compares them."""

import json
from typing import Any, Literal, get_args

JsonKind = Literal["null", "boolean", "number", "string", "array", "object"]
JSON_KINDS: tuple[JsonKind, ...] = get_args(JsonKind)

_KINDS: dict[type, JsonKind] = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


class Value:
    """A JSON value. 1 equals 1.0 but not true, and the order of keys does not count."""

    __slots__ = ("_identity", "data")

    def __init__(self, data: Any) -> None:
        self.data = data
        self._identity: object = None

    @property
    def identity(self) -> object:
        """Made when it is first needed, as most examples are never compared."""
        if self._identity is None:
            self._identity = _identity(self.data)
        return self._identity

    @property
    def kind(self) -> JsonKind:
        return _KINDS[type(self.data)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    def __str__(self) -> str:
        return json.dumps(self.data, ensure_ascii=False)

    def __repr__(self) -> str:
        return f"Value({self.data!r})"


def _identity(data: Any) -> object:
    if type(data) is list:
        return list, tuple(map(_identity, data))
    if type(data) is dict:
        return frozenset(zip(data, map(_identity, data.values())))
    return (bool, data) if type(data) is bool else data
