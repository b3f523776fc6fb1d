"""The table of constraints. Each means what its JSON Schema keyword means."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from .values import JsonKind


class Takes(Enum):
    """What a constraint's argument is in the IR."""

    NUMBER = auto()  # int | float
    STEP = auto()  # int | float, above zero
    COUNT = auto()  # int, zero or more
    FLAG = auto()  # bool
    TEXT = auto()  # str
    PATTERN = auto()  # str, in the dialect of ECMA-262
    KEYS = auto()  # tuple[str, ...]
    VALUES = auto()  # tuple[Value, ...]
    TYPE = auto()  # Type
    TYPES = auto()  # tuple[Type, ...]
    KEYS_BY_KEY = auto()  # tuple[tuple[str, tuple[str, ...]], ...]
    TYPE_BY_KEY = auto()  # tuple[tuple[str, Type], ...]


class Keyword(NamedTuple):
    takes: Takes
    kind: JsonKind | None
    """Values of any other kind pass. None if it judges them all."""


KEYWORDS: Mapping[str, Keyword] = {
    "format": Keyword(Takes.TEXT, None),  # A note for readers; never asserted.
    "minimum": Keyword(Takes.NUMBER, "number"),
    "exclusive_minimum": Keyword(Takes.NUMBER, "number"),
    "maximum": Keyword(Takes.NUMBER, "number"),
    "exclusive_maximum": Keyword(Takes.NUMBER, "number"),
    "multiple_of": Keyword(Takes.STEP, "number"),
    "min_length": Keyword(Takes.COUNT, "string"),
    "max_length": Keyword(Takes.COUNT, "string"),
    "pattern": Keyword(Takes.PATTERN, "string"),
    "min_items": Keyword(Takes.COUNT, "array"),
    "max_items": Keyword(Takes.COUNT, "array"),
    "unique_items": Keyword(Takes.FLAG, "array"),
    "prefix_items": Keyword(Takes.TYPES, "array"),
    "items": Keyword(Takes.TYPE, "array"),
    "contains": Keyword(Takes.TYPE, "array"),
    "min_contains": Keyword(Takes.COUNT, "array"),
    "max_contains": Keyword(Takes.COUNT, "array"),
    "min_properties": Keyword(Takes.COUNT, "object"),
    "max_properties": Keyword(Takes.COUNT, "object"),
    "required": Keyword(Takes.KEYS, "object"),
    "dependent_required": Keyword(Takes.KEYS_BY_KEY, "object"),
    "properties": Keyword(Takes.TYPE_BY_KEY, "object"),
    "pattern_properties": Keyword(Takes.TYPE_BY_KEY, "object"),
    "additional_properties": Keyword(Takes.TYPE, "object"),
    "property_names": Keyword(Takes.TYPE, "object"),
    "dependent_schemas": Keyword(Takes.TYPE_BY_KEY, "object"),
    "enum": Keyword(Takes.VALUES, None),
    "all_of": Keyword(Takes.TYPES, None),
    "any_of": Keyword(Takes.TYPES, None),
    "one_of": Keyword(Takes.TYPES, None),
    "not": Keyword(Takes.TYPE, None),
    "if": Keyword(Takes.TYPE, None),
    "then": Keyword(Takes.TYPE, None),
    "else": Keyword(Takes.TYPE, None),
}
_RANK = {name: rank for rank, name in enumerate(KEYWORDS)}


class Constraints(Mapping[str, Any]):
    """Assertions on a raw value: a frozen mapping, in the order of KEYWORDS.

    They are read together as in one JSON Schema object: `items` starts after
    `prefix_items`, and `additional_properties` skips the keys that its neighbours name.
    """

    __slots__ = ("_arguments",)

    def __init__(self, arguments: Mapping[str, Any] | None = None) -> None:
        given = arguments or {}
        self._arguments = {n: given[n] for n in sorted(given, key=_RANK.__getitem__)}

    def __getitem__(self, name: str) -> Any:
        return self._arguments[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arguments)

    def __len__(self) -> int:
        return len(self._arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constraints) and self._arguments == other._arguments

    def __hash__(self) -> int:
        return hash(tuple(self._arguments.items()))

    def __repr__(self) -> str:
        return f"Constraints({self._arguments!r})"


UNCONSTRAINED = Constraints()


def assertions(constraints: Constraints) -> dict[str, Any]:
    """The constraints that a value can fail."""
    return {n: a for n, a in constraints.items() if n != "format" and a is not False}


def plain_argument(name: str, argument: Any) -> Any:
    """An argument that holds no type, as JSON data."""
    match KEYWORDS[name].takes:
        case Takes.KEYS:
            return list(argument)
        case Takes.KEYS_BY_KEY:
            return {key: list(keys) for key, keys in argument}
        case Takes.VALUES:
            return [value.data for value in argument]
        case _:
            return argument
