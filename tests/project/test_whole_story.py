"""The installed command, run in a shell as a user would run it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT
from support.projects import commit, edit, run, write

APP = """
    from app.third_party.shop import Line, ValidationError

    def units(text: str) -> int:
        try:
            return Line.from_json(text).quantity
        except ValidationError as error:
            raise SystemExit(error.problems[0].pointer) from None

    print(units('{"sku": "A1", "quantity": 2}'))
    """


def shell(line, cwd=".", status=0):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-c", line],
        cwd=cwd,
        env=os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_a_change_travels_from_one_project_to_another():
    shell("wiresmith init api")
    shell("wiresmith generate", "api/schema")
    commit("api")

    copy = "app/third_party/shop"
    write({"host/main.py": APP})
    shell(f"wiresmith vendor add git+../api#main:schema {copy} --only Line", "host")
    assert shell("python -S main.py", "host") == "2\n"  # -S: with nothing installed.

    edit("api/schema/shop.yaml", "sku: string", "sku: string\n      price: number")
    edit("api/schema/shop.yaml", "shipped]", "shipped, lost]")
    review = shell("wiresmith diff git:main:schema schema", "api", status=1)
    assert "price" in review and "lost" in review
    assert "+    price: float" in shell("wiresmith generate --check", "api", status=1)
    shell("wiresmith generate && wiresmith generate --check", "api")
    shell(f"wiresmith vendor check {copy}", "host")
    commit("api")

    assert "stale:" in shell(f"wiresmith vendor check {copy}", "host", status=1)
    review = shell(f"wiresmith vendor update {copy}", "host")
    assert "price" in review and "lost" not in review
    shell(f"wiresmith vendor check {copy}", "host")

    shell("python -S main.py", "host", status=1)
    edit("host/main.py", '"sku"', '"price": 1.5, "sku"')
    assert shell("python -S main.py", "host") == "2\n"
    shell("mypy --strict main.py", "host")


@pytest.mark.parametrize("page", ["regenerating.md", "vendoring.md"])
def test_the_manuals_commands_work_in_order(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    assert lines
    for line in lines:
        shell(line, status=int(line.endswith("# exits 1")))


def test_the_manuals_settings_work():
    run("init")
    write({"wiresmith.toml": blocks("commands.md", "toml")[0]})
    assert run("generate").status == 0
    assert Path("web/shop/index.ts").exists()


def test_the_page_on_following_works_in_order(site):
    get = {
        "operationId": "get",
        "tags": ["orders"],
        "responses": {"204": {"description": ""}},
    }
    info = {"title": "Shop", "version": "1"}
    site.pages["/openapi.json"] = json.dumps(
        {"openapi": "3.1.0", "info": info, "paths": {"/orders": {"get": get}}}
    )
    first, second = blocks("following.md", "toml")
    commands, settings = (
        text.replace("https://api.example.com", site.origin)
        for text in ("".join(blocks("following.md", "sh")), first)
    )
    for line in commands.splitlines():
        assert run(line.removeprefix("wiresmith ")).status == 0, line
    assert Path("wiresmith.toml").read_text() == settings
    assert "add a [[schemas]] table" in run(f"init {site.origin}/openapi.json").err
    settings += second.replace("https://billing.example.com", site.origin)
    Path("wiresmith.toml").write_text(settings)
    assert run("pull").status == 0 and Path("billing/__init__.py").exists()
