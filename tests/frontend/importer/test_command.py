import re
from pathlib import Path

import pytest

import wiresmith
from support import ROOT
from support.importing import outline
from wiresmith.cli import main

MANUAL = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
IMPORT = "import pets.yaml --out schema.yaml"


def run(command):
    return main(command.split())


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.py")}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pets.yaml").write_text(FILES["pets.yaml"])


def test_the_manuals_example():
    assert run(IMPORT) == 0
    assert Path("schema.yaml").read_text().partition("\n")[2] == FILES["schema.yaml"]
    assert run("generate pets.yaml --out direct") == 0
    assert run("generate schema.yaml --out kept") == 0
    assert files_in("direct") == files_in("kept") != {}


def test_an_overlay_goes_into_a_later_import():
    change = "{Pet: {rename: Animal, fields: {born: {type: date | null}}}}"
    Path("overlay.yaml").write_text(f"overlay: 1\ntypes: {change}")
    assert run(IMPORT) == run(f"{IMPORT} --overlay overlay.yaml") == 0
    assert outline(wiresmith.load("schema.yaml"))["Animal"]["born?"] == "date | null"


def test_an_edited_file_is_replaced_only_by_force(capsys):
    run(IMPORT)
    edited = Path("schema.yaml").read_text() + "# Mine.\n"
    Path("schema.yaml").write_text(edited)
    assert run(IMPORT) == 2
    assert "--force" in capsys.readouterr().err
    assert Path("schema.yaml").read_text() == edited
    assert run(f"{IMPORT} --force") == 0


def test_other_line_endings_are_no_edit():
    run(IMPORT)
    Path("schema.yaml").write_text(Path("schema.yaml").read_text(), newline="\r\n")
    assert run(IMPORT) == 0


def test_the_source_is_never_replaced():
    assert run("import pets.yaml --out pets.yaml --force") == 2
    assert Path("pets.yaml").read_text() == FILES["pets.yaml"]


def test_samples_give_a_draft():
    Path("orders.jsonl").write_text('{"id": 1, "lines": [{"n": 1}]}\n\n{"id": null}\n')
    Path("more.json").write_text('{"id": 3, "lines": [{"n": 0.5}]}')
    assert run("import orders.jsonl more.json --out orders.yaml --root Order") == 0
    assert outline(wiresmith.load("orders.yaml")) == {
        "Order": {"id": "integer | null", "lines?": "list[OrderLinesItem]"},
        "OrderLinesItem": {"n": "number"},
    }


@pytest.mark.parametrize(
    "text, message",
    [
        ('{"a": 1}\n{"a": }', "bad.jsonl:2:7: error: invalid JSON"),
        ("\n", "holds no sample"),
        ("[" * 60 + "]" * 60, "nested past the limit"),
    ],
)
def test_faulty_samples_write_nothing(text, message, capsys):
    Path("bad.jsonl").write_text(text)
    assert run("import bad.jsonl --out bad.yaml") == 2
    assert message in capsys.readouterr().err
    assert not Path("bad.yaml").exists()
