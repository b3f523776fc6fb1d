"""Responses that are read an item at a time: events, lines, or the chunks of a file."""

import json
import re
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from .._runtime import Shape, parse_json
from .._service_base import ApiError, Event
from ._calls import Call
from ._frames import Chunks, Events, Framer, JsonSequence, Lines
from ._network import run
from ._replies import Reply
from ._responses import WITHOUT_BODY, decode, json_or_text

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

Framing: TypeAlias = Literal["events", "lines", "json_seq", "bytes"]
ItemFormat: TypeAlias = Literal["json", "text", "event", "bytes"]

_FRAMERS: dict[Framing, Callable[[], Framer]] = {
    "events": Events,
    "lines": Lines,
    "json_seq": JsonSequence,
    "bytes": Chunks,
}
_SENTINEL = "[DONE]"
_STARTS_AS_ERROR = re.compile(r'\s*\{\s*"error"')


class _Reader:
    """The response is closed at its end, and after any error."""

    def __init__(self, call: Call[Any], framing: Framing, item: ItemFormat) -> None:
        call.request.is_streamed, call.request.is_download = True, framing == "bytes"
        self._call, self._framing, self._item = call, framing, item
        self._shape = call.request.operation.results[0].shape
        self._framer = _FRAMERS[framing]()
        self._frames: Iterator[Event[Any]] = iter(())
        self._reply: Reply | None = None
        self._is_drained = self._is_closed = self._has_had_frame = False

    async def open(self) -> Reply:
        if not self._reply:
            self._reply = reply = await self._call.transport.send(self._call.request)
            is_other = reply.media not in ("", "text/event-stream")
            if reply.status in WITHOUT_BODY or reply.status >= 300:
                await self.close()
            elif self._framing == "events" and is_other:
                await self.close()
                message = (
                    f"it is {reply.media}, and no stream; does the request ask for one?"
                )
                raise reply.error("invalid_answer", message)
        return self._reply

    async def next(self) -> Event[Any] | None:
        try:
            if not self._is_closed and (event := await self._next(await self.open())):
                return event
        except BaseException:
            await self.close()
            raise
        await self.close()
        return None

    async def close(self) -> None:
        self._is_closed = True
        if self._reply:
            await self._reply.close()

    async def _next(self, reply: Reply) -> Event[Any] | None:
        while not self._is_closed:
            for frame in self._frames:
                self._has_had_frame = True
                if not self._shape:
                    return frame
                if frame.data == _SENTINEL:
                    return None
                if len(frame.data) > reply.attempt.max_bytes:
                    raise reply.too_large("an item of the stream")
                # Servers send events without any JSON to keep a connection alive.
                if frame.data or self._item != "json":
                    try:
                        data = self._decoded(frame, self._shape, reply)
                    except ApiError as error:
                        raise self._call.misfit(error, reply, _text(frame)) from None
                    return Event(data, frame.event, frame.id, frame.retry)
            if self._framer.held > reply.attempt.max_bytes:
                raise reply.too_large("an item of the stream")
            if self._is_drained:
                if self._framing == "events" and not (
                    reply.media or self._has_had_frame
                ):
                    raise reply.error(
                        "invalid_answer", "it has no media type and no event"
                    )
                break
            chunk = await reply.read()
            self._frames, self._is_drained = self._framer.feed(chunk), not chunk
        return None

    def _decoded(self, frame: Event[Any], shape: Shape, reply: Reply) -> Any:
        text = frame.data
        strict = self._call.transport.settings.strict or _is_error(frame)
        if self._item == "event":
            head = json.dumps({"event": frame.event, "id": frame.id or None})
            data = text if _is_json(text) else json.dumps(text)
            return decode(shape, f'{head[:-1]}, "data": {data}}}', reply, strict)
        if self._item == "json":
            try:
                return decode(shape, text, reply, strict)
            except ApiError:
                # An event's data may be plain text, if its type allows a string.
                if self._framing != "events" or _is_json(text):
                    raise
        return decode(shape, json.dumps(text), reply, strict)


def _text(frame: Event[Any]) -> str:
    data: str | bytes = frame.data
    return data if isinstance(data, str) else data.decode(errors="replace")


def _is_error(frame: Event[Any]) -> bool:
    """Whether it reports a failure, which lenient reading would take for an item."""
    text = _text(frame)
    data = json_or_text(text) if _STARTS_AS_ERROR.match(text) else None
    return frame.event == "error" or (isinstance(data, dict) and len(data) == 1)


def _is_json(text: str) -> bool:
    try:
        parse_json(text)
    except (ValueError, RecursionError):
        return False
    return True


class Stream(Generic[T]):
    """Iterate it for the items. Leaving the loop closes it, as do `with` and `close`."""

    def __init__(self, call: Call[T], framing: Framing, item: ItemFormat) -> None:
        self._reader = _Reader(call, framing, item)
        run(self._reader.open())

    def events(self) -> Iterator[Event[T]]:
        """The items, each with the name and the id of its event."""
        try:
            while event := run(self._reader.next()):
                yield event
        finally:
            self.close()

    def __iter__(self) -> Iterator[T]:
        return (event.data for event in self.events())

    def __next__(self) -> T:
        event: Event[T] | None = run(self._reader.next())
        if not event:
            raise StopIteration
        return event.data

    def close(self) -> None:
        run(self._reader.close())

    __del__ = close

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncStream(Generic[T]):
    """Use `async for` for the items. Awaiting it first sends the request at once."""

    def __init__(self, call: Call[T], framing: Framing, item: ItemFormat) -> None:
        self._reader = _Reader(call, framing, item)
        self._guard: AsyncIterator[None] | None = None

    def __await__(self) -> Generator[Any, None, "Self"]:
        return self.__aenter__().__await__()

    async def events(self) -> AsyncIterator[Event[T]]:
        """The items, each with the name and the id of its event."""
        try:
            while event := await self._reader.next():
                yield event
        finally:
            await self.aclose()

    async def __aiter__(self) -> AsyncIterator[T]:
        try:
            while event := await self._reader.next():
                yield event.data
        finally:
            await self.aclose()

    async def __anext__(self) -> T:
        event: Event[T] | None = await self._reader.next()
        if not event:
            raise StopAsyncIteration
        return event.data

    async def aclose(self) -> None:
        await self._reader.close()

    async def __aenter__(self) -> "Self":
        await self._reader.open()
        if not self._guard:
            self._guard = _close_when_dropped(self._reader)
            await anext(self._guard)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()


async def _close_when_dropped(reader: _Reader) -> AsyncIterator[None]:
    """An event loop finishes a generator that nothing refers to any more."""
    try:
        yield
    finally:
        await reader.close()
