"""From a response to a result or an error, by its real status and media type."""

import calendar
import dataclasses
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from email.utils import parsedate_tz
from typing import Any, Generic, TypeVar

import httpx

from .._runtime import Codec, Shape, ValidationError, parse_json
from .._service_base import ApiError
from ._operations import Reading
from ._replies import Reply
from ._styles import charset, is_json

T_co = TypeVar("T_co", covariant=True)

WITHOUT_BODY = (204, 205, 304)

_USUAL_PATHS = {
    "code": ["error.code", "code"],
    "message": ["error.message", "message", "detail", "error"],
}
_SHOWN_CHARACTERS = 200


@dataclass(frozen=True)
class Response(Generic[T_co]):
    """What a call returned, with the status and the headers that it came with."""

    data: T_co
    status: int
    headers: httpx.Headers = field(repr=False)


def result(readings: Sequence[Reading], reply: Reply, strict: bool) -> Any:
    if reply.status in WITHOUT_BODY:
        return None
    reading = readings[0] if len(readings) == 1 else _reading(readings, reply)
    if reading.shape:
        if not (reply.content or Codec[Any](reading.shape).validate(None)):
            return None  # Its type allows null, as it does if nothing is said of it.
        return decode(reading.shape, reply.content, reply, strict)
    if reading.format == "text":
        return _text(reply)
    return reply.content if reading.format == "bytes" else None


def decode(shape: Shape, content: bytes | str, reply: Reply, strict: bool) -> Any:
    codec = Codec[Any](shape)
    try:
        return codec.from_json(content, lenient=not strict)
    except ValidationError as error:
        message = str(ValidationError("The answer", error.problems))
    # A message may show the start of a value, so it is made again without any secret.
    text = content if isinstance(content, str) else content.decode(errors="replace")
    body = _json_or_text(text := reply.attempt.redact(text))
    if body is text:
        message = "it is not JSON"
    elif problems := codec.validate(body, lenient=not strict):
        message = str(ValidationError("The answer", problems))
    raise reply.error("invalid_answer", message, body)


def _for_status(readings: Sequence[Reading], status: int) -> list[Reading]:
    for key in (str(status), f"{status // 100}XX", "default"):
        if found := [reading for reading in readings if reading.status == key]:
            return found
    return []


def _reading(readings: Sequence[Reading], reply: Reply) -> Reading:
    """What the description leaves unsaid is read as the first thing that it says."""
    found = _for_status(readings, reply.status)
    found = found or [each for each in readings if each.status == readings[0].status]
    media = reply.media
    like_json = (each.media for each in found if each.shape and is_json(media))
    wider = f"{media.partition('/')[0]}/*"
    for key in (media, *like_json, wider, "*/*"):
        for reading in found:
            if reading.media == key:
                return reading
    return found[0]


def _text(reply: Reply) -> str:
    name = charset(reply.headers.get("content-type", "")) or "utf-8"
    try:
        return reply.content.decode(name, "replace")
    except LookupError:
        return reply.content.decode(errors="replace")


def _json_or_text(text: str) -> Any:
    try:
        return parse_json(text)
    except (ValueError, RecursionError):
        return text


def pluck(data: Any, keys: Sequence[str]) -> Any:
    """What keys lead to; through a list, what they lead to in each item."""
    if not keys:
        return data
    if isinstance(data, list):
        return [pluck(item, keys) for item in data]
    return pluck(data.get(keys[0]), keys[1:]) if isinstance(data, dict) else None


def failure(
    reply: Reply, readings: Sequence[Reading], paths: Mapping[str, Sequence[str]]
) -> ApiError:
    """What the body says wins over what the headers say."""
    text = reply.attempt.redact(_text(reply))
    body = _json_or_text(text)

    def part(name: str, *kinds: type) -> Any:
        dotted = paths.get(name, _USUAL_PATHS.get(name, ()))
        envelope = body if isinstance(body, dict) else {}
        found = (pluck(envelope, path.split(".")) for path in dotted)
        return next((value for value in found if type(value) in kinds), None)

    excerpt = " ".join(text[:_SHOWN_CHARACTERS].split())
    code, wait = part("code", str, int), part("retry_after_sec", int, float)
    if wait is None or not 0 <= wait < math.inf:
        wait = _retry_after(reply.headers.get("retry-after", ""))
    error = reply.error(
        "unknown_error" if code is None else str(code),
        part("message", str) or excerpt or reply.response.reason_phrase,
        body,
    )
    error.param, error.details = part("param", str), part("details", dict, list, str)
    error.request_id = part("request_id", str) or error.headers.get("x-request-id")
    error.retry_after_sec = wait
    error.data = _model(_for_status(readings, reply.status), text)
    return error


def _model(readings: Sequence[Reading], text: str) -> Any:
    """A body that lacks a required key is some other error, such as a proxy's."""
    if not (readings and readings[0].shape):
        return None
    try:
        model = Codec[Any](readings[0].shape).from_json(text, lenient=True)
    except ValidationError:
        return None
    fields = dataclasses.fields(model) if dataclasses.is_dataclass(model) else ()
    return model if all(hasattr(model, each.name) for each in fields) else None


def _retry_after(header: str) -> float | None:
    """Seconds, or an HTTP date, which is in UTC even where it names no zone."""
    try:
        if date := parsedate_tz(header):
            return max(0, calendar.timegm(date[:6]) - (date[9] or 0) - time.time())
        seconds = float(header)
    except (ValueError, OverflowError):
        return None
    return seconds if 0 <= seconds < math.inf else None
