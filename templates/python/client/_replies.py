"""A response as it arrives: decompressed, bounded, and never cut short in silence."""

import math
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx

from .._service_base import ApiError, ApiTimeoutError
from ._network import Lease, Received
from ._styles import essence

_CHUNK = 2**18
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
# Some servers put a charset in Content-Encoding, so only these words count.
_OTHER_CODING = re.compile(r"\b(br|compress|deflate|gzip|zstd)\b")
_CONTENT_RANGE = re.compile(r"bytes (\d{1,30})-(\d{1,30})/(\d{1,30}|\*)", re.IGNORECASE)
_ONE_RANGE = re.compile(r"bytes=(\d{0,30})-(\d{0,30})", re.IGNORECASE)


@dataclass(repr=False)
class Attempt:
    """One try at a request: its limits, and what its errors may show."""

    subject: object
    quiet_s: float
    max_bytes: int
    redact: Callable[[str], str]
    deadline: float = math.inf

    def failure(self, error: Exception) -> ApiError:
        if isinstance(error, httpx.TimeoutException):
            message = f"{self.subject} timed out after {self.quiet_s:g} s"
            return ApiTimeoutError(0, "timeout", self.redact(message))
        message = f"{self.subject}: {str(error) or type(error).__name__}"
        return ApiError(0, "connection_failed", self.redact(message))


class Reply:
    def __init__(self, received: Received, attempt: Attempt) -> None:
        response = received.response
        self.status, self.headers = response.status_code, response.headers
        self.response, self.attempt = response, attempt
        self.media = essence(self.headers.get("content-type", ""))
        self.content = b""
        """The body, once `load` has read it."""
        self.lease: Lease | None = None
        """Released when this is closed."""
        self.is_download = False
        self._received = received
        self._expected: int | None = None
        self._count = 0
        # A mock transport or an event hook may have read the body already.
        self._already = response.content if response.is_stream_consumed else None
        codings = self.headers.get("content-encoding", "").lower()
        self._coding = "" if self._already is not None else codings
        self._inflater: Any = None
        self._compressed = b""

    def error(self, code: str, message: str, body: Any = None) -> ApiError:
        redact = self.attempt.redact
        headers = httpx.Headers(
            [(k, redact(v)) for k, v in self.headers.multi_items()], encoding="utf-8"
        )
        return ApiError(self.status, code, redact(message), body=body, headers=headers)

    def too_large(self, what: str) -> ApiError:
        limit = f"max_response_bytes ({self.attempt.max_bytes})"
        return self.error("too_large", f"{what} is larger than {limit}")

    def check_range(self, asked: str | None) -> None:
        """A part must be the one that was asked for. Other units are for paging."""
        stated = self.headers.get("content-range", "")
        found = _CONTENT_RANGE.fullmatch(stated)
        wanted = _ONE_RANGE.fullmatch(asked or "bytes=0-")
        if self.status != 206 or not wanted or not (found or self.is_download):
            return
        if not (found and _is_the_range(wanted, found)):
            message = f"the server sent {stated or 'a part'}, for {asked or 'it all'}"
            raise self.error("incomplete_download", message)
        self._expected = int(found[2]) - int(found[1]) + 1

    async def load(self) -> bytes:
        """Reads the whole body, and closes the response."""
        chunks, size = list[bytes](), 0
        try:
            while chunk := await self.read():
                if (size := size + len(chunk)) > self.attempt.max_bytes:
                    raise self.too_large("the response")
                chunks.append(chunk)
        finally:
            await self.close()
        self.content = b"".join(chunks)
        return self.content

    async def read(self) -> bytes:
        """The next bytes of the body, and none at its end."""
        if self._coding in ("gzip", "x-gzip", "deflate"):
            return await self._inflated()
        chunk = await self._raw()
        if chunk and _OTHER_CODING.search(self._coding):
            raise self.error("invalid_answer", f"it is compressed with {self._coding}")
        return chunk

    async def close(self) -> None:
        lease, self.lease = self.lease, None
        try:
            await self._received.close()
        finally:
            if lease:
                await lease.release()

    async def _raw(self) -> bytes:
        if self._already is not None:
            chunk, self._already = self._already, b""
            return chunk
        try:
            chunk = await self._received.read()
            if chunk and time.monotonic() > self.attempt.deadline:
                raise httpx.TimeoutException("")
        except httpx.HTTPError as error:  # httpx checks the Content-Length.
            if self.is_download and not isinstance(error, httpx.TimeoutException):
                raise self._cut_short() from None
            raise self.attempt.failure(error) from None
        self._count += len(chunk)
        if not chunk and self._expected not in (None, self._count):
            raise self.error("incomplete_download", "it is not as long as its range")
        return chunk

    async def _inflated(self) -> bytes:
        """A little at a time, since a few bytes can stand for very many."""
        while True:
            if not self._inflater or self._inflater.eof:
                # gzip may have several members, and zeros after the last.
                self._compressed = self._compressed.lstrip(b"\0")
                self._inflater = None
                if self._compressed:
                    self._inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
            if inflater := self._inflater:
                try:
                    chunk: bytes = inflater.decompress(self._compressed, _CHUNK)
                except zlib.error:
                    raise self._cut_short("its compression is corrupt") from None
                self._compressed = inflater.unused_data or inflater.unconsumed_tail
                if chunk:
                    return chunk
                if inflater.eof:
                    continue
            self._compressed = await self._raw()
            if not self._compressed:
                if self._inflater:
                    raise self._cut_short()
                return b""

    def _cut_short(self, message: str = "it was cut short") -> ApiError:
        code = "incomplete_download" if self.is_download else "invalid_answer"
        return self.error(code, message)


def _is_the_range(wanted: re.Match[str], found: re.Match[str]) -> bool:
    start, end = int(found[1]), int(found[2])
    # If the server does not say how long the whole is, it may end where the part does.
    last = end if found[3] == "*" else int(found[3]) - 1
    if not wanted[1]:
        return (start, end) == (max(0, last + 1 - int(wanted[2] or 0)), last)
    return (start, end) == (int(wanted[1]), min(int(wanted[2] or last), last))
