import json

import pytest

import wiresmith
from support import HEADER, manual, schema
from wiresmith.analysis.lint import lint
from wiresmith.cli import main


def findings(text):
    found = lint(schema(text), off=["undescribed-type"])
    return [f"{d.message}; {d.hint}".rstrip("; ") for d in found]


def test_evolve_is_clean():
    # It has the types of the whole API, and the methods of only a part.
    off = ["unreached-type", "undescribed-parameter"]
    assert lint(wiresmith.load("builtin:evolve"), off) == []


def test_a_vocabulary_needs_a_use_or_a_named_list():
    [finding] = findings("""
        vocabularies:
          Idle: [a]
          Held: [b]
          Listed: {list: LISTED, values: [c]}
          Tested: [d]
        types:
          Row:
            fields: {held: Held, text: string}
            rules: {is_known: text in TESTED_VALUES}
    """)
    assert finding.startswith("nothing uses the vocabulary Idle")


@pytest.mark.parametrize(
    ("written", "finding"),
    [
        ("A[T]: string", "A does not use its parameter T"),
        ("A: string(min_length=3, max_length=2)", "no value meets both min_length=3"),
        ("A: number(minimum=1, exclusive_maximum=1)", "no value meets both minimum=1"),
        (
            "A: {fields: {}, min_properties: 1, max_properties: 0}",
            "no value meets both",
        ),
        ("A: any(any_of=[])", "no value meets an empty any_of"),
        ("A: any(if_=string)", "if means nothing"),
        ("A: {closed: true, required: [a]}", 'A is closed to the key "a"'),
        ("A: {type: string, enum: [a, 1]}", "1 in enum is invalid"),
        ("A: V(min_length=2)\n  V: {values: [a]}", "no value meets V(min_length=2)"),
        ("A: {fields: {next: A}}", "A must hold another A"),
        ("A: {type: date, examples: [2024-02-30]}", "example 1 of A is invalid"),
        ("A[T]: {fields: {a: T}, examples: [{a: 1}, {}]}", "example 2 of A is invalid"),
        ("A: {fields: {'a?': {type: integer, default: x}}}", 'the default of "a" is'),
        ("A: string | date", "string and date cannot be told apart"),
        ("A: one_of[integer, number]", "integer and number cannot be told apart"),
    ],
)
def test_what_is_flagged(written, finding):
    [found] = findings(f"types:\n  {written}")
    assert found.startswith(finding)


@pytest.mark.parametrize(
    "written",
    [
        "number(minimum=1, maximum=1)",
        "{fields: {next: A | null}}",
        "date | string",
        'Literal["a", "bc"](min_length=2)',
        'Literal["a"] | string',
        "one_of[integer(maximum=0), integer(minimum=1)]",
    ],
)
def test_what_is_not(written):
    assert findings(f"types:\n  A: {written}") == []


@pytest.mark.parametrize(
    ("cat", "dog", "is_flagged"),
    [
        ({"name": "string"}, {"name": "string"}, True),
        ({"name": "string", "lives?": "integer"}, {"name": "string"}, True),
        ({"name": "string", "lives": "integer"}, {"name": "string"}, False),
        ({"name": "string"}, {"name": "integer"}, False),
        ({"kind": 'Literal["cat"]'}, {"kind": 'Literal["dog"]'}, False),
        ({"kind": 'Literal["cat", "pet"]'}, {"kind": 'Literal["dog", "pet"]'}, True),
    ],
)
def test_records_that_cannot_be_told_apart(cat, dog, is_flagged):
    types = {"Cat": {"fields": cat}, "Dog": {"fields": dog}, "Pet": "Cat | Dog"}
    found = findings(f"types: {json.dumps(types)}")
    assert len(found) == is_flagged
    assert all(f.endswith("fits both, and is read as Cat") for f in found)


def test_every_schema_of_a_project_is_read(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    texts = {
        "faulty": "types: {A: Gone}",
        "flagged": "vocabularies: {V: [a]}",
        "ok": "",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.yaml").write_text(HEADER + text)
    assert [main(["lint", f"{name}.yaml"]) for name in texts] == [2, 1, 0]
    capsys.readouterr()
    settings = "".join(f'[[schemas]]\nsource = "{name}.yaml"\n' for name in texts)
    (tmp_path / "wiresmith.toml").write_text(settings)
    assert main(["lint"]) == 2
    said = capsys.readouterr()
    assert 'faulty.yaml:3:12: error: unknown type "Gone"' in said.err
    assert "flagged.yaml:3:16: warning: nothing uses" in said.out


def test_the_warnings_of_an_import_are_findings(tmp_path, capsys):
    source = tmp_path / "a.json"
    field = {"type": "string", "minLenght": 1}
    source.write_text(json.dumps({"type": "object", "properties": {"a": field}}))
    assert main(["lint", str(source)]) == 1
    assert 'did you mean "minLength"' in capsys.readouterr().out


def test_the_commands_print_what_the_page_says(tmp_path):
    promised, printed = manual.follow("lint.md", tmp_path)
    assert printed == promised
