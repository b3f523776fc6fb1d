import os
from pathlib import Path

import pytest

from support.projects import SHOP, commit, edit, git, write
from wiresmith import SchemaError, load
from wiresmith.project.sources import NotAtRef, SchemaSource


@pytest.fixture(autouse=True)
def repository(in_scratch_folder):
    write(
        {
            "api/schema/shop.yaml": SHOP,
            "api/schema/more/größe.yaml": "types: {Size: integer}",
            "api/order.json": '{"properties": {"line": {"$ref": "common/l%69ne.yaml"}}}',
            "api/common/line.yaml": "properties: {sku: {$ref: '../my sku.json'}}",
            "api/my sku.json": '{"type": "string", "title": "Sku"}',
        }
    )
    Path("api/link").symlink_to("schema")
    commit("api")
    edit("api/schema/shop.yaml", "Customer", "Client")
    os.chdir("api")


@pytest.mark.parametrize("path", ["schema", "schema/", "./schema", "../api/schema"])
def test_a_folder_is_read_as_it_was_committed(path):
    assert {"Customer", "Size"} <= load(f"git:main:{path}").definitions.keys()


@pytest.mark.parametrize("path", ["shop.yaml", ".", "schema/shop.yaml"])
def test_a_path_leads_from_the_current_folder_or_else_from_the_top(path):
    os.chdir("schema")
    assert "Customer" in load(f"git:HEAD:{path}").definitions


def test_a_new_file_is_not_taken_for_its_namesake_at_the_top():
    write({"schema/order.json": "{}"})
    os.chdir("schema")
    with pytest.raises(NotAtRef):
        load("git:HEAD:order.json")


def test_the_files_that_refs_need_come_from_the_same_commit():
    expected = load("order.json")
    Path("my sku.json").unlink()
    assert load("git:main:order.json") == expected


def test_positions_name_the_ref_and_the_file():
    at = load("git:main:./schema/").definitions["Order"].at
    assert str(at.locate()) == "git:main:schema/shop.yaml:7:3"


def test_a_hooks_variables_do_not_mislead(monkeypatch):
    monkeypatch.setenv("GIT_DIR", ".git")
    assert "Customer" in load("git:main:schema").definitions


@pytest.mark.parametrize("ref", ["main", "v1", "{id}"])
@pytest.mark.parametrize("address", ["api", "{url}"])
def test_another_repository_is_read_at_a_ref(address, ref):
    git("tag", "--annotate", "--message=First", "v1")
    facts = {"id": git("rev-parse", "HEAD"), "url": Path.cwd().as_uri()}
    os.chdir("..")
    assert "Customer" in load(f"git+{address}#{ref}:link".format(**facts)).definitions


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("git:mian:schema", 'git knows no commit "mian"'),
        ("git:main:nothing.yaml", 'there is no "nothing.yaml" at "main"'),
        ("git+.#main:../api/schema", "there is no"),
        ("git+.#v9:schema", 'cannot fetch "v9"'),
        ("git:main", "is no git source"),
        ("git:--output=x:schema", "is no git source"),
        ("git+--upload-pack=x#main:schema", "is no git source"),
        ("git+.#--upload-pack=x:schema", "is no git source"),
        ("git+ext::true#main:schema", "not allowed"),
    ],
)
def test_a_faulty_source_is_explained(source, message):
    with pytest.raises(SchemaError, match=message):
        load(source)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("{here}/schema", "../../schema"),
        ("git:v1:schema", "git:v1:../../schema"),
        ("git+file://{here}#v1:schema", "git+../..#v1:schema"),
        ("git+https://me:secret@example.com/a#v1:s", "git+https://example.com/a#v1:s"),
        ("git+https://token@example.com/a#v1:s", "git+https://example.com/a#v1:s"),
        ("git+git@example.com:a/b.git#v1:s", "git+git@example.com:a/b.git#v1:s"),
        ("builtin:evolve", "builtin:evolve"),
    ],
)
def test_a_recorded_source_has_no_absolute_path_and_no_password(typed, recorded):
    source = SchemaSource(typed.format(here=Path.cwd()))
    assert source.written_in(Path("src/app")).location == recorded


def test_a_linked_folder_and_any_spelling_of_yaml_are_a_part_of_a_folder():
    write({"linked/More.YAML": "types: {More: integer}"})
    write({"schema/last.json": '{"types": {"Last": "More"}}', "schema/a.json": "[]"})
    Path("schema/linked").symlink_to("../linked")
    Path("schema/more/loop").symlink_to("..")
    commit()
    assert {"More", "Last"} <= load("schema").definitions.keys()
    assert load("git:main:schema") == load("schema")


def test_a_json_schema_in_a_folder_is_not_skipped_in_silence():
    write({"schema/pet.json": '{"type": "object", "properties": {}}'})
    with pytest.warns(UserWarning, match="schema/pet.json is left out"):
        load("schema")


@pytest.fixture
def superproject():
    """Its submodule has moved on, with `main` checked out, since `main` recorded it."""
    os.chdir("..")
    write({"host/order.json": '{"$ref": "api/order.json"}'})
    git("init", "--initial-branch=main", "host")
    os.chdir("host")
    git("-c", "protocol.file.allow=always", "submodule", "add", "../api", "api")
    commit()
    edit("api/schema/shop.yaml", "Customer", "Client")
    commit("api")


@pytest.mark.parametrize("path", ["api/schema", "api/schema/shop.yaml"])
def test_a_ref_is_the_superprojects_unless_one_is_in_the_submodule(superproject, path):
    assert "Customer" in load(f"git:main:{path}").definitions
    os.chdir("api")
    assert "Client" in load(f"git:main:../{path}").definitions


def test_a_reference_leads_into_a_submodule(superproject):
    assert load("git:main:order.json") == load("order.json")


def test_a_link_leads_into_a_submodule(superproject):
    os.symlink("api/schema/shop.yaml", "linked.yaml")
    git("add", "linked.yaml")
    git("commit", "--message=A link")
    assert "Customer" in load("git:main:linked.yaml").definitions


def test_a_submodule_that_is_not_checked_out_is_named(superproject):
    git("submodule", "deinit", "--force", "api")
    with pytest.raises(SchemaError, match="the submodule api is not checked out"):
        load("git:main:api/schema")
