"""The generated decoders: what they cover, and that they agree with the careful reader."""

import copy
import json
import random

import pytest

import wiresmith
from support import CASES, case_values, package, random_schemas
from support.mutation import mutations


def decode(generated, name, value, **mode):
    """By the fast path alone."""
    runtime = generated._runtime
    shape = runtime.shape_of(getattr(generated.codecs, name))
    return shape.decoder(value, runtime.Mode(**mode))


@pytest.fixture
def only_fast(monkeypatch):
    """Makes a package whose careful reader fails the test if it is used."""

    def make(text):
        generated = package(text)
        monkeypatch.setattr(generated._runtime.reading.Run, "__init__", pytest.fail)
        return generated

    return make


def agrees(generated, name, value):
    """Whether the fast path read the value strictly. It may never disagree."""
    runtime, codec = generated._runtime, getattr(generated.codecs, name)
    text, was_read = json.dumps(value), False
    for lenient, owned in ((True, False), (True, True), (False, True), (False, False)):
        run = runtime.reading.Run(lenient=lenient)
        expected = runtime.shape_of(codec).read(value, None, run)
        try:
            model = decode(generated, name, value, lenient=lenient, owned=owned)
        except runtime.problems.GIVING_UP:
            continue
        assert not run.faults and model == expected, (name, value, lenient)
        assert codec.to_dict(model) == codec.to_dict(expected), (name, value, lenient)
        was_read = not lenient
    assert json.dumps(value) == text
    return was_read


@pytest.mark.parametrize("seed", range(25))
def test_decoders_of_random_schemas_agree_with_the_careful_reader(seed, tmp_path):
    rng, file = random.Random(seed), tmp_path / "root.json"
    file.write_text(json.dumps(random_schemas.document(rng)))
    schema = wiresmith.load(file, "Root", warn=lambda _: None)
    generated = package(schema)
    values = [random_schemas.value(rng) for _ in range(40)]
    for definition in (*schema.records, *schema.aliases):
        for value in values:
            if agrees(generated, definition.name, value):
                for changed in mutations(value, rng, 3):
                    agrees(generated, definition.name, changed)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_decoders_of_the_cases_agree_with_the_careful_reader(case):
    schema, rng = wiresmith.load(case / "schema.yaml"), random.Random(0)
    generated = package(schema)
    names = {definition.name for definition in (*schema.records, *schema.aliases)}
    rows = [row for row in case_values(case) if row["type"] in names]
    values = [
        (r["type"], v) for r in rows for v in (r["value"], *mutations(r["value"], rng))
    ]
    assert sum(agrees(generated, name, value) for name, value in values) or not rows


STEPS = """
types:
  Step:
    fields: {uses?: string, run?: string, shell?: string, wait?: integer | string}
    one_of: ['any(required=["uses"])', 'any(required=["run"])']
    not: any(required=["uses", "shell"])
    if: 'any(required=["shell"], properties={"shell": Literal["cmd"]})'
    then: 'any(properties={"run": string(max_length=5)})'
  Call: {fields: {workflow: string, name?: string}}
  Job: {fields: {steps: "list[Step]", name?: string}}
  Either: Job | Call | string(pattern="^a") | Literal["b"]
"""


@pytest.mark.parametrize(
    "step, is_valid",
    [
        ({"uses": "a"}, True),
        ({"run": "echo it", "shell": "bash", "wait": 1}, True),
        ({"run": "dir", "shell": "cmd"}, True),
        ({"run": "echo it", "shell": "cmd"}, False),
        ({"uses": "a", "run": "b"}, False),
        ({"uses": "a", "shell": "bash"}, False),
        ({}, False),
    ],
)
def test_if_not_and_one_of_are_compiled(only_fast, step, is_valid):
    generated = only_fast(STEPS)
    if is_valid:
        assert decode(generated, "Step", step).to_dict() == step
    else:
        with pytest.raises(generated._runtime.Mismatch):
            decode(generated, "Step", step)


def test_overlapping_members_are_told_apart_without_the_careful_reader(only_fast):
    generated = only_fast(STEPS)
    values = [{"steps": [], "name": "a"}, {"workflow": "w", "name": "a"}, "ab", "b"]
    kinds = [type(decode(generated, "Either", value)).__name__ for value in values]
    assert kinds == ["Job", "Call", "str", "str"]


PETS = """
vocabularies:
  Size: [small, large]
types:
  Cat: {fields: {kind: 'Literal["cat"]'}}
  Dog: {fields: {kind: 'Literal["dog"]'}}
  Home:
    closed: true
    fields:
      size: Size
      rooms: integer(minimum=1)
      pets: list[Cat | Dog]
      notes: map[any]
    rules: {has_room: rooms >= len(pets)}
"""


def test_lenient_reading_of_unknown_values_is_compiled(only_fast):
    generated = only_fast(PETS)
    home = {"size": "huge", "rooms": 0, "pets": [{"kind": "owl"}], "notes": {}}
    model = generated.Home.from_dict(home, lenient=True)
    assert (model.size, model.pets) == ("huge", [{"kind": "owl"}])
    assert model.to_dict() == home


def test_a_value_is_copied_unless_the_decoder_owns_it():
    generated = package(PETS)
    home = {"size": "small", "rooms": 1, "pets": [], "notes": {"a": [1]}}
    assert decode(generated, "Home", home, owned=True).notes is home["notes"]
    before = copy.deepcopy(home)
    decode(generated, "Home", home).notes["a"].append(2)
    assert home == before


def test_undeclared_keys_keep_their_order(only_fast):
    generated = only_fast("types: {Row: {fields: {n: integer}}}")
    row = generated.Row.from_dict({"c": 1, "n": 1, "a": 2, "b": 3})
    assert list(row.extra_fields) == ["c", "a", "b"]


def test_an_integer_field_refuses_to_write_nan():
    generated = package("types: {Row: {fields: {n: integer, ns: 'list[integer]'}}}")
    for row in (generated.Row(n=float("nan"), ns=[]), generated.Row(n=1, ns=[1e999])):
        with pytest.raises(generated.ValidationError):
            row.to_dict()
