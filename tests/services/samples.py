"""Answers that the scenarios share."""

import json

import support
from services.server import Reply

_PAYLOADS = json.loads(
    (support.ROOT / "tests/evolve/data/payloads.json").read_text(encoding="utf-8")
)


def payload(type_, name=""):
    rows = (row for row in _PAYLOADS if row["type"] == type_)
    return next(row["value"] for row in rows if row["name"].startswith(name))


QUEUED, RUNNING, COMPLETED = (
    payload("Check", name) for name in ("queued", "running", "completed")
)
SHARES = payload("JobShares")


def page(*items, cursor=None):
    return {"items": list(items), "nextCursor": cursor, "hasMore": cursor is not None}


def refusal(status, code="rate_limited", headers=None, **more):
    return Reply(
        {"error": {"code": code, "message": "No.", **more}}, status, headers or {}
    )
