"""Numbers as their text spells them, which a float cannot always hold."""

import json
from decimal import Decimal
from math import isfinite
from typing import Any


class Rounded(float):
    """A whole float whose text, such as 1e23 or 1e-400, may be another number."""

    text: str


def parse_json(text: str | bytes | bytearray) -> Any:
    """Like `json.loads`, but keeps what an integer field needs to be exact.

    NaN and Infinity get through, for the shapes to refuse with their pointers.
    """
    return json.loads(text, parse_float=_parse_float)


def _parse_float(text: str) -> float:
    number = float(text)
    if not number.is_integer() or _exactly(text) == int(number):
        return number
    rounded = Rounded(number)
    rounded.text = text
    return rounded


def as_integer(number: float) -> int | None:
    if isinstance(number, Rounded):
        return _exactly(number.text)
    return int(number) if isfinite(number) and number % 1 == 0 else None


def _exactly(text: str) -> int | None:
    """The integer that a finite float's text spells, if it spells one."""
    if float(text) == 0:  # Its exponent may be beyond what Decimal takes.
        return None if Decimal(text.lower().partition("e")[0]) else 0
    number = Decimal(text)
    return int(number) if number == int(number) else None
