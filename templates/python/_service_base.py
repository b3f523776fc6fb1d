"""What every service raises and returns, whatever carries its calls.

It stands apart from `services`, so that a client does not load every Protocol.
"""

from collections.abc import AsyncIterator, Generator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

Page_co = TypeVar("Page_co", covariant=True)
Item_co = TypeVar("Item_co", covariant=True)


class ApiError(Exception):
    """A call failed. `status` is that of the response, or 0 if none came."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        param: str | None = None,
        details: Any = None,
        retry_after_sec: float | None = None,
        request_id: str | None = None,
        body: Any = None,
        data: Any = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.args = status, code, message
        self.status = status
        self.code = code
        self.message = message
        self.param = param
        self.details = details
        self.retry_after_sec = retry_after_sec
        self.request_id = request_id
        self.body = body
        """The response's JSON value, or else its text."""
        self.data = data
        """The model that the operation declares for this status, if the body fits it."""
        self.headers: Mapping[str, str] = headers or {}

    def __str__(self) -> str:
        status = f"{self.status} " if self.status else ""
        return f"{status}{self.code}: {self.message}"


class ApiTimeoutError(ApiError, TimeoutError):
    """A call took too long. A write may still have been carried out."""


class Pages(Protocol[Page_co, Item_co]):
    """Await it for one page, or use `async for` for the items of every page."""

    def __await__(self) -> Generator[Any, None, Page_co]: ...

    def __aiter__(self) -> AsyncIterator[Item_co]: ...


@dataclass(frozen=True)
class Event(Generic[Item_co]):
    """An item of a stream, with what a server-sent event says beside its data."""

    data: Item_co
    event: str = "message"
    id: str = ""
    """The last id that the server has given, from which it can resume."""
    retry: int | None = None
    """How many milliseconds the server wants a client to wait before it reconnects."""


class Stream(Protocol[Item_co]):
    """Use `async for` for the items, as they come."""

    def __aiter__(self) -> AsyncIterator[Item_co]: ...
