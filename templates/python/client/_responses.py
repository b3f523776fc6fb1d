"""From a response to a result, by its real status and media type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import httpx

from .._runtime import Codec, Shape, ValidationError, parse_json
from ._operations import SAFE_VERBS, Reading
from ._replies import Reply
from ._styles import charset, essence, is_json

T_co = TypeVar("T_co", covariant=True)

WITHOUT_BODY = (204, 205, 304)


@dataclass(frozen=True)
class Response(Generic[T_co]):
    """What a call returned, with the status and the headers that it came with."""

    data: T_co
    status: int
    headers: httpx.Headers = field(repr=False)
    content: bytes = field(default=b"", repr=False)
    """The body as it came, even if none is declared. Empty if it is streamed or saved."""


def result(readings: Sequence[Reading], reply: Reply, strict: bool) -> Any:
    if reply.status in WITHOUT_BODY and _may_be_nothing(readings, reply):
        return None
    reading = readings[0] if len(readings) == 1 else _reading(readings, reply)
    if reading.shape:
        if reply.content:
            return decode(reading.shape, reply.content, reply, strict)
        if Codec[Any](reading.shape).validate(None):
            message = "the server reports success, but sent no body"
            raise reply.error("invalid_answer", message, "")
        return None  # Its type allows null, as it does if nothing is said of it.
    if reading.format == "text":
        return text_of(reply)
    return reply.content if reading.format == "bytes" else None


def decode(shape: Shape, content: bytes | str, reply: Reply, strict: bool) -> Any:
    codec = Codec[Any](shape)
    try:
        return codec.from_json(content, lenient=not strict)
    except ValidationError as error:
        message = str(ValidationError("The response", error.problems))
    # A message may show the start of a value, so it is made again without any secret.
    text = content if isinstance(content, str) else content.decode(errors="replace")
    body = json_or_text(text := reply.attempt.redact(text))
    if body is text:
        message = "it is not JSON"
    elif problems := codec.validate(body, lenient=not strict):
        message = str(ValidationError("The response", problems))
    raise reply.error("invalid_answer", message, body)


def for_status(readings: Sequence[Reading], status: int) -> list[Reading]:
    for key in (str(status), f"{status // 100}XX", "default"):
        if found := [reading for reading in readings if reading.status == key]:
            return found
    return []


def _may_be_nothing(readings: Sequence[Reading], reply: Reply) -> bool:
    """A 304 answers only a caller's condition, and a write that is done must not fail."""
    if reply.status == 304 or reply.response.request.method not in SAFE_VERBS:
        return True
    return any(each.format == "nothing" and each.status != "304" for each in readings)


def _reading(readings: Sequence[Reading], reply: Reply) -> Reading:
    """What the description leaves unsaid is read as the first thing that it says."""
    found = for_status(readings, reply.status)
    found = found or [each for each in readings if each.status == readings[0].status]
    media, accept = reply.media, reply.response.request.headers.get("accept", "")
    if media not in map(essence, accept.split(",")):
        found = [each for each in found if not each.if_asked]
    written = re.sub('[ "]', "", reply.headers.get("content-type", "").lower())
    given = set(written.split(";"))
    if exact := [each for each in found if given.issuperset(each.media.split(";"))]:
        return max(exact, key=lambda each: len(each.media))
    like_json = (each.media for each in found if each.shape and is_json(media))
    wider = f"{media.partition('/')[0]}/*"
    for key in (*like_json, wider, "*/*"):
        for reading in found:
            if reading.media == key:
                return reading
    return found[0]


def text_of(reply: Reply) -> str:
    name = charset(reply.headers.get("content-type", "")) or "utf-8"
    try:
        return reply.content.decode(name, "replace")
    except LookupError:
        return reply.content.decode(errors="replace")


def json_or_text(text: str) -> Any:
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
