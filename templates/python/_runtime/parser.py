"""Text to JSON values, with the standard library. `parse_json` has the last word."""

import json
from math import isfinite
from typing import Any, Final

REFUSES_INFINITY: Final = True


def _finite(text: str) -> float:
    number = float(text)
    if isfinite(number):
        return number
    raise ValueError(text)


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite).raw_decode


def parse(text: str | bytes | bytearray) -> Any:
    # This spares `json.loads` its checks and patterns, which cost more than a small text.
    source = (text if isinstance(text, str) else text.decode()).strip(" \t\n\r")
    value, end = _decode(source)
    if end != len(source):
        raise ValueError("text follows the value")
    return value
