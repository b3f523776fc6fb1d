"""`generate` stops before it loses an edit, another output or a module of the user's."""

import shutil
from pathlib import Path
from subprocess import CalledProcessError

import pytest

from support.projects import SHOP, commit, edit, files, git, run, write

GENERATE = "generate shop.yaml --out shop"
NEW_FIELD = "sku: string", "sku: string\n      note?: string"


@pytest.fixture(autouse=True)
def generated(in_scratch_folder):
    write({"shop.yaml": SHOP})
    assert run(GENERATE).status == 0


@pytest.fixture
def another_machine(monkeypatch, tmp_path_factory):
    return lambda: monkeypatch.setenv(
        "XDG_STATE_HOME", str(tmp_path_factory.mktemp("x"))
    )


def assert_stops(command, reason):
    before = files()
    status, _, err = run(command)
    assert status == 2 and reason in err
    assert files() == before


@pytest.mark.parametrize("in_git", [False, True])
def test_an_edit_is_kept_unless_forced(in_git):
    if in_git:
        commit()
    edit("shop/models.py", "sku: str", "sku: str  # Ours.")
    assert_stops(GENERATE, "shop/models.py has been edited")
    assert run(f"{GENERATE} --force").status == 0
    assert "Ours" not in Path("shop/models.py").read_text()


def test_an_edit_to_a_file_that_would_be_removed_is_kept():
    edit("shop/codecs.py", "Order", "Ours")
    edit("shop/.wiresmith-files", "\tpython\t", "\ttypescript\t")
    assert_stops(f"{GENERATE} --target typescript", "shop/codecs.py has been edited")


def test_an_edit_that_git_is_told_to_overlook_is_kept():
    commit()
    git("update-index", "--assume-unchanged", "shop/models.py")
    edit("shop/models.py", "sku: str", "sku: bytes")
    assert_stops(GENERATE, "has been edited")


def test_output_that_was_never_committed_is_known_even_after_a_move():
    shutil.move("shop", "moved")
    edit("shop.yaml", *NEW_FIELD)
    assert run("generate shop.yaml --out moved").status == 0


def test_on_another_machine_only_what_git_holds_is_replaced(another_machine):
    another_machine()
    edit("shop.yaml", *NEW_FIELD)
    assert_stops(GENERATE, "it is not committed")
    git("init")
    git("add", "--all")
    assert_stops(GENERATE, "it is not committed")
    commit()
    assert run(GENERATE).status == 0


def test_output_that_a_squashed_merge_has_staged_is_no_edit(another_machine):
    commit()
    git("switch", "--create", "theirs")
    edit("shop.yaml", *NEW_FIELD)
    run(GENERATE)
    commit()
    git("switch", "main")
    another_machine()
    git("merge", "--squash", "theirs")
    edit("shop.yaml", "email:", "address:")
    assert run(GENERATE).status == 0


def test_a_home_that_cannot_be_written_is_no_fault(monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("shop.yaml").resolve()))
    assert run("generate shop.yaml --out second").status == 0


def test_branches_that_both_regenerated_merge_easily(another_machine):
    commit()
    for branch, field in (("one", "note"), ("two", "remark")):
        git("switch", "--create", branch, "main")
        edit("shop.yaml", "sku: string", f"sku: string\n      {field}?: string")
        run(GENERATE)
        commit()
    another_machine()
    with pytest.raises(CalledProcessError):
        git("merge", "one")
    conflicts = git("diff", "--name-only", "--diff-filter=U").split()
    assert "shop/models.py" in conflicts and "shop/.wiresmith-files" not in conflicts
    git("checkout", "--ours", "shop.yaml")
    assert run(GENERATE).status == 0
    assert "<<<<" not in Path("shop/models.py").read_text()


@pytest.mark.parametrize("arguments", ["other.yaml", "shop.yaml --target typescript"])
def test_another_output_is_kept_unless_forced(arguments):
    write({"other.yaml": SHOP.replace("name: shop", "name: other")})
    command = f"generate {arguments} --out shop"
    assert_stops(command, 'shop holds the python output of the schema "shop"')
    assert run(f"{command} --force").status == 0
    assert_stops(GENERATE, "shop holds the")


def test_a_folder_inside_another_output_is_kept():
    assert_stops("generate shop.yaml --out shop/_runtime", "is a part of the output")


def test_a_schema_that_changes_its_name_keeps_its_folder():
    edit("shop.yaml", "name: shop", "name: store")
    assert run(GENERATE).status == 0


@pytest.mark.parametrize("mine", ["new/_runtime.py", "new/codecs/json.py", "new.py"])
def test_no_module_of_the_users_is_hidden(mine):
    write({mine: "mine"})
    assert_stops("generate shop.yaml --out new", f"your {mine} would be imported")


def test_a_package_can_grow_into_many_modules_and_shrink_again(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("wiresmith.plan.modules.LARGE", 0)
        assert run(GENERATE).status == 0
    assert Path("shop/models").is_dir() and not Path("shop/models.py").exists()
    assert run(GENERATE).status == 0
    assert not Path("shop/models").exists()


def test_git_is_told_to_fold_all_but_the_models():
    write({"shop/_mine.py": "mine"})
    commit()
    names = ["models.py", "_mine.py", "codecs.py", "_runtime/codec.py"]
    marks = git("check-attr", "linguist-generated", *names, cwd="shop").splitlines()
    assert [mark.endswith(": set") for mark in marks] == [False, False, True, True]


def test_the_users_own_git_attributes_stay():
    write({"shop/.gitattributes": "* text"})
    assert run(f"{GENERATE} --check").status == run(GENERATE).status == 0
    assert Path("shop/.gitattributes").read_text() == "* text"
