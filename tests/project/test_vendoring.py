import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.projects import SHOP, commit, edit, files, git, run, write
from wiresmith.backends import python
from wiresmith.backends.emit import templating

NEW_FIELD = "sku: string", "sku: string\n      note?: string"
MANIFEST = "app/shop/wiresmith-vendor.yaml"


@pytest.fixture(autouse=True)
def copy(in_scratch_folder):
    write({"api/shop.yaml": SHOP})
    schema = Path("api/shop.yaml").absolute()
    assert run(f"vendor add {schema} app/shop --only Order").status == 0


def test_a_copy_holds_what_the_named_types_reach():
    models = Path("app/shop/models.py").read_text()
    assert "class Line" in models and "Status = " in models
    assert "Customer" not in models + Path(MANIFEST).read_text()


def test_the_projects_can_move_together():
    assert str(Path.cwd()) not in Path(MANIFEST).read_text()
    shutil.move("app", "moved/app")
    shutil.move("api", "moved/api")
    os.chdir("moved/app")
    assert run("vendor check shop").status == 0


def test_changes_elsewhere_in_the_schema_are_no_finding():
    edit("api/shop.yaml", "email: string", "email: integer")
    edit("api/shop.yaml", "version: 1.0.0", "version: 2.0.0\ndoc: A shop. # So it is.")
    assert run("vendor check app/shop")[:2] == (0, "")


def test_a_change_that_reaches_the_copy_is_reviewed_and_taken():
    edit("api/shop.yaml", "sku: string", "sku: integer")
    edit("api/shop.yaml", "email: string", "email: integer")
    status, out, _ = run("vendor check app/shop")
    assert status == 1 and out.startswith("stale: ") and "edited" not in out
    status, out, _ = run("vendor update app/shop")
    assert status == 0 and "Line.sku" in out and "readers" in out and "email" not in out
    assert "sku: int" in Path("app/shop/models.py").read_text()
    assert run("vendor check app/shop").status == 0


def test_a_named_type_that_is_gone_is_a_finding():
    edit("api/shop.yaml", "Order:", "Basket:")
    status, out, _ = run("vendor check app/shop")
    assert status == 1 and 'shop has no "Order"' in out
    assert run("vendor update app/shop").status == 2
    assert run("vendor update app/shop --only Basket").status == 0
    assert run("vendor check app/shop").status == 0


def test_an_edit_is_named_and_kept_unless_forced():
    edit("app/shop/models.py", "sku: str", "sku: str  # Ours is longer.")
    assert run("vendor check app/shop")[:2] == (1, "edited: app/shop/models.py\n")
    edit("api/shop.yaml", *NEW_FIELD)
    before = files("app")
    assert run("vendor update app/shop").status == 1
    assert files("app") == before
    assert run("vendor update app/shop --force").status == 0
    assert run("vendor check app/shop").status == 0


def test_an_edit_is_reported_though_the_source_is_out_of_reach():
    edit("app/shop/models.py", "sku: str", "sku: bytes")
    shutil.rmtree("api")
    assert run("vendor check app/shop")[:2] == (2, "edited: app/shop/models.py\n")


def test_a_missing_file_is_put_back():
    Path("app/shop/codecs.py").unlink()
    assert run("vendor check app/shop")[:2] == (1, "missing: app/shop/codecs.py\n")
    assert run("vendor update app/shop").status == 0
    assert Path("app/shop/codecs.py").exists()


def test_the_hosts_files_are_left_alone_even_by_force():
    write({"app/shop/helpers.py": "mine", "app/shop/_runtime/natives.py": "mine"})
    assert run("vendor check app/shop").status == 0
    edit("api/shop.yaml", "sku: string", "sku: uuid")
    assert "wiresmith did not write" in run("vendor update app/shop --force").err
    Path("app/shop/_runtime/natives.py").unlink()
    assert run("vendor update app/shop").status == 0
    edit("api/shop.yaml", "sku: uuid", "sku: string")
    assert "removed 1 file" in run("vendor update app/shop").err
    assert Path("app/shop/helpers.py").read_text() == "mine"


def test_neither_add_nor_generate_overwrites_a_copy():
    assert "vendor update" in run("vendor add api/shop.yaml app/shop").err
    assert "vendor update" in run("generate api/shop.yaml --out app/shop").err


def test_the_hosts_formatter_and_line_ends_are_no_edit_and_are_kept():
    options = ["--config=line-length=60", "--config=format.quote-style='single'"]
    options += ["--config=format.indent-style='tab'", "app"]
    isort = ["--select=I", "--fix", "--config=lint.isort.force-single-line=true"]
    for job in (["check", *isort], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *job, *options], check=True)
    for path, data in files("app").items():
        ("app" / path).write_bytes(data.replace(b"\n", b"\r\n"))
    before = files("app")
    assert b"\t'" in before[Path("shop/__init__.py")]
    assert run("vendor check app/shop").status == 0
    assert run("vendor update app/shop").status == 0
    assert files("app") == before


def test_a_newer_wiresmiths_output_is_no_edit(monkeypatch):
    monkeypatch.setattr(python, "HEADER", f"{templating.HEADER} Newer.")
    assert run("vendor check app/shop").status == 0
    assert run("vendor update app/shop").status == 0
    assert "Newer." in Path("app/shop/models.py").read_text()


