"""Each case's schema, through the generated code."""

import copy
import json

import pytest

import wiresmith
from support import CASES, assert_golden, case_values, codec, package
from wiresmith import backends, ir

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@each_case
def test_golden_python(case):
    files = backends.render(wiresmith.load(case / "schema.yaml"), "python")
    # Evolve's goldens show the other modules, and the tests below run them.
    assert_golden({"models.py": files["models.py"]}, case / "python")


@each_case
def test_problems_have_the_expected_pointers(case):
    generated = package(wiresmith.load(case / "schema.yaml"))
    for row in case_values(case):
        type_, expected = codec(generated, row["type"]), set(row["pointers"])
        assert {p.pointer for p in type_.validate(row["value"])} == expected, row
        if expected:
            with pytest.raises(generated.ValidationError) as raised:
                type_.from_dict(row["value"])
            assert {p.pointer for p in raised.value.problems} == expected, row


@each_case
def test_valid_values_survive_the_round_trip(case):
    generated = package(wiresmith.load(case / "schema.yaml"))
    for row in case_values(case):
        if not row["pointers"]:
            type_, given = codec(generated, row["type"]), copy.deepcopy(row["value"])
            model = copy.deepcopy(type_.from_dict(given))
            assert ir.Value(type_.to_dict(model)) == ir.Value(row["value"])
            assert type_.from_json(type_.to_json(model)) == model
            assert json.dumps(given) == json.dumps(row["value"])
