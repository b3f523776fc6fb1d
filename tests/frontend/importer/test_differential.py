"""Imported models against the `jsonschema` package. SEEDS=0:5000 runs more of them."""

import json
import os
import random
from pathlib import Path

import jsonschema
import pytest

from support import package, random_schemas
from wiresmith import frontend, ir
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading
from wiresmith.support import documents

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:60").split(":")))


def imported(source):
    [root] = documents.parse(json.dumps(source), "random.json", is_json=True)
    options = frontend.ImportOptions(root_name="Root")
    return loading.checked(*frontend.read([root], Path("random.json"), options))


def shuffled(rng, data):
    if type(data) is list:
        return [shuffled(rng, item) for item in data]
    if type(data) is dict:
        return {key: shuffled(rng, data[key]) for key in rng.sample([*data], len(data))}
    return data


@pytest.mark.parametrize("seed", SEEDS)
def test_models_accept_what_the_source_accepts(seed):
    rng = random.Random(seed)
    source = random_schemas.document(rng)
    plain = random_schemas.without_nullable(source)
    oracle = jsonschema.validators.validator_for(plain)(plain)
    codecs = package(imported(source)).codecs
    for _ in range(60):
        value = random_schemas.value(rng, rng.randint(1, 3))
        for name in ["Root", *random_schemas.NAMES]:
            judge = (
                oracle if name == "Root" else oracle.evolve(schema=plain["$defs"][name])
            )
            codec, is_valid = getattr(codecs, name), judge.is_valid(value)
            assert (not codec.validate(value)) == is_valid, (name, value, source)
            if is_valid:
                assert ir.Value(codec.to_dict(codec.from_dict(value))) == ir.Value(
                    value
                )
            else:
                with pytest.raises(ValueError, match="problem"):
                    codec.from_dict(value)


@pytest.mark.parametrize("seed", SEEDS)
def test_written_schema_reads_back_equal_whatever_the_order_of_keys(seed):
    rng = random.Random(seed)
    source = random_schemas.document(rng)
    schema = imported(source)
    assert loading.loads(write_schema(schema)) == schema
    assert write_schema(imported(shuffled(rng, source))) == write_schema(schema)
