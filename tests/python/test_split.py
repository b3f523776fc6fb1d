"""A large package, whose modules load on demand."""

import json
import subprocess
import sys
import textwrap
from dataclasses import replace
from importlib import import_module

import pytest

import wiresmith
from support import CASES, case_values, codec, schema
from wiresmith import backends, ir
from wiresmith.plan import modules
from wiresmith.project.vendor.bundle import bundle

LIBRARY = """
vocabularies:
  BookState: [draft, published]
constants:
  LIMIT: 3
types:
  Author: {fields: {name: string, books?: "list[Book]", born?: date}}
  Book:
    fields: {title: string, state: BookState, author?: Author, shelfPlace?: Tree}
    rules: {short: len(title) <= LIMIT}
  Novel: {extends: Book, fields: {genre: string}}
  Review: {fields: {stars: integer, about: Subject}}
  Subject: Author | Book
  Tree: Author | list[Tree]
  Writer: Author
  ValidationError: {fields: {}}
  Any: {fields: {}}
  Page[T]: {fields: {items: "list[T]"}}
"""
FILLERS = {
    name: ir.Record(name, (ir.Field("id", ir.STRING),))
    for name in (
        f"Filler{'ABCDEFGHIJ'[n % 10]}xNumber{n}" for n in range(modules.LARGE)
    )
}


