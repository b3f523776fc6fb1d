"""The operations of rules and functions that Python lacks, or gives another meaning."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from datetime import datetime, timedelta, timezone
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from ._runtime import Absent, identity

_T = TypeVar("_T")

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_SECOND = timedelta(seconds=1)
_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d)[Tt]((?:[01]\d|2[0-3]):\d\d:\d\d)(?:\.(\d{1,6})\d*)?"
    r"(?:[Zz]|([+-]\d\d:[0-5]\d))",
    re.ASCII,
)
_compile = cache(re.compile)


def or_none(value: _T | Absent) -> _T | None:
    return None if isinstance(value, Absent) else value


def not_none(value: _T | None) -> _T:
    """Tells a type checker what an earlier test has shown."""
    if value is None:
        raise ValueError("expected a value, got None")
    return value


def untyped(value: object) -> object:
    """For a cast that one type checker needs and another would call redundant."""
    return value


def kind(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, list | tuple):
        return "array"
    return "object" if isinstance(value, dict) or is_dataclass(value) else "string"


def json_equal(one: object, other: object) -> bool:
    """Like ==, but True is not 1, and a tuple may equal a list."""
    return identity(one) == identity(other)


def json_member(value: object, items: Iterable[object]) -> bool:
    return identity(value) in map(identity, items)


def distinct(items: Iterable[object]) -> bool:
    identities = list(map(identity, items))
    return len(set(identities)) == len(identities)


def ascending(items: Iterable[Any]) -> bool:
    return all(a <= b for a, b in pairwise(list(items)))


def descending(items: Iterable[Any]) -> bool:
    return all(a >= b for a, b in pairwise(list(items)))


def by_key(entries: Mapping[Any, _T]) -> list[_T]:
    """The values, in an order that every language can keep."""
    return [entries[key] for key in sorted(entries)]


def sum_in_order(numbers: Iterable[float]) -> float:
    """Plain addition: the rounding of `sum` differs among versions of Python."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def power(base: float, exponent: float) -> float:
    result = math.pow(base, exponent)
    if not math.isfinite(result):
        raise OverflowError("the power is not a finite number")
    return result


def close(one: float, other: float, tolerance: float = 1e-9) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=tolerance)


def matches(text: str, pattern: str) -> bool:
    return _compile(pattern).search(text) is not None


def glob(text: str, pattern: str) -> bool:
    """Only * and ? are special."""
    return fnmatchcase(text, pattern.replace("[", "[[]"))


@lru_cache(maxsize=64)  # The rules of one value ask about the same few moments.
def instant(moment: str | datetime) -> float:
    """Seconds since 1970, to the microsecond."""
    if isinstance(moment, datetime):
        return (moment - _EPOCH) // _SECOND + moment.microsecond / 1e6
    parts = _TIMESTAMP.fullmatch(moment)
    if parts is None:
        raise ValueError(f"{moment!r} is not an RFC 3339 timestamp")
    day, time, fraction, offset = parts.groups("")
    whole = datetime.fromisoformat(f"{day}T{time}{offset or '+00:00'}")
    return whole.timestamp() + int(fraction.ljust(6, "0")) / 1e6
