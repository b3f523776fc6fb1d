"""The wire cases, played by the TypeScript client."""

import json
import subprocess
from pathlib import Path

import pytest

import support
from services import wire
from services.server import Server
from typescript.harness import build

PLAYER = Path(__file__).with_name("player.js")


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    sources, folder = tmp_path_factory.mktemp("wire"), tmp_path_factory.mktemp("built")
    schemas = {name: wire.schema_of(name, sources) for name in wire.CASES}
    build(folder, schemas, lib=("es2020", "dom"))
    command = [support.node_tool("node"), PLAYER, folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        yield process


@pytest.mark.parametrize(("case", "call"), wire.CALLS.values(), ids=wire.CALLS)
def test_a_call_makes_its_exchanges(player, case, call):
    with Server() as server:
        wire.prepare(server, call)
        request = [case, server.url, wire.CASES[case].get("client", {}), call]
        print(json.dumps(request), file=player.stdin, flush=True)
        wire.check(server, call, json.loads(player.stdout.readline()))


def test_an_unknown_option_is_refused(player):
    def outcome(server, **call):
        request = ["pages", server.url, {}, {"call": "things.nested", **call}]
        print(json.dumps(request), file=player.stdin, flush=True)
        return json.loads(player.stdout.readline())

    with Server() as server:
        assert outcome(server, options={"kind": "a", "Kind": "b"}) == {"refused": True}
        crash = outcome(server, client={"timeout": 5})["crashed"]
        assert crash.startswith("TypeError: timeout is no option")
        assert server.lines == []
