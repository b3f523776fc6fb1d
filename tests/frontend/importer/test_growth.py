"""Long chains and deep nests give a schema of proportionate size, or a diagnostic."""

import json

import pytest

from support import package
from support.importing import imported, refusals
from wiresmith import ir
from wiresmith.frontend.jsonschema import lowering
from wiresmith.frontend.native.writer import write_schema
from wiresmith.ir.dispatch import dispatch
from wiresmith.project import loading

LINKS = {
    "alias": lambda ref: ref,
    "field": lambda ref: {"type": "object", "properties": {"next": ref}},
    "list": lambda ref: {"type": "array", "items": ref},
    "union": lambda ref: {"anyOf": [ref, {"type": "string"}]},
    "not": lambda ref: {"not": ref},
}
FORKS = {
    "plain": lambda ref: {
        "oneOf": [ref | {"minProperties": 1}, ref | {"maxProperties": 3}]
    },
    "narrowed": lambda ref: {
        "oneOf": [ref | {"required": ["a"]}, ref | {"required": ["b"]}]
    },
    "beside properties": lambda ref: {
        "type": "object",
        "properties": {"id": {"type": "string"}},
        "oneOf": [ref | {"properties": {key: {"type": "null"}}} for key in "ab"],
    },
}


def chain(link, length):
    defs = {f"T{i}": link({"$ref": f"#/$defs/T{i + 1}"}) for i in range(length)}
    last = {"type": "object", "properties": {"end": {}}}
    return json.dumps({"$defs": defs | {f"T{length}": last}})


@pytest.mark.parametrize("link", LINKS)
def test_a_chain_longer_than_the_stack(link):
    assert len(imported(chain(LINKS[link], 1200)).definitions) == 1201


@pytest.mark.parametrize("link", ["field", "list", "union", "not"])
def test_nesting_up_to_the_documents_limit(link):
    source = {"type": "integer"}
    for _ in range(95 if link in ("field", "union") else 195):
        source = LINKS[link](source)
    schema = imported(json.dumps(source))
    assert loading.loads(write_schema(schema)) == schema


@pytest.mark.parametrize("fork", FORKS)
def test_nested_unions_do_not_multiply(fork):
    short, long = (len(write_schema(imported(chain(FORKS[fork], n)))) for n in (15, 30))
    assert long < 4 * short


def test_merging_recursive_types_ends():
    schema = imported("""
        $defs:
          A: {type: array, items: {$ref: "#/$defs/A"}, maxItems: 2}
          B: {type: array, items: {$ref: "#/$defs/B"}, uniqueItems: true}
          Both: {allOf: [$ref: "#/$defs/A", $ref: "#/$defs/B"]}
    """)
    assert len(schema.definitions) == 4


def test_merging_has_a_limit(monkeypatch):
    monkeypatch.setattr(lowering, "MAX_MERGES", 100)
    source = chain(lambda ref: ref | {"properties": {ref["$ref"]: {}}}, 30)
    assert refusals(imported, source) == [
        "1: combining schemas takes over the limit of 100 steps"
    ]


def test_unevaluated_properties_may_depend_on_the_branch_that_they_stand_in():
    codec = package(imported("""
        oneOf: [properties: {next: {$ref: "#", unevaluatedProperties: false}}]
    """)).codecs.Root
    assert not codec.validate({"next": {"next": {}}, "other": 1})
    assert codec.validate({"next": {"other": 1}})


def test_a_chain_of_named_unions_has_small_plans_and_decodes_every_link():
    def link(ref):
        tag = {"kind": {"const": ref["$ref"].rpartition("/")[2]}}
        return {
            "anyOf": [ref, {"type": "object", "required": ["kind"], "properties": tag}]
        }

    source = json.loads(chain(link, 100))
    source["$defs"]["T100"] = {"type": "string"}
    schema = imported(json.dumps(source))
    unions = [a.type for a in schema.aliases if isinstance(a.type, ir.Union)]
    assert sum(len(dispatch(schema, union).types) for union in unions) < 1000
    codec = package(schema).codecs.T0
    for number in range(1, 101):
        assert codec.from_dict({"kind": f"T{number}"}).kind == f"T{number}"
    assert codec.from_dict("end") == "end"
    assert codec.validate({"kind": "T0"})


@pytest.mark.parametrize("conditions, records", [(2, 4), (6, 1)])
def test_many_conditions_in_one_object_stay_constraints(conditions, records):
    parts = [
        {
            "if": {"required": [f"if{i}"]},
            "then": {"properties": {f"then{i}": {"type": "string"}}},
            "else": {"properties": {f"else{i}": {"type": "string"}}},
        }
        for i in range(conditions)
    ]
    schema = imported(json.dumps({"type": "object", "properties": {}, "allOf": parts}))
    assert len(schema.records) == records
    assert package(schema).codecs.Root.validate({"if1": 1, "then1": 1})
