"""In a query, a header or a form, `1` is both a number and a string."""

import re
from collections.abc import Sequence
from typing import Any

_INTEGER = re.compile(r"-?[0-9]{1,18}")
_FRACTION = re.compile(r"-?[0-9]{1,18}\.[0-9]+")
_BOOLEANS = {"true": True, "false": False}
# A pattern that is anchored, and has nothing but digits and their repetitions.
_DIGIT = r"(?:\\d|[0-9]|\[(?:\\d|[0-9](?:-[0-9])?)+\])"
_DIGITS = re.compile(rf"\^(?:{_DIGIT}(?:[+*?]|\{{[0-9]+,?[0-9]*\}})?)+\$")


def other_reading(value: Any) -> Any:
    """The value of another kind that has the same text, or else the value itself."""
    if isinstance(value, bool | int | float):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    if _INTEGER.fullmatch(value):
        return int(value)
    return float(value) if _FRACTION.fullmatch(value) else _BOOLEANS.get(value, value)


def reread(value: Any, tokens: Sequence[str]) -> Any:
    """With the other reading of the scalar that a pointer's tokens lead to."""
    if not tokens:
        return other_reading(value)
    key = tokens[0].replace("~1", "/").replace("~0", "~")
    if isinstance(value, dict) and key in value:
        return {**value, key: reread(value[key], tokens[1:])}
    if isinstance(value, list):
        return [
            reread(item, tokens[1:]) if str(index) == key else item
            for index, item in enumerate(value)
        ]
    return value


def matches_only_digits(pattern: str) -> bool:
    """Whether each string that matches is sure to be the text of an integer."""
    return bool(_DIGITS.fullmatch(pattern)) and not re.search(pattern, "")
