"""What an import makes of a source must not show in its review."""

import json
from copy import deepcopy

import pytest

import wiresmith


@pytest.fixture
def diff(tmp_path):
    def run(old, new):
        files = tmp_path / "v1.json", tmp_path / "v2.json"
        for file, source in zip(files, (old, new)):
            file.write_text(json.dumps(source))
        return wiresmith.diff(*files)

    return run


def record(**properties):
    return {"type": "object", "properties": properties}


CONFIG = record(log=record(level={"enum": ["low", "high"]}), port={"type": "integer"})


def test_a_copy_under_another_name_is_no_change(diff):
    assert diff(CONFIG, CONFIG) == []


def test_another_title_is_one_rename(diff):
    [change] = diff({**CONFIG, "title": "Config"}, {**CONFIG, "title": "Settings"})
    assert (change.key, change.breaks) == ("type_renamed:Config", ["code"])


@pytest.mark.parametrize("titles", [({}, {}), ({"title": "A"}, {"title": "B"})])
@pytest.mark.parametrize(
    "new", [{**record(host={}), "required": ["host"]}, {"type": "array"}]
)
def test_roots_are_compared_whatever_their_names(diff, titles, new):
    found = diff({**CONFIG, **titles[0]}, {**new, **titles[1]})
    assert any("writers" in change.breaks for change in found)


def test_one_edit_under_many_conditions_is_one_change(diff):
    def conditions(length):
        cases = [
            {
                "if": {"properties": {"kind": {"const": number}}},
                "then": {"properties": {f"a{number}": {"type": "string"}}},
                "else": {"properties": {f"b{number}": {"type": "string"}}},
            }
            for number in range(30)
        ]
        cases[0]["then"]["properties"]["a0"]["maxLength"] = length
        job = {**record(kind={"type": "integer"}), "required": ["kind"]}
        return {**job, "title": "Job", "allOf": cases}

    [change] = diff(conditions(9), conditions(5))
    assert change.kind == "constraint_tightened"
    assert len(change.witness.value["a0"]) > 5


def api(**schemas):
    def content(name):
        return {"content": {"application/json": {"schema": schemas[name]}}}

    operation = {"requestBody": content("sent"), "responses": {"200": content("given")}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "api", "version": "1"},
        "paths": {"/a": {"post": {"operationId": "call", **operation}}},
    }


@pytest.mark.parametrize(
    ("edited", "breaks"),
    [(["sent"], []), (["given"], ["readers"]), (["sent", "given"], ["readers"])],
)
def test_types_that_share_a_class_keep_their_own_directions(diff, edited, breaks):
    before = {"sent": CONFIG, "given": CONFIG}
    wider = deepcopy(CONFIG)
    wider["properties"]["log"]["properties"]["level"]["enum"].append("off")
    after = before | dict.fromkeys(edited, wider)
    found = diff(api(**before), api(**after))
    assert [change.kind for change in found] == ["value_added"] * len(edited)
    assert [word for change in found for word in change.breaks] == breaks
    undone = diff(api(**after), api(**before))
    assert [change.kind for change in undone] == ["value_removed"] * len(edited)
    assert any("writers" in c.breaks for c in undone) == ("sent" in edited)


def pets(key="kind", **mapping):
    names = {name: record(kind={"type": "string"}, **{name: {}}) for name in "ABC"}
    refs = {name: f"#/components/schemas/{name}" for name in names}
    union = {"anyOf": [{"$ref": refs[name]} for name in sorted(set(mapping.values()))]}
    if key:
        targets = {value: refs[name] for value, name in mapping.items()}
        union["discriminator"] = {"propertyName": key, "mapping": targets}
    return {**api(sent=union, given={}), "components": {"schemas": names}}


@pytest.mark.parametrize(
    ("new", "is_broken"),
    [
        (pets(cat="A", dog="B", kitten="A"), False),
        (pets(cat="A", dog="B", fox="C"), False),
        (pets(None, cat="A", dog="B"), False),
        (pets(feline="A", dog="B"), True),
        (pets(cat="B", dog="A"), True),
        (pets("sort", cat="A", dog="B"), True),
    ],
)
def test_an_edit_to_a_discriminator(diff, new, is_broken):
    found = diff(pets(cat="A", dog="B"), new)
    assert any(change.breaks_the_wire for change in found) == is_broken
