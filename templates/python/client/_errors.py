"""From a response to an error, with what the server itself says of it."""

import calendar
import dataclasses
import math
import time
from collections.abc import Iterable, Mapping, Sequence
from email.utils import parsedate_tz
from typing import Any, TypeAlias

from .._runtime import Codec, ValidationError
from .._service_base import ApiError
from ._operations import Reading
from ._replies import Reply
from ._responses import for_status, json_or_text, pluck, text_of

Paths: TypeAlias = Mapping[str, Sequence[str]]

_USUAL_PATHS = {
    "code": ["error.code", "code"],
    "message": [
        "error.message",
        "message",
        "detail",
        "error",
        "Message",
        "errors.message",
        "errors.detail",
        "errors",
    ],
}
_SHOWN_CHARACTERS = 200


def failure(reply: Reply, readings: Sequence[Reading], paths: Paths) -> ApiError:
    """What the body says wins over what the headers say."""
    text = reply.attempt.redact(text_of(reply))
    body = json_or_text(text)

    def part(name: str, *kinds: type) -> Any:
        return _part(body, paths, name, kinds)

    code, wait = part("code", str, int), part("retry_after_sec", int, float)
    if wait is None or not 0 <= wait < math.inf:
        wait = _retry_after(reply.headers.get("retry-after", ""))
    error = reply.error(
        "unknown_error" if code is None else str(code),
        part("message", str) or _excerpt(text) or reply.response.reason_phrase,
        body,
    )
    error.param, error.details = part("param", str), part("details", dict, list, str)
    error.request_id = part("request_id", str) or error.headers.get("x-request-id")
    error.retry_after_sec = wait
    error.data = _model(for_status(readings, reply.status), text)
    return error


def misfit(
    error: ApiError, reply: Reply, text: str, readings: Sequence[Reading], paths: Paths
) -> ApiError:
    """For a success that does not fit its type. Some servers send their errors so."""
    candidates = for_status(readings, reply.status)
    if said := _part(error.body, paths, "message", [str]):
        message = f'the server says "{_excerpt(said)}". {error.message}'
        error = reply.error(error.code, message, error.body)
        candidates += readings
    error.data = _model(candidates, reply.attempt.redact(text))
    return error


def _part(body: Any, paths: Paths, name: str, kinds: Sequence[type]) -> Any:
    """Of a list of errors, the first counts."""
    dotted = paths.get(name, _USUAL_PATHS.get(name, ()))
    for path in dotted if isinstance(body, dict) else ():
        value = pluck(body, path.split("."))
        if value and isinstance(value, list) and list not in kinds:
            value = value[0]
        if type(value) in kinds:
            return value
    return None


def _excerpt(text: str) -> str:
    return " ".join(text[:_SHOWN_CHARACTERS].split())


def _model(readings: Iterable[Reading], text: str) -> Any:
    """A body that lacks a required key is some other error, such as a proxy's."""
    for shape in filter(None, (each.shape for each in readings)):
        try:
            model = Codec[Any](shape).from_json(text, lenient=True)
        except ValidationError:
            continue
        fields = dataclasses.fields(model) if dataclasses.is_dataclass(model) else ()
        if all(hasattr(model, each.name) for each in fields):
            return model
    return None


def _retry_after(header: str) -> float | None:
    """Seconds, or an HTTP date, which is in UTC even where it names no zone."""
    try:
        if date := parsedate_tz(header):
            return max(0, calendar.timegm(date[:6]) - (date[9] or 0) - time.time())
        seconds = float(header)
    except (ValueError, OverflowError):
        return None
    return seconds if 0 <= seconds < math.inf else None
