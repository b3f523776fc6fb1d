"""What a generated decoder is told about the value that it reads."""

from collections.abc import Callable
from typing import Any, Final, TypeAlias


class Mode:
    __slots__ = ("lenient", "owned")

    def __init__(self, *, lenient: bool = False, owned: bool = False) -> None:
        self.lenient = lenient
        # The value was just parsed and is finite JSON, so it needs no copy.
        self.owned = owned


Decoder: TypeAlias = Callable[[Any, Mode], Any]
Cases: TypeAlias = dict[object, Decoder]
"""By a tag, the decoder of the member that it names."""

STRICT: Final[Mode] = Mode()
LENIENT: Final[Mode] = Mode(lenient=True)
