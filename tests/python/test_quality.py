"""The generated code under the tools that its users run."""

import json
import shutil
import subprocess
import sys

import pytest

import support
import wiresmith
from support import CASES, ROOT, node_tool
from wiresmith.plan import modules

USAGE = """
from typing import Literal

from evolve_api import Job, JobEvent, Page, Trial, codecs
from split_shop import ORDER_STATUSES, Order
from split_shop import Unknown  # wrong
from split_shop import codecs as shop


def describe(event: JobEvent) -> str:
    if event.type == "trial.retrying":
        return event.data.exception_type
    if event.type == "job.running":
        return event.data.trial_id  # wrong
    return event.type


def finish(job: Job) -> None:
    job.status = "COMPLETED"
    job.status = "COMPLETE"  # wrong


page: Page[Trial] = codecs.Page(codecs.Trial).from_dict({})
jobs: Page[Job] = codecs.Page(codecs.Trial).from_dict({})  # wrong
status: Literal["queued", "running", "completed"] = codecs.Check.from_json("")["status"]
order: Order = shop.Page(shop.Order).from_json("").items[0]
order.status = ORDER_STATUSES[0]
order.lines[0].sku = 1  # wrong
"""
FROZEN = """
vocabularies:
  Kind: {open: true, values: [cat, dog]}
types:
  Owner: {fields: {pet: Darling, kind: Kind, "pin?": 'string(format="password")'}}
  Darling: Pet
  Pet: {fields: {name: string}}
"""
WRONG = [n for n, line in enumerate(USAGE.split("\n"), 1) if line.endswith("# wrong")]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    wiresmith.generate(wiresmith.load("builtin:evolve"), folder / "evolve_api")
    for case in CASES:
        wiresmith.generate(wiresmith.load(case / "schema.yaml"), folder / case.name)
    wiresmith.generate(wiresmith.Schema("empty"), folder / "empty")
    wiresmith.generate(support.schema(FROZEN), folder / "frozen", frozen=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(modules, "LARGE", 0)
        for name in ("awkward", "generics", "shop"):
            schema = wiresmith.load(ROOT / f"tests/cases/{name}/schema.yaml")
            wiresmith.generate(schema, folder / f"split_{name}")
    # Every package has the same runtime, so pyright checks only Evolve's.
    copies = [
        f"{each.name}/_runtime"
        for each in folder.iterdir()
        if each.name != "evolve_api"
    ]
    (folder / "pyrightconfig.json").write_text(json.dumps({"exclude": copies}))
    (folder / "usage.py").write_text(USAGE)
    return folder


def test_black_and_ruff_find_nothing(project):
    black = ("black", "--check", "--diff", "--extend-exclude", "usage|_runtime")
    ruff = (
        "ruff",
        "check",
        "--isolated",
        "--target-version",
        "py310",
        "--exclude",
        "usage.py",
    )
    for tool in (black, ruff):
        result = run(sys.executable, "-m", *tool, ".", cwd=project)
        assert result.returncode == 0, result.stdout + result.stderr


def test_mypy_finds_only_the_mistakes_of_a_program(project):
    mypy = ("mypy", "--strict", "--python-version", "3.10", "--output", "json", ".")
    lines = run(sys.executable, "-m", *mypy, cwd=project).stdout.splitlines()
    found = sorted({(fault["file"], fault["line"]) for fault in map(json.loads, lines)})
    assert found == [("usage.py", line) for line in WRONG], lines


def test_pyright_finds_only_the_mistakes_of_a_program(project):
    options = (
        "--outputjson",
        "--pythonversion",
        "3.10",
        "--pythonpath",
        sys.executable,
    )
    report = json.loads(run(node_tool("pyright"), *options, cwd=project).stdout)
    faults = report["generalDiagnostics"]
    found = [(f["file"], f["range"]["start"]["line"] + 1) for f in faults]
    assert found == [(str(project / "usage.py"), line) for line in WRONG], faults


ROUND_TRIP = """
import json, sys
sys.path.insert(0, ".")
from evolve_api import codecs
for row in json.load(open(sys.argv[1], encoding="utf-8")):
    if "[" not in row["type"]:
        codec = getattr(codecs, row["type"])
        assert codec.validate(row["value"]) == []
        assert codec.to_dict(codec.from_dict(row["value"])) == row["value"]
print("ok")
"""


@pytest.mark.parametrize("version", ["3.10", "3.13"])
def test_the_package_needs_only_the_standard_library(project, version, monkeypatch):
    monkeypatch.setenv("PYENV_VERSION", version)
    python = shutil.which(f"python{version}")
    if not python or run(python, "-V", cwd=project).returncode:
        pytest.skip(f"Python {version} is not installed")
    payloads = ROOT / "tests/evolve/data/payloads.json"
    result = run(
        python, "-I", "-S", "-W", "error", "-c", ROUND_TRIP, payloads, cwd=project
    )
    assert result.stdout == "ok\n", result.stderr


def test_mypyc_can_be_called_from_a_setup_script(tmp_path):
    """There mypy checks the shapes before the runtime, whose types it cannot yet infer."""
    shop = wiresmith.load(ROOT / "tests/cases/shop/schema.yaml")
    wiresmith.generate(shop, tmp_path / "shop", only=["Order"])
    runtime = (f"_runtime/{name}" for name in ("codec", "model", "encoding", "values"))
    files = [f"shop/{name}.py" for name in ("models", "_decoders", *runtime)]
    script = f"from mypyc.build import mypycify; mypycify({files})"
    (tmp_path / "setup.py").write_text(script)
    built = run(sys.executable, "setup.py", cwd=tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr


@pytest.mark.skipif(not shutil.which("cc"), reason="mypyc needs a C compiler")
@pytest.mark.parametrize("is_split", [False, True])
def test_the_manuals_mypyc_command_gives_the_same_results(
    tmp_path, monkeypatch, is_split
):
    if is_split:
        monkeypatch.setattr(modules, "LARGE", 0)
    shop = wiresmith.load(ROOT / "tests/cases/shop/schema.yaml")
    wiresmith.generate(shop, tmp_path / "shop", only=["Order"])
    manual = (ROOT / "docs/python.md").read_text().splitlines()
    command = [line for line in manual if line.startswith("mypyc ")][is_split]
    monkeypatch.setenv("MYPYC_OPT_LEVEL", "0")
    built = run("bash", "-c", f"{sys.executable} -m {command}", cwd=tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    script = """
import json, sys, shop
assert not sys.modules[shop.Order.__module__].__file__.endswith(".py")
for row in json.load(open(sys.argv[1], encoding="utf-8")):
    if row["type"] == "Order":
        try:
            print(shop.Order.from_dict(row["value"]).to_dict() == row["value"])
        except shop.ValidationError as error:
            print({p.pointer for p in error.problems} == set(row["pointers"]))
"""
    result = run(
        sys.executable,
        "-c",
        script,
        ROOT / "tests/cases/shop/values.json",
        cwd=tmp_path,
    )
    assert set(result.stdout.split()) == {"True"} and not result.stderr, result.stderr
