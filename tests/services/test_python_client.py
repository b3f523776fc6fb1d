"""What only Python's root clients have: their settings, connections and streams."""

import asyncio
import gc
import inspect
import io
import logging
import os
import random
import subprocess
import sys
import traceback
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import pairwise

import httpx
import pytest

import support
import wiresmith
from services.server import Reply, Server

SCHEMA = """
security:
  app: {query: appid}
  account: basic
  user: bearer
services:
  connection: {security: [app, account, user]}
  Things:
    methods:
      read:
        doc: One thing.
        route: GET /thing
        query:
          mode?: {type: string, doc: How to read it., deprecated: Use `how`.}
        returns: any
      put: {route: PUT /thing, body: {content: {application/pdf: any, image/*: any}}}
      follow: {route: GET /ticks, returns: {type: integer, media: text/event-stream}}
      list: {route: GET /list, returns: "list[integer]", pages: {link: true}}
  Others:
    methods: {read: {route: GET /other}}
"""
EVENTS = {"Content-Type": "text/event-stream"}
SECRET = "a-secret/of+mine"


@pytest.fixture(scope="module")
def clients(python_folder):
    wiresmith.generate(support.schema(SCHEMA), python_folder / "things_client")
    return import_module("things_client.client")


@pytest.fixture
def api(clients, server):
    with clients.Client(base_url=server.url) as client:
        yield client


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"base_url": ""}, "needs a base_url"),
        ({"api_key": " "}, "api_key is empty"),
        ({"auth": {"user": ""}}, "user is empty"),
        ({"auth": {"user": None}}, "user must be a string"),
        ({"auth": {"usr": SECRET}}, "this API has account, app, user"),
        ({"auth": {"user": f"{SECRET}\nb: c"}}, "one line"),
        ({"headers": {"a": f"{SECRET}\n"}}, "one line"),
        ({"timeout_s": 0}, "above 0"),
    ],
)
def test_a_faulty_setting_fails_at_once(clients, api, server, settings, message):
    with pytest.raises(ValueError, match=message):
        clients.AsyncClient(**{"base_url": server.url} | settings)
    with pytest.raises(ValueError, match=message) as raised:
        api.with_options(**settings)
    assert SECRET not in str(raised.value)


def test_an_empty_setting_does_not_fall_back(python_folder, server, monkeypatch):
    monkeypatch.setenv("EVOLVE_API_KEY", "the-environment-s")
    checks = import_module("evolve_client.client").checks
    for settings in ({"api_key": ""}, {"base_url": ""}):
        with pytest.raises(ValueError):
            checks(**settings)


def test_a_function_is_asked_before_each_request(clients, server):
    tokens = iter("abc")

    async def fresh():
        return next(tokens)

    server.will_reply(Reply(b"", 503, {"Retry-After": 0}), 1, 2)
    api = clients.Client(base_url=server.url, auth={"user": tokens.__next__})
    api.things.read()
    asyncio.run(
        clients.AsyncClient(base_url=server.url, auth={"user": fresh}).things.read()
    )
    sent = [each.headers["authorization"] for each in server.received]
    assert sent == ["Bearer a", "Bearer b", "Bearer c"]
    with pytest.raises(TypeError, match="only AsyncClient"):
        api.with_options(auth={"user": fresh}).things.read()


@pytest.mark.parametrize(
    "settings",
    [
        {"auth": {"app": SECRET}},
        {"auth": {"account": ("ann", SECRET)}},
        {"headers": {"X-Token": f"Token {SECRET}"}},
        {"headers": {"Cookie": f"a=1; sid={SECRET}"}},
    ],
)
def test_no_secret_shows_in_an_error_or_a_log(clients, api, server, caplog, settings):
    caplog.set_level(logging.INFO)
    api = api.with_options(**settings)
    echo = f"not {SECRET}, nor a-secret%2Fof%2Bmine"
    server.will_reply(
        Reply(echo, 401, {"Warning": echo}), echo.encode(), Reply(then="drop")
    )
    shown = [repr(vars(api)), repr(vars(api.things._transport))]
    for _ in range(3):
        with pytest.raises(clients.ApiError) as raised:
            api.things.read()
        shown += [repr(vars(raised.value)), *traceback.format_exception(raised.value)]
    assert "/thing" in caplog.text
    assert [text for text in (*shown, caplog.text) if "a-secret" in text] == []


def test_a_next_page_on_another_origin_is_not_asked_for(clients, api, server):
    with Server() as other:
        server.will_reply(Reply([1], headers={"Link": f"<{other.url}/2>; rel=next"}))
        items = iter(api.things.list())
        assert next(items) == 1
        with pytest.raises(clients.ApiError, match="foreign_address"):
            next(items)
    assert not other.received


def test_the_user_s_http_client_is_used_and_left_open(clients, server):
    def respond(request):
        return httpx.Response(200, json=[request.url.path, request.headers["x-own"]])

    options = {"transport": httpx.MockTransport(respond), "headers": {"X-Own": "1"}}
    own, concurrent = httpx.Client(**options), httpx.AsyncClient(**options)
    with clients.Client(base_url=server.url, http_client=own) as api:
        assert api.things.read() == ["/thing", "1"]
    api = clients.AsyncClient(base_url=server.url, http_client=concurrent)
    assert asyncio.run(api.things.read()) == ["/thing", "1"]
    assert not (own.is_closed or concurrent.is_closed or server.received)


