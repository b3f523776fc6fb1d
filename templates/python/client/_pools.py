"""Connections, which stay open for as long as a call or an `async with` needs them."""

import asyncio
import ssl
from functools import cache

import httpx


class Pools:
    """One for each event loop, as a connection belongs to the loop that opened it."""

    def __init__(self) -> None:
        self._held: dict[asyncio.AbstractEventLoop, list[httpx.AsyncClient]] = {}
        """A loop's pool, once for each of its holders."""

    async def __aenter__(self) -> httpx.AsyncClient:
        held = self._held.setdefault(asyncio.get_running_loop(), [])
        held.append(held[0] if held else httpx.AsyncClient(verify=_certificates()))
        return held[0]

    async def __aexit__(self, *error: object) -> None:
        loop = asyncio.get_running_loop()
        held = self._held.get(loop, [])
        if len(held) == 1:
            await self._held.pop(loop)[0].aclose()
        elif held:
            held.pop()


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
