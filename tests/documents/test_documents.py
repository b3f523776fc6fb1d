import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wiresmith import SchemaError
from wiresmith.support import documents

TEXT = "a: é\nb:\n  - 1\n  - |\n    two\n    lines\n"


def parse(text, is_json=False):
    [root] = documents.parse(text, "file", is_json=is_json)
    return root


def refusal(text, is_json=False):
    with pytest.raises(SchemaError) as raised:
        parse(text, is_json)
    return str(raised.value).splitlines()[0]


def test_yaml_follows_the_core_rules_of_version_1_2():
    text = "[on, no, 12:30, 2031-04-09, 010, 0o10, 0x10, 1e3, 1_000, ~, TRUE, '1', !!str 2]"
    assert json.dumps(parse(text).value) == json.dumps(
        [
            "on",
            "no",
            "12:30",
            "2031-04-09",
            10,
            8,
            16,
            1e3,
            "1_000",
            None,
            True,
            "1",
            "2",
        ]
    )


def test_keys_stay_as_written():
    assert list(parse("{200: a, true: b, 1.10: c}").value) == ["200", "true", "1.10"]


def test_a_merge_never_overrides_a_key():
    root = parse("a: &a {x: 1, y: 1}\nb: {x: 2, <<: *a}\nc: {<<: *a, x: 2}")
    assert root.value["b"] == root.value["c"] == {"x": 2, "y": 1}
    assert root.document.faults == []


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"%YAML 1.2\n---\n{TEXT}...\n".encode(),
        f"---\n{TEXT}---\n".encode(),
    ],
)
def test_how_a_file_was_saved_changes_nothing(tmp_path, data):
    (tmp_path / "a.yaml").write_bytes(data)
    assert documents.read(tmp_path / "a.yaml").value == {
        "a": "é",
        "b": [1, "two\nlines\n"],
    }


def test_another_encoding_is_named_with_its_place():
    with pytest.raises(SchemaError, match="file:2:4: error: this is not UTF-8 text"):
        documents.decode("a: 1\nb: é".encode("cp1252"), "file")


@pytest.mark.parametrize("is_json", [False, True])
def test_a_duplicate_key_is_noted_with_its_place(is_json):
    [fault] = parse('{"é": 1,\n "b": {"é": 1, "é": 2}}', is_json).document.faults
    assert str(fault).startswith('file:2:16: error: duplicate key "é"')


@pytest.mark.parametrize("is_json", [False, True])
def test_nodes_know_their_line_and_column(is_json):
    item = parse('{"😀": "]",\n "b": [{}, "x | y"]}', is_json)["b"][1]
    assert str(item.locate()) == "file:2:12"
    assert str(item.at_slice(4, 5).locate()) == "file:2:17"
    assert str(item.parent.at_key().locate()) == "file:2:2"


@pytest.mark.parametrize(
    ("text", "is_json", "expected"),
    [
        ("a: [1\nb: 2", False, "file:2:2: error: invalid YAML"),
        ("a: \x01", False, "file:1:4: error: invalid YAML"),
        ("a: .inf", False, "file:1:4: error: this number is not finite"),
        ("a: !!python/name:os.system", False, "file:1:4: error: unknown YAML tag"),
        ("a: &a [*a]", False, "file:1:8: error: no anchor"),
        ('{"a": 1,}', True, "file:1:9: error: invalid JSON"),
        ('{"a": NaN}', True, "file:1:7: error: this number is not finite"),
        ("- " * 100_000, False, "file:1:401: error: nested deeper"),
        ("[" * 100_000, True, "file:1:201: error: nested deeper"),
        ("[" * 201 + "]" * 201, True, "file:1:201: error: nested deeper"),
    ],
    ids=range(10),
)
def test_faulty_text_is_refused_with_its_place(text, is_json, expected):
    assert refusal(text, is_json).startswith(expected)


@pytest.mark.parametrize("char", "\x85\u2028\u2029")
def test_only_yaml_1_1_takes_these_for_line_breaks(char):
    text = f'a: x{char}y\nb: "x{char} y" # {char}c: 1'
    assert parse(text).value == {"a": f"x{char}y", "b": f"x{char} y"}


@pytest.mark.parametrize("text", ["!!int abc", "!!bool yes", "!!str [a]", "!!seq a"])
def test_a_value_must_suit_its_tag(text):
    assert "does not suit its tag" in refusal(text)


def test_a_merged_entry_is_where_it_was_written():
    root = parse("a: &a\n  b: 1\nc:\n  <<: *a")
    assert str(root["c"]["b"].locate()) == "file:2:6"


def test_aliases_cannot_expand_without_limit():
    levels = [f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]" for i in range(30)]
    assert "aliases expand past the limit" in refusal("\n".join(["a0: &a0 x", *levels]))


@given(st.text("[]{}:,-&*!|>'\"#%?<ax1. \t\n\\"), st.booleans())
def test_any_text_gives_a_value_or_a_diagnostic(text, is_json):
    try:
        roots = documents.parse(text, "file", is_json=is_json)
    except SchemaError as error:
        assert str(error).startswith("file:")
    else:
        assert all(root.locate().line <= text.count("\n") + 1 for root in roots)


@pytest.mark.parametrize(
    ("text", "is_json", "cause"),
    [
        ('{\n  "a": 1,\n}', True, "no comma after the last item"),
        ('{\n\t// why\n\t"a": 1}', True, "no comments"),
        ("```yaml\na: 1\n```", False, "Markdown fence"),
        ("a:\xa01\nb: 2", False, "no-break space"),
        ("a:\n\tb: 2", False, "indent with spaces"),
    ],
)
def test_a_common_slip_is_named(text, is_json, cause):
    with pytest.raises(SchemaError, match=cause):
        parse(text, is_json)


COMMENTED = """// Settings.
{
  "url": "http://a/*b*/", /* Not "this", ] */
  "list": [1, 2, // The last.
  ],
  "text": ",]",
}
"""


@pytest.mark.parametrize(
    "name",
    ["a.jsonc", "A.JSONC", "tsconfig.json", "tsconfig.app.json", ".vscode/b.json"],
)
def test_comments_and_trailing_commas_where_the_name_says_so(tmp_path, name):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text(COMMENTED)
    root = documents.read(path)
    assert root.value == {"url": "http://a/*b*/", "list": [1, 2], "text": ",]"}
    at = root["text"].locate()
    assert (at.line, at.column, at.text) == (6, 11, '  "text": ",]",')


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.json", COMMENTED),
        ("a.jsonc", "[,]"),
        ("a.jsonc", "[1,,]"),
        ("a.jsonc", "[1] /* open"),
        ("a.jsonc", '["open // ]'),
    ],
)
def test_other_json_stays_strict(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(SchemaError, match="invalid JSON"):
        documents.read(tmp_path / name)
