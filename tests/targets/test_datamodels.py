"""The pydantic and msgspec targets, imported and run."""

import ast
import importlib
import itertools
import json
import re
import subprocess
import sys
from dataclasses import replace

import msgspec
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wiresmith
from support import ROOT, schema
from wiresmith import backends, ir

each_target = pytest.mark.parametrize("target", ["pydantic", "msgspec"])
REFUSALS = (pydantic.ValidationError, msgspec.ValidationError)
KINDS = """
    types:
      Row:
        fields:
          count?: integer
          size?: integer(minimum=1)
          sizes?: list[integer(minimum=1) | null]
          level?: number
          on?: boolean
          named?: Sizes
      Sizes: list[integer(minimum=1)]
"""
_serial = itertools.count()


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Gives a schema's package, and a function that decodes and encodes a value."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def build(source, target):
        name = f"datamodels_{next(_serial)}"
        source = schema(source) if isinstance(source, str) else source
        wiresmith.generate(source, tmp_path / name, target, warn=lambda _: None)
        importlib.invalidate_caches()
        package = importlib.import_module(name)

        def round_trip(type_name, value):
            type_, text = getattr(package, type_name), json.dumps(value)
            if target == "msgspec":
                model = msgspec.json.decode(text, type=type_)
                return json.loads(msgspec.json.encode(model))
            adapter = pydantic.TypeAdapter(type_)
            return json.loads(adapter.dump_json(adapter.validate_json(text)))

        return package, round_trip

    return build


@each_target
def test_every_evolve_payload_survives_the_round_trip(build, target):
    _, round_trip = build(wiresmith.load("builtin:evolve"), target)
    for row in json.loads((ROOT / "tests/evolve/data/payloads.json").read_bytes()):
        name = row["type"].replace("[", "Of").replace("]", "")
        assert ir.Value(round_trip(name, row["value"])) == ir.Value(row["value"])


@each_target
def test_absent_is_not_null(build, target):
    _, round_trip = build(
        """
        types:
          Patch:
            fields:
              note?: string | null
              size?: {type: integer, default: 3}
        """,
        target,
    )
    for value in ({}, {"note": None}, {"note": "n", "size": 1}):
        assert round_trip("Patch", value) == value
    with pytest.raises(REFUSALS):
        round_trip("Patch", {"size": None})


@each_target
@pytest.mark.filterwarnings("error")
def test_wire_keys_are_kept(build, target):
    keys = [
        "from",
        "_id",
        "id",
        "$schema",
        "json",
        "model_config",
        "a.b",
        "+1",
        "pageNo",
    ]
    fields = json.dumps(dict.fromkeys(keys, "integer"))
    package, round_trip = build(f"types:\n  Row:\n    fields: {fields}", target)
    value = {key: number for number, key in enumerate(keys)}
    assert round_trip("Row", value) == value
    assert {"from_", "page_no"} <= set(package.Row.__annotations__)


@each_target
@pytest.mark.parametrize("name", ["slot_code", "slotCode"])
def test_a_key_fills_no_field_but_its_own(build, target, name):
    _, round_trip = build(
        f"""
        types:
          Row:
            fields:
              slotCode?: {{type: boolean, python: {name}}}
              slot_code: {{type: string, python: other}}
        """,
        target,
    )
    assert round_trip("Row", {"slot_code": "A"}) == {"slot_code": "A"}


@each_target
def test_bounds_and_patterns_are_carried(build, target):
    _, round_trip = build(
        r"""
        types:
          Row:
            fields:
              sku?: (string | null)(pattern=r"^(?!X)[A-Z]\d$")
              counts?: list[integer(minimum=1)](max_items=2)
        """,
        target,
    )
    for value in ({"sku": "A1", "counts": [1, 2]}, {"sku": None}):
        assert round_trip("Row", value) == value
    for sku in ("X1", "A1\n", "A٣"):
        with pytest.raises(REFUSALS):
            round_trip("Row", {"sku": sku})
    for counts in ([0], [1, 1, 1]):
        with pytest.raises(REFUSALS):
            round_trip("Row", {"counts": counts})


@each_target
def test_unions_of_any_form_decode(build, target):
    case = ROOT / "tests/cases/unions"
    _, round_trip = build(wiresmith.load(case / "schema.yaml"), target)
    for row in json.loads((case / "values.json").read_bytes()):
        if not row["pointers"]:
            assert round_trip(row["type"], row["value"]) == row["value"]


@each_target
def test_members_that_differ_only_in_bounds_decode(build, target):
    text = "types: {Row: 'list[any](min_items=2) | list[any](max_items=0)'}"
    assert build(text, target)[1]("Row", []) == []


@each_target
def test_keys_with_one_python_name_stay_apart(build, target):
    value = {"aB": 1, "a b": 2, "a_b": 3, "": 4, "$": 5, "field": 6}
    row = {"typed_dict": True, "fields": dict.fromkeys(value, "integer")}
    _, round_trip = build(f"types: {json.dumps({'Row': row})}", target)
    assert round_trip("Row", value) == value


