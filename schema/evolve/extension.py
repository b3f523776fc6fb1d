"""The results of the Checks methods that the server does not send as they are."""

from typing import Any

from .. import codecs, models
from ..services import ApiError

_SESSION_KEYS = {
    "id": "id",
    "check_id": "checkId",
    "dataset": "datasetRef",
    "task_name": "tag",
    "model_name": "model",
    "sandbox_provider": "provider",
    "sandbox_id": "sandboxId",
}


def task(answer: models.StoredTaskCheck, task_check_id: str) -> models.TaskCheck:
    return answer["task_check"]


def artifact(
    answer: models.StoredArtifact, task_check_id: str, stream: str
) -> str | dict[str, str] | None:
    return answer.get("files") if stream == "agent-home" else answer.get("log")


def transcript(
    feed: models.TraceFeed, task_check_id: str, since: int | None
) -> models.TaskCheckTranscript:
    session = feed["session"]
    # Trials and analyses are served by the same route.
    if session.get("kind") != "check":
        raise ApiError(200, "check_not_found", f"{task_check_id} is no task check")
    calls = enumerate(feed.get("gatewayCalls") or (), models.GATEWAY_TRACE_SEQ_BASE)
    data = {
        **{key: session.get(theirs) for key, theirs in _SESSION_KEYS.items()},
        "is_ended": session.get("isEnded") is True,
        "total": feed["total"],
        "events": [_event(*each) for each in enumerate(feed["events"], since or 0)],
        "gateway_calls": [c if "seq" in c else _event(seq, c) for seq, c in calls],
    }
    if (stored_at := feed.get("storedAt")) is not None:
        data["stored_at"] = stored_at
    return codecs.TaskCheckTranscript.from_dict(data, lenient=True)


def _event(seq: int, data: dict[str, Any]) -> dict[str, Any]:
    update = data.get("update")
    kind = update.get("sessionUpdate") if isinstance(update, dict) else data.get("type")
    return {
        "seq": seq,
        "type": kind if isinstance(kind, str) else "unknown",
        "data": data,
    }
