"""The examples of docs/clients.md, as they are written."""

import re
import subprocess
import sys

import pytest

import support
import wiresmith
from services.server import Reply
from typescript import harness
from wiresmith import backends
from wiresmith.project import loading

MANUAL = (support.ROOT / "docs/clients.md").read_text(encoding="utf-8")
SHIPPED = {"id": "o1", "status": "shipped"}
TOUR = (
    {"orders": [SHIPPED | {"status": "open"}], "next_cursor": None},
    Reply(
        b'data: {"id": "o1", "status": "shipped"}\n\n',
        headers={"Content-Type": "text/event-stream"},
    ),
    SHIPPED,
    Reply({"reason": "unknown"}, 404),
)
PRINTED = "o1 shipped\n200 shipped\n404 unknown\n"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def shop(server, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "key")
    return loading.loads(
        blocks("yaml")[0].replace("https://shop.example.com", server.url)
    )


def test_python(shop, server, tmp_path):
    wiresmith.generate(shop, tmp_path / "shop")
    server.will_reply(*TOUR, SHIPPED)
    command = [sys.executable, "-c", "".join(blocks("python"))]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed == f"{PRINTED}o1 shipped\n"
    assert {each.headers["authorization"] for each in server.received} == {"Bearer key"}


def test_typescript(shop, server, tmp_path):
    harness.write(tmp_path, backends.render(shop, "typescript"))
    (tmp_path / "main.ts").write_text(blocks("ts")[0].replace("./shop/", "./"))
    server.will_reply(*TOUR)
    bundle = harness.tool("esbuild", tmp_path / "main.ts", "--bundle", "--format=esm")
    assert harness.tool("node", "--input-type=module", stdin=bundle) == PRINTED


def test_the_extension_s_schema(tmp_path):
    files = {"extension.py": "", "extension.ts": ""}
    harness.write(tmp_path, files | {"r.yaml": support.HEADER + blocks("yaml")[1]})
    assert wiresmith.load(tmp_path / "r.yaml").services["Receipts"].methods[0].overloads


WRONG = """
openapi: 3.0.3
info: {title: Wrong, version: "1"}
paths:
  /export: {get: {responses: {"200": {description: The file.}}}}
components:
  schemas:
    Track: {properties: {name: {type: string, maxLength: 1}}}
    Album: {properties: {ratings: {type: array, items: {type: integer}}}}
"""
MENDED = """
import sys, wrong.client

wrong.Track.from_dict({"name": "long"})
wrong.Album.from_dict({"ratings": [1, None]})
print(wrong.client.Client(base_url=sys.argv[1]).export.get_export())
"""


def test_the_overlay_for_a_wrong_description(server, tmp_path):
    harness.write(tmp_path, {"wrong.yaml": WRONG, "overlay.yaml": blocks("yaml")[2]})
    schema = wiresmith.load(tmp_path / "wrong.yaml", overlay=tmp_path / "overlay.yaml")
    wiresmith.generate(schema, tmp_path / "wrong")
    server.will_reply(Reply(b"a,b"))
    command = [sys.executable, "-c", MENDED, server.url]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "b'a,b'\n"
