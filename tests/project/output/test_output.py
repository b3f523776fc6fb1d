import difflib
import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from wiresmith import SchemaError
from wiresmith.backends.emit.templating import HEADER
from wiresmith.project import output

LEDGER = ".wiresmith-files"


def code(text):
    return f"# {HEADER}\n{text}\n"


OLD = {"a.py": code("old"), "gone/b.py": code("b"), "notes.txt": "old notes\n"}
NEW = {"a.py": code("new"), "deep/er/c.py": code("c"), "notes.txt": "new notes\n"}


def write(outputs):
    output.write(
        {f: output.Rendered(each, "python", "shop") for f, each in outputs.items()}
    )


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text()
        for path in folder.rglob("*")
        if path.is_file() and path.name != LEDGER
    }


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def out(tmp_path):
    write({tmp_path / "out": OLD})
    return tmp_path / "out"


def test_stale_files_and_their_folders_go_and_the_users_stay(out):
    (out / "mine.py").write_text(code("copied from a generated file"))
    write({out: NEW})
    assert contents(out) == NEW | {"mine.py": code("copied from a generated file")}
    assert not (out / "gone").exists()


def test_an_unchanged_file_is_not_touched(out):
    for path in out.rglob("*"):
        os.utime(path, (0, 0))
    write({out: OLD | {"a.py": code("new")}})
    assert [p.name for p in out.rglob("*") if p.stat().st_mtime] == ["a.py"]


