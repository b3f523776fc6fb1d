"""Text to JSON values, with jiter. `parse_json` has the last word."""

from typing import Any, Final

from jiter import from_json

REFUSES_INFINITY: Final = False  # It reads 1e999 as infinity.


def parse(text: str | bytes | bytearray) -> Any:
    data = text.encode() if isinstance(text, str) else bytes(text)
    return from_json(data, cache_mode="keys")