@pytest.mark.parametrize("steps", [1, 2, 4])
def test_an_update_that_was_killed_is_finished_by_the_next(monkeypatch, steps):
    real, taken = Path.replace, []

    def dying(*arguments):
        taken.append(arguments)
        if len(taken) > steps:  # From here on nothing is done, or undone.
            raise KeyboardInterrupt
        return real(*arguments)

    edit("api/shop.yaml", *NEW_FIELD)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        assert run("vendor update app/shop").status == 130
    edit("api/shop.yaml", "note?", "remark?")
    out = run("vendor check app/shop").out
    assert "interrupted" in out and "edited" not in out
    assert run("vendor update app/shop").status == 0
    assert run("vendor check app/shop").status == 0


def test_a_manifest_cannot_reach_outside_its_folder():
    write({"app/main.py": "mine"})
    edit(MANIFEST, "\nfiles:\n", "\nfiles:\n  ../main.py: abc\n")
    assert run("vendor update app/shop --force").status == 2
    assert Path("app/main.py").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("manifest: 2", "manifest: 3", "upgrade wiresmith"),
        ("only:", "onyl:", 'did you mean "only"?'),
        ("sku: string", "sku: strin", "wiresmith-vendor.yaml:"),
    ],
)
def test_a_faulty_manifest_is_explained(old, new, message):
    edit(MANIFEST, old, new)
    status, _, err = run("vendor check app/shop")
    assert status == 2 and message in err


def test_a_copy_follows_a_repository_and_can_move_to_another_ref():
    commit("api")
    git("tag", "v1", cwd="api")
    assert run("vendor add git+api#v1:shop.yaml app/pinned").status == 0
    edit("api/shop.yaml", *NEW_FIELD)
    commit("api")
    assert run("vendor check app/pinned").status == 0
    assert "note" in run("vendor update app/pinned --source git+api#main:shop.yaml").out
    manifest = Path("app/pinned/wiresmith-vendor.yaml").read_text()
    assert "git+../../api#main:shop.yaml" in manifest


def test_the_options_of_an_import_are_remembered():
    write(
        {"api/x.json": '{"properties": {"id": {"type": "string", "format": "uuid"}}}'}
    )
    write({"api/overlay.yaml": "overlay: 1\nname: tickets"})
    options = "--root Ticket --native-formats --overlay api/overlay.yaml"
    assert run(f"vendor add api/x.json app/x {options}").status == 0
    os.chdir("app")
    assert run("vendor update x").err == "x: up to date\n"
    assert "id: UUID" in Path("x/models.py").read_text()


def test_a_git_path_from_the_top_is_found_again_from_anywhere():
    commit()
    os.chdir("app")
    assert run("vendor add git:main:api/shop.yaml pinned").status == 0
    os.chdir("..")
    assert run("vendor check app/pinned").status == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("api api/copy", "inside the schema's folder"),
        ("api web/shop.ts --target typescript", "needs a folder"),
        ("api web/shop --target typscript", 'did you mean "typescript"?'),
        ("api generated", "the output of `wiresmith generate`"),
    ],
)
def test_a_copy_is_not_made_where_it_does_not_fit(arguments, said):
    run("generate api --out generated")
    before = files(".")
    status, _, err = run(f"vendor add {arguments}")
    assert status == 2 and said in err and files(".") == before


@pytest.mark.parametrize(
    "save", [str.rstrip, lambda text: json.dumps(yaml.safe_load(text))]
)
def test_a_manifest_that_a_tool_has_rewritten_is_read(save):
    write({MANIFEST: save(Path(MANIFEST).read_text())})
    assert run("vendor check app/shop")[:2] == (0, "")


def test_a_version_that_is_no_number_does_not_call_for_an_upgrade():
    edit(MANIFEST, "manifest: 2", 'manifest: "2"')
    assert "needs a whole number" in run("vendor check app/shop").err


def test_a_path_stays_a_path_whatever_it_is_called():
    write({"git+x/shop.yaml": SHOP})
    assert run("vendor add ./git+x/shop.yaml other").status == 0
    assert run("vendor check other").status == 0


def test_several_copies_are_checked_whatever_is_wrong_with_one():
    run("vendor add api/shop.yaml app/other --only Customer")
    edit("api/shop.yaml", "email: string", "email: integer")
    assert run("vendor check app/other app/shop").status == 1
    status, out, err = run("vendor check app/none app/other app/shop")
    assert status == 2 and "reaches app/other" in out and "app/shop: up to date" in err


@pytest.mark.parametrize("copy_", ["app/frozen", "app/frozen.py"])
def test_the_options_of_the_target_are_remembered(copy_):
    assert run(f"vendor add api/shop.yaml {copy_} --frozen").status == 0
    edit("api/shop.yaml", *NEW_FIELD)
    assert run(f"vendor update {copy_}").status == 0
    models = Path(copy_, "models.py") if Path(copy_).is_dir() else Path(copy_)
    assert "frozen=True" in models.read_text().partition("class Order(")[0][-80:]


def test_a_copy_does_not_hide_a_module_of_the_hosts():
    write({"app/orders.py": "mine"})
    assert "by the same name" in run("vendor add api/shop.yaml app/orders").err
