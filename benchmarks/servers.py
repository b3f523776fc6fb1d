"""A FastAPI request with generated models, beside the same with pydantic's.

The application is called as an ASGI server would call it, with no socket.
"""

import asyncio
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pydantic
from fastapi import FastAPI

from .measuring import Row, race
from .models import Contest
from .workloads import evolve, imported, page_of_trials

PAGE_SIZE = 20
IN_A_ROW = 10


def requests(scratch: Path) -> Iterator[Row]:
    contest, page = Contest(evolve(), scratch), page_of_trials(PAGE_SIZE)
    apps = [
        _app(imported(contest.generate(target)), page)
        for target in ("python", "pydantic")
    ]
    routes = {
        "a trial in and out": ("/trial", page["items"][0], page["items"][0]),
        f"{PAGE_SIZE} trials in and out": ("/page", page, page),
        f"{PAGE_SIZE} trials in": ("/count", page, PAGE_SIZE),
        f"{PAGE_SIZE} stored trials out": ("/stored", None, page),
    }
    with asyncio.Runner() as runner:
        for what, (path, sent, expected) in routes.items():
            body = json.dumps(sent).encode()
            runners = [partial(_repeat, runner, app, path, body) for app in apps]
            assert all(json.loads(run()) == expected for run in runners)
            ours, theirs = (time / IN_A_ROW for time in race(*runners))
            yield Row(f"FastAPI: {what}", ours, "µs", "pydantic", theirs)


def _app(models: Any, page: Any) -> FastAPI:
    app = FastAPI()
    stored = pydantic.TypeAdapter(models.PageOfTrial).validate_python(page)

    @app.post("/trial")
    async def echo_trial(body: models.Trial) -> models.Trial:
        return body

    @app.post("/page")
    async def echo_page(body: models.PageOfTrial) -> models.PageOfTrial:
        return body

    @app.post("/count")
    async def count(body: models.PageOfTrial) -> int:
        return len(body.items)

    @app.post("/stored")
    async def give_stored() -> models.PageOfTrial:
        return stored

    return app


def _repeat(runner: asyncio.Runner, app: FastAPI, path: str, body: bytes) -> bytes:
    async def in_a_row() -> list[bytes]:
        return [await _post(app, path, body) for _ in range(IN_A_ROW)]

    return runner.run(in_a_row())[-1]


async def _post(app: FastAPI, path: str, body: bytes) -> bytes:
    scope = {
        "type": "http",
        "method": "POST",
        "path": path,
        "query_string": b"",
        "headers": [(b"content-type", b"application/json")],
    }
    chunks = []

    async def receive() -> Any:
        return {"type": "http.request", "body": body}

    async def send(message: Any) -> None:
        chunks.append(message.get("body", b""))

    await app(scope, receive, send)
    return b"".join(chunks)