def test_line_ends_converted_by_git_are_no_change(out):
    for path in filter(Path.is_file, out.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert output.changes(OLD, out) == []
    write({out: NEW})
    assert contents(out) == NEW


@pytest.mark.parametrize("name", ["a.py", "notes.txt", "deep/er/c.py"])
def test_a_file_of_the_users_is_never_overwritten(out, name):
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine")
    before = tree(out)
    with pytest.raises(SchemaError, match="wiresmith did not write"):
        write({out: NEW})
    assert tree(out) == before


def test_a_stale_file_that_the_user_took_over_stays(out):
    (out / "gone/b.py").write_text("mine")
    write({out: {}})
    assert contents(out) == {"gone/b.py": "mine"}


def test_a_refusal_in_one_folder_leaves_the_others_alone(out, tmp_path):
    (tmp_path / "z").mkdir()
    (tmp_path / "z/a.py").write_text("mine")
    with pytest.raises(SchemaError):
        write({out: NEW, tmp_path / "z": NEW})
    assert contents(out) == OLD


def test_a_failed_first_run_leaves_no_folder(tmp_path):
    with pytest.raises(SchemaError):
        write({tmp_path / "a/b": NEW, tmp_path / "a/c": {"../x": ""}})
    assert tree(tmp_path) == {}


def test_a_run_that_waited_for_a_failed_first_run_goes_on(tmp_path, monkeypatch):
    def flock(*arguments):
        monkeypatch.undo()
        (tmp_path / "out").rmdir()

    monkeypatch.setattr("fcntl.flock", flock)
    write({tmp_path / "out": NEW})
    assert contents(tmp_path / "out") == NEW


@pytest.mark.parametrize("beside", ["", "a.", "deep/", "deep/er/c."])
def test_a_vendored_copy_is_not_generated_over(out, beside):
    manifest = out / f"{beside}wiresmith-vendor.yaml"
    manifest.parent.mkdir(parents=True, exist_ok=True)
    manifest.touch()
    with pytest.raises(SchemaError, match="is a vendored copy"):
        write({out: NEW})


def test_a_vendored_file_of_another_name_may_share_the_folder(out):
    (out / "other.wiresmith-vendor.yaml").touch()
    write({out: NEW})
    assert contents(out).items() > NEW.items()


def test_a_lost_list_of_files_is_made_again(out):
    listed = (out / LEDGER).read_text()
    (out / LEDGER).unlink()
    write({out: OLD | {"a.py": code("new")}})
    assert (out / LEDGER).read_text() == listed


def test_the_first_version_of_the_list_is_read(tmp_path):
    (tmp_path / LEDGER).write_text(
        "version\t1\nfile\ta.py\nfile\tb\te3b0c44298fc1c14\n"
    )
    (tmp_path / "a.py").write_text(code("a"))
    (tmp_path / "b").touch()
    write({tmp_path: {"a.py": code("new")}})
    assert contents(tmp_path) == {"a.py": code("new")}


def test_a_list_from_a_newer_release_is_refused(out):
    (out / LEDGER).write_text("version\t2\n")
    with pytest.raises(SchemaError, match="newer wiresmith"):
        write({out: NEW})


@pytest.mark.parametrize(
    "name",
    ["../x", "a/../../x", "..\\x", "C:x", ".git/config", ".GIT/x", "", "a//b", "x\n"],
)
def test_no_name_leads_out_of_the_folder(out, name):
    with pytest.raises(SchemaError, match="will not touch"):
        write({out: {name: "text"}})


def test_the_list_of_files_cannot_delete_outside_the_folder(out, tmp_path):
    victim = tmp_path / "victim.py"
    victim.write_text(code("another package"))
    (out / "link").symlink_to(tmp_path)
    names = ["../victim.py", "link/victim.py", victim]
    with (out / LEDGER).open("a") as listed:
        listed.writelines(f"file\t{name}\n" for name in names)
    write({out: OLD})
    assert victim.exists()


@pytest.mark.parametrize("link", ["deep", "a.py", LEDGER])
def test_nothing_is_written_through_a_link(out, tmp_path, link):
    (out / link).unlink(missing_ok=True)
    (out / link).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(SchemaError, match="symbolic link"):
        write({out: NEW})
    assert not (tmp_path / "elsewhere").exists()


def test_the_folder_itself_may_be_a_link(out, tmp_path):
    (tmp_path / "link").symlink_to(out)
    write({tmp_path / "link": NEW})
    assert contents(out) == NEW


def test_nested_outputs_may_not_share_a_file(out):
    write({out: NEW, out / "deep": {"d.py": code("d")}})
    with pytest.raises(SchemaError, match="are one file"):
        write({out: NEW, out / "deep": {"er/c.py": code("other")}})
    assert contents(out) == NEW | {"deep/d.py": code("d")}


def test_names_that_differ_in_case_alone_are_refused(out):
    with pytest.raises(SchemaError, match="one file on some systems"):
        write({out: {"Order.md": "", "order.md": ""}})


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "Full"), KeyboardInterrupt()])
def test_a_failure_at_any_step_changes_nothing(tmp_path, monkeypatch, method, error):
    folders = [tmp_path / "one", tmp_path / "two"]
    write(dict.fromkeys(folders, OLD))
    before, real = tree(tmp_path), getattr(Path, method)
    for failing in count():
        calls = count()

        def flaky(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise error
            return real(*arguments)

        monkeypatch.setattr(Path, method, flaky)
        try:
            write(dict.fromkeys(folders, NEW))
            break
        except (SchemaError, KeyboardInterrupt):
            assert tree(tmp_path) == before
    assert failing == 10


KILLED_RUN = f"""
import os, pathlib, sys
from wiresmith.project import output

steps_left, replace = int(sys.argv[2]), pathlib.Path.replace

def dying(*arguments):
    global steps_left
    steps_left -= 1
    return replace(*arguments) if steps_left >= 0 else os._exit(9)

pathlib.Path.replace = dying
output.write({{pathlib.Path(sys.argv[1]): output.Rendered({NEW!r}, "python", "shop")}})
"""


@pytest.mark.parametrize("steps", range(5))
def test_a_killed_run_leaves_whole_files_and_the_next_repairs_them(out, steps):
    command = [sys.executable, "-c", KILLED_RUN, out, str(steps)]
    assert subprocess.run(command, check=False).returncode == 9
    for name, text in contents(out).items():
        assert name.startswith(".") or text in (OLD.get(name), NEW.get(name))
    third = {"notes.txt": "third notes\n"}
    write({out: third})
    assert contents(out) == third


def test_runs_at_once_leave_the_output_of_one(out):
    versions = [{f"{n}.py": code(n), "notes.txt": str(n)} for n in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda files: write({out: files}), versions))
    assert contents(out) in versions


def test_a_diff_shows_the_first_changes_of_a_long_file_at_their_lines():
    old = [f"line {number}" for number in range(1, 9000)]
    new = [*old[:5000], "new", *old[5000:]]

    def diff():
        return list(output.Change(Path(), "a", "\n".join(old), "\n".join(new)).diff())

    first = list(difflib.unified_diff(old, new, "a", "a", lineterm=""))
    assert diff() == first
    new[-1] = "last"
    assert diff() == [*first, "... and more"]