def test_with_response_gives_a_page_or_an_open_stream(clients, api, server):
    async def main():
        async with clients.AsyncClient(base_url=server.url) as client:
            page = await client.with_response.things.list()
            ticks = await client.with_response.things.follow()
            return page.data, page.headers["x-n"], [tick async for tick in ticks.data]

    server.will_reply(
        *[Reply([1], headers={"X-N": 1}), Reply(b"data: 2\n\n", 200, EVENTS)] * 2
    )
    page, ticks = api.with_response.things.list(), api.with_response.things.follow()
    assert (page.data, page.headers["x-n"], list(ticks.data)) == ([1], "1", [2])
    assert asyncio.run(main()) == ([1], "1", [2])


def test_threads_share_a_client_and_its_connections(api, server):
    server.will_reply(*[1] * 40)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: api.things.read(), range(40))) == {1}
    assert len(server.peers) <= 4


def test_many_calls_at_once_share_few_connections_which_then_close(
    clients, server, monkeypatch
):
    monkeypatch.setattr(
        import_module("things_client.client._concurrent"), "MAX_CONNECTIONS", 4
    )
    api = clients.AsyncClient(base_url=server.url)
    server.will_reply(*[1] * 60)

    async def main():
        await asyncio.gather(*(api.things.read() for _ in range(59)))
        await api.things.read()

    asyncio.run(main())
    assert len(server.received) == 60 and len(server.peers) == 4
    assert server.wait_until_idle()


def test_leaving_a_stream_early_hangs_up(clients, api, server):
    async def main():
        async with clients.AsyncClient(base_url=server.url) as client:
            async for tick in client.things.follow():
                break
            await client.things.follow()  # It is dropped unread.
            gc.collect()
            return tick, await asyncio.to_thread(server.wait_until_idle)

    server.will_reply(*[Reply(b"data:1\n\n" + b":" * 9999, 200, EVENTS, "drip")] * 3)
    for tick in api.things.follow():
        break
    assert (tick, server.wait_until_idle()) == (1, True)
    assert asyncio.run(main()) == (1, True)


def test_events_do_not_depend_on_where_chunks_end(clients):
    frames = import_module("things_client.client._frames")
    body = "\ufeffid: 7\r\nretry: 50\rdata: é\r\ndata: b\r\n\r\nevent: e\ndata\n\nid\ndata: c\r\r"
    body, choices = body.encode(), random.Random(1)
    for _ in range(100):
        cuts = [0, *sorted(choices.sample(range(1, len(body)), 20)), len(body)]
        framer = frames.Events()
        found = [e for a, b in pairwise(cuts) for e in framer.feed(body[a:b])]
        assert found == [
            clients.Event("é\nb", "message", "7", 50),
            clients.Event("", "e", "7", 50),
            clients.Event("c", "message", "", 50),
        ]


def test_a_small_gzip_body_cannot_fill_the_memory(clients, api, server):
    packer = zlib.compressobj(1, wbits=31)
    packed = b"".join(packer.compress(bytes(2**20)) for _ in range(40)) + packer.flush()
    server.will_reply(1, Reply(packed, headers={"Content-Encoding": "gzip"}))
    api.things.read()
    tracemalloc.start()
    try:
        with pytest.raises(clients.ApiError, match="too_large"):
            api.with_options(max_response_bytes=2**20).things.read()
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_is_sent_from_where_it_stands_and_a_pipe_in_chunks(api, server):
    file, (reading, writing) = io.BytesIO(b"skip rest"), os.pipe()
    file.seek(5)
    os.write(writing, b"piped"), os.close(writing)
    server.will_reply(b"", b"")
    with open(reading, "rb") as pipe:
        api.things.put(file), api.things.put(pipe)
    sent = [(each.body, each.headers.get("content-length")) for each in server.received]
    assert sent == [(b"rest", "4"), (b"piped", None)] and not file.closed


def test_a_file_s_name_picks_among_the_declared_media_types(clients, api, server):
    for name in ("a.png", "a.txt"):
        server.will_reply(b"")
        api.things.put(clients.File(b"", name))
    sent = [each.headers["content-type"] for each in server.received]
    assert sent == ["image/png", "application/pdf"]


def test_an_empty_body_is_none_where_the_type_allows_it(api, server):
    server.will_reply(b"")
    assert api.things.read() is None


def test_what_is_no_file_is_refused(api, server, tmp_path):
    for body in (io.StringIO("text"), tmp_path / "missing", tmp_path, 7):
        with pytest.raises(ValueError, match="/body"):
            api.things.put(body)
    assert not server.received


def test_a_parameter_s_description_and_deprecation_reach_the_docstring(api):
    doc = "One thing.\n\nArgs:\n    mode: How to read it. Deprecated: Use `how`."
    assert inspect.getdoc(api.things.read) == doc


def test_a_service_is_loaded_when_it_is_first_used(clients, python_folder, server):
    code = f"""import sys; from things_client.client import Client
Client(base_url="{server.url}").others; print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=python_folder)
    assert b"_others_service" in loaded
    assert b"_things_service" not in loaded and b".services" not in loaded
    assert b"asyncio" not in loaded.split()
