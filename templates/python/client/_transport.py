"""Sending a request: the key, redirects, retries and time limits."""

import asyncio
import os
import re
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import TypeVar

import httpx

from ..services._base import ApiError, ApiTimeoutError
from ._answers import Answer, failure
from ._pools import Pools

T = TypeVar("T")

BUSY = (429, 503)

_ADDRESS = re.compile(r"https?://[^/?#@\s]+(/[^?#]*)?", re.IGNORECASE)
_READS = ("GET", "HEAD")
_FOR_ANY_HOST = ("accept", "accept-encoding", "range", "user-agent")
_RETRIES = 3
_FIRST_WAIT_S = 0.5
_LONGEST_WAIT_S = 60
_MAX_REDIRECTS = 10
_MAX_ERROR_BYTES = 2**20
_TRANSFER_PATIENCE = 10  # A server may go quiet while it packs or unpacks an archive.
_SHORTEST_SECRET = 8  # A shorter key would be found inside ordinary words.


@dataclass(frozen=True, kw_only=True)
class Connection:
    base_url: str = ""
    base_url_env: str = ""
    api_key_env: str = ""
    api_key_header: str = ""
    errors: Mapping[str, list[str]] = field(default_factory=dict)


@dataclass(repr=False)
class Request:
    verb: str
    target: str
    headers: dict[str, str]
    content: bytes | AsyncIterable[bytes] | None = None
    is_transfer: bool = False
    """Whether it may take any time, as long as bytes keep coming."""


class Transport:
    def __init__(
        self,
        connection: Connection,
        api_key: str | None,
        base_url: str | None,
        headers: Mapping[str, str] | None,
        timeout_s: float,
    ) -> None:
        if not timeout_s > 0:
            raise ValueError("timeout_s must be above 0")
        self._errors = connection.errors
        self._timeout_s = timeout_s
        self._base_url = _base_url(connection, base_url)
        self._key = _api_key(connection, api_key)
        self._headers = {
            "accept": "application/json",
            "accept-encoding": "gzip",
            "user-agent": "wiresmith-client",
        }
        if self._key and connection.api_key_header:
            self._headers[connection.api_key_header.lower()] = self._key
        elif self._key:
            self._headers["authorization"] = f"Bearer {self._key}"
        self._headers |= {name.lower(): v for name, v in (headers or {}).items()}
        for name, value in self._headers.items():
            if not is_header_text(value):
                raise ValueError(f"the {name} header must be one line of ASCII")
        self.pools = Pools()

    async def fetch(self, request: Request) -> Answer:
        return await self.send(request, self.whole)

    async def whole(self, response: httpx.Response) -> Answer:
        content, charset = await response.aread(), response.encoding or "utf-8"
        return Answer(response.status_code, content, charset, self._redact)

    async def send(
        self, request: Request, read: Callable[[httpx.Response], Awaitable[T]]
    ) -> T:
        """A read is tried again while the server is busy. A write never is."""
        for attempt in range(_RETRIES if request.verb in _READS else 0):
            try:
                return await self.send_once(request, read)
            except ApiError as error:
                wait = error.retry_after_sec
                if error.status not in BUSY or (wait or 0) > _LONGEST_WAIT_S:
                    raise
            await asyncio.sleep(_FIRST_WAIT_S * 2**attempt if wait is None else wait)
        return await self.send_once(request, read)

    async def send_once(
        self, request: Request, read: Callable[[httpx.Response], Awaitable[T]]
    ) -> T:
        quiet_s = self._timeout_s * (_TRANSFER_PATIENCE if request.is_transfer else 1)
        subject = f"{request.verb} {request.target.partition('?')[0]}"
        try:
            return await asyncio.wait_for(
                self._exchange(request, read, quiet_s),
                None if request.is_transfer else quiet_s,
            )
        except (asyncio.TimeoutError, httpx.TimeoutException):
            message = f"{subject} timed out after {quiet_s:g} s"
            raise ApiTimeoutError(0, "timeout", message) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            message = f"{subject}: {str(error) or type(error).__name__}"
            raise ApiError(0, "connection_failed", self._redact(message)) from None

    async def _exchange(
        self,
        request: Request,
        read: Callable[[httpx.Response], Awaitable[T]],
        quiet_s: float,
    ) -> T:
        url = httpx.URL(self._base_url + request.target)
        headers = self._headers | request.headers
        limits = {"timeout": httpx.Timeout(quiet_s).as_dict()}
        redirects = _MAX_REDIRECTS if request.verb in _READS else 0
        async with self.pools.borrow() as client:
            while True:
                sent = httpx.Request(
                    request.verb,
                    url,
                    headers=headers,
                    content=request.content,
                    extensions=limits,
                )
                async with aclosing(await client.send(sent, stream=True)) as response:
                    if response.is_success:
                        return await read(response)
                    onward = response.next_request and response.next_request.url
                    allowed = (url.scheme, "https")
                    if not (redirects and onward and onward.scheme in allowed):
                        raise await self._failure(response)
                if (onward.scheme, onward.netloc) != (url.scheme, url.netloc):
                    headers = {n: headers[n] for n in _FOR_ANY_HOST if n in headers}
                url, redirects = onward, redirects - 1

    async def _failure(self, response: httpx.Response) -> ApiError:
        content = bytearray()
        try:
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MAX_ERROR_BYTES:
                    break
        except httpx.HTTPError:
            pass  # The status says enough.
        text = self._redact(content.decode(errors="replace"))
        return failure(response, text, self._errors)

    def _redact(self, text: str) -> str:
        """Some servers repeat a key that they refuse."""
        if len(self._key) >= _SHORTEST_SECRET:
            for spelling in (self._key, self._key.replace("/", "\\/")):
                text = text.replace(spelling, "[redacted]")
        return text


def is_header_text(text: str) -> bool:
    return text.isascii() and text.isprintable() and text == text.strip()


def _base_url(connection: Connection, given: str | None) -> str:
    url = given or os.environ.get(connection.base_url_env) or connection.base_url
    if not _ADDRESS.fullmatch(url.strip()):
        form = "https://host/path, with no user, query or fragment"
        raise ValueError(f"the client needs a base_url like {form}")
    return url.strip().rstrip("/")


def _api_key(connection: Connection, given: str | None) -> str:
    key = (given or os.environ.get(connection.api_key_env, "")).strip()
    if connection.api_key_env and not key:
        raise ValueError(f"no API key: pass api_key, or set {connection.api_key_env}")
    return key
