"""The Evolve schema, held to payloads that were written from the vendor's documents."""

import copy
import json
import random
import re
from functools import reduce
from pathlib import Path

import pytest
import yaml

import support
import wiresmith
from support.mutation import mutations
from wiresmith.analysis.examples import examples

DATA = Path(__file__).with_name("data")
PAYLOADS, BROKEN, FIELDS, VOCABULARIES = (
    json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("payloads", "broken", "fields", "vocabularies")
)
VALID = {f"{row['type']}, {row['name']}": row["value"] for row in PAYLOADS}
BREACHES = [
    (*re.fullmatch(r"(\S+) = (.+?)(?: /(\S+))?", heading).groups(""), rule, patch)
    for heading, patches in yaml.safe_load((DATA / "breaches.yaml").read_text()).items()
    for rule, patch in patches.items()
]


@pytest.fixture(scope="module")
def schema():
    return wiresmith.load("builtin:evolve")


@pytest.fixture(scope="module")
def evolve(schema):
    return support.package(schema)


def title(row):
    return f"{row['type']}: {row['name']}"


def step(value, key):
    return value[int(key) if isinstance(value, list) else key]


def patched(value, patch):
    value = copy.deepcopy(value)
    for path, new in patch.items():
        *parents, key = path.lstrip("-*").split(".")
        parent = reduce(step, parents, value)
        key = int(key) if isinstance(parent, list) else key
        if path.startswith("-"):
            del parent[key]
        else:
            parent[key] = parent[key] * new if path.startswith("*") else new
    return value


def test_the_runtime_lists_are_the_documented_ones(evolve):
    assert {name: list(getattr(evolve, name)) for name in VOCABULARIES} == VOCABULARIES


def test_every_documented_field_is_declared(schema):
    for name, keys in FIELDS.items():
        declared = {
            field.key for field in schema.flatten(schema.definitions[name]).fields
        }
        assert declared >= set(keys), name


def test_every_type_is_described(schema):
    assert [name for name, each in schema.definitions.items() if not each.doc] == []


def test_every_type_has_a_valid_example(schema, evolve):
    found = examples(schema)
    assert found.keys() == schema.definitions.keys()
    for name, value in found.items():
        if not schema.definitions[name].params:
            assert support.codec(evolve, name).validate(value) == [], name


@pytest.mark.parametrize("row", PAYLOADS, ids=title)
def test_a_valid_payload_has_no_problem_and_survives_the_round_trip(evolve, row):
    codec = support.codec(evolve, row["type"])
    assert codec.validate(row["value"]) == []
    assert json.loads(codec.to_json(codec.from_dict(row["value"]))) == row["value"]


@pytest.mark.parametrize("row", [r for r in BROKEN if r["kind"] != "rule"], ids=title)
def test_a_fault_of_shape_or_vocabulary_fails_decoding(evolve, row):
    with pytest.raises(evolve.ValidationError) as raised:
        support.codec(evolve, row["type"]).from_dict(row["value"])
    assert any(p.pointer.startswith(row["pointer"]) for p in raised.value.problems)


@pytest.mark.parametrize("row", [r for r in BROKEN if r["kind"] == "rule"], ids=title)
def test_a_broken_promise_is_reported_but_loses_no_answer(evolve, row):
    codec = support.codec(evolve, row["type"])
    assert codec.validate(row["value"])
    assert codec.to_dict(codec.from_dict(row["value"])) == row["value"]


@pytest.mark.parametrize(
    ("record", "payload", "path", "rule", "patch"),
    BREACHES,
    ids=[f"{record}.{rule}" for record, _, _, rule, _ in BREACHES],
)
def test_a_breach_is_reported_by_name(evolve, record, payload, path, rule, patch):
    whole = VALID.get(f"{record}, {payload}") or VALID[payload]
    valid = reduce(step, filter(None, path.split("/")), whole)
    codec = support.codec(evolve, record)
    assert codec.validate(valid) == []
    problems = codec.validate(patched(valid, patch))
    assert any(not p.pointer and p.rule == rule for p in problems), problems


