import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import CASES, schema, wiresmith
from wiresmith import SchemaError, ir, load
from wiresmith.analysis.examples import Sampler, example, examples
from wiresmith.backends.python import live
from wiresmith.support import regex


def assert_valid(source, found):
    types = {
        n: ir.Ref(n, (ir.STRING,) * len(source.definitions[n].params)) for n in found
    }
    codecs = live.codecs(source, types.values())
    problems = {name: codecs[types[name]].validate(found[name]) for name in found}
    assert not any(problems.values()), problems


def test_an_example_suits_its_names_and_defaults():
    users = schema("""
        vocabularies:
          Role: [member, admin]
        types:
          User:
            fields:
              id: string
              email: string
              created_at: datetime
              role: Role
              tags: list[string]
              nickname?: string | null
              seats: {type: integer, default: 5}
              old?: {type: string, deprecated: true}
    """)
    assert example(users, "User") == {
        "id": "user_3f2b8c1e",
        "email": "alex@example.com",
        "created_at": "2025-01-15T09:30:00Z",
        "role": "member",
        "tags": ["example-tag"],
        "nickname": "alex",
        "seats": 5,
    }


def test_every_evolve_type_has_a_valid_example():
    evolve = load("builtin:evolve")
    found = examples(evolve)
    assert found.keys() == evolve.definitions.keys()
    assert_valid(evolve, found)


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case.name)
def test_an_example_is_the_same_alone_and_in_a_batch(case):
    source = load(case / "schema.yaml")
    found = examples(source)
    assert found[max(found)] == example(source, max(found))


def test_constraints_are_met():
    expressions = [
        "integer(exclusive_minimum=10, multiple_of=7)",
        "number(exclusive_minimum=0.1, exclusive_maximum=0.2)",
        "number(multiple_of=0.07, maximum=-1)",
        'string(pattern="^[a-z]+-[0-9]+$", min_length=12, max_length=12)',
        'string(pattern="^(?!abc)(?=.*[0-9])[a-z0-9]{4}$")',
        "list[integer](min_items=30, unique_items=true)",
        "list[boolean](min_items=2, unique_items=true)",
        *(
            f"list[{native}](min_items=9, unique_items=true)"
            for native in ir.NATIVE_SCALARS
        ),
        'any(required=["a"], dependent_schemas={"a": any(required=["b"])})',
        'list[any](contains=Literal["x"], min_contains=2)',
        'map[string(pattern="^x-"), date](min_properties=3)',
        'any(required=["a"], dependent_required={"a": ["b"]})',
        "one_of[integer, number]",
        'Literal["a", "b"](not_=Literal["a"])',
        "integer(if_=integer(minimum=0), then=integer(minimum=500), else_=never)",
    ]
    lines = (f"  T{i}: {json.dumps(text)}\n" for i, text in enumerate(expressions))
    source = schema("types:\n" + "".join(lines))
    found = examples(source)
    assert found.keys() == source.definitions.keys()
    assert_valid(source, found)


def test_rules_and_expectations_are_met():
    source = schema("""
        types:
          Tally:
            fields:
              state: Literal["open", "closed"]
              closed_at: datetime | null
              parts: list[integer](min_items=3)
              total: integer
              digest: string
            rules:
              closing_is_dated: (state == "closed") == (closed_at is not None)
              parts_add_up: sum(parts) == total
            expects:
              digest_is_hex: matches(digest, "^sha:[0-9a-f]{8}$")
    """)
    assert_valid(source, {"Tally": example(source, "Tally")})


def test_a_types_own_example_is_used_wherever_it_stands_unless_it_is_invalid():
    source = schema("""
        types:
          Code: {type: string, examples: [7, XK-12]}
          Part: {fields: {code: Code}}
    """)
    assert example(source, "Part") == {"code": "XK-12"}


def test_recursion_ends():
    source = schema("""
        types:
          Tree: {union: [Fork, Leaf]}
          Fork: {fields: {left: Tree, right: Tree}}
          Leaf: {fields: {value: integer}}
    """)
    sampler = Sampler(source, [ir.Ref("Tree")])
    trees = [json.dumps(sampler.sample(ir.Ref("Tree"))) for _ in range(40)]
    assert len(set(trees)) > 20
    assert max(map(len, trees)) < 5_000


def test_a_type_without_a_value_is_a_fault_at_its_definition():
    source = schema("""
        types:
          Nothing: integer(minimum=1, maximum=2, multiple_of=5)
    """)
    with pytest.raises(SchemaError, match="test.yaml:5:.*no valid value of Nothing"):
        example(source, "Nothing")
    assert examples(source) == {}


def test_a_chain_too_deep_for_any_value_is_refused():
    links = (f"  T{i}: {{fields: {{next: T{i + 1}}}}}\n" for i in range(300))
    source = schema(f"types:\n{''.join(links)}  T300: string\n")
    with pytest.raises(SchemaError, match="too deeply nested"):
        example(source, "T0")


PIECES = ["a", r"\d", "[A-F]", r"[^\s]", "(x|yz)", r"(\w)\1", r"\.", r"\p{Lu}"]


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(PIECES), st.sampled_from(["", "*", "+", "?", "{2,4}"])
        ),
        max_size=5,
    )
)
def test_sampled_strings_match_their_pattern(pieces):
    pattern = f"^{''.join(piece + repeat for piece, repeat in pieces)}$"
    type_ = ir.constrain(ir.STRING, {"pattern": pattern})
    sampler = Sampler(ir.Schema("empty"), [type_])
    for _ in range(10):
        assert re.search(regex.to_python(pattern), sampler.sample(type_))


def test_the_command_prints_json(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "wiresmith: 1\nname: s\ntypes:\n  Box[T]:\n    fields:\n      item: T\n"
    )
    done = wiresmith("example", "s.yaml", "Box[integer]", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"item": 1})
    done = wiresmith("example", "s.yaml", "Boxx", cwd=tmp_path)
    assert done.returncode == 2
    assert 'did you mean "Box"?' in done.stderr
