"""Calls with the exact exchanges that they must make, as data that every client plays.

A file under `wire/` has a `source` (OpenAPI) or a `schema`, perhaps the `client`'s
settings, and `calls`. The cases are model-made. Each call has:

    call            service.method
    args, options   JSON: the positional arguments, and the others by their wire keys
    client          settings for this call alone, given to `with_options`
    with_response   whether to ask for the status and the headers too
    exchanges       each a `request` to expect, and a `response` (204 if there is none)
    result          JSON; or `raises`, an error's code, perhaps with `error_data` and the
                    start of its `message`; or `refused`, for a ValidationError before
                    anything is sent

`{$file: text, name, media_type}` is a file and `{$bytes: text}` a result in bytes. `$url`
in a response stands for the server's address. Streams and pages are read to their end.

A request has a `line`, and may have `headers` (null: absent) and one of `json`, `text` and
`parts` (each a name, a file name, a media type and text). A response has a `status`, and
may have `headers` and one of `json`, `text` and `base64`.
"""

import base64
import json
from pathlib import Path

import yaml

import wiresmith
from services.server import Reply

CASES = {
    file.stem: yaml.safe_load(file.read_text(encoding="utf-8"))
    for file in sorted(Path(__file__).with_name("wire").glob("*.yaml"))
}
CALLS = {
    f"{name}-{index}-{call['call']}": (name, call)
    for name, case in CASES.items()
    for index, call in enumerate(case["calls"])
}


def schema_of(name, folder):
    case, file = CASES[name], folder / f"{name}.json"
    file.write_text(json.dumps(case.get("source") or case["schema"]))
    return wiresmith.load(file)


def prepare(server, call):
    for exchange in call.get("exchanges", ()):
        response = exchange.get("response", {"status": 204})
        response = json.loads(json.dumps(response).replace("$url", server.url))
        headers, body = response.get("headers", {}), response.get("text", "").encode()
        if "json" in response:
            headers = {"content-type": "application/json"} | headers
            body = json.dumps(response["json"]).encode()
        body = body or base64.b64decode(response.get("base64", ""))
        server.will_reply(Reply(body, response.get("status", 200), headers))


def check(server, call, outcome):
    """`outcome` has a `result`, or `raises` and `error_data`, or `refused`."""
    expected = [exchange["request"] for exchange in call.get("exchanges", ())]
    assert server.lines == [request["line"] for request in expected]
    for request, received in zip(expected, server.received):
        headers = request.get("headers", {})
        assert {name: received.headers.get(name) for name in headers} == headers
        if "json" in request:
            assert received.json == request["json"]
        if "text" in request:
            assert received.body.decode() == request["text"]
        if "parts" in request:
            parts = [[*about, content.decode()] for *about, content in received.parts]
            assert parts == request["parts"]
    keys = call.keys() & {"raises", "error_data", "refused"} or {"result"}
    if call.get("with_response") and "result" in outcome:
        response, named = outcome["result"], call["result"]["headers"]
        response["headers"] = {name: response["headers"].get(name) for name in named}
        if "content" not in call["result"]:
            del response["content"]
    if "message" in call:
        assert outcome.get("message", "").startswith(call["message"]), outcome
    assert {key: outcome.get(key, outcome) for key in keys} == {
        key: call.get(key) for key in keys
    }
