"""All that differs between the blocking client and the asynchronous one.

The rest of the package is written once, as coroutines that wait only through a `Network`.
`Blocking` never suspends them, so `run` finishes one with no event loop. The other
one is in `_concurrent`.
"""

import inspect
import ssl
import threading
import time
import weakref
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Iterator,
)
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

import httpx

from ._content import Content

T = TypeVar("T")

MAX_CONNECTIONS = 100


class Received(NamedTuple):
    """A response whose body has not been read."""

    response: httpx.Response
    read: Callable[[], Awaitable[bytes]]
    """Gives the next bytes as they came, and none at the end."""
    close: Callable[[], Awaitable[None]]


class Lease(Protocol):
    """The right to one connection."""

    async def send(self, request: httpx.Request, **options: Any) -> Received: ...

    async def release(self) -> None: ...


class Network(Protocol):
    @property
    def given(self) -> httpx.Client | httpx.AsyncClient | None:
        """The user's own client, which is theirs to close."""

    async def lease(self, timeout_s: float) -> Lease: ...

    def stream(self, content: Content) -> Iterator[bytes] | AsyncIterator[bytes]: ...

    async def sleep(self, seconds: float) -> None: ...

    async def within(self, seconds: float | None, work: Awaitable[T]) -> T:
        """Cancels the work after so long, if it can be cancelled."""
        ...

    async def offload(self, work: Callable[[], T]) -> T:
        """Does work that blocks, such as packing a directory."""
        ...

    async def outcome(self, value: Any) -> Any:
        """What a function of the user's has returned, which may be an awaitable."""


def run(work: Coroutine[Any, Any, T]) -> T:
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("a blocking call was suspended")


class Blocking:
    """Its one httpx client is made on first use, and any thread may share it."""

    def __init__(self, given: httpx.Client | None) -> None:
        if not isinstance(given, httpx.Client | None):
            raise TypeError("http_client must be an httpx.Client")
        self.given = self._client = given
        self._lock = threading.Lock()
        self.close: Callable[[], object] = lambda: None

    async def lease(self, timeout_s: float) -> Lease:
        return self  # httpx's own pool has the limit.

    async def release(self) -> None:
        pass

    async def send(self, request: httpx.Request, **options: Any) -> Received:
        response = self._open().send(request, stream=True, **options)
        chunks = response.iter_raw()

        async def read() -> bytes:
            return next(chunks, b"")

        async def close() -> None:
            response.close()

        return Received(response, read, close)

    def _open(self) -> httpx.Client:
        with self._lock:
            if not self._client or (self._client.is_closed and not self.given):
                limits = httpx.Limits(max_connections=MAX_CONNECTIONS)
                self._client = _Client(verify=trusted(), limits=limits)
                self.close = weakref.finalize(self, self._client.close)
            return self._client

    def stream(self, content: Content) -> Iterator[bytes]:
        for chunk, sent in content.chunks():
            yield chunk
            if sent and content.on_progress:
                run(self.outcome(content.on_progress(sent)))

    async def sleep(self, seconds: float) -> None:
        await self.offload(lambda: time.sleep(seconds))

    async def within(self, seconds: float | None, work: Awaitable[T]) -> T:
        return await work

    async def offload(self, work: Callable[[], T]) -> T:
        return work()

    async def outcome(self, value: Any) -> Any:
        if inspect.iscoroutine(value):
            value.close()
            raise TypeError("only AsyncClient takes an async function")
        return value


class NoCookies(httpx.Cookies):
    """A cookie that a server sets is never sent back, so reading it is wasted time."""

    def extract_cookies(self, response: httpx.Response) -> None:
        pass


class _Client(httpx.Client):
    cookies: Any = NoCookies()


@cache
def trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()
