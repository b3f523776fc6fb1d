"""The action's scripts, run as a runner would run them, with a stand-in for `gh`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import HEADER, ROOT, wiresmith

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
SCRIPTS = {
    step["name"]: step["run"] for step in ACTION["runs"]["steps"] if "run" in step
}
SCHEMA = "odd $(name).yaml"


def run_step(name, folder, **variables):
    command = ["bash", "-eo", "pipefail", "-c", SCRIPTS[name]]
    environment = {**os.environ, **{k: str(v) for k, v in variables.items()}}
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )


def test_no_expression_is_written_into_a_script():
    assert len(SCRIPTS) == 3
    assert not any("${{" in script for script in SCRIPTS.values())


@pytest.mark.parametrize(
    ("schema", "status", "verdict"),
    [(SCHEMA, 1, "1 breaking change"), ("added.yaml", 0, "No breaking changes")],
)
def test_the_review_fetches_its_base_and_reports(tmp_path, schema, status, verdict):
    def git(*arguments):
        identity = "-c", "user.name=t", "-c", "user.email=t@example.com"
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True)

    git("init", "--quiet", "--initial-branch=main", "origin")
    (tmp_path / "origin" / SCHEMA).write_text(HEADER + "types:\n  Id: string\n")
    git("-C", "origin", "add", ".")
    git("-C", "origin", "commit", "--quiet", "-m", "First")
    git("init", "--quiet", "work")
    git("-C", "work", "remote", "add", "origin", str(tmp_path / "origin"))
    (tmp_path / "work" / schema).write_text(HEADER + "types:\n  Id: string | null\n")
    (tmp_path / "wiresmith").mkdir()
    (tmp_path / "wiresmith/bin").symlink_to(Path(sys.executable).parent)
    done = run_step(
        "Review the schema",
        tmp_path / "work",
        SCHEMA=schema,
        BASE="main",
        FAIL_ON="readers",
        WAIVERS="",
        RUNNER_TEMP=tmp_path,
        GITHUB_OUTPUT=tmp_path / "output",
        GITHUB_STEP_SUMMARY=tmp_path / "summary",
    )
    assert done.returncode == status, done.stderr
    assert (f"::error file={schema},line=4" in done.stdout) == bool(status)
    assert verdict in (tmp_path / "summary").read_text()
    assert (tmp_path / "output").read_text().startswith("report=")


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        ("true", "repos/o/r/issues/7/comments --field"),
        ("echo 41; echo 42", "PATCH repos/o/r/issues/comments/41 --field"),
        ("exit 1", "::warning::Could not comment"),
    ],
)
def test_one_comment_is_kept_up_to_date(tmp_path, listing, expected):
    gh = tmp_path / "gh"
    gh.write_text(
        f'#!/bin/sh\nif [ "$2" = --paginate ]; then {listing}; else echo "$@"; fi\n'
    )
    gh.chmod(0o755)
    (tmp_path / "report").write_text("### Schema review: 1 breaking change\n")
    done = run_step(
        "Comment",
        tmp_path,
        PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        GITHUB_REPOSITORY="o/r",
        NUMBER=7,
        REPORT="report",
        SCHEMA=SCHEMA,
    )
    assert done.returncode == 0
    assert expected in done.stdout


def test_the_hooks_run_on_a_project(tmp_path):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    lint, check = (hook["entry"].split()[1:] for hook in hooks)
    wiresmith("init", cwd=tmp_path)
    assert wiresmith(*lint, cwd=tmp_path).returncode == 0
    assert wiresmith(*check, cwd=tmp_path).returncode == 1
