"""Every keyword in the table of constraints is heeded by all that must heed it.

A new keyword fails here until it has a case, and its case until each part knows it.
"""

import json
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import pytest

import support
import wiresmith
from support.importing import imported
from support.oracle import Oracle
from typescript.harness import build, disagreements
from wiresmith import backends, ir
from wiresmith.frontend.native import writer
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading


class Case(NamedTuple):
    base: str
    argument: str
    valid: Any
    invalid: Any = None
    """It fails for this keyword alone. A note has none."""
    beside: str = ""
    """The keywords that it is read with."""
    otherwise: str = ""
    """An argument to compare it with, where leaving the keyword out would not do."""


LIST, MAP, PETS = "list[any]", "map[any]", "one_of[Cat, Dog]"
CASES = {
    "format": Case("string", '"date"', "soon"),
    "content_media_type": Case("string", '"application/json"', "{"),
    "content_encoding": Case("string", '"base64"', "?"),
    "content_schema": Case("string", "integer", "a"),
    "unchecked_pattern": Case("string", '"(?i)a"', "b"),
    "discriminator": Case(PETS, '"kind"', {"lives": 9}),
    "mapping": Case(
        PETS,
        '{"c": Cat, "d": Dog}',
        {"lives": 9},
        beside='discriminator="kind"',
        otherwise='{"cat": Cat, "d": Dog}',
    ),
    "minimum": Case("number", "2", 2, 1.5),
    "exclusive_minimum": Case("number", "2", 2.5, 2),
    "maximum": Case("number", "2", 2, 2.5),
    "exclusive_maximum": Case("number", "2", 1.5, 2),
    "multiple_of": Case("number", "3", 6, 7),
    "min_length": Case("string", "2", "ab", "a"),
    "max_length": Case("string", "2", "ab", "abc"),
    "pattern": Case("string", '"^a"', "ab", "ba"),
    "min_items": Case(LIST, "1", [1], []),
    "max_items": Case(LIST, "1", [1], [1, 2]),
    "unique_items": Case(LIST, "true", [1, 2], [1, 1]),
    "prefix_items": Case(LIST, "[string]", ["a", 1], [1]),
    "items": Case(LIST, "string", ["a"], [1]),
    "contains": Case(LIST, "string", [1, "a"], [1]),
    "min_contains": Case(LIST, "2", ["a", "b"], ["a"], "contains=string"),
    "max_contains": Case(LIST, "1", ["a"], ["a", "b"], "contains=string"),
    "min_properties": Case(MAP, "1", {"a": 1}, {}),
    "max_properties": Case(MAP, "1", {"a": 1}, {"a": 1, "b": 2}),
    "required": Case(MAP, '["a"]', {"a": 1}, {"b": 1}),
    "dependent_required": Case(MAP, '{"a": ["b"]}', {"b": 1}, {"a": 1}),
    "properties": Case(MAP, '{"a": string}', {"b": 1}, {"a": 1}),
    "pattern_properties": Case(MAP, '{"^a": string}', {"b": 1}, {"ab": 1}),
    "additional_properties": Case(MAP, "string", {"a": "b"}, {"a": 1}),
    "property_names": Case(MAP, "string(max_length=1)", {"a": 1}, {"ab": 1}),
    "dependent_schemas": Case(MAP, '{"a": map[string]}', {"b": 1}, {"a": 1}),
    "enum": Case("any", "[1, [2]]", [2], 2),
    "all_of": Case("any", "[number, integer]", 1, 1.5),
    "any_of": Case("any", "[string, integer]", 1, 1.5),
    "one_of": Case("any", "[number, integer]", 1.5, 1),
    "not": Case("any", "string", 1, "a"),
    "if": Case("any", "string", 1, "a", "then=never", otherwise="never"),
    "then": Case("any", "never", 1, "a", "if_=string"),
    "else": Case("any", "never", "a", 1, "if_=string"),
}
each_keyword = pytest.mark.parametrize("name", ir.KEYWORDS)


def schema_of(name, has_keyword=True):
    """The constrained type alone, and as a field, where a decoder may be compiled."""
    case = CASES[name]
    arguments = [case.beside] if case.beside else []
    if argument := case.argument if has_keyword else case.otherwise:
        arguments.append(f"{name}_={argument}")
    type_ = f"{case.base}({', '.join(arguments)})" if arguments else case.base
    return support.schema(f"""
        types:
          Cat: {{fields: {{"kind?": string, lives: integer}}}}
          Dog: {{fields: {{"kind?": string, bark: string}}}}
          Alone: {json.dumps(type_)}
          Holder: {{fields: {{held: {json.dumps(type_)}}}}}
    """)


def verdicts(name):
    """Rows of a type's name, a value, and whether it is valid."""
    case = CASES[name]
    values = [(case.valid, True)]
    if ir.KEYWORDS[name].asserted:
        values.append((case.invalid, False))
    for value, is_valid in values:
        yield "Alone", value, is_valid
        yield "Holder", {"held": value}, is_valid


def test_the_table_its_names_and_these_cases_agree():
    assert [*ir.KEYWORDS] == [*get_args(ir.KeywordName)] == [*CASES]


@each_keyword
def test_the_python_decoder(name):
    generated = support.package(schema_of(name))
    for type_, value, is_valid in verdicts(name):
        codec = support.codec(generated, type_)
        assert (not codec.validate(value)) == is_valid
        if is_valid:
            assert codec.to_dict(codec.from_dict(value)) == value
        else:
            with pytest.raises(generated.ValidationError):
                codec.from_dict(value)


def test_the_typescript_decoder(tmp_path):
    """One schema holds them all, since each run of the compiler takes a while."""
    definitions, rows = dict(schema_of("format").definitions), []
    for index, name in enumerate(ir.KEYWORDS):
        for type_, value, _ in verdicts(name):
            definition = schema_of(name).definitions[type_]
            definitions[f"{type_}{index}"] = replace(definition, name=f"{type_}{index}")
            rows.append(("all", f"{type_}{index}", value))
    schemas = {"all": ir.Schema("test", definitions=definitions)}
    build(tmp_path, schemas)
    assert disagreements(tmp_path, schemas, rows) == []


@each_keyword
def test_the_json_schema_output_and_its_import(name):
    def emitted(schema):
        return backends.render(schema, "jsonschema")["schema.json"]

    text = emitted(schema_of(name))
    assert text != emitted(schema_of(name, has_keyword=False))
    assert imported(text) != imported(emitted(schema_of(name, has_keyword=False)))
    for type_, value, is_valid in verdicts(name):
        oracle = Oracle({**json.loads(text), "$ref": f"#/$defs/{type_}"})
        assert oracle.is_valid(value) == is_valid


@each_keyword
def test_the_yaml_round_trip_in_both_forms(name, monkeypatch):
    schema = schema_of(name)
    short = write_schema(schema)
    monkeypatch.setattr(writer, "_LONG", 0)
    long = write_schema(schema)
    assert f" {name}:" in long and f" {name}:" not in short
    assert loading.loads(short) == loading.loads(long) == schema


@each_keyword
def test_the_review(name):
    without, with_keyword = schema_of(name, has_keyword=False), schema_of(name)
    gained, lost = (
        wiresmith.diff(without, with_keyword),
        wiresmith.diff(with_keyword, without),
    )
    assert gained and lost
    if ir.KEYWORDS[name].asserted:
        assert any("writers" in change.breaks for change in gained)
        assert any("readers" in change.breaks for change in lost)
