"""What both clients do about bad arguments, bad answers and bad networks."""

import time
from email.utils import formatdate

import pytest

from services.drivers import KEY
from services.samples import QUEUED, SHARES, page, refusal
from services.server import Reply, Server


@pytest.mark.parametrize(
    ("call", "options", "pointers"),
    [
        (["get", 7], {}, ["/check_id"]),
        (["get", None], {}, ["/check_id"]),
        (["list"], {"limit": 201}, ["/limit"]),
        (["list"], {"status": ["queued", "done"]}, ["/status/1"]),
        (["artifact", "t1", None], {}, ["/what"]),
        (["transcript", "t1"], {"since": -1}, ["/since"]),
        (["share", "c1"], {"emails": "a@example.com"}, ["/emails"]),
        (["share", "c1"], {"link": False}, [""]),
        (
            ["create"],
            {"dataset": "d@1", "n_tasks": 0, "name": 5},
            ["/name", "/n_tasks"],
        ),
    ],
)
def test_an_invalid_request_is_not_sent(checks, server, call, options, pointers):
    assert checks.failure(*call, **options).pointers == pointers
    assert not server.received


def test_an_id_is_one_segment_whatever_it_holds(checks, server):
    server.will_reply(SHARES)
    checks("shares", "../a?b#c %2F\\é{id}*")
    assert server.lines == [
        "GET /api/checks/..%2Fa%3Fb%23c%20%252F%5C%C3%A9%7Bid%7D%2A/shares"
    ]


@pytest.mark.parametrize("id_", ["", ".", "..", "defaults", "\ud800"])
def test_an_id_that_cannot_be_a_segment_is_refused(checks, server, id_):
    assert checks.failure("get", id_).pointers == ["/check_id"]
    assert not server.received


@pytest.mark.parametrize("path", ["/", "a/../../logs"])
def test_a_file_s_path_stays_under_its_route(checks, server, path):
    checks.bound = ("task_filesystem", "c1", "t1")
    assert checks.failure("read", path).pointers == ["/path"]


def test_a_newer_server_breaks_nothing(checks, server):
    newer = QUEUED | {"status": "paused", "visibility": "LINK", "n_tasks": -1}
    del newer["prompt"]
    server.will_reply(page(newer))
    assert checks.every("list") == [newer]


@pytest.mark.parametrize(
    "body", [b"<html>", b"", b"[" * 10**5, [], {"id": 1}], ids=range(5)
)
def test_an_unreadable_answer_is_the_server_s_fault(checks, server, body):
    server.will_reply(body)
    error = checks.failure("get", "c1")
    assert (error.kind, error.status, error.code) == ("ApiError", 200, "invalid_answer")


def test_an_error_has_the_parts_of_its_envelope(checks, server):
    said = {"param": "id", "details": {"a": 1}, "retryAfterSec": 5, "requestId": "r1"}
    server.will_reply(
        refusal(403, "brand_new", {"Retry-After": 9, "X-Request-Id": "h"}, **said)
    )
    error = checks.failure("get", "c1")
    assert (error.status, error.code, error.message) == (403, "brand_new", "No.")
    assert (error.param, error.details) == ("id", {"a": 1})
    assert (error.retry_after_sec, error.request_id) == (5, "r1")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"<h1>Bad\n gateway \xff</h1>", "<h1>Bad gateway \ufffd</h1>"),
        (b"", "Bad Gateway"),
        ({"error": "Upstream."}, "Upstream."),
        (
            {"error": {"code": None, "message": 5}},
            '{"error": {"code": null, "message": 5}}',
        ),
        ([{"message": "a"}], '[{"message": "a"}]'),
    ],
)
def test_an_error_without_an_envelope_is_typed_too(checks, server, body, message):
    server.will_reply(Reply(body, 502, {"Retry-After": 9, "X-Request-Id": "h"}))
    error = checks.failure("get", "c1")
    assert (error.status, error.code, error.message) == (502, "unknown_error", message)
    assert (error.retry_after_sec, error.request_id) == (9, "h")


def test_a_read_is_retried_while_the_server_is_busy(checks, server):
    server.will_reply(
        refusal(429, headers={"Retry-After": 7}),
        Reply(b"", 503, {"Retry-After": "soon"}),
        refusal(
            503, headers={"Retry-After": formatdate(time.time() + 40, usegmt=True)}
        ),
        QUEUED,
    )
    assert checks("get", "c1") == QUEUED
    assert checks.waits == [7, 1, pytest.approx(30, abs=10)]


