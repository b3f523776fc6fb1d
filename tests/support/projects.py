"""Scratch projects and repositories, and the command run inside this process."""

import os
import subprocess
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from wiresmith import cli

SHOP = """\
wiresmith: 1
name: shop
version: 1.0.0
vocabularies:
  Status: [open, paid]
types:
  Order:
    fields:
      status: Status
      lines: list[Line]
  Line:
    fields:
      sku: string
  Customer:
    fields:
      email: string
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(command):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = cli.main(command.split())
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text), encoding="utf-8")


def files(folder="."):
    """The bytes of each file, by its path from the folder. git's own are left out."""
    paths = (path for path in Path(folder).rglob("*") if ".git" not in path.parts)
    return {p.relative_to(folder): p.read_bytes() for p in paths if p.is_file()}


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def git(*arguments, cwd="."):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    environment["GIT_CONFIG_GLOBAL"] = os.devnull
    command = ["git", *identity, *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


def commit(cwd="."):
    git("init", "--initial-branch=main", cwd=cwd)
    git("add", "--all", cwd=cwd)
    git("commit", "--message=A change", cwd=cwd)
