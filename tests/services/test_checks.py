"""The methods of Checks, in both languages, against a real HTTP server."""

import pytest

from services.drivers import KEY, Failed
from services.samples import COMPLETED, QUEUED, RUNNING, SHARES, page, payload, refusal
from services.server import Reply

ARTIFACTS = "GET /api/traces/trials/t1/artifacts"


@pytest.mark.parametrize(
    ("call", "line", "answer"),
    [
        (["get", "c1"], "GET /api/checks/c1", COMPLETED),
        (["defaults"], "GET /api/checks/defaults", payload("CheckDefaults")),
        (["shares", "c1"], "GET /api/checks/c1/shares", SHARES),
        (["list"], "GET /api/checks", page(QUEUED, cursor="more")),
    ],
)
def test_a_plain_call_gives_its_answer(checks, server, call, line, answer):
    server.will_reply(answer)
    assert checks(*call) == answer
    assert server.lines == [line]
    assert server.received[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("method", ["share", "unshare"])
@pytest.mark.parametrize("grant", [{"link": True}, {"emails": ["a@example.com"]}])
def test_sharing_sends_only_what_was_given(checks, server, method, grant):
    server.will_reply(SHARES)
    assert checks(method, "c1", **grant) == SHARES
    assert server.lines == [f"POST /api/checks/c1/{method}"]
    assert server.received[0].json == grant
    assert server.received[0].headers["content-type"] == "application/json"


def test_list_spells_its_filters(checks, server):
    server.will_reply(page(), page())
    checks(
        "list", status=["queued", "running"], dataset="a b@1.0", scope="org", limit=5
    )
    checks("list", status=[])
    assert server.lines == [
        "GET /api/checks?limit=5&scope=org&status=queued,running&dataset=a%20b%401.0",
        "GET /api/checks",
    ]


def test_iterating_a_list_follows_cursors_through_empty_pages(checks, server):
    server.will_reply(page(QUEUED, cursor="p&2"), page(cursor="p3"), page(RUNNING))
    assert checks.every("list", scope="my") == [QUEUED, RUNNING]
    assert server.lines == [
        f"GET /api/checks?{cursor}scope=my"
        for cursor in ("", "cursor=p%262&", "cursor=p3&")
    ]


@pytest.mark.parametrize("cursors", [["a"], ["b", "b"], ["b", "c", "a"]])
def test_a_cursor_that_repeats_ends_in_an_error(checks, server, cursors):
    server.will_reply(*(page(QUEUED, cursor=cursor) for cursor in cursors))
    with pytest.raises(Failed) as raised:
        checks.every("list", cursor="a")
    assert raised.value.code == "repeated_cursor"
    assert len(server.received) == len(cursors)


def test_watch_backs_off_while_nothing_changes_and_starts_over_on_a_change(
    checks, server
):
    dearer = QUEUED | {"cost_usd": 1}
    server.will_reply(*[QUEUED] * 5, dearer, RUNNING, RUNNING, COMPLETED)
    assert checks("watch", "c1", on_progress=True) == COMPLETED
    assert checks.waits == [2, 4, 8, 16, 30, 30, 2, 4]
    assert checks.progress == [[QUEUED], [RUNNING], [COMPLETED]]
    assert set(server.lines) == {"GET /api/checks/c1"}


def test_a_busy_server_only_delays_watch(checks, server):
    server.will_reply(*[refusal(503)] * 5, refusal(429, retryAfterSec=90), COMPLETED)
    assert checks("watch", "c1", poll_interval_s=1) == COMPLETED
    assert checks.waits == [1, 2, 4, 8, 16, 90]


def test_watch_ends_at_any_other_failure(checks, server):
    server.will_reply(QUEUED, refusal(404, "check_not_found"))
    assert checks.failure("watch", "c1").code == "check_not_found"


@pytest.mark.parametrize("reply", [QUEUED, Reply(then="hang"), refusal(429)])
def test_watch_stops_at_its_timeout_or_signal(checks, server, reply):
    checks.hurry = False
    server.will_reply(reply)
    error = checks.failure("watch", "c1", poll_interval_s=1000, timeout_s=0.1)
    assert "timeout" in error.shown.lower()


def test_task_unwraps_its_answer(checks, server):
    server.will_reply({"task_check": payload("TaskCheck")})
    assert checks("task", "t1") == payload("TaskCheck")
    assert server.lines == [f"{ARTIFACTS}?what=task-check"]


@pytest.mark.parametrize(
    ("stream", "answer", "result"),
    [
        ("trace-stdout", {"log": "out"}, "out"),
        ("trace-stderr", {"log": None}, None),
        ("agent-home", {"files": {"a": "b"}}, {"a": "b"}),
        ("agent-home", {}, None),
    ],
)
def test_artifact_gives_text_or_files(checks, server, stream, answer, result):
    server.will_reply(answer)
    assert checks("artifact", "t1", stream) == result
    assert server.lines == [f"{ARTIFACTS}?what={stream}"]


def test_transcript_is_assembled_from_the_feed(checks, server):
    whole = payload("TaskCheckTranscript", "ended")
    session = {
        "kind": "check",
        "id": whole["id"],
        "checkId": whole["check_id"],
        "datasetRef": whole["dataset"],
        "tag": whole["task_name"],
        "model": whole["model_name"],
        "provider": whole["sandbox_provider"],
        "sandboxId": whole["sandbox_id"],
        "isEnded": True,
    }
    rest = {"events": whole["events"][1:], "stored_at": whole["stored_at"][1:]}
    feed = {
        "session": session,
        "total": 2,
        "events": [event["data"] for event in rest["events"]],
        "gatewayCalls": [call["data"] for call in whole["gateway_calls"]],
        "storedAt": rest["stored_at"],
    }
    server.will_reply(feed, feed | {"session": session | {"kind": "trial"}})
    assert checks("transcript", "t1", since=1) == whole | rest
    assert checks.failure("transcript", "t1").code == "check_not_found"
    assert server.lines[0] == "GET /api/traces/trials/t1/events?since=1"
    server.will_reply(feed | {"session": {"kind": "check"}})
    assert checks.failure("transcript", "t1").code == "invalid_answer"


FOUND = {"hits": [], "truncated": False, "scope": "path", "source": "live", "ms": 1}
WATCHED = {"watcher": "poll", "paths": ["/a"]}


@pytest.mark.parametrize(
    ("call", "options", "line", "answer"),
    [
        (["procs"], {}, "GET /procs", {"text": "1 init", "ms": 3}),
        (
            ["search", "a b"],
            {},
            "GET /filesystem/search?q=a%20b&path=%2F&regex=false",
            FOUND,
        ),
        (["watch"], {"paths": ["/a"]}, "POST /filesystem/watch", WATCHED),
        (["read", "/app//a b?.py"], {}, "GET /filesystem/files/app/a%20b%3F.py", b"x"),
    ],
)
def test_a_filesystem_hangs_off_its_task(checks, server, call, options, line, answer):
    checks.bound = ("task_filesystem", "c/1", "t1")
    server.will_reply(answer)
    assert checks(*call, **options) == answer
    assert server.lines == [line.replace(" ", " /api/checks/c%2F1/tasks/t1")]


@pytest.mark.parametrize(
    ("bounds", "header", "part"),
    [
        ({"start": 1, "end": 2}, "bytes=1-2", b"bc"),
        ({"start": 3}, "bytes=3-", b"de"),
        ({"end": 0}, "bytes=0-0", b"a"),
        ({"suffix": 2}, "bytes=-2", b"de"),
    ],
)
def test_read_gives_a_range_even_if_the_server_sends_it_all(
    checks, server, bounds, header, part
):
    checks.bound = ("task_filesystem", "c1", "t1")
    start = b"abcde".index(part)
    stated = {"Content-Range": f"bytes {start}-{start + len(part) - 1}/5"}
    server.will_reply(Reply(part, 206, stated), b"abcde")
    assert [checks("read", "f", **bounds) for _ in range(2)] == [part, part]
    assert server.received[0].headers["range"] == header


@pytest.mark.parametrize(
    ("method", "path"), [("events", "filesystem/events"), ("log_events", "logs/events")]
)
def test_a_filesystem_s_streams_give_whole_frames(checks, server, method, path):
    checks.bound = ("task_filesystem", "c1", "t1")
    frames = b'data: hello\n\nevent: change\nid: 7\ndata: {"path": "/a"}\n\n'
    server.will_reply(Reply(frames, headers={"Content-Type": "text/event-stream"}))
    assert checks.every(method, last_event_id="6") == [
        {"event": "message", "id": None, "data": "hello"},
        {"event": "change", "id": "7", "data": {"path": "/a"}},
    ]
    assert server.lines == [f"GET /api/checks/c1/tasks/t1/{path}"]
    assert server.received[0].headers["last-event-id"] == "6"
