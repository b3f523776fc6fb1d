"""What each release stored still opens, whole. `record.sh` had the release write it."""

import re
import shutil
import tarfile
from pathlib import Path

import pytest

import wiresmith
from support.projects import commit, edit, files, run

RELEASES = sorted(path.parent.name for path in Path(__file__).parent.glob("*/project"))
COPIES = ["copies/shop", "copies/web", "copies/lines.py", "copies/books"]


def only_of(*releases):
    return pytest.mark.parametrize("project", releases, indirect=True)


@pytest.fixture(autouse=True, params=RELEASES)
def project(request, tmp_path, tmp_path_factory, monkeypatch):
    release = Path(__file__).parent / request.param
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    shutil.copytree(release / "project", tmp_path, dirs_exist_ok=True)
    with tarfile.open(release / "written.tar.xz") as written:
        written.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return request.param


def test_its_outputs_become_what_a_first_run_gives():
    commit()
    status, _, err = run("generate")
    assert status == 0 and "warning" not in err
    Path("out").rename("updated")
    assert run("generate").status == 0
    assert files("updated") == files("out")
    assert "heading" in Path("out/books/models.py").read_text()


@only_of("0.1.0")
def test_outside_git_an_edit_to_its_output_is_kept_in_a_backup(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    edit("out/web/models.ts", "quantity", "amount")
    status, _, err = run("generate --target typescript")
    backup = Path(err.partition("are kept in ")[2].splitlines()[0])
    assert status == 0 and "amount" in (backup / "models.ts").read_text()


def test_its_output_is_not_replaced_by_another_target(project):
    held = "another target" if project == "0.1.0" else "the markdown output"
    assert held in run("generate schema --out out/docs").err


def test_the_project_that_it_started_generates(monkeypatch):
    monkeypatch.chdir("new")
    assert run("generate").status == 0
    assert run("lint").status == 0


@pytest.mark.parametrize("copy", COPIES)
def test_its_copies_are_current_and_can_be_updated(copy):
    assert run(f"vendor check {copy}")[:2] == (0, "")
    assert run(f"vendor update {copy}")[:2] == (0, "")
    assert run(f"vendor check {copy}")[:2] == (0, "")


@pytest.mark.parametrize("file", ["shop/models.py", "web/models.ts", "lines.py"])
def test_an_edit_to_one_of_its_copies_is_seen(file):
    edit(f"copies/{file}", "quantity", "amount")
    status, out, _ = run(f"vendor check copies/{file.partition('/')[0]}")
    assert (status, out) == (1, f"edited: copies/{file}\n")


@only_of(*RELEASES[1:])
def test_its_waivers_waive_what_they_did():
    status, out, err = run("diff schema next")
    assert (status, err) == (0, ""), out
    Path("wiresmith-waivers.yaml").unlink()
    assert run("diff schema next").status == 1


@only_of("0.1.0")
def test_its_waivers_waive_what_they_did_once_broad_keys_are_replaced():
    err = run("diff schema next").err
    [replacement] = re.findall(r'is too broad.*write (".*")', err)
    edit("wiresmith-waivers.yaml", '"rule_changed:Order:lines_are_few"', replacement)
    status, out, err = run("diff schema next")
    assert (status, err) == (0, ""), out
    Path("wiresmith-waivers.yaml").unlink()
    assert run("diff schema next").status == 1


def test_what_it_imported_opens_and_can_be_imported_over(project):
    before = wiresmith.load("imported.yaml")
    [books] = before.services.values()
    assert len(books.methods) == 7
    if project == "0.1.0":
        assert books.connection.api_key_header
    else:
        assert books.connection.security
    overlay = "--overlay api/library.overlay.yaml"
    assert run(f"import api/library.yaml {overlay} --out imported.yaml").status == 0
    after = wiresmith.load("imported.yaml")
    assert after.definitions["Volume"] == before.definitions["Volume"]
