"""A call of one operation, and the services that make calls."""

import copy
import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from .._runtime import ValidationError
from .._service_base import ApiError
from ._errors import misfit
from ._network import run
from ._operations import Operation
from ._replies import Reply
from ._requests import Request
from ._responses import Response, result, text_of
from ._transport import Transport

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._concurrent import Concurrent

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")


class Call(Generic[T]):
    def __init__(self, transport: Transport, request: Request) -> None:
        self.transport, self.request = transport, request

    async def send(self) -> T:
        return self.read(await self.transport.send(self.request))

    def read(self, reply: Reply) -> T:
        readings = self.request.operation.results
        try:
            value: T = result(readings, reply, self.transport.settings.strict)
        except ApiError as error:
            raise self.misfit(error, reply, text_of(reply)) from None
        return value

    def misfit(self, error: ApiError, reply: Reply, text: str) -> ApiError:
        errors, paths = self.request.operation.errors(), self.transport.error_paths
        return misfit(error, reply, text, errors, paths)


async def convert(call: Call[T], extension: Callable[[T], U]) -> U:
    reply = await call.transport.send(call.request)
    response = call.read(reply)
    try:
        return extension(response)
    except ValidationError as error:
        raise reply.error("invalid_answer", str(error)) from None
    except (AttributeError, KeyError) as error:
        # Lenient reading lets a required key be missing until it is used.
        raise reply.error("invalid_answer", f"it lacks a key: {error}") from error


class _AnyService:
    def __init__(self, transport: Transport, prefix: str = "") -> None:
        self._transport, self._prefix = transport, prefix

    def _call(self, operation: Callable[[], Operation[T]], *values: object) -> Call[T]:
        """An operation is built on its first call, so that only its types are loaded."""
        return Call(self._transport, Request(operation(), self._prefix, values))

    def _bind(self, service: Callable[[Transport, str], U], call: Call[Any]) -> U:
        return service(self._transport, call.request.path)


class Service(_AnyService):
    def _send(self, operation: Callable[[], Operation[T]], *values: object) -> T:
        return run(self._call(operation, *values).send())

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return run(work)


class AsyncService(_AnyService):
    """Inside `async with`, connections stay open between calls."""

    async def __aenter__(self) -> "Self":
        self._concurrent().hold()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._concurrent().release()

    async def _send(self, operation: Callable[[], Operation[T]], *values: object) -> T:
        return await self._call(operation, *values).send()

    def _concurrent(self) -> "Concurrent":
        return cast("Concurrent", self._transport.network)


class WithResponse:
    """Has a service's methods, each of which returns a `Response`."""

    def __init__(self, service: _AnyService) -> None:
        self._service = service


def with_response(
    method: Callable[Concatenate[Any, P], T],
) -> Callable[Concatenate[Any, P], Response[T]]:
    @functools.wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Response[T]:
        service, respond = _watched(self._service)
        return respond(method(service, *args, **kwargs))

    return call


def async_with_response(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, Response[T]]]:
    @functools.wraps(method)
    async def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Response[T]:
        service, respond = _watched(self._service)
        return respond(await method(service, *args, **kwargs))

    return call


def _watched(original: Any) -> tuple[Any, Callable[[Any], Response[Any]]]:
    """A copy of a service, and what pairs a result with the copy's last reply."""
    last: list[Reply] = []

    def note(reply: Reply) -> None:
        last[:] = [reply]

    def respond(data: Any) -> Response[Any]:
        return Response(data, last[0].status, last[0].headers, last[0].content)

    service = copy.copy(original)
    service._transport = copy.copy(original._transport)
    service._transport.on_reply = note
    return service, respond
