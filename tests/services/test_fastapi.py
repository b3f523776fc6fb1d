"""A client made from a running FastAPI app's description works against that app."""

import io
import socket
import sys
import threading
import time
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Literal

import httpx
import pytest
import uvicorn
from fastapi import Body, Depends, FastAPI, Form, Header, UploadFile, security
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel

import wiresmith

app = FastAPI(title="desk")
TAGS = {"tags": ["desk"]}


class Email(BaseModel):
    kind: Literal["email"] = "email"
    address: str


class Text(BaseModel):
    kind: Literal["text"] = "text"
    number: str


class Tick(BaseModel):
    n: int


@app.post("/notify", **TAGS)
def notify(to: Annotated[Email | Text, Body(discriminator="kind")]) -> Email | Text:
    return to


@app.post("/attach", **TAGS)
def attach(files: list[UploadFile], note: Annotated[str, Form()]) -> list[str]:
    about = (f"{f.filename} {f.content_type} {f.file.read().decode()}" for f in files)
    return [note, *about]


@app.get("/follow", response_class=EventSourceResponse, **TAGS)
def follow(count: int) -> Iterable[Tick]:
    yield from (Tick(n=n) for n in range(count))


@app.get("/basic", **TAGS)
def basic(
    given: Annotated[security.HTTPBasicCredentials, Depends(security.HTTPBasic())],
) -> str:
    return f"{given.username} {given.password}"


@app.get("/bearer", **TAGS)
def bearer(token: Annotated[str, Depends(security.OAuth2PasswordBearer("t"))]) -> str:
    return token


@app.get("/keyed", **TAGS)
def keyed(
    key: Annotated[str, Depends(security.APIKeyQuery(name="key"))],
    authorization: Annotated[str | None, Header()] = None,
) -> str:
    return f"{key} {authorization}"


@pytest.fixture(scope="module")
def url():
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def desk(url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fastapi")
    description = httpx.get(f"{url}/openapi.json", trust_env=False).content
    (folder / "openapi.json").write_bytes(description)
    wiresmith.generate(wiresmith.load(folder / "openapi.json"), folder / "fastapi_desk")
    sys.path.append(str(folder))
    import_module("fastapi_desk.client")
    yield import_module("fastapi_desk")
    sys.path.remove(str(folder))


@pytest.fixture
def api(desk, url, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    auth = {
        "HTTPBasic": ("ann", "pw"),
        "OAuth2PasswordBearer": lambda: "t1",
        "APIKeyQuery": "k1",
    }
    with desk.client.Client(base_url=url, auth=auth) as client:
        yield client.desk


def test_each_route_gets_its_own_credential(api):
    assert (api.basic(), api.bearer(), api.keyed()) == ("ann pw", "t1", "k1 None")


def test_a_union_goes_there_and_back(desk, api):
    assert api.notify(desk.Text(number="1")) == desk.Text(kind="text", number="1")


def test_files_of_each_kind(desk, api, tmp_path):
    (tmp_path / "a.txt").write_text("one")
    named = desk.client.File(io.BytesIO(b"three"), "c", "image/png")
    (model,) = (getattr(desk, name) for name in dir(desk) if "Attach" in name)
    body = model(note="hi", files=[tmp_path / "a.txt", b"two", named])
    assert api.attach(body) == [
        "hi",
        "a.txt text/plain one",
        "files application/octet-stream two",
        "c image/png three",
    ]


def test_a_stream(api):
    assert [tick.n for tick in api.follow(3)] == [0, 1, 2]
