"""What the tests share."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from wiresmith import SchemaError
from wiresmith.backends.python import live
from wiresmith.project import loading

ROOT = Path(__file__).resolve().parents[2]
CASES = sorted(path.parent for path in ROOT.glob("tests/cases/*/schema.yaml"))
HEADER = "wiresmith: 1\nname: test\n"


def schema(text):
    """The schema that indented YAML spells; the header lines are added."""
    return loading.loads(HEADER + textwrap.dedent(text), "test.yaml")


def faults(text):
    """The messages with which such a schema is refused."""
    with pytest.raises(SchemaError) as raised:
        schema(text)
    return [diagnostic.message for diagnostic in raised.value.diagnostics]


def package(source):
    """The generated Python of a schema or of its text, imported."""
    with live.package(schema(source) if isinstance(source, str) else source) as module:
        return module


def case_values(case):
    """A case's rows: each has a `type`, a `value` and the `pointers` of its problems."""
    return json.loads((case / "values.json").read_text(encoding="utf-8"))


def codec(generated, name):
    """The codec of `Order` or of `Page[Order]`."""
    head, _, argument = name.removesuffix("]").partition("[")
    found = getattr(generated.codecs, head)
    return found(codec(generated, argument)) if argument else found


def wiresmith(*arguments, cwd=None, stdin=None):
    """Run the installed command."""
    command = [Path(sys.executable).with_name("wiresmith"), *arguments]
    return subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, text=True, check=False
    )


def node_tool(name):
    """The path of `node`, or of a program that `npm ci` installed."""
    path = shutil.which("node")
    if path and name != "node":
        path = shutil.which(name, path=ROOT / "node_modules/.bin")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"this test needs {name}: install Node.js and run `make test`")
    return path


def assert_golden(files, folder):
    """The files are exactly those in the folder, which `make golden` rewrites."""
    if os.environ.get("UPDATE_GOLDEN"):
        shutil.rmtree(folder, ignore_errors=True)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
    golden = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert files == golden, "the output changed; if that is meant, run `make golden`"