def large(text=LIBRARY):
    small = schema(text)
    return replace(small, definitions={**small.definitions, **FILLERS})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a program in a new process, beside the package `library`."""
    folder = tmp_path_factory.mktemp("split")
    wiresmith.generate(large(), folder / "library")

    def run(program, stdin=b""):
        command = sys.executable, "-W", "error", "-c", textwrap.dedent(program)
        result = subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, check=False
        )
        assert result.returncode == 0 and not result.stderr, result.stderr.decode()
        return result.stdout

    return run


def test_a_small_schema_keeps_its_one_module():
    assert "models.py" in backends.render(schema(LIBRARY), "python")


def test_a_program_loads_only_what_it_uses(run):
    loaded = run("""
        import sys
        from library import Author
        assert Author.from_dict({"name": "Ann"}).to_dict() == {"name": "Ann"}
        print(*sorted(m for m in sys.modules if ".models." in m or "._shapes." in m))
    """)
    assert loaded.split() == [b"library._shapes.author", b"library.models.author"]


def test_every_documented_import_works(run):
    run("""
        import library
        from library import ABSENT, BOOK_STATES, LIMIT, PYTHON_NAMES, Writer, codecs
        from library.codecs import Subject
        from library.models import Author, Book

        assert (BOOK_STATES, LIMIT) == (("draft", "published"), 3)
        assert Writer is Author is library.models.Author
        assert PYTHON_NAMES == {"shelfPlace": "shelf_place"}
        book = {"title": "Ada", "state": "draft"}
        assert type(Subject.from_dict(book)) is Book
        assert codecs.Page(t_codec=codecs.Book).from_dict({"items": [book]}).items
        assert isinstance(Author(name="Ann"), library.Subject)
        assert codecs.Book.validate({**book, "title": "Emma"})[0].rule == "short"
        for module in (library, library.models, codecs):
            assert "Review" in dir(module) and "Review" in module.__all__
            assert not hasattr(module, "Nothing")
        assert issubclass(library.ValidationError, ValueError)
        assert type(codecs.ValidationError.from_dict({})) is library.ValidationError_
        assert type(codecs.Any.from_dict({})) is library.Any is library.models.Any
        from library import *
        assert Review and ValidationError
    """)


def test_a_model_that_was_never_decoded_can_be_written(run):
    written = run("""
        from library import Novel, Review
        novel = Novel(title="Ada", state="draft", genre="sad")
        print(Review(stars=1, about=novel).to_json())
    """)
    about = {"title": "Ada", "state": "draft", "genre": "sad"}
    assert json.loads(written) == {"stars": 1, "about": about}


def test_annotations_resolve_across_modules(run):
    run("""
        from typing import get_args, get_type_hints
        import library

        assert get_type_hints(library.Review)["about"] == library.Author | library.Book
        assert library.Author in get_args(get_type_hints(library.Novel)["shelf_place"])
    """)


def test_a_model_is_pickled_in_one_process_and_used_in_another(run):
    data = {"title": "Ada", "state": "draft", "author": {"name": "Ann"}, "more": 1}
    pickled = run(f"""
        import pickle, sys, library
        sys.stdout.buffer.write(pickle.dumps(library.Book.from_dict({data})))
    """)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).to_json())"
    assert json.loads(run(program, pickled)) == data


def test_threads_may_first_touch_different_types_at_once(run):
    run("""
        import sys
        from concurrent.futures import ThreadPoolExecutor
        from importlib import import_module
        from threading import Barrier

        book = {"title": "Ada", "state": "draft", "author": {"name": "Ann"}}
        values = {
            "Author": {"name": "Ann", "books": [book]},
            "Book": {**book, "shelfPlace": [[{"name": "Bo"}]]},
            "Novel": {**book, "genre": "sad"},
            "Review": {"stars": 1, "about": book},
            "Subject": book,
            "Tree": [{"name": "Ann", "books": [book]}],
        }
        barrier = Barrier(len(values))
        sys.setswitchinterval(1e-6)

        def round_trip(name):
            barrier.wait()
            assert getattr(library, name)
            codec = getattr(library.codecs, name)
            return codec.to_dict(codec.from_dict(values[name]))

        for _ in range(5):
            for name in [name for name in sys.modules if name.startswith("library")]:
                del sys.modules[name]
            library = import_module("library")
            with ThreadPoolExecutor(len(values)) as pool:
                assert list(pool.map(round_trip, values)) == list(values.values())
    """)


def test_an_unrelated_type_changes_no_other_module():
    before = backends.render(large(), "python")
    after = backends.render(large(LIBRARY + "  Shop: {fields: {a: Book}}"), "python")
    assert {path for path in after if after[path] != before.get(path)} == {
        *("models/shop.py", "_shapes/shop.py"),
        *("models/__init__.pyi", "codecs.pyi", "_index.py"),
    }


def test_an_override_of_the_models_template_is_the_whole_module(tmp_path):
    (tmp_path / "python").mkdir()
    override = '{% include "builtin/python/models.py.jinja" %}\n\nFIRST = Book\n'
    (tmp_path / "python/models.py.jinja").write_text(override)
    source = backends.render(large(), "python", tmp_path)["models.py"]
    assert "class Book(" in source and source.endswith("FIRST = Book\n")


def test_modules_are_named_after_their_types_and_never_lead_back():
    homes = modules.homes(schema("""
        types:
          Class: {fields: {}}
          Con: {fields: {}}
          IssueComment: {fields: {}}
          IssueCommentAuthor: {fields: {}}
          Reply: {extends: IssueComment, fields: {}}
          Replies: list[Reply]
          Event: Class | Reply
          Log: Con | Reply
          Feed: Event | Log
          Stream: Feed | Con
    """))
    assert homes == {
        "Class": "class_",
        "Con": "con_",
        **dict.fromkeys(("IssueComment", "IssueCommentAuthor"), "issue_comment"),
        **dict.fromkeys(("Reply", "Replies"), "issue_comment"),
        "Event": "event__aliases",
        "Log": "log__aliases",
        **dict.fromkeys(("Feed", "Stream"), "feed__aliases_2"),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_case_has_the_same_verdicts_when_split(case, tmp_path, monkeypatch):
    monkeypatch.setattr(modules, "LARGE", 0)
    monkeypatch.syspath_prepend(tmp_path)
    wiresmith.generate(
        wiresmith.load(case / "schema.yaml"), tmp_path / f"split_{case.name}"
    )
    generated = import_module(f"split_{case.name}")
    for row in case_values(case):
        type_ = codec(generated, row["type"])
        assert {p.pointer for p in type_.validate(row["value"])} == set(row["pointers"])
        if not row["pointers"]:
            written = type_.to_dict(type_.from_dict(row["value"]))
            assert ir.Value(written) == ir.Value(row["value"])


def test_one_vendored_file_holds_all_of_a_large_schema(tmp_path, monkeypatch):
    monkeypatch.setattr(modules, "LARGE", 0)
    monkeypatch.syspath_prepend(tmp_path)
    source = bundle(schema(LIBRARY), backends.make_context())
    (tmp_path / "one_library.py").write_text(source)
    review = {"stars": 1, "about": {"title": "Ada", "state": "draft"}}
    assert import_module("one_library").Review.from_dict(review).to_dict() == review


def test_a_recursive_alias_resolves_in_a_programs_own_annotations(run):
    run("""
        import typing
        import library

        def plant(tree: library.Tree): ...

        hint = typing.get_type_hints(plant)["tree"]
        author, branches = typing.get_args(hint)
        assert author is library.Author and author in typing.get_args(branches.__args__[0])
        """)
