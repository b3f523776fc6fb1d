import pytest

import wiresmith
from support import faults, schema


def report(text):
    with pytest.raises(wiresmith.SchemaError) as raised:
        schema(text)
    return str(raised.value)


def test_a_diagnostic_shows_the_place_the_line_and_a_suggestion():
    text = "vocabularies:\n  OrderStatus: [open]\ntypes:\n  A: list[OrderStauts] | null"
    assert report(text).splitlines() == [
        'test.yaml:6:11: error: unknown type "OrderStauts"',
        "    6 |   A: list[OrderStauts] | null",
        '      |           ^^^^^^^^^^^ did you mean "OrderStatus"?',
    ]


def test_all_faults_come_in_one_run_in_file_order():
    assert (
        faults("""
        naming: {wire: snake_case}
        types:
          Loop: Loop | null
          Order:
            clsoed: true
            fields:
              id: str
              id: Missing
              totalUsd: number(min_length=1)
          Other:
            fields: {a: integer}
            rules:
              positive: b > 0
    """)
        == [
            "alias cycle: Loop -> Loop",
            'unknown key "clsoed"',
            'duplicate key "id"',
            'unknown type "Missing"',
            'the key "totalUsd" is not snake_case',
            "min_length is for strings, and number is never one",
            'unknown name "b"',
        ]
    )


@pytest.mark.parametrize(
    ("types", "message"),
    [
        ("A: list[", "invalid type expression"),
        ("A: __import__('os')", "a constraint needs its name"),
        ("A: list", 'unknown type "list"'),
        ("A: list[string, string]", "list is written list[A]"),
        ("A: '\"a\"'", "a value is not a type"),
        ("A: [a, b]", "needs a type"),
        ("A:", "needs a type"),
        ("A: {doc: Nothing.}", "this needs a `type`"),
        ("A: string(min_lenght=1)", 'unknown constraint "min_lenght"'),
        ("A: string(min_length=-1)", "min_length takes a whole number"),
        ("A: {type: number, minimum: low}", "needs a number"),
        ("A: string(pattern='(')", "faulty pattern"),
        ("A: string(pattern='\\bx')", "is a backspace here"),
        ("A: any(then=string)", "then means nothing without if"),
        ("A: map[integer, string]", "a map's keys are strings"),
        ("A: " + "list[" * 70 + "any" + "]" * 70, "types nest deeper"),
        ("a: string", "is no type name"),
        ("A: B\n  B: A", "alias cycle"),
        ("A: any(not_=A)", "alias cycle"),
        ("Id[T]: T\n  A: Id[A]", "alias cycle"),
        ("A: {extends: A}", "A extends itself"),
        ("A: {extends: B}\n  B: string", "B is not a record"),
        ("A[T]: list[T]\n  B: A", "wrong number of type arguments"),
        ("A[T]: list[A[list[T]]]", "grow without end"),
        ("A[B]: list[B]\n  B: string", "are both B"),
        ("A[T]: {typed_dict: true, fields: {a: T}}", "no generic TypedDict"),
        ("A: {fields: {a: string, 'a?': string}}", 'duplicate field "a"'),
        ("A: {fields: {aB: string, a_b: string}}", "are both a_b in Python"),
        (
            "A: {fields: {a: {type: string, python: class}}}",
            "cannot be a field's Python name",
        ),
        (
            "A: {fields: {a: {type: string, default: 1}}}",
            'the default of "a" is invalid',
        ),
        ("A: {fields: {b: {fields: {}}}}\n  AB: string", "AB is defined twice"),
        ("A: {fields: {b: {type: string, fields: {}}}}", "... to mark where"),
        (
            "A: {tag: kind, union: [B]}\n  B: {fields: {kind: string}}",
            'B has no tag "kind"',
        ),
        ("A: {tag: k, union: [B]}\n  B: {fields: {k: Gone}}", 'unknown type "Gone"'),
        ("A: {union: B | C}", "needs a list"),
        ("A: {union: [{fields: {}}, {fields: {}}]}", "this type needs a `name`"),
        ("A: {id: string, name: string}", "this needs a `type`"),
        ("A: {feilds: {}}", 'unknown key "feilds"'),
        ("A: {type: object, fields: {}}", "... to mark where"),
        ("A: {values: [{vaule: a}]}", 'unknown key "vaule"'),
        ("A[T]: {values: [a]}", "takes no type parameters"),
        ("A: {extends: B, closed: false}\n  B: {closed: true}", "cannot undo"),
        ("A: {extends: B, extra: any}\n  B: {closed: true}", "cannot undo"),
        ("A: |\n    string # text\n    | null", "cannot hold a comment"),
        ("A: Literal[-True]", "expected a JSON value"),
        pytest.param(f"A: Literal[0x{'f' * 5000}]", "too long", id="long number"),
        pytest.param(
            "A: " + "{extra: " * 190 + "any" + "}" * 190, "nest deeper", id="deep"
        ),
        ("A: string\nconstants: {B: }", "needs a value"),
        ("A: string\nvocabularies: {B: b}", "needs a list"),
        ("A: string\nfunctions: {f: 1}", "needs a mapping"),
        ("A: string\nnaming: {exceptions: {aB: a_b}}", 'no field has the key "aB"'),
        ("A: {fields: {a: string}}\nnaming: {exceptions: {a: 1}}", "needs text"),
        ("A: {fields: {a: string}}\nnaming: {exceptions: {a: if}}", "needs a name"),
        ("A: {values: [a, a]}", 'duplicate value "a"'),
        ("A: {values: [a, 1.10]}", "a vocabulary holds strings"),
        ("Ab: {values: [a]}\n  AB: {values: [a]}", "are both ABS"),
    ],
)
def test_a_fault_is_reported_once(types, message):
    [found] = faults(f"types:\n  {types}")
    assert message in found


