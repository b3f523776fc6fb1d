"""The table of constraints. Each means what its keyword means in JSON Schema or OpenAPI.

tests/test_constraints.py walks this table, and fails for a new row until both decoders,
the JSON Schema output, the YAML round trip and the review heed it.
"""

from collections.abc import ItemsView, Iterator, Mapping
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, cast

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


# fmt: off
KeywordName = Literal[
    "format", "content_media_type", "content_encoding", "content_schema",
    "unchecked_pattern", "discriminator", "mapping",
    "minimum", "exclusive_minimum", "maximum", "exclusive_maximum", "multiple_of",
    "min_length", "max_length", "pattern",
    "min_items", "max_items", "unique_items", "prefix_items", "items",
    "contains", "min_contains", "max_contains",
    "min_properties", "max_properties", "required", "dependent_required", "properties",
    "pattern_properties", "additional_properties", "property_names", "dependent_schemas",
    "enum", "all_of", "any_of", "one_of", "not", "if", "then", "else",
]
# fmt: on


class Keyword(NamedTuple):
    takes: Takes
    kind: JsonKind | None
    """Values of any other kind pass. None if it concerns them all."""
    asserted: bool = True
    """False for a note, which readers and reviews heed and no value can fail."""
    in_place: bool = False
    """Whether its types judge the value itself, and not a part of it."""
    needs: KeywordName | None = None
    """The keyword without which it means nothing."""
    beside: KeywordName | None = None
    """A keyword that it is read together with, if that one is there."""


KEYWORDS: Mapping[str, Keyword] = {
    "format": Keyword(Takes.TEXT, None, asserted=False),
    "content_media_type": Keyword(Takes.TEXT, "string", asserted=False),
    "content_encoding": Keyword(Takes.TEXT, "string", asserted=False),
    "content_schema": Keyword(Takes.TYPE, "string", asserted=False),
    "unchecked_pattern": Keyword(Takes.TEXT, "string", asserted=False),
    "discriminator": Keyword(Takes.TEXT, None, asserted=False),
    "mapping": Keyword(Takes.TYPE_BY_KEY, None, asserted=False, needs="discriminator"),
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
    "prefix_items": Keyword(Takes.TYPES, "array", beside="items"),
    "items": Keyword(Takes.TYPE, "array"),
    "contains": Keyword(Takes.TYPE, "array"),
    "min_contains": Keyword(Takes.COUNT, "array", needs="contains"),
    "max_contains": Keyword(Takes.COUNT, "array", needs="contains"),
    "min_properties": Keyword(Takes.COUNT, "object"),
    "max_properties": Keyword(Takes.COUNT, "object"),
    "required": Keyword(Takes.KEYS, "object"),
    "dependent_required": Keyword(Takes.KEYS_BY_KEY, "object"),
    "properties": Keyword(Takes.TYPE_BY_KEY, "object"),
    "pattern_properties": Keyword(Takes.TYPE_BY_KEY, "object", beside="properties"),
    "additional_properties": Keyword(Takes.TYPE, "object", beside="properties"),
    "property_names": Keyword(Takes.TYPE, "object"),
    "dependent_schemas": Keyword(Takes.TYPE_BY_KEY, "object", in_place=True),
    "enum": Keyword(Takes.VALUES, None),
    "all_of": Keyword(Takes.TYPES, None, in_place=True),
    "any_of": Keyword(Takes.TYPES, None, in_place=True),
    "one_of": Keyword(Takes.TYPES, None, in_place=True),
    "not": Keyword(Takes.TYPE, None, in_place=True),
    "if": Keyword(Takes.TYPE, None, in_place=True),
    "then": Keyword(Takes.TYPE, None, in_place=True, needs="if"),
    "else": Keyword(Takes.TYPE, None, in_place=True, needs="if"),
}
_TAKING_TYPES = {
    name
    for name, keyword in KEYWORDS.items()
    if keyword.takes in (Takes.TYPE, Takes.TYPES, Takes.TYPE_BY_KEY)
}
_RANK = {name: rank for rank, name in enumerate(KEYWORDS)}


class Constraints(Mapping[str, Any]):
    """Assertions on a raw value: a frozen mapping, in the order of KEYWORDS.

    They are read together as in one JSON Schema object: `items` starts after
    `prefix_items`, and `additional_properties` skips the keys that its neighbours name.
    """

    __slots__ = ("_arguments", "holds_types")

    def __init__(self, arguments: Mapping[Any, Any] | None = None) -> None:
        given = arguments or {}
        ranked = sorted(given, key=_RANK.__getitem__)
        self._arguments: dict[KeywordName, Any] = {name: given[name] for name in ranked}
        self.holds_types = not _TAKING_TYPES.isdisjoint(ranked)

    def __getitem__(self, name: str) -> Any:
        return self._arguments[cast("KeywordName", name)]

    def __iter__(self) -> Iterator[KeywordName]:
        return iter(self._arguments)

    def __contains__(self, name: object) -> bool:
        return name in self._arguments

    def items(self) -> ItemsView[KeywordName, Any]:
        return self._arguments.items()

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
    return {
        name: argument
        for name, argument in constraints.items()
        if KEYWORDS[name].asserted and argument is not False
    }


def keyword_group(name: str) -> str:
    """The same for keywords that are read together, and so must not be mixed."""
    return KEYWORDS[name].needs or KEYWORDS[name].beside or name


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