@pytest.mark.parametrize(
    ("reply", "requests"),
    [(refusal(503), 4), (refusal(429, retryAfterSec=3600), 1), (refusal(500), 1)],
)
def test_retries_come_to_an_end(checks, server, reply, requests):
    server.will_reply(*[reply] * 9)
    assert checks.failure("get", "c1").status == reply.status
    assert len(server.received) == requests


@pytest.mark.parametrize(
    "reply",
    [
        refusal(429),
        refusal(503),
        Reply(b"", 307, {"Location": "/again"}),
        Reply(then="drop"),
    ],
)
def test_a_write_is_never_sent_twice(checks, server, reply, tmp_path):
    server.will_reply(*[reply] * 9)
    assert checks.failure("share", "c1", link=True).kind == "ApiError"
    assert checks.failure("create", directory=tmp_path).kind == "ApiError"
    assert server.lines == ["POST /api/checks/c1/share", "POST /api/checks"]


@pytest.mark.parametrize("then", ["hang", "drip"])
def test_a_call_times_out(checks, server, then):
    checks.settings["timeout_s"] = 0.2
    server.will_reply(Reply(QUEUED, then=then))
    error = checks.failure("get", "c1")
    assert (error.status, error.code) == (0, "timeout")


def test_a_broken_connection_is_a_typed_error(checks, server):
    server.will_reply(Reply(then="drop"), Reply(b"{", headers={"Content-Length": 9}))
    errors = [checks.failure("get", "c1") for _ in range(2)]
    assert {(error.status, error.code) for error in errors} == {
        (0, "connection_failed")
    }


def test_the_key_and_the_address_come_from_the_environment(checks, server, monkeypatch):
    checks.settings.clear()
    assert "EVOLVE_API_KEY" in checks.failure("get", "c1").shown
    monkeypatch.setenv("EVOLVE_API_KEY", "from-a-file\n")
    monkeypatch.setenv("EVOLVE_DASHBOARD_URL", f"{server.url}/proxy/")
    server.will_reply(QUEUED)
    checks("get", "c1")
    assert server.lines == ["GET /proxy/api/checks/c1"]
    assert server.received[0].headers["authorization"] == "Bearer from-a-file"


@pytest.mark.parametrize("form", ["{}?a=1", "{}/#", "http://me:secret@{}", "ftp://{}"])
def test_an_address_that_would_bend_every_route_is_refused(checks, server, form):
    address = server.url.removeprefix("http://") if "://" in form else server.url
    checks.settings["base_url"] = form.format(address)
    error = checks.failure("get", "c1")
    assert error.kind == "usage" and "secret" not in error.shown
    assert not server.received


def test_a_part_is_not_taken_for_the_whole_download(checks, server):
    server.will_reply(Reply(b"part", 206, {"Content-Range": "bytes 0-3/9"}))
    assert checks.failure("download", "c1").code == "incomplete_download"


def test_the_key_is_shown_nowhere(checks, server):
    escaped = KEY.replace("/", "\\/")
    server.will_reply(
        refusal(401, details={"key": KEY}),
        Reply(f'{{"message": "{escaped}"}}'.encode(), 401),
        {"id": KEY, "results": KEY},
        KEY.encode(),
        Reply(then="drop"),
    )
    shown = [checks.failure("get", "c1").shown for _ in range(5)] + [checks.describe()]
    checks.settings["api_key"] += "\nmore"
    shown.append(checks.failure("get", "c1").shown)
    assert [text for text in shown if "secret" in text] == []


def test_the_key_follows_a_redirect_only_within_its_origin(connect, server):
    for client, call, header in [
        (connect("evolve_client", "checks"), ("download", "c1"), "authorization"),
        (connect("library_client", "books"), ("cover", 1), "x-library-key"),
    ]:
        client.settings["headers"] = {"X-Tenant": "t"}
        server.received.clear()
        with Server() as other:
            server.will_reply(
                _redirect("/moved"), _redirect(f"{other.url}/blob"), b"ok"
            )
            other.will_reply(_redirect(f"{server.url}/back"))
            assert client(*call) == b"ok"
        assert [header in each.headers for each in server.received] == [
            True,
            True,
            False,
        ]
        assert not other.received[0].headers.keys() & {header, "x-tenant"}


def test_redirects_come_to_an_end(checks, server):
    server.will_reply(*[_redirect("/again")] * 50)
    assert checks.failure("get", "c1").status == 302
    assert len(server.received) == 11


def _redirect(location):
    return Reply(b"", 302, {"Location": location})
