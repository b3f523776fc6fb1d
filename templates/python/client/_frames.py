"""Cutting a body into items as its bytes arrive. None of this does any waiting."""

import json
from collections.abc import Iterator
from typing import Any, Protocol

from .._service_base import Event

_BOM = b"\xef\xbb\xbf"


class Framer(Protocol):
    held: int
    """How many bytes of an unfinished item it has."""

    def feed(self, chunk: bytes) -> Iterator[Event[Any]]:
        """The items that these bytes finish. No bytes mean the end of the body."""
        ...


class Chunks:
    held = 0

    def feed(self, chunk: bytes) -> Iterator[Event[bytes]]:
        if chunk:
            yield Event(chunk)


class Lines:
    """JSON Lines. The last line needs no line break, and blank ones are passed over."""

    separator = b"\n"

    def __init__(self) -> None:
        self._rest = bytearray()
        self.held = 0

    def feed(self, chunk: bytes) -> Iterator[Event[bytes]]:
        *finished, rest = (chunk or self.separator).split(self.separator)
        if finished:
            finished[0] = bytes(self._rest) + finished[0]
            self._rest.clear()
        self._rest += rest
        if self._is_finished():
            finished.append(bytes(self._rest))
            self._rest.clear()
        self.held = len(self._rest)
        yield from (Event(line) for line in finished if line.strip())

    def _is_finished(self) -> bool:
        return False


class JsonSequence(Lines):
    """RFC 7464, where a separator starts each item and a line break ends it."""

    separator = b"\x1e"

    def _is_finished(self) -> bool:
        if not self._rest.endswith(b"\n"):
            return False
        try:
            json.loads(self._rest)
        except (ValueError, RecursionError):
            return False  # An item may have several lines.
        return True


class Events:
    """Server-sent events, by the WHATWG's rules. An unfinished last one is dropped."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._data = bytearray()
        self._name, self._id = "", ""
        self._retry: int | None = None
        self._is_first_line = True
        self._ended_on_cr = False
        self.held = 0

    def feed(self, chunk: bytes) -> Iterator[Event[str]]:
        is_split_crlf = self._ended_on_cr and chunk.startswith(b"\n")
        self._ended_on_cr = chunk.endswith(b"\r")
        for piece in chunk[is_split_crlf:].splitlines(keepends=True):
            self._line += piece
            if piece.endswith((b"\r", b"\n")):
                line = bytes(self._line.rstrip(b"\r\n"))
                self._line.clear()
                if self._is_first_line:
                    line, self._is_first_line = line.removeprefix(_BOM), False
                if line:
                    self._read_field(line)
                elif event := self._dispatch():
                    yield event
        self.held = len(self._line) + len(self._data)

    def _read_field(self, line: bytes) -> None:
        name, _, value = line.partition(b":")
        value = value.removeprefix(b" ")
        if name == b"data":
            self._data += value + b"\n"
        elif name == b"event":
            self._name = value.decode(errors="replace")
        elif name == b"id" and b"\0" not in value:
            self._id = value.decode(errors="replace")
        elif name == b"retry" and value.isdigit() and len(value) < 20:
            self._retry = int(value)

    def _dispatch(self) -> Event[str] | None:
        data, name = self._data, self._name or "message"
        self._data, self._name = bytearray(), ""
        if not data:
            return None
        return Event(data[:-1].decode(errors="replace"), name, self._id, self._retry)
