"""All that differs between the blocking client and the asynchronous one.

The rest of the package is written once, as coroutines that wait only through a `Network`.
`Blocking` never suspends them, so `run` finishes one with no event loop.
"""

import asyncio
import inspect
import ssl
import threading
import time
import weakref
from collections.abc import (
    AsyncGenerator,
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
                self._client = _Client(verify=_trusted(), limits=limits)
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


class Concurrent:
    """It has a pool for each event loop, as a connection belongs to the one that made it."""

    def __init__(self, given: httpx.AsyncClient | None, stays_open: bool) -> None:
        if not isinstance(given, httpx.AsyncClient | None):
            raise TypeError("http_client must be an httpx.AsyncClient")
        self.given, self._stays_open = given, stays_open
        self._pools: dict[asyncio.AbstractEventLoop, _Pool] = {}

    def hold(self) -> "_Pool":
        """Connections stay open for as long as anything holds their pool."""
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            self._pools[loop] = _Pool(lambda: self._pools.pop(loop))
        self._pools[loop].holders += 1
        return self._pools[loop]

    async def release(self) -> None:
        await self._pools[asyncio.get_running_loop()].release()

    async def close(self) -> None:
        pool = self._pools.get(asyncio.get_running_loop())
        if pool and (keeper := pool.keeper):
            pool.keeper = None
            await keeper.aclose()

    async def lease(self, timeout_s: float) -> Lease:
        pool = self.hold()
        try:
            if self._stays_open and not pool.keeper:
                pool.keeper = self._keep_open()
                await anext(pool.keeper)
            must_wait = pool.slots.locked()
            await self.within(timeout_s if must_wait else None, pool.slots.acquire())
        except BaseException:
            await pool.release()
            raise
        return _Lease(pool, self.given)

    async def _keep_open(self) -> AsyncGenerator[None, None]:
        """An event loop closes its generators when it ends, and with this the pool."""
        pool = self.hold()
        try:
            yield
        finally:
            await pool.release()

    async def stream(self, content: Content) -> AsyncIterator[bytes]:
        chunks = content.chunks()
        while step := await asyncio.to_thread(next, chunks, None):
            chunk, sent = step
            yield chunk
            if sent and content.on_progress:
                await self.outcome(content.on_progress(sent))

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def within(self, seconds: float | None, work: Awaitable[T]) -> T:
        try:
            return await asyncio.wait_for(work, seconds)
        except asyncio.TimeoutError as error:
            if type(error) is not asyncio.TimeoutError:
                raise
            raise httpx.TimeoutException("") from None

    async def offload(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def outcome(self, value: Any) -> Any:
        return await value if inspect.isawaitable(value) else value


class _Pool:
    """An httpx client for each connection: sharing one takes time quadratic in the calls."""

    def __init__(self, forget: Callable[[], object]) -> None:
        self.holders, self._forget = 0, forget
        self.slots = asyncio.Semaphore(MAX_CONNECTIONS)
        self.idle: list[httpx.AsyncClient] = []
        self.keeper: AsyncGenerator[None, None] | None = None

    async def release(self) -> None:
        self.holders -= 1
        if not self.holders:
            self._forget()
            for client in self.idle:
                await client.aclose()


class _Lease:
    def __init__(self, pool: _Pool, given: httpx.AsyncClient | None) -> None:
        self._pool, self._is_given = pool, given is not None
        reused = given or (pool.idle.pop() if pool.idle else None)
        self._client = reused or _AsyncClient(verify=_trusted())

    async def send(self, request: httpx.Request, **options: Any) -> Received:
        response = await self._client.send(request, stream=True, **options)
        chunks = response.aiter_raw()
        return Received(response, lambda: anext(chunks, b""), response.aclose)

    async def release(self) -> None:
        if not self._is_given:
            self._pool.idle.append(self._client)
        self._pool.slots.release()
        await self._pool.release()


class _NoCookies(httpx.Cookies):
    """A cookie that a server sets is never sent back, so reading it is wasted time."""

    def extract_cookies(self, response: httpx.Response) -> None:
        pass


class _Client(httpx.Client):
    cookies: Any = _NoCookies()


class _AsyncClient(httpx.AsyncClient):
    cookies: Any = _NoCookies()


@cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()
