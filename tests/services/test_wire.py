"""The wire cases, played by Python's blocking client and its asynchronous one."""

import asyncio
import inspect
import sys
from importlib import import_module

import httpx
import pytest

import wiresmith
from services import wire
from services.server import Reply
from wiresmith.support import names


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wire")
    for name in wire.CASES:
        wiresmith.generate(wire.schema_of(name, folder), folder / f"wire_{name}")
    sys.path.append(str(folder))
    yield {name: import_module(f"wire_{name}") for name in wire.CASES}
    sys.path.remove(str(folder))


@pytest.mark.parametrize("kind", ["Client", "AsyncClient"])
@pytest.mark.parametrize(("case", "call"), wire.CALLS.values(), ids=wire.CALLS)
def test_a_call_makes_its_exchanges(packages, server, kind, case, call):
    package = packages[case]
    module = import_module(f"{package.__name__}.client")
    api = getattr(module, kind)(
        base_url=server.url, **wire.CASES[case].get("client", {})
    )
    wire.prepare(server, call)
    try:
        result = asyncio.run(
            _play(module, api.with_options(**call.get("client", {})), call)
        )
        outcome = {"result": _as_json(package, module, result)}
    except module.ApiError as error:
        outcome = {
            "raises": error.code,
            "message": error.message,
            "error_data": _as_json(package, module, error.data),
        }
    except package.ValidationError:
        outcome = {"refused": True}
    wire.check(server, call, outcome)


def test_the_log_shows_no_parameter_that_holds_a_secret(packages, server, caplog):
    client = import_module("wire_credentials.client").Client(base_url=server.url)
    server.will_reply(Reply(b"", 204))
    with caplog.at_level("INFO"):
        client.things.declared("in-the-path", access_token="in-the-query")
    assert f"GET {server.url}/declared/[redacted] " in caplog.text
    assert "in-the" not in caplog.text


def test_the_query_of_the_users_own_http_client_is_sent(packages, server):
    module = import_module("wire_credentials.client")
    server.will_reply(Reply(b"", 204))
    with httpx.Client(params={"tenant": "a b"}) as own:
        module.Client(base_url=server.url, http_client=own).things.open()
    assert server.lines == ["GET /open?tenant=a+b"]


def test_a_refused_secret_is_not_shown(packages, server):
    client = import_module("wire_credentials.client").Client(base_url=server.url)
    with pytest.raises(packages["credentials"].ValidationError) as raised:
        client.things.declared("a", access_token=1234567890)
    assert "/access_token: does not fit its type" in str(raised.value)
    assert raised.value.__context__ is None


async def _play(module, api, call):
    service, method = call["call"].split(".")
    api = api.with_response if call.get("with_response") else api
    options = _given(module, call.get("options", {}))
    result = getattr(getattr(api, service), method)(
        *_given(module, call.get("args", [])),
        **{names.attribute_name(key): value for key, value in options.items()},
    )
    if isinstance(result, module.AsyncPages | module.AsyncStream):
        return [item async for item in result]
    if isinstance(result, module.Pages | module.Stream):
        return list(result)
    return await result if inspect.isawaitable(result) else result


def _given(module, value):
    match value:
        case {"$file": text, **about}:
            return module.File(text.encode(), **about) if about else text.encode()
        case dict():
            return {key: _given(module, item) for key, item in value.items()}
        case list():
            return [_given(module, item) for item in value]
    return value


def _as_json(package, module, value):
    match value:
        case bytes():
            return {"$bytes": value.decode()}
        case list():
            return [_as_json(package, module, item) for item in value]
        case module.Response():
            data = _as_json(package, module, value.data)
            content = _as_json(package, module, value.content)
            return vars(value) | {"data": data, "content": content}
    return package._runtime.encode(value)
