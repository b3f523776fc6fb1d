"""The generated packages as source: their types, their style and what they import."""

import inspect
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import support
import wiresmith
from typescript import harness
from wiresmith import backends
from wiresmith.project import loading

USAGE = Path(__file__).with_name("usage")
MANUAL = (support.ROOT / "docs/services.md").read_text(encoding="utf-8")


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
    generated = [
        f for d in mine for f in d.iterdir() if f.stem in ("__init__", "_clients")
    ]
    python("-m", "black", "--check", "--fast", "-W1", *generated, cwd=python_folder)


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


def test_an_operation_without_a_client_is_named(python_folder, typescript_folder):
    interface = import_module("library_client.services").BooksClient
    note = "- scan_cover: its body is multipart/form-data"
    assert note in inspect.getdoc(interface) and not hasattr(interface, "scan_cover")
    assert note in (typescript_folder / "library_client/services.ts").read_text()


def test_the_manual_s_examples(server, tmp_path, monkeypatch):
    blocks = re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL)
    shop, receipts = (text for language, text in blocks if language == "yaml")
    schema = loading.loads(shop.replace("https://shop.example.com", server.url))
    monkeypatch.setenv("SHOP_API_KEY", "key")
    order = {"id": "o1", "status": "open"}
    server.will_reply(
        *[{"orders": [order], "next_cursor": None}, order | {"status": "shipped"}] * 2
    )

    wiresmith.generate(schema, tmp_path / "shop")
    program = f"{dict(blocks)['python']}\nimport asyncio; asyncio.run(main())"
    assert python("-c", program, cwd=tmp_path) == "o1 shipped\n"

    folder = tmp_path / "typescript"
    harness.write(folder, backends.render(schema, "typescript"))
    main = dict(blocks)["ts"].replace("./shop/", "./")
    (folder / "main.ts").write_text(main)
    bundle = harness.tool("esbuild", folder / "main.ts", "--bundle", "--format=esm")
    assert harness.tool("node", "--input-type=module", stdin=bundle) == "o1 shipped\n"

    harness.write(
        tmp_path,
        {"r.yaml": support.HEADER + receipts, "extension.py": "", "extension.ts": ""},
    )
    assert wiresmith.load(tmp_path / "r.yaml").services["Receipts"].methods[0].overloads
