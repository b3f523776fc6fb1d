"""What every service raises and returns, whatever carries its calls."""

from collections.abc import AsyncIterator, Generator
from typing import Any, Protocol, TypeVar

Page_co = TypeVar("Page_co", covariant=True)
Item_co = TypeVar("Item_co", covariant=True)


class ApiError(Exception):
    """A call failed. `status` is that of the answer, or 0 if none came."""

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
        """The answer's JSON value, or else its text."""

    def __str__(self) -> str:
        status = f"{self.status} " if self.status else ""
        return f"{status}{self.code}: {self.message}"


class ApiTimeoutError(ApiError, TimeoutError):
    """A call took too long. A write may still have been carried out."""


class Pages(Protocol[Page_co, Item_co]):
    """Await it for one page, or use `async for` for the items of every page."""

    def __await__(self) -> Generator[Any, None, Page_co]: ...

    def __aiter__(self) -> AsyncIterator[Item_co]: ...
