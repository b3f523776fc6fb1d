"""The programs in the manual of release 0.1.0 still work, as that manual has them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.projects import edit, run
from support.web import Site
from typescript import harness

MANUAL = Path(__file__).parent / "0.1.0/manual"
SHIPPED = {"id": "o-1", "status": "shipped"}


@pytest.fixture(autouse=True)
def manual(tmp_path, monkeypatch):
    shutil.copytree(MANUAL, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shop(manual, monkeypatch):
    """A server for the manual's clients, which are made with no arguments."""
    with Site() as site:
        page = {"orders": [SHIPPED | {"status": "open"}], "next_cursor": None}
        site.pages["/orders?status=open"] = json.dumps(page)
        site.pages["/orders/o-1"] = json.dumps(SHIPPED)
        edit("services/shop.yaml", "https://shop.example.com", site.origin)
        monkeypatch.setenv("SHOP_API_KEY", "secret")
        monkeypatch.setenv("no_proxy", "*")
        yield site
    assert [each["Authorization"] for each in site.headers] == ["Bearer secret"] * 2


def generate(arguments):
    status, _, err = run(f"generate {arguments}")
    assert status == 0, err


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True)


def test_the_python_models():
    os.chdir("models")
    for target in ("python", "pydantic", "msgspec"):
        generate(f"shop.yaml --target {target}")
    python("-c", "import models, datamodels, library")


def test_the_rules_and_the_builtin_schema():
    os.chdir("rules")
    generate("shop.yaml")
    generate("builtin:evolve --out evolve_api")
    Path("all.txt").write_text("\n".join(map(Path.read_text, Path().glob("*.pycon"))))
    assert python("-m", "doctest", "all.txt") == ""


def test_the_python_client(shop):
    os.chdir("services")
    generate("shop.yaml")
    program = "import asyncio, calls; asyncio.run(calls.main())"
    assert python("-c", program) == "o-1 shipped\n"


def test_the_typescript_models_and_client(shop, tmp_path):
    for page in ("models", "services"):
        generate(f"{page}/shop.yaml --target typescript --out {page}/shop")
    harness.build(tmp_path, {}, lib=("es2020", "dom"))
    printed = harness.tool("node", "models/models.js")
    assert printed.split() == ["4242", "true", "/status", "open,paid,shipped", "1"]
    assert harness.tool("node", "models/bundled.js") == "true\n"
    assert harness.tool("node", "services/calls.js") == "o-1 shipped\n"


def test_the_templates():
    os.chdir("templates")
    generate("shop.yaml --target sql --templates templates --out db")
    assert Path("db/tables.sql").read_text().splitlines()[1:] == [
        "create table order_line (",
        "  quantity bigint not null,",
        "  status text not null,",
        "  gift_note text",
        ");",
    ]
    generate("shop.yaml --templates templates")
    assert python("-c", "import shop.models; print(shop.models.API_NAME)") == "shop\n"
