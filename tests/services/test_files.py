"""Uploads and downloads, in both languages."""

import gzip
import hashlib
import io
import json
import os
import random
import tarfile
from pathlib import Path

import pytest

from services.samples import QUEUED, refusal
from services.server import Reply

ARCHIVE = random.Random(1).randbytes(700_000)
DIGEST = {"x-package-sha256": hashlib.sha256(ARCHIVE).hexdigest()}


def unpacked(archive):
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as tar:
        return {m.name: (m.mode, tar.extractfile(m).read()) for m in tar}


def test_create_from_a_dataset(checks, server):
    server.will_reply(Reply(QUEUED, 202))
    assert checks("create", dataset="tasks@1.0", n_tasks=2, name="é") == QUEUED
    config, dataset = server.received[0].parts
    assert (config[0], json.loads(config[3])) == ("config", {"n_tasks": 2, "name": "é"})
    assert dataset == ("dataset", None, None, b"tasks@1.0")


def test_create_packs_a_directory_and_reports_progress(checks, server, tmp_path):
    files = {"big": ARCHIVE, "a/empty": b"", "a/é/" + "n" * 120: b"1", "m" * 100: b"2"}
    for name, content in (files | {".git/config": b"", "a/.DS_Store": b""}).items():
        (tmp_path / "tasks" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tasks" / name).write_bytes(content)
    (tmp_path / "tasks/big").chmod(0o700)
    server.will_reply(Reply(QUEUED, 202))
    checks("create", directory=f"{tmp_path}/tasks/", on_upload_progress=True)
    config, (*about, archive) = server.received[0].parts
    assert (config[3], about) == (
        b"{}",
        ["archive", "tasks.tar.gz", "application/gzip"],
    )
    assert unpacked(archive) == {
        name: (0o755 if name == "big" else 0o644, data) for name, data in files.items()
    }
    assert len(checks.progress) > 1 and checks.progress == sorted(checks.progress)
    assert checks.progress[-1] == [len(archive), len(archive)]


@pytest.fixture
def untidy(tmp_path):
    tasks = tmp_path / 'say "hi"\r\n'
    (tasks / "app").mkdir(parents=True)
    for name in ("own", "app/.env", ".env.local", ".env.example", "../outside"):
        (tasks / name).write_text(name)
    (tasks / "file").symlink_to(tmp_path / "outside")
    (tasks / "folder").symlink_to(tmp_path)
    os.mkfifo(tasks / "pipe")
    return tasks


def test_an_upload_stops_at_secrets_and_links_and_names_them(checks, server, untidy):
    shown = checks.failure("create", directory=untidy).shown
    for name in ("app/.env", ".env.local", "file", "folder", "pipe"):
        assert f'"{name}"' in shown
    assert "example" not in shown and not server.received


def test_the_caller_says_what_an_upload_does_with_them(checks, server, untidy):
    server.will_reply(QUEUED)
    checks(
        "create",
        directory=untidy,
        include_files=["app/.env", "f*"],
        exclude_files=[".env.*", "folder", "pipe"],
    )
    _, filename, _, archive = server.received[0].parts[1]
    assert filename == "say %22hi%22%0D%0A.tar.gz"
    contents = {name: content for name, (_, content) in unpacked(archive).items()}
    assert contents == {"app/.env": b"app/.env", "file": b"../outside", "own": b"own"}


@pytest.mark.parametrize(
    ("sources", "pointer"),
    [
        ({}, "/source"),
        ({"directory": ".", "dataset": "d@1"}, "/source"),
        ({"directory": ""}, "/directory"),
        ({"directory": __file__}, "/directory"),
        ({"directory": f"{__file__}.missing"}, "/directory"),
        ({"dataset": " "}, "/dataset"),
    ],
)
def test_create_needs_exactly_one_usable_source(checks, server, sources, pointer):
    assert checks.failure("create", **sources).pointers == [pointer]
    assert not server.received


@pytest.mark.parametrize("status", [401, 413])
def test_a_refused_upload_gives_the_server_s_error(checks, server, tmp_path, status):
    server.will_reply(refusal(status, "no"))
    error = checks.failure("create", directory=tmp_path)
    assert (error.status, error.code) == (status, "no")


def test_download_gives_bytes_or_saves_a_file(checks, server, tmp_path):
    server.will_reply(refusal(503), *[Reply(ARCHIVE, headers=DIGEST)] * 2)
    assert checks("download", "c1") == ARCHIVE
    path = Path(checks("download", "c1", to=tmp_path / "new"))
    assert list(tmp_path.glob("new/*")) == [path] == [tmp_path / "new/check-c1.tar.gz"]
    assert path.read_bytes() == ARCHIVE
    assert set(server.lines) == {"GET /api/checks/c1/download"}


@pytest.mark.parametrize("connect", ["typescript"], indirect=True)
def test_download_gives_a_stream(checks, server):
    server.will_reply(ARCHIVE)
    assert checks("download", "c1", stream=True) == ARCHIVE


def test_a_download_may_be_compressed_on_the_way(checks, server):
    server.will_reply(
        Reply(gzip.compress(ARCHIVE), headers=DIGEST | {"Content-Encoding": "gzip"})
    )
    assert checks("download", "c1") == ARCHIVE


def test_a_download_may_outlast_the_timeout_while_it_moves(checks, server):
    checks.settings["timeout_s"] = 0.4
    server.will_reply(Reply(b"x" * 45, then="drip"), Reply(then="hang"))
    assert checks("download", "c1") == b"x" * 45
    assert checks.failure("download", "c1").code == "timeout"


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (
            Reply(ARCHIVE[:-1], headers={"Content-Length": len(ARCHIVE)}),
            "incomplete_download",
        ),
        (Reply(ARCHIVE[:-1], headers=DIGEST), "digest_mismatch"),
        (refusal(409, "check_not_terminal"), "check_not_terminal"),
    ],
)
def test_a_download_lands_whole_or_not_at_all(checks, server, tmp_path, reply, code):
    (tmp_path / "check-c1.tar.gz").write_bytes(b"earlier")
    server.will_reply(reply, reply)
    assert checks.failure("download", "c1").code == code
    assert checks.failure("download", "c1", to=tmp_path).code == code
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize(
    ("offered", "name"),
    [
        ('"nightly 1.tar.gz"', "nightly 1.tar.gz"),
        ("bare.tar.gz; size=1", "bare.tar.gz"),
        *(
            (f'"{name}"', "check-..%2Fc1.tar.gz")
            for name in (
                "../up.gz",
                "a\\..\\..\\up.gz",
                "C:a.gz",
                "..",
                ".hidden.gz",
                "run.py",
            )
        ),
    ],
)
def test_a_download_stays_in_its_folder(checks, server, tmp_path, offered, name):
    disposition = {"Content-Disposition": f"attachment; filename={offered}"}
    server.will_reply(Reply(b"x", headers=disposition))
    checks("download", "../c1", to=tmp_path / "out")
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "out", tmp_path / "out" / name]


def test_a_download_does_not_write_through_a_link(checks, server, tmp_path):
    (tmp_path / "kept").write_bytes(b"kept")
    (tmp_path / "check-c1.tar.gz").symlink_to(tmp_path / "kept")
    server.will_reply(b"new")
    assert Path(checks("download", "c1", to=tmp_path)).read_bytes() == b"new"
    assert (tmp_path / "kept").read_bytes() == b"kept"


@pytest.mark.parametrize(
    ("bounds", "stated", "part"),
    [
        ({"start": 1, "end": 2}, "bytes 0-1/5", b"ab"),
        ({"start": 1, "end": 3}, "bytes 1-2/5", b"bc"),
        ({"start": 1}, "bytes 1-3/5", b"bcd"),
        ({"suffix": 2}, "bytes 0-1/5", b"ab"),
        ({"start": 1, "end": 2}, "bytes 1-2/5", b"b"),
    ],
)
def test_another_range_than_the_one_asked_for_fails(
    checks, server, bounds, stated, part
):
    checks.bound = ("task_filesystem", "c1", "t1")
    server.will_reply(Reply(part, 206, {"Content-Range": stated}))
    assert checks.failure("read", "f", **bounds).code == "incomplete_download"
