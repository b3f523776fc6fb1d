"""The network of the asynchronous clients. Only they pay for importing asyncio."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

import httpx

from ._content import Content
from ._network import MAX_CONNECTIONS, Lease, NoCookies, Received, trusted

T = TypeVar("T")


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
        self._client = reused or _AsyncClient(verify=trusted())

    async def send(self, request: httpx.Request, **options: Any) -> Received:
        response = await self._client.send(request, stream=True, **options)
        chunks = response.aiter_raw()
        return Received(response, lambda: anext(chunks, b""), response.aclose)

    async def release(self) -> None:
        if not self._is_given:
            self._pool.idle.append(self._client)
        self._pool.slots.release()
        await self._pool.release()


class _AsyncClient(httpx.AsyncClient):
    cookies: Any = NoCookies()
