"""The generated packages as source: their types, their style and what they import."""

import shutil
import subprocess
import sys
from pathlib import Path

import support
from typescript import harness
from wiresmith import backends
from wiresmith.project import loading

USAGE = Path(__file__).with_name("usage")


def python(*arguments, cwd):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_python_passes_strict_checks_and_each_documented_call_is_typed(python_folder):
    shutil.copy(USAGE / "calls.py", python_folder)
    mine = [*python_folder.glob("*/client"), *python_folder.glob("*/services")]
    python(
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        "calls.py",
        *mine,
        cwd=python_folder,
    )
    python("-m", "ruff", "check", "--target-version=py310", *mine, cwd=python_folder)
    python("-m", "black", "--check", "--fast", "-W1", *mine, cwd=python_folder)


def test_each_documented_typescript_call_is_typed(typescript_folder):
    shutil.copy(USAGE / "calls.ts", typescript_folder)
    types = ["--types", "node", "--typeRoots", support.ROOT / "node_modules/@types"]
    flags = [
        "--noEmit",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--lib",
        "es2022",
        *types,
    ]
    harness.tool("tsc", "-p", typescript_folder, *flags)


def test_models_and_interfaces_need_only_the_standard_library(python_folder):
    code = (
        "import sys, evolve_client; print(*sys.modules); import evolve_client.services"
    )
    loaded = python("-S", "-c", code, cwd=python_folder).split()
    assert not {"evolve_client.services", "evolve_client.client"} & set(loaded)


def test_a_schema_without_services_has_no_client():
    schema = support.schema("types: {Id: string}")
    paths = [*backends.render(schema, "python"), *backends.render(schema, "typescript")]
    assert not [path for path in paths if path.startswith(("client", "services"))]


def test_a_class_says_service_once():
    services = "services: {IssueService: {methods: {get: {route: GET /issue}}}}"
    files = backends.render(loading.loads(support.HEADER + services), "python")
    code = files["client/_issue_service_service.py"]
    assert "class IssueService(" in code and "class AsyncIssueService(" in code
