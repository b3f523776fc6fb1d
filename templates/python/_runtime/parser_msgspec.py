"""Text to JSON values, with msgspec. `parse_json` has the last word."""

from typing import Final

from msgspec.json import Decoder

REFUSES_INFINITY: Final = True

parse: Final = Decoder().decode
