"""The ways to carry out a call: once, page by page, or until its answer is final."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Generator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._runtime import ValidationError
from ..services._base import ApiError, ApiTimeoutError
from ._answers import Json, Reader, pluck
from ._requests import Draft, refuse
from ._transport import BUSY, Transport

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
U = TypeVar("U")


class Call(Draft):
    def __init__(
        self, transport: Transport, verb: str, prefix: str, route: str
    ) -> None:
        super().__init__(verb, prefix, route)
        self.transport = transport

    async def send(self, read: Reader[T]) -> T:
        return read(await self.transport.fetch(self.request()))

    async def convert(self, read: Reader[T], extension: Callable[[T], U]) -> U:
        answer = await self.transport.fetch(self.request())
        try:
            return extension(read(answer))
        except ValidationError as error:
            raise ApiError(
                answer.status, "invalid_answer", answer.redact(str(error))
            ) from None

    async def poll(
        self,
        read: Json[T],
        *,
        key: str,
        final: Sequence[object],
        progress: Sequence[str],
        on_progress: Callable[[T], object] | None,
        interval_s: float,
        max_interval_s: float,
        timeout_s: float | None,
    ) -> T:
        """The wait doubles while nothing changes. A busy server only delays it."""
        if not interval_s > 0:
            refuse("poll_interval_s", "must be above 0")
        longest_s = max(interval_s, max_interval_s)

        async def follow() -> T:
            seen: object = None
            wait_s = interval_s
            while True:
                try:
                    answer = await self.transport.send_once(
                        self.request(), self.transport.whole
                    )
                except ApiError as error:
                    if error.status not in BUSY:
                        raise
                    await asyncio.sleep(max(wait_s, error.retry_after_sec or 0))
                    wait_s = min(wait_s * 2, longest_s)
                    continue
                data = answer.data()
                model = read.decode(data, answer)
                state = [pluck(data, path) for path in progress] or [data]
                if state != seen:
                    await notify(on_progress, model)
                if data.get(key) in final:
                    return model
                wait_s = interval_s if state != seen else min(wait_s * 2, longest_s)
                seen = state
                await asyncio.sleep(wait_s)

        following = asyncio.ensure_future(follow())
        try:
            if (await asyncio.wait([following], timeout=timeout_s))[0]:
                return following.result()
        finally:
            following.cancel()
            await asyncio.wait([following])
        message = f"{self.location()} had no final {key} after {timeout_s:g} s"
        raise ApiTimeoutError(0, "timeout", message)


async def notify(callback: Callable[..., object] | None, *values: object) -> None:
    if callback and inspect.isawaitable(pending := callback(*values)):
        await pending


class Listing(Generic[T]):
    """Await it for one page, or use `async for` for the items of every page."""

    def __init__(
        self,
        call: Call,
        read: Json[T],
        items_of: Callable[[T], Sequence[Any] | None],
        next_key: str,
        cursor_key: str,
    ) -> None:
        self._call, self._read, self._items_of = call, read, items_of
        self._next_key, self._cursor_key = next_key, cursor_key

    def __await__(self) -> Generator[Any, None, T]:
        return self._call.send(self._read).__await__()

    async def __aiter__(self) -> AsyncIterator[Any]:
        request = self._call.request()
        seen = {request.target}
        while True:
            answer = await self._call.transport.fetch(request)
            data = answer.data()
            page = self._read.decode(data, answer)
            cursor = data.get(self._next_key)
            is_last = cursor in (None, "")
            if not is_last:
                request = self._call.request({self._cursor_key: cursor})
            for item in self._items_of(page) or ():
                yield item
            if is_last:
                return
            if request.target in seen:
                message = "the server gave the cursor of an earlier page"
                raise ApiError(answer.status, "repeated_cursor", message)
            seen.add(request.target)


class Client:
    """Inside `async with`, connections stay open between calls."""

    def __init__(self, transport: Transport, prefix: str = "") -> None:
        self._transport, self._prefix = transport, prefix

    async def __aenter__(self) -> "Self":
        self._transport.pools.hold()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._transport.pools.release()

    def _call(self, verb: str, route: str) -> Call:
        return Call(self._transport, verb, self._prefix, route)