@each_target
def test_bounds_past_64_bits_are_left_out(build, target):
    fields = {"a": f"integer(maximum={2**64})", "b": f"string(max_length={2**64})"}
    _, round_trip = build(f"types: {json.dumps({'Row': {'fields': fields}})}", target)
    assert round_trip("Row", {"a": 1, "b": ""}) == {"a": 1, "b": ""}


@each_target
def test_a_tag_picks_the_class(build, target):
    package, _ = build(wiresmith.load(ROOT / "tests/cases/shop/schema.yaml"), target)
    value = {"kind": "voucher", "code": "c"}
    if target == "msgspec":
        model = msgspec.convert(value, package.Payment)
    else:
        adapter = pydantic.TypeAdapter(package.Payment)
        assert "discriminator" in adapter.json_schema()
        model = adapter.validate_python(value)
    assert type(model) is package.VoucherPayment


@each_target
def test_the_order_of_the_source_does_not_matter(target):
    lines = ["  A: {fields: {b: B}}", "  B: list[C]", "  C: string(min_length=1)"]
    one, other = (schema("\n".join(["types:", *o])) for o in (lines, lines[::-1]))
    assert backends.render(one, target) == backends.render(other, target)


PIECES = [
    '"""',
    "'''",
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "\0",
    "#",
    "{{1}}",
    ")",
    "é",
    "\u2028",
]


@each_target
@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*PIECES, "+INTRUDER()+", "\nINTRUDER()\n"]), max_size=6)
)
def test_schema_text_is_never_code(target, pieces):
    text = "".join(pieces)
    said = {"doc": text, "deprecated": text}
    fields = (
        ir.Field(text, ir.STRING, default=ir.Value(text), python_name="a", **said),
        ir.Field("b", ir.literal(text), **said),
        ir.Field("c", ir.constrain(ir.STRING, {"format": text})),
    )
    definitions = {
        "R": ir.Record("R", fields, **said),
        "S": ir.Record("S", (replace(fields[0], key="a"), *fields[1:]), **said),
        "V": ir.Vocabulary("V", (ir.Term(text, **said), ir.Term("x")), **said),
    }
    source = ir.Schema(text, text, text, definitions=definitions)
    tree = ast.parse(backends.render(source, target)["models.py"])
    nodes = list(ast.walk(tree))
    assert "INTRUDER" not in {n.id for n in nodes if isinstance(n, ast.Name)}
    assert text in {n.value for n in nodes if isinstance(n, ast.Constant)}


def test_the_manual_holds(tmp_path):
    shop = wiresmith.load(ROOT / "tests/cases/shop/schema.yaml")
    for target in ("pydantic", "msgspec"):
        wiresmith.generate(shop, tmp_path / f"shop_{target}", target)
    manual = (ROOT / "docs/targets.md").read_text(encoding="utf-8")
    [program] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


@each_target
def test_no_value_of_another_kind_is_coerced(build, target):
    _, round_trip = build(KINDS, target)
    wrong = {
        "count": [True, "1", 1.5],
        "size": [True, 0],
        "sizes": [[0]],
        "level": [True, "1"],
        "on": [1],
        "named": [[True], [0.0]],
    }
    for key, values in wrong.items():
        for value in values:
            with pytest.raises(REFUSALS):
                round_trip("Row", {key: value})


def test_pydantic_reads_an_integer_in_either_spelling(build):
    package, round_trip = build(KINDS, "pydantic")
    value = {"count": 3.0, "size": 2**70 + 1, "named": [2.0]}
    assert repr(round_trip("Row", value)) == repr({**value, "count": 3, "named": [2]})
    size = package.Row.model_json_schema()["properties"]["size"]
    assert (size["type"], size["minimum"]) == ("integer", 1)


@pytest.mark.parametrize("name", ["Union", "Annotated"])
def test_a_recursive_type_may_be_named_like_an_import(build, name):
    text = f"types:\n  {name}: integer(minimum=0) | string | list[{name}]"
    assert build(text, "pydantic")[1](f"{name}Model", [1, ["a"]]) == [1, ["a"]]


@each_target
def test_an_open_vocabulary_takes_any_string(build, target):
    _, round_trip = build(
        """
        vocabularies:
          Wood: {values: [oak, pine], open: true}
          Metal: [iron]
        types:
          Row: {fields: {a: Wood, b: "Wood | Metal | null", c: "map[Wood, integer]"}}
        """,
        target,
    )
    value = {"a": "teak", "b": "tin", "c": {"ash": 1}}
    assert round_trip("Row", value) == value


def test_the_msgspec_target_says_that_it_drops_undeclared_keys():
    def warnings(text):
        heard = []
        backends.render(schema(text), "msgspec", warn=heard.append)
        return [diagnostic.message for diagnostic in heard]

    assert warnings("types: {Row: {fields: {a: string}}}") == [
        "msgspec drops the undeclared keys of Row when it decodes"
    ]
    assert warnings("types: {Row: {closed: true, fields: {a: string}}}") == []
