import io
import json
import tracemalloc

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from support import ROOT, manual, wiresmith
from wiresmith.analysis.validation import check_records
from wiresmith.cli import main
from wiresmith.support import documents

SHOP = str(ROOT / "tests/cases/shop/schema.yaml")
GOOD = '{"sku": "ABC-1", "price_usd": 1}'
BAD = '{"sku": "ABC-1", "price_usd": -1}'


@pytest.fixture
def validate(tmp_path, monkeypatch, capsys):
    """Gives the exit status, and each problem as (file, line, pointer)."""
    monkeypatch.chdir(tmp_path)

    def validate(files, *options, type_="Line"):
        for name, data in files.items():
            if data is not None:
                (tmp_path / name).write_bytes(
                    data.encode() if type(data) is str else data
                )
        status = main(["validate", SHOP, type_, *files, "--format", "json", *options])
        problems = json.loads(capsys.readouterr().out)["problems"]
        return status, [(p["file"], p["line"], p["pointer"]) for p in problems]

    return validate


def test_the_manual_holds(tmp_path):
    promised, printed = manual.follow("validating.md", tmp_path)
    assert printed == promised


def test_valid_files_pass(validate):
    files = {"a.json": GOOD, "b.yml": GOOD, "c.jsonl": f"{GOOD}\n\n{GOOD}"}
    assert validate(files) == (0, [])


def test_a_faulty_line_hides_no_other(validate):
    lines = [b"{", BAD.encode(), b'"\xff"', b"[" * 5000, b"NaN", GOOD.encode(), b"[]"]
    status, problems = validate({"a.jsonl": b"\n".join(lines)})
    assert status == 1
    assert [p[1:] for p in problems] == [
        *[(1, None), (2, "/price_usd"), (3, None), (4, None), (5, None), (7, "")]
    ]


def test_a_faulty_document_hides_no_other(validate):
    text = f"# notes\n%YAML 1.2\n---\n{BAD}\n---\na: [\n--- {BAD}\n...\n\n{BAD}\n---\n"
    _, problems = validate({"a.yaml": text})
    assert [line for _, line, pointer in problems if pointer] == [4, 7, 10]
    assert len(problems) == 4


def test_a_missing_file_hides_no_other(validate):
    files = {"gone.json": None, ".": None, "b.json": BAD}
    assert validate(files) == (2, [("b.json", 1, "/price_usd")])


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.yaml", "a"])
def test_an_empty_file_is_not_valid(validate, name):
    assert validate({name: "\n"}, type_="any") == (1, [(name, 1, None)])


def test_a_duplicate_key_is_a_problem(validate):
    text = '{"sku": 1,\n"sku": "ABC-1",\n"price_usd": -1}'
    _, problems = validate({"a.json": text})
    assert problems == [("a.json", 2, None), ("a.json", 3, "/price_usd")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_may_be_saved_in_any_usual_way(validate, encoding, ending):
    data = ending.join([GOOD, "", BAD, ""]).encode(encoding)
    assert validate({"A.JSONL": data}) == (1, [("A.JSONL", 3, "/price_usd")])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{GOOD}\n{BAD}\n", 2),
        (json.dumps(json.loads(BAD), indent=2), 3),
        ("\nsku: ABC-1\nprice_usd: -1", 3),
    ],
)
def test_stdin_may_hold_any_form(text, line):
    done = wiresmith("validate", SHOP, "Line", "-", stdin=text)
    assert done.returncode == 1
    assert done.stdout.startswith(f"<stdin>:{line}:")
    assert done.stdout.endswith(": /price_usd: must be at least 0\n")


def test_the_form_can_be_named(validate):
    files = {"a.json": f"{GOOD}\n{GOOD}"}
    assert validate(files) == (1, [("a.json", 2, None)])
    assert validate(files, "--input", "jsonl") == (0, [])


def test_lenient_and_undeclared(validate):
    files = {"a.json": '{"sku": "x", "price_usd": 1,\n"a/b": 1}'}
    assert validate(files, "--lenient") == (0, [])
    assert validate(files, "--lenient", "--undeclared") == (1, [("a.json", 2, "/a~1b")])


def test_the_type_is_an_expression(validate):
    files = {"a.json": f'{{"nextCursor": null, "items": [\n{GOOD},\n{BAD}]}}'}
    _, problems = validate(files, type_="Page[Line] | null")
    assert problems == [("a.json", 3, "/items/1/price_usd")]


@pytest.mark.parametrize(
    ("type_", "said"),
    [("Oder", 'did you mean "Order"'), ("Page", "Page[T]"), ("list[", "invalid type")],
)
def test_a_faulty_type_cannot_run(capsys, type_, said):
    assert main(["validate", SHOP, type_, "a.json"]) == 2
    assert said in capsys.readouterr().err


def test_a_record_past_the_limit_is_refused(validate, monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 5000)
    for name in ("a.jsonl", "a.json", "a.yaml"):
        assert validate({name: " " * 6000 + GOOD}) == (2, [])


@pytest.mark.parametrize(("form", "separator"), [("jsonl", "\n"), ("yaml", "\n---\n")])
def test_memory_does_not_grow_with_the_file(form, separator):
    data = separator.join([json.dumps({"text": "x" * 4000})] * 600).encode()
    stream = io.BufferedReader(io.BytesIO(data))
    tracemalloc.start()
    try:
        count = sum(map(len, check_records(stream, "a", lambda _: [("", "no")], form)))
        assert tracemalloc.get_traced_memory()[1] < len(data) / 8
    finally:
        tracemalloc.stop()
    assert count == 600


TEXT = st.lists(
    st.sampled_from(["---", "...", "\n", " ", "%", "#", "é"]), max_size=5
).map("".join)


@given(
    st.lists(TEXT | st.dictionaries(TEXT, TEXT, max_size=2), min_size=1, max_size=4),
    st.booleans(),
    st.sampled_from([None, "|"]),
)
def test_yaml_is_split_where_its_documents_end(values, explicit_end, style):
    text = yaml.safe_dump_all(values, explicit_end=explicit_end, default_style=style)
    stream, seen = io.BufferedReader(io.BytesIO(text.encode())), []
    found = check_records(stream, "a.yaml", lambda value: seen.append(value) or [])
    assert not any(list(found))
    assert seen == values


@pytest.mark.parametrize(
    ("name", "status"), [("a.jsonc", 0), ("tsconfig.json", 0), ("a.json", 1)]
)
def test_json_may_have_comments_where_its_name_says_so(tmp_path, name, status):
    (tmp_path / "s.yaml").write_text("wiresmith: 1\nname: s\ntypes: {A: 'map[string]'}")
    (tmp_path / name).write_text('{\n  // A note.\n  "a": "//b", /* More. */\n}\n')
    assert (
        main(["validate", str(tmp_path / "s.yaml"), "A", str(tmp_path / name)])
        == status
    )
