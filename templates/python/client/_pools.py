"""Connections, which stay open between the calls inside an `async with`."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache

import httpx


@dataclass
class _Pool:
    holders: int = 0
    idle: list[httpx.AsyncClient] = field(default_factory=list)


class Pools:
    """One for each event loop, as a connection belongs to the loop that opened it."""

    def __init__(self) -> None:
        self._pools: dict[asyncio.AbstractEventLoop, _Pool] = {}

    def hold(self) -> None:
        self._pools.setdefault(asyncio.get_running_loop(), _Pool()).holders += 1

    async def release(self) -> None:
        loop = asyncio.get_running_loop()
        pool = self._pools.get(loop, _Pool())
        pool.holders -= 1
        if not pool.holders:
            for client in self._pools.pop(loop).idle:
                await client.aclose()

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[httpx.AsyncClient]:
        """For one call alone: sharing one takes time quadratic in the calls at once."""
        pool = self._pools.get(asyncio.get_running_loop(), _Pool())
        client = pool.idle.pop() if pool.idle else httpx.AsyncClient(verify=_trusted())
        try:
            yield client
        finally:
            if pool.holders:
                pool.idle.append(client)
            else:
                await client.aclose()


@cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()
