"""Model-made schemas, each for a kind of fault that generators are known to have."""

import json
from pathlib import Path

import pytest

import wiresmith
from support import package
from wiresmith import ir
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_valid_values_round_trip_and_invalid_ones_are_refused(case):
    expect = json.loads((case / "expect.json").read_bytes())
    schema = wiresmith.load(next(case.glob("schema.*")))
    generated = package(schema)
    codec = getattr(generated.codecs, expect["type"])
    for value in expect["valid"]:
        assert ir.Value(codec.to_dict(codec.from_dict(value))) == ir.Value(value)
    for value in expect["invalid"]:
        with pytest.raises(generated.ValidationError):
            codec.from_dict(value)
    assert loading.loads(write_schema(schema)) == schema
