"""Generated clients of one revision, played against a server of the other."""

import importlib
import json
import os
from contextlib import suppress
from random import Random

import httpx
import pytest

import wiresmith
from support import contract_server as server
from support.service_revisions import SCHEMES, description, revisions, sample

SEEDS = range(int(os.environ.get("DIFF_SEEDS", "1")))
OPERATIONS = 80
CALLS = 5


class Revision:
    def __init__(self, operations, folder):
        self.operations = operations
        file = folder.with_suffix(".json")
        file.write_text(json.dumps(description(operations)))
        self.schema = wiresmith.load(file)
        wiresmith.generate(self.schema, out=folder)
        self.package = importlib.import_module(folder.name)
        self.clients = importlib.import_module(f"{folder.name}.client")


def names(operation):
    bodies = operation["requestBody"]["content"].values()
    fields = {key for body in bodies for key in body["schema"]["properties"]}
    return fields | {parameter["name"] for parameter in operation["parameters"]}


def arguments(operation, random):
    values = {
        parameter["name"]: sample(parameter["schema"], random)
        for parameter in operation["parameters"]
        if parameter["required"] or random.random() < 0.7
    }
    body = operation["requestBody"]
    if body["required"] or random.random() < 0.7:
        values["body"] = sample(next(iter(body["content"].values()))["schema"], random)
    return values


def meaning(value):
    """What a value says, whether it is read as text, or as a list of one."""
    if isinstance(value, dict):
        return {key: meaning(item) for key, item in value.items()}
    return list(map(server.as_text, value if isinstance(value, list) else [value]))


def play(revision, own, served, random):
    """Make one call, and give what went wrong: readers, writers or behaviour."""
    faults = set()

    def serve(request):
        # What the client's own server would understand is what the client means.
        with suppress(server.Refused):
            meant = server.understood(own, request)
            try:
                found = server.understood(served, request)
            except server.Refused:
                faults.add("writers")
            else:
                for name, value in meant.items():
                    if name not in names(served) and not names(served) - names(own):
                        faults.add("behaviour")
                    elif name not in found or meaning(found[name]) != meaning(value):
                        faults.add("writers")
            faults.add("played")
        return server.response(served, random)

    way = random.choice(own["security"] or [{}])
    with revision.clients.Client(
        base_url="http://127.0.0.1:1",
        auth={name: "secret" for name in SCHEMES if name in way},
        http_client=httpx.Client(transport=httpx.MockTransport(serve), trust_env=False),
        strict=True,
    ) as client:
        call = getattr(client.with_response.api, own["operationId"])
        try:
            response = call(**arguments(own, random))
            declared = own["responses"].get(str(response.status))
            if not declared or ("content" in declared and response.data is None):
                raise server.Refused("no such response")
            for name, header in declared["headers"].items():
                parameter = {"name": name, "in": "header", **header}
                server.read(parameter, list(response.headers.items()))
        except (revision.clients.ApiError, server.Refused):
            faults.add("readers")
    return faults


@pytest.mark.parametrize("seed", SEEDS)
def test_no_call_fails_where_the_diff_says_safe(seed, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    sides = zip(revisions(seed, OPERATIONS), ("first", "second"))
    first, second = (
        Revision(each, tmp_path / f"{name}_{seed}") for each, name in sides
    )
    random, safe, alarms, confirmed = Random(seed), 0, 0, 0
    for old, new in ((first, second), (second, first)):
        changes = wiresmith.diff(old.schema, new.schema)
        for own, served in zip(old.operations, new.operations):
            found = [c for c in changes if f"Api.{own['operationId']}" in c.methods]
            said = {word for c in found for word in c.breaks} - {"code"}
            faults = set().union(
                *(play(old, own, served, random) for _ in range(CALLS))
            )
            is_announced = any(change.changes_behaviour for change in found)
            assert faults - {"played", "behaviour"} <= said, (own, served)
            assert is_announced or "behaviour" not in faults, (own, served)
            safe += "played" in faults and not said
            alarms += bool(said)
            confirmed += bool(said & faults)
    # The server does find breaks, and most alarms are true.
    assert safe > OPERATIONS / 2 and confirmed > 0.75 * alarms
