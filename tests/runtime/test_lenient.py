"""Lenient reading neither loses nor invents."""

import copy
import dataclasses
import json
import pickle
import random

import pytest

import wiresmith
from support import CASES, case_values, codec, package, schema
from support.mutation import mutations
from wiresmith import ir
from wiresmith.backends.python import live

SCHEMA = """
    vocabularies:
      Wood: [oak, pine]
    types:
      Desk:
        fields:
          deskId: integer
          owner: string | null
          wood?: Wood
          note?: string
          legs: {type: integer, default: 4}
      Room: {fields: {desk: Desk, spares: "list[Desk]"}}
      Plan:
        typed_dict: true
        fields: {name: string, owner: string | null, "note?": string}
      Cat: {fields: {kind: 'Literal["cat"]', lives: integer}}
      Dog: {fields: {kind: 'Literal["dog"]', tricks: integer}}
      Pet: Cat | Dog
      Wide: {fields: {name: string, width: integer, depth: integer}}
      Tall: {fields: {name: string, height: integer}}
      Thing: Wide | Tall
"""
DRIFTED = [
    {},
    {"deskId": 1},
    {"owner": "ann", "legs": 3},
    {"deskId": 1, "owner": None, "legs": 4, "note": None},
    {"wood": "teak", "note": None, "new": [None]},
]


@pytest.fixture(scope="module")
def m():
    with live.package(schema(SCHEMA)) as generated:
        yield generated


def desk(m, data):
    return m.Desk.from_dict(data, lenient=True)


@pytest.mark.parametrize("data", DRIFTED)
def test_encoding_gives_back_what_came(m, data):
    assert desk(m, data).to_dict() == data
    room = {"desk": data, "spares": [data]}
    written = m.Room.from_json(json.dumps(room), lenient=True).to_json()
    assert json.loads(written) == room


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_whatever_is_read_leniently_is_written_back_as_it_came(case):
    generated, rng = package(wiresmith.load(case / "schema.yaml")), random.Random(0)
    for row in case_values(case):
        type_ = codec(generated, row["type"])
        for value in mutations(row["value"], rng, 40):
            if not type_.validate(value, lenient=True):
                model = type_.from_json(json.dumps(value), lenient=True)
                assert ir.Value(type_.to_dict(model)) == ir.Value(value), row["type"]


@pytest.mark.parametrize("data", DRIFTED)
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_copies_keep_the_drift(m, data, duplicate):
    copied = duplicate(desk(m, data))
    assert copied == desk(m, data) and copied.to_dict() == data


def test_what_did_not_come_reads_as_none_or_its_default(m):
    read = desk(m, {"deskId": 1, "note": None})
    assert (read.owner, read.note, read.legs) == (None, None, 4)
    assert read == m.Desk(desk_id=1, owner=None) == read
    assert not read.extra_fields


def test_a_missing_key_raises_by_name_and_the_rest_works(m):
    read = desk(m, {"owner": "ann"})
    with pytest.raises(AttributeError, match='Desk came without .* key "deskId"'):
        read.desk_id  # noqa: B018
    assert isinstance(read, m.Desk) and read.owner == "ann"
    assert repr(read) == "Desk(owner='ann', wood=None, note=None, legs=4)"
    assert read != m.Desk(desk_id=1, owner="ann")


def test_what_a_program_sets_is_written(m):
    read = desk(m, {"note": None})
    untouched = copy.copy(read)
    read.desk_id, read.owner, read.note, read.legs = 1, None, "new", 3
    assert read.to_dict() == {"deskId": 1, "owner": None, "note": "new", "legs": 3}
    assert untouched.to_dict() == {"note": None}


def test_replace_invents_nothing(m):
    changed = dataclasses.replace(desk(m, {"deskId": 1}), note="new")
    assert changed.to_dict() == {"deskId": 1, "note": "new"}
    assert dataclasses.replace(desk(m, {}), desk_id=2).to_dict() == {"deskId": 2}


@pytest.mark.parametrize("data", [{"deskId": None}, {"deskId": "1"}, {"wood": 1}])
def test_a_value_of_the_wrong_kind_is_still_a_fault(m, data):
    [problem] = m.codecs.Desk.validate(data, lenient=True)
    assert problem.pointer == f"/{next(iter(data))}"


def test_a_typed_dict_keeps_its_drift_too(m):
    plan = m.codecs.Plan.from_dict({"note": None}, lenient=True)
    assert plan == {"owner": None, "note": None}
    assert m.codecs.Plan.to_dict(copy.deepcopy(plan)) == {"note": None}
    plan["owner"] = None
    assert m.codecs.Plan.to_dict(plan) == {"owner": None, "note": None}


def test_an_object_without_a_known_tag_stays_a_dict(m):
    for data in ({"kind": "fish"}, {"lives": 9}):
        assert m.codecs.Pet.from_dict(data, lenient=True) == data


def test_an_untagged_union_takes_the_member_that_lacks_least(m):
    assert isinstance(m.codecs.Thing.from_dict({"name": "a"}, lenient=True), m.Tall)
    assert isinstance(m.codecs.Thing.from_dict({"width": 1}, lenient=True), m.Wide)


def test_new_extra_fields_invent_no_key_that_did_not_come(m):
    desk = m.Desk.from_dict({"deskId": 1}, lenient=True)
    desk.extra_fields = {"new": 1}
    assert desk.to_dict() == {"deskId": 1, "new": 1}
