"""From an HTTP answer to a result or an error."""

import json
import math
import time
from collections.abc import Callable, Mapping, Sequence
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import httpx

from .._runtime import Codec, ValidationError
from ..services._base import ApiError

T = TypeVar("T")

_USUAL_PATHS = {
    "code": ["error.code", "code"],
    "message": ["error.message", "message", "detail", "error"],
}
_SHOWN_CHARACTERS = 200


class Answer(NamedTuple):
    status: int
    content: bytes
    charset: str
    redact: Callable[[str], str]

    def data(self) -> Any:
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise ApiError(self.status, "invalid_answer", "it is not JSON") from None


Reader: TypeAlias = Callable[[Answer], T]


def Nothing(answer: Answer) -> None:
    return None


def Bytes(answer: Answer) -> bytes:
    return answer.content


def Text(answer: Answer) -> str:
    return answer.content.decode(answer.charset, "replace")


class Json(Generic[T]):
    """Reads leniently, so that a newer server breaks nothing."""

    def __init__(self, codec: Codec[T]) -> None:
        self._codec = codec

    def __call__(self, answer: Answer) -> T:
        return self.decode(answer.data(), answer)

    def decode(self, data: Any, answer: Answer) -> T:
        try:
            return self._codec.from_dict(data, lenient=True)
        except ValidationError:
            body = json.loads(answer.redact(json.dumps(data)))
        error = ValidationError("The answer", self._codec.validate(body, lenient=True))
        raise ApiError(answer.status, "invalid_answer", str(error), body=body)


def ByStatus(readers: Mapping[str, Reader[T]]) -> Reader[T]:
    usual = readers.get("2XX") or next(iter(readers.values()))
    return lambda answer: readers.get(str(answer.status), usual)(answer)


def pluck(data: Any, path: str) -> Any:
    """What a dotted path leads to; through a list, what it leads to in each item."""
    if isinstance(data, list):
        return [pluck(item, path) for item in data]
    key, _, rest = path.partition(".")
    value = data.get(key) if isinstance(data, dict) else None
    return pluck(value, rest) if rest else value


def failure(
    response: httpx.Response, text: str, paths: Mapping[str, Sequence[str]]
) -> ApiError:
    """What the body says wins over what the headers say."""
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        body = text
    envelope = body if isinstance(body, dict) else {}

    def part(name: str, *kinds: type) -> Any:
        found = (
            pluck(envelope, p) for p in paths.get(name, _USUAL_PATHS.get(name, ()))
        )
        return next((value for value in found if type(value) in kinds), None)

    excerpt = " ".join(text[:_SHOWN_CHARACTERS].split())
    code, wait = part("code", str, int), part("retry_after_sec", int, float)
    if wait is None or not 0 <= wait < math.inf:
        wait = _retry_after(response.headers.get("retry-after", ""))
    return ApiError(
        response.status_code,
        "unknown_error" if code is None else str(code),
        part("message", str) or excerpt or response.reason_phrase,
        param=part("param", str),
        details=part("details", dict, list, str),
        retry_after_sec=wait,
        request_id=part("request_id", str) or response.headers.get("x-request-id"),
        body=body,
    )


def _retry_after(header: str) -> float | None:
    """Seconds, or an HTTP date."""
    try:
        date = parsedate_tz(header)
        seconds = max(0, mktime_tz(date) - time.time()) if date else float(header)
    except (ValueError, OverflowError):
        return None
    return seconds if 0 <= seconds < math.inf else None
