import os
from pathlib import Path

import pytest

from support.projects import SHOP, edit, run, write

SETTINGS = """\
[[schemas]]
source = "schema/shop.yaml"
outputs = [{ out = "py/shop" }, { target = "jsonschema", out = "json", only = ["Line"] }]
"""


@pytest.fixture(autouse=True)
def project(in_scratch_folder):
    write({"schema/shop.yaml": SHOP, "wiresmith.toml": SETTINGS})


def test_a_bare_generate_makes_every_output_from_any_subfolder():
    os.chdir("schema")
    assert run("generate").status == 0
    assert "class Customer" in Path("../py/shop/models.py").read_text()
    assert list(Path("../json").glob("*.json"))
    assert run("generate --check").status == 0


def test_pyproject_holds_the_same_settings():
    Path("wiresmith.toml").unlink()
    write({"pyproject.toml": SETTINGS.replace("schemas", "tool.wiresmith.schemas")})
    assert run("generate").status == 0
    assert Path("py/shop/models.py").exists()


def test_settings_in_both_files_are_refused():
    write({"pyproject.toml": "[tool.wiresmith]"})
    assert "keep one of them" in run("generate").err


def test_the_search_for_settings_stops_at_the_repository():
    Path("inner/.git").mkdir(parents=True)
    os.chdir("inner")
    assert "wiresmith init" in run("generate").err


def test_a_target_picks_among_the_outputs():
    run("generate --target jsonschema")
    assert Path("json").exists() and not Path("py").exists()


def test_check_shows_a_diff_and_writes_nothing():
    run("generate")
    edit("schema/shop.yaml", "email: string", "email: string\n      age: integer")
    status, out, _ = run("generate --check")
    assert status == 1
    assert "+++ py/shop/models.py" in out and "\n+    age: int\n" in out
    assert ".wiresmith" not in out
    assert "age" not in Path("py/shop/models.py").read_text().split()


def test_check_names_missing_files_and_makes_no_folder():
    status, out, _ = run("generate --check")
    assert (status, Path("py").exists()) == (1, False)
    assert "py/shop/models.py is missing" in out


def test_a_fault_in_a_later_output_stops_the_earlier_too():
    edit("wiresmith.toml", '"Line"', '"Lime"')
    status, _, err = run("generate")
    assert (status, Path("py").exists()) == (2, False)
    assert 'did you mean "Line"?' in err


def test_an_unknown_setting_is_pointed_at():
    edit("wiresmith.toml", "source", "sorce")
    assert run("generate").err == (
        'wiresmith.toml:2:1: error: unknown setting "sorce" in schema 1\n'
        '    2 | sorce = "schema/shop.yaml"\n'
        '      | ^^^^^ did you mean "source"?\n'
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"jsonschema"', '"json-schema"', 'did you mean "jsonschema"?'),
        ('["Line"]', '"Line"', "must be a list of strings"),
        ('"json"', '"py/../py/shop"', "as another one does"),
        ('out = "py/shop"', "", '"out" is missing from output 1 of schema 1'),
        ("[[schemas]]", "[schemas]", "must be a list of one or more tables"),
        ("[[schemas]]", "version = 2\n[[schemas]]", "reads version 1"),
        ("[[schemas]]", "[[schemas]", "line 1"),
        ('"py/shop"', r'"py\new"', "is no path"),
        ('"py/shop"', r"'C:\shop'", "names a Windows drive"),
        ('"json"', '"json", frozen = true', '"jsonschema" has no option "frozen"'),
        ('"py/shop"', '"py", parser = "jitter"', 'did you mean "jiter"?'),
        ('["Line"]', "[]", "names nothing"),
        ("outputs", 'upstream = "api.json"\noutputs', "must be an http or https"),
        ("outputs", 'upstream = "http://a:b@127.0.0.1/"\noutputs', "holds credentials"),
    ],
)
def test_faulty_settings_are_explained(old, new, message):
    edit("wiresmith.toml", old, new)
    status, _, err = run("generate")
    assert status == 2 and message in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_are_read(encoding):
    Path("wiresmith.toml").write_text(SETTINGS, encoding, newline="\r\n")
    assert run("generate").status == 0


def test_backslashes_in_paths_are_understood():
    edit("wiresmith.toml", '"py/shop"', r"'src\gen'")
    edit("wiresmith.toml", '"schema/shop.yaml"', r"'schema\shop.yaml'")
    assert run("generate").status == 0
    assert Path("src/gen/models.py").exists()


def test_an_outputs_options_reach_its_target():
    edit("wiresmith.toml", '"py/shop"', '"py/shop", frozen = true')
    assert run("generate").status == 0
    assert "frozen=True" in Path("py/shop/models.py").read_text()
    assert run("generate schema/shop.yaml --out py/shop --frozen --check").status == 0


def test_options_of_a_schema_are_not_silently_dropped():
    assert "--out needs a SCHEMA" in run("generate --out elsewhere").err


def test_init_writes_a_working_project_with_a_hint_for_editors():
    assert run("init new").status == 0
    os.chdir("new")
    hint = Path("schema/shop.yaml").read_text().partition("\n")[0]
    assert Path("schema", hint.partition("$schema=")[2]).is_file()
    assert run("generate").status == 0
    assert "holds this project's settings already" in run("init").err


def test_init_overwrites_nothing():
    Path("wiresmith.toml").unlink()
    assert run("init").status == 2
    assert Path("schema/shop.yaml").read_text() == SHOP
    assert not Path("wiresmith.toml").exists()
