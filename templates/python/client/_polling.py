"""Repeating a request until its response is final."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from .._runtime import parse_json
from .._service_base import ApiError, ApiTimeoutError
from ._calls import Call
from ._redacting import redact
from ._responses import WITHOUT_BODY, pluck
from ._styles import refuse
from ._transport import BUSY

T = TypeVar("T")


async def poll(
    call: Call[T],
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
    transport, longest_s = call.transport, max(interval_s, max_interval_s)
    deadline = math.inf if timeout_s is None else time.monotonic() + timeout_s
    seen: object = None
    wait_s = interval_s
    while (left_s := deadline - time.monotonic()) > 0:
        limit_s = min(transport.settings.timeout_s, left_s)
        try:
            reply = await transport.send_once(call.request, limit_s)
        except ApiError as error:
            if isinstance(error, ApiTimeoutError) and limit_s == left_s:
                break
            if error.status not in BUSY:
                raise
            pause_s = max(wait_s, error.retry_after_sec or 0)
            wait_s = min(wait_s * 2, longest_s)
        else:
            model: Any = None if reply.status in WITHOUT_BODY else call.read(reply)
            data = parse_json(reply.content or b"{}")
            state = [pluck(data, path.split(".")) for path in progress] or [data]
            if on_progress and model is not None and state != seen:
                await transport.network.outcome(on_progress(model))
            if data.get(key) in final:
                return cast(T, model)
            wait_s = interval_s if state != seen else min(wait_s * 2, longest_s)
            pause_s, seen = wait_s, state
        await transport.network.sleep(max(0, min(pause_s, deadline - time.monotonic())))
    message = f"{call.request.path} had no final {key} after {timeout_s:g} s"
    raise ApiTimeoutError(0, "timeout", redact(message, call.request.secrets))