def test_every_rule_and_expectation_has_a_breach(schema):
    declared = {
        (r.name, rule.name) for r in schema.records for rule in r.rules + r.expects
    }
    assert declared == {(r.partition("[")[0], rule) for r, _, _, rule, _ in BREACHES}


def test_no_near_miss_crashes_a_rule(evolve):
    rng, broken = random.Random(0), 0
    for row in PAYLOADS:
        codec = support.codec(evolve, row["type"])
        for value in mutations(row["value"], rng, 15):
            broken += any("expectation" in p.message for p in codec.validate(value))
    assert broken > 50


def test_checks_are_dictionaries(evolve):
    check = evolve.codecs.Check.from_dict(VALID["Check, running, custom rubric"])
    assert check["results"][0]["checks"]["tests_were_run"]["outcome"] == "pass"


def test_a_created_job_may_tell_little_of_its_arms(evolve):
    event = next(v for v in VALID.values() if v.get("type") == "job.created")
    arm = dict.fromkeys(["name", "model_name", "version", "reasoning_effort"])
    assert evolve.codecs.JobEvent.validate(patched(event, {"data.agents": [arm]})) == []


def test_an_input_keeps_absent_apart_from_null(evolve):
    assert evolve.RetryConfigInput().to_dict() == {}
    no_exclusions = evolve.RetryConfigInput(exclude_exceptions=None)
    assert no_exclusions.to_dict() == {"exclude_exceptions": None}


def test_gateway_usage_of_gives_the_update_itself(evolve):
    event = evolve.TraceEvent.from_dict(VALID["TraceEvent, gateway usage line"])
    usage = evolve.gateway_usage_of(event)
    assert usage is event.data["update"]
    assert evolve.GatewayUsage.from_dict(usage).usage.cost_usd == 0.0312


def test_the_schema_asks_no_more_than_the_documents(evolve):
    stats = VALID["AgentDatasetStats, two tasks, two attempts"]
    assert (
        evolve.codecs.AgentDatasetStats.validate(patched(stats, {"pass_at_k.1": 0.5}))
        == []
    )
    wishes = {"name": "n" * 200, "rubric.criteria.0.name": "Clarity"}
    config = patched(VALID["CheckConfigInput, every field"], wishes)
    assert evolve.codecs.CheckConfigInput.validate(config) == []
    event = VALID["TraceEvent, gateway usage line"]
    event = patched(event, {"-data.update.sessionUpdate": None})
    usage = evolve.gateway_usage_of(evolve.TraceEvent.from_dict(event))
    assert evolve.GatewayUsage.from_dict(usage).usage.cost_usd == 0.0312


@pytest.mark.parametrize(
    "patch",
    [
        {"-data.update": None},
        {"data.update": None},
        {"data.update": ["usage"]},
        {"data.update.sessionUpdate": "plan"},
        {"data.update.source": "harness"},
        {"data.update.usage": []},
    ],
)
def test_gateway_usage_of_any_other_event_is_none(evolve, patch):
    event = patched(VALID["TraceEvent, gateway usage line"], patch)
    assert evolve.gateway_usage_of(evolve.TraceEvent.from_dict(event)) is None


def test_retry_backoff_grows_up_to_its_ceiling(evolve):
    retry = evolve.RetryConfig.from_dict(VALID["Job, completed"]["retry"])
    waits = [evolve.retry_backoff_sec(retry, attempt) for attempt in (0, 1, 2, 9)]
    assert waits == [0.5, 1.25, 3.125, 60]


@pytest.mark.parametrize(
    ("rewards", "primary"),
    [
        ({"style": 1, "reward": 0}, 0),
        ({"accuracy": 0.5}, 0.5),
        ({"precision": 1, "recall": 1}, None),
        ({}, None),
        (None, None),
    ],
)
def test_primary_reward(evolve, rewards, primary):
    assert evolve.primary_reward(rewards) == primary


def test_the_dataset_ends_an_evals_key_with_or_without_an_effort(evolve):
    assert evolve.dataset_of_evals_key("codex__gpt__high__repair@1") == "repair@1"
    assert evolve.dataset_of_evals_key("codex__gpt__repair@1") == "repair@1"
