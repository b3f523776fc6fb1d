"""The arguments of constraints that hold plain data, however they were written."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...ir import Takes, Value


class Plain(NamedTuple):
    expected: str
    fits: Callable[[Any], bool]
    freeze: Callable[[Any], Any] = lambda data: data


def _is_number(data: Any) -> bool:
    return type(data) in (int, float)


def _is_keys(data: Any) -> bool:
    return type(data) is list and all(type(key) is str for key in data)


PLAIN_ARGUMENTS = {
    Takes.NUMBER: Plain("a number", _is_number),
    Takes.STEP: Plain("a number above zero", lambda n: _is_number(n) and n > 0),
    Takes.COUNT: Plain(
        "a whole number, zero or more", lambda n: type(n) is int and n >= 0
    ),
    Takes.FLAG: Plain("true or false", lambda flag: type(flag) is bool),
    Takes.TEXT: Plain("text", lambda text: type(text) is str),
    Takes.PATTERN: Plain("a pattern, as text", lambda text: type(text) is str),
    Takes.KEYS: Plain("a list of keys", _is_keys, tuple),
    Takes.VALUES: Plain(
        "a list of values",
        lambda values: type(values) is list,
        lambda values: tuple(map(Value, values)),
    ),
    Takes.KEYS_BY_KEY: Plain(
        "a mapping to lists of keys",
        lambda data: type(data) is dict and all(map(_is_keys, data.values())),
        lambda data: tuple((key, tuple(keys)) for key, keys in data.items()),
    ),
}