@pytest.mark.parametrize(
    ("field", "hint"),
    [
        ("string?", "put ? after the field's name"),
        ("string[]", "list[A]"),
        ("list<string>", "[square brackets]"),
        ("string or null", "A | B"),
        ("list[string](min_length=1)", 'did you mean "min_items"'),
        ("{type: string, description: Text.}", 'did you mean "doc"'),
        ("{type: string, nullable: true}", "A | null"),
        ("{type: string, required: false}", "unless its name ends with ?"),
        ("{type: list[string]}", "quote a value that holds a ["),
    ],
)
def test_a_habit_from_elsewhere_is_translated(field, hint):
    assert hint in report(f"types:\n  A:\n    fields:\n      a: {field}")


def test_an_unknown_type_may_have_unknown_arguments():
    text = "types:\n  A: Gone[Lost](min_length=1)"
    assert faults(text) == ['unknown type "Gone"', 'unknown type "Lost"']


@pytest.mark.parametrize("wrapped", ["list[T]", "tuple[T, T]", "Next[T]"])
def test_arguments_cannot_grow_along_a_chain_of_generics(wrapped):
    link = f"  This[T]: Next[{wrapped}]\n"
    links = (
        link.replace("This", f"A{i}").replace("Next", f"A{i + 1}") for i in range(100)
    )
    chain = "".join(links)
    found = faults(f"types:\n{chain}  A100[T]: list[T]")
    assert all("too far" in message or "past the limit" in message for message in found)


def test_a_nested_records_constraints_are_read_once():
    text = "types:\n  A: {fields: {b: {fields: {}, not: {name: C, closed: true}}}}"
    assert schema(text).definitions.keys() == {"A", "AB", "C"}


def test_a_number_keeps_its_spelling_through_an_anchor():
    assert schema("constants: {V: &v 1.10}\nversion: *v").version == "1.10"


def test_a_file_without_its_header_is_told_what_to_add(tmp_path):
    (tmp_path / "a.yaml").write_text("types: {A: string}")
    with pytest.raises(
        wiresmith.SchemaError, match="add a line such as `wiresmith: 1`"
    ):
        wiresmith.load(tmp_path / "a.yaml")


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("wiresmith: 2\nname: a")
    with pytest.raises(wiresmith.SchemaError, match="reads format 1 only"):
        wiresmith.load(tmp_path / "a.yaml")


def test_the_files_of_a_folder_share_one_namespace(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "wiresmith: 1\nname: a\nversion: 1.10\ntypes: {A: B}"
    )
    (tmp_path / "b.yml").write_text("types: {B: string}")
    loaded = wiresmith.load(tmp_path)
    assert (list(loaded.definitions), loaded.version) == (["A", "B"], "1.10")
    (tmp_path / "c.yaml").write_text("types: {B: string}")
    with pytest.raises(
        wiresmith.SchemaError, match=r"c.yaml:1:9: error: B is defined twice"
    ):
        wiresmith.load(tmp_path)


def test_an_invalid_default_is_reported_beside_other_faults():
    text = "types:\n  A: Missing\n  B: {fields: {b: {type: integer, default: x}}}"
    unknown, default = faults(text)
    assert "Missing" in unknown and 'the default of "b" is invalid' in default
