"""JSON values: their kinds, their equality, and copies of them."""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from enum import Enum
from math import isfinite
from typing import Any, Final, Literal

from .problems import Mismatch


class _NoValue:
    __slots__ = ()

    def __repr__(self) -> str:
        return "<an absent key: write models with to_dict or to_json>"


class Absent(Enum):
    """A key that is not there, where that differs from null."""

    # Serialisers write an enum as its value, and must find none that they can write.
    ABSENT = _NoValue()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "ABSENT"

    def __reduce_ex__(self, protocol: Any) -> Any:
        return getattr, (Absent, "ABSENT")


ABSENT: Final[Literal[Absent.ABSENT]] = Absent.ABSENT

ATOMS: Final[frozenset[type]] = frozenset({str, int, bool, type(None)})
NUMBERS: Final[frozenset[type]] = frozenset({int, float})
_KINDS: Final[dict[type, str]] = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def kind_of(value: Any) -> str | None:
    """None for what JSON cannot hold."""
    kind = _KINDS.get(type(value))
    if kind is None:
        kind = next((k for base, k in _KINDS.items() if isinstance(value, base)), None)
    if kind == "number" and isinstance(value, float) and not isfinite(value):
        return None
    return kind


def identity(value: Any) -> object:
    """Equal exactly when the values are: 1 is 1.0, but not true."""
    if type(value) is str:
        return value
    if isinstance(value, (list, tuple)):
        return list, tuple([identity(item) for item in value])
    if isinstance(value, dict):
        return frozenset([(key, identity(item)) for key, item in value.items()])
    if isinstance(value, bool):
        return bool, value
    if type(value) in ATOMS:
        return value
    if is_dataclass(value):  # Rules compare models too.
        return identity({f.name: getattr(value, f.name) for f in fields(value)})
    return value if isinstance(value, Hashable) else object()


def is_int(value: Any) -> bool:
    """Written in place, this test would make type checkers refuse a Literal[1]."""
    return type(value) is int


def copy_json(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        entries = value.copy()
        for key, item in value.items():
            if type(key) is not str:
                raise Mismatch
            if type(item) not in ATOMS:
                entries[key] = copy_json(item)
        return entries
    if kind is list:
        return [item if type(item) in ATOMS else copy_json(item) for item in value]
    if kind in ATOMS or (kind is float and isfinite(value)):
        return value
    raise Mismatch
