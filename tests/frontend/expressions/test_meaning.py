"""Rules and functions as the generated Python runs them."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import support
import wiresmith
from support import random_rules
from wiresmith.backends.python.naming import rule_function

VERDICTS = yaml.safe_load(Path(__file__).with_name("verdicts.yaml").read_bytes())
STYLES = {"Model": False, "Dict": True}


@pytest.fixture(scope="module")
def schema():
    types = {
        f"{style}{number}": {
            "fields": case["fields"],
            "typed_dict": typed_dict,
            "rules": {"rule": case["rule"]},
        }
        for number, case in enumerate(VERDICTS.values())
        for style, typed_dict in STYLES.items()
    }
    return support.schema(f"types: {json.dumps(types, ensure_ascii=False)}")


@pytest.fixture(scope="module")
def generated(schema):
    return support.package(schema)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", VERDICTS)
def test_verdicts(generated, name, style):
    codec = getattr(generated.codecs, f"{style}{list(VERDICTS).index(name)}")
    for value in VERDICTS[name]["holds"]:
        assert codec.validate(value) == []
        codec.from_dict(value)
    for value in VERDICTS[name]["breaks"]:
        assert [p.message for p in codec.validate(value)] == ["breaks the rule rule"]
        with pytest.raises(generated.ValidationError):
            codec.from_dict(value)


def test_the_output_is_strictly_typed(schema, tmp_path):
    wiresmith.generate(schema, tmp_path / "verdicts")
    command = [sys.executable, "-m", "mypy", "--strict", "verdicts/_rules.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert run.returncode == 0, run.stdout.decode()


def test_a_heir_may_narrow_what_an_inherited_rule_tests():
    codecs = support.package("""
        types:
          Pet:
            fields: {kind: string, "lives?": integer | null}
            rules:
              cats_live: kind != "cat" or (present(lives) and lives is not None and lives > 0)
          Cat: {extends: Pet, fields: {kind: 'Literal["cat"]', lives: integer}}
          Dog: {extends: Pet, fields: {kind: 'Literal["dog"]'}}
    """).codecs
    assert codecs.Cat.validate({"kind": "cat", "lives": 0})
    assert codecs.Cat.validate({"kind": "cat", "lives": 9}) == []
    assert codecs.Dog.validate({"kind": "dog"}) == []


def test_a_heir_may_stand_for_its_base_in_a_call():
    codecs = support.package("""
        functions:
          is_named: {params: {pet: Pet}, returns: boolean, body: len(pet.name) > 0}
        types:
          Pet: {fields: {kind: string, name: string}, rules: {named: is_named(self)}}
          Cat: {extends: Pet, fields: {kind: 'Literal["cat"]', lives: integer}}
    """).codecs
    assert codecs.Cat.validate({"kind": "cat", "name": "", "lives": 9})
    assert codecs.Cat.validate({"kind": "cat", "name": "Tom", "lives": 9}) == []


def test_a_value_too_deep_to_compare_is_a_problem():
    package = support.package("types: {Pair: {fields: {a: any}, rules: {r: a != 1}}}")
    deep = []
    for depth in range(1200):
        deep = [deep]
        if depth % 100 == 0:
            problems = package.codecs.Pair.validate({"a": deep})
    assert problems


def test_an_optional_field_of_a_parameter_is_absent_whatever_its_argument():
    codecs = support.package("""
        types:
          Box[T]: {fields: {"item?": T}}
          Gift:
            fields: {box: "Box[string]"}
            rules: {is_filled: box.item is not None and len(box.item) > 0}
    """).codecs
    assert codecs.Gift.validate({"box": {}})
    assert codecs.Gift.validate({"box": {"item": "toy"}}) == []


def test_only_functions_without_an_underscore_are_exported():
    package = support.package("""
        functions:
          _twice: {params: {len: integer}, returns: integer, body: len * 2}
          area: {params: {_twice: string}, returns: integer, body: _twice(len(_twice))}
    """)
    assert package.area("abc") == 6
    assert package.functions.__all__ == ["area"]


def test_no_two_rules_share_a_function():
    pairs = [
        ("A", "b_c"),
        ("A_b", "c"),
        ("A", "b-c"),
        ("A", "x" * 99),
        ("A", "x" * 100),
    ]
    names = {rule_function(*pair) for pair in pairs}
    assert len(names) == len(pairs)
    assert all(name.isidentifier() and len(name) <= 64 for name in names)


def test_a_checked_rule_never_crashes_on_valid_data():
    rng = random.Random(0)
    schema = random_rules.schema_with(random_rules.expression(rng) for _ in range(300))
    count = len(schema.definitions["Subject"].expects)
    assert count > 200
    package = support.package(schema)
    for _ in range(100):
        problems = package.codecs.Subject.validate(random_rules.subject(rng))
        assert all("expectation" in problem.message for problem in problems)
        assert 0 < len(problems) < count
