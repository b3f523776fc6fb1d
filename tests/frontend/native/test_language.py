"""The reader, the meta-schema and the manual describe one language."""

import json
import re

import jsonschema
import pytest

from support import CASES, ROOT, schema
from wiresmith import ir
from wiresmith.frontend.native import definitions, form, reader
from wiresmith.ir import graph
from wiresmith.project import loading
from wiresmith.support import documents

META = json.loads((ROOT / "schema/wiresmith.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(META)
FILES = [*(case / "schema.yaml" for case in CASES), *ROOT.glob("schema/*/*.yaml")]
FILES.append(ROOT / "tests/frontend/native/contract.yaml")
MANUAL = re.findall(
    r"```yaml\n(.*?)```", (ROOT / "docs/schema.md").read_text(), re.DOTALL
)


def keys(*names):
    return {key for name in names for key in META["$defs"][name]["properties"]}


def test_the_meta_schema_has_the_readers_keys():
    VALIDATOR.check_schema(META)
    assert set(META["properties"]) == {*reader.HEADER_KEYS, *reader.SECTION_KEYS}
    assert keys("notes") == set(form.NOTE_KEYS)
    assert keys("longForm", "constraints") == {
        *definitions.TYPE_KEYS,
        *definitions.RECORD_KEYS,
        *definitions.VOCABULARY_KEYS,
        "name",
        "examples",
    }
    own = META["$defs"]["field"]["anyOf"][1]["properties"]
    assert {*own, *keys("notes")} == set(definitions.FIELD_KEYS)


@pytest.mark.parametrize(
    "file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}"
)
def test_the_meta_schema_accepts_what_the_reader_does(file):
    VALIDATOR.validate(documents.read(file).value)


@pytest.mark.parametrize(
    "text",
    [
        "typs: {}",
        "naming: {wire: kebab}",
        "vocabularies: {A: []}",
        "vocabularies: {A: {values: [a], lst: B}}",
        "constants: {A: [[1]]}",
        "types: {A: 1}",
        "types: {A: {type: string, min_length: -1}}",
        "types: {A: {fields: [a]}}",
        "types: {A: {fields: {a: {type: string, optional: true}}}}",
        "types: {A: {fields: {}, closed: yes}}",
        "types: {A: {type: string, default: a}}",
        "functions: {f: {body: '1'}}",
    ],
)
def test_both_refuse_the_same_mistakes(text):
    assert not VALIDATOR.is_valid(documents.parse(text, "test")[0].value)
    with pytest.raises(loading.SchemaError):
        schema(text)


@pytest.mark.parametrize("text", MANUAL, ids=range(len(MANUAL)))
def test_the_manuals_examples_load(text):
    loaded = loading.loads(text) if text.startswith("wiresmith") else schema(text)
    assert loaded.definitions


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_spelled_type_reads_back(case):
    loaded = loading.load(case / "schema.yaml")
    for type_ in graph.all_types(loaded):
        text = (
            f"types:\n  X[T, A, B]: {json.dumps(ir.spell(type_), ensure_ascii=False)}"
        )
        again, _ = reader.read_schema(documents.parse(text, "test"))
        assert again.definitions["X"].type == type_
