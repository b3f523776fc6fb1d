"""Slightly invalid sources are read as they were meant, each with a warning."""

import pytest

from support import package
from support.importing import imported, outline, refusals
from wiresmith.cli import main

API = "openapi: 3.1.0\ninfo: {title: t, version: '1'}\n"


def read(source, **options):
    warnings = []
    return imported(source, warn=warnings.append, **options), warnings


def api(schemas):
    return outline(imported(f"{API}components: {{schemas: {schemas}}}"))


@pytest.mark.parametrize(
    "source, expected",
    [
        ("{type: int}", "integer"),
        ("{type: String}", "string"),
        ("{type: [Double, null]}", "number | null"),
        ("{type: date}", 'string(format="date")'),
        ("{type: dateTime, format: iso}", 'string(format="iso")'),
        ("{type: any}", "any"),
        ("{type: string, maxLength: '12'}", "string(max_length=12)"),
        ("{type: string, nullable: 'true'}", "string | null"),
        ("{type: string, pattern: null}", "string"),
        ("{type: object, properties: []}", "map[any]"),
        ("{type: object, required: id, properties: {id: {}}}", {"id": "any"}),
        ("{type: string, required: true}", "string"),
        ("{type: string, enum: [1.10, true]}", ["1.10", "true"]),
        ("{type: integer, enum: ['1', '2']}", "Literal[1, 2]"),
    ],
)
def test_what_was_meant(source, expected):
    schema, warnings = read(source)
    assert outline(schema)["Root"] == expected
    assert len(warnings) == 1


def test_only_an_api_has_an_enum_mended_that_some_value_meets():
    mixed = "{type: string, enum: [1, one, many]}"
    assert api(f"{{Count: {mixed}}}") == {"Count": ["1", "one", "many"]}
    assert outline(imported(mixed)) == {"Root": ["one", "many"]}


def test_in_an_api_an_arrays_enum_is_that_of_its_items():
    assert api("{Tags: {type: array, enum: [a, b], items: {type: string}}}") == {
        "Tags": "list[TagsItem]",
        "TagsItem": ["a", "b"],
    }


def test_an_octal_escape_in_a_pattern():
    codec = package(imported(r"pattern: ^[^\000-\037]$")).codecs.Root
    assert codec.validate("\x1f") and not codec.validate(" ")


def test_the_warning_says_what_was_read():
    [warning] = read("{type: date}")[1]
    assert warning.message == (
        'type: "date" is not valid, and is read as type: "string", format: "date"'
    )


@pytest.mark.parametrize(
    "source",
    [
        "{type: strng}",
        "{minLength: many}",
        "{minLength: '-1'}",
        "{type: }",
        "{pattern: a++}",
    ],
)
def test_nothing_is_guessed_where_the_intent_is_not_plain(source):
    assert len(refusals(imported, source)) == 1


def test_required_on_a_property_joins_the_list():
    schema, warnings = read("""
        $schema: http://json-schema.org/draft-07/schema#
        $defs:
          Id: {type: string}
          Locker:
            type: object
            required: [row]
            properties:
              code: {$ref: "#/$defs/Id", required: true}
              note: {required: false}
              row: {}
    """)
    assert outline(schema)["Locker"] == {"code": "Id", "note?": "any", "row": "any"}
    assert [warning.at.locate().line for warning in warnings] == [9]


def test_in_an_api_properties_imply_an_object():
    assert api("{Pet: {properties: {tags: {items: {type: string}}}}}") == {
        "Pet": {"tags?": "list[string]"}
    }


@pytest.mark.parametrize(
    "schema, expected",
    [
        ("{type: [object, null], allOf: [properties: {a: {}}]}", "PetObject | null"),
        ("{allOf: [type: [object, null]], properties: {a: {}}}", "PetObject | null"),
        ("{allOf: [type: string], additionalProperties: false}", "string"),
    ],
)
def test_a_stated_type_beats_an_implied_one(schema, expected):
    assert api(f"{{Pet: {schema}}}")["Pet"] == expected


def test_an_overlay_can_have_the_exact_reading(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text("{overlay: 1, imply_types: false}")
    source = API + "components: {schemas: {Pet: {properties: {a: {}}}}}"
    assert not package(imported(source, overlay=overlay)).codecs.Pet.validate(7)


DANGLING = API + """
paths:
  /homes:
    get: {responses: {200: {content: {application/json: {schema: {$ref: "#/$defs/Home"}}}}}}
    put: {responses: {200: {content: {application/json: {schema: {$ref: "#/$defs/Toy"}}}}}}
$defs:
  Pet: {allOf: [$ref: "#/$defs/Gone", properties: {toy: {$ref: "#/$defs/Toy"}}]}
  Home: {properties: {pets: {items: {$ref: "#/$defs/Pet"}}}}
  Toy: {type: string}
"""


def test_a_dangling_ref_leaves_out_what_reaches_it():
    schema, warnings = read(DANGLING)
    assert outline(schema) == {"Toy": "string"}
    assert [method.name for method in schema.services["Homes"].methods] == ["put_homes"]
    assert [warning.message for warning in warnings] == [
        "get_homes is left out, as it reaches a dangling $ref",
        "Pet is left out, as it reaches a dangling $ref",
        'there is nothing at "#/$defs/Gone"',
        "Home is left out, as it reaches a dangling $ref",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "{items: {$ref: '#/gone'}, $defs: {Sound: {}}}",
        "$defs: {Only: {$ref: '#/gone'}}",
    ],
)
def test_a_dangling_ref_is_an_error_if_it_takes_the_root_or_everything(source):
    assert refusals(imported, source) == ['1: there is nothing at "#/gone"']


@pytest.mark.parametrize(
    "schema",
    [
        "{type: int}",
        "{type: object, properties: {a: {required: true}}}",
        "{type: string, enum: [1]}",
        "{type: string, pattern: 'a++'}",
        "{type: string, pattern: 0}",
        "{$ref: '#/gone'}",
    ],
)
def test_lint_still_fails(tmp_path, schema):
    source = tmp_path / "api.yaml"
    source.write_text(f"{API}components: {{schemas: {{A: {{}}, B: {schema}}}}}")
    assert main(["generate", str(source), "--out", str(tmp_path / "api")]) == 0
    assert main(["lint", str(source)]) == 1
