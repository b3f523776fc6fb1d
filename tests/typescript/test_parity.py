"""TypeScript gives Python's verdicts, pointers and values, in every mode."""

import json
import random
from functools import reduce

import yaml

import support
import wiresmith
from evolve.test_evolve import BREACHES, BROKEN, PAYLOADS, VALID, patched, step
from support import random_rules, random_schemas
from support.importing import imported
from support.mutation import mutations
from typescript.harness import build, disagreements
from wiresmith import SchemaError
from wiresmith.analysis.examples import examples

TESTS = support.ROOT / "tests"


def read(path):
    return json.loads(path.read_bytes())


def with_mutations(rows, count):
    rng = random.Random(0)
    return [
        (name, type_, changed)
        for name, type_, value in rows
        for changed in (value, *mutations(value, rng, count))
    ]


def assert_agreement(folder, schemas, rows, **options):
    build(folder, schemas, **options)
    assert rows
    assert disagreements(folder, schemas, rows)[:3] == []


def test_the_cases_and_their_mutations(tmp_path):
    schemas = {c.name: wiresmith.load(c / "schema.yaml") for c in support.CASES}
    rows = [
        (case.name, row["type"], row["value"])
        for case in support.CASES
        for row in support.case_values(case)
    ]
    assert_agreement(tmp_path, schemas, with_mutations(rows, 20), lib=["es2022", "dom"])


def test_the_imported_cases_and_their_mutations(tmp_path):
    schemas, rows = {}, []
    for case in sorted((TESTS / "frontend/importer/cases").iterdir()):
        schemas[case.name] = wiresmith.load(next(case.glob("schema.*")))
        expect = read(case / "expect.json")
        values = expect["valid"] + expect["invalid"]
        rows += ((case.name, expect["type"], value) for value in values)
    assert_agreement(tmp_path, schemas, with_mutations(rows, 8), lib=["es2022", "dom"])


def test_evolve_payloads_examples_and_their_mutations(tmp_path):
    schema = wiresmith.load("builtin:evolve")
    rows = with_mutations([("evolve", r["type"], r["value"]) for r in PAYLOADS], 15)
    rows += (("evolve", row["type"], row["value"]) for row in BROKEN)
    for record, payload, path, _, patch in BREACHES:
        whole = VALID.get(f"{record}, {payload}") or VALID[payload]
        part = reduce(step, filter(None, path.split("/")), whole)
        rows.append(("evolve", record, patched(part, patch)))
    plain = [name for name, each in schema.definitions.items() if not each.params]
    rows += with_mutations([("evolve", *p) for p in examples(schema, plain).items()], 2)
    assert_agreement(tmp_path, {"evolve": schema}, rows, lib=["es2022", "dom"])


def test_random_json_schemas(tmp_path, seed=0):
    rng, schemas = random.Random(seed), {}
    for index in range(25):
        try:
            text = json.dumps(random_schemas.document(rng))
            schemas[f"s{index}"] = imported(text, root_name="Root")
        except SchemaError:
            continue
    rows = [(n, "Root", random_schemas.value(rng)) for n in schemas for _ in range(40)]
    assert_agreement(tmp_path, schemas, rows)


def test_the_edge_cases_of_rules(tmp_path):
    cases = yaml.safe_load(
        (TESTS / "frontend/expressions/verdicts.yaml").read_bytes()
    ).values()
    types = {
        f"Case{number}": {"fields": case["fields"], "rules": {"rule": case["rule"]}}
        for number, case in enumerate(cases)
    }
    schema = support.schema(f"types: {json.dumps(types, ensure_ascii=False)}")
    rows = [
        ("rules", name, value)
        for name, case in zip(types, cases)
        for value in case["holds"] + case["breaks"]
    ]
    assert_agreement(tmp_path, {"rules": schema}, with_mutations(rows, 3))


def test_random_rules(tmp_path, seed=0):
    rng = random.Random(seed)
    schema = random_rules.schema_with(random_rules.expression(rng) for _ in range(250))
    rows = [("rules", "Subject", random_rules.subject(rng)) for _ in range(40)]
    assert_agreement(tmp_path, {"rules": schema}, rows)
