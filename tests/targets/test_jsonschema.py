"""The emitted JSON Schema, held to the generated validator by the jsonschema package."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

import wiresmith
from support import CASES, ROOT, case_values, random_schemas, schema
from support.importing import imported
from support.mutation import mutations
from support.oracle import Oracle
from wiresmith import SchemaError, backends, ir
from wiresmith.backends.jsonschema.document import NATIVES, strict_pattern
from wiresmith.backends.python import live
from wiresmith.frontend.type_argument import read_type


def emitted(source):
    source = schema(source) if isinstance(source, str) else source
    return json.loads(backends.render(source, "jsonschema")["schema.json"])


def accepts(document, name, value):
    return Oracle({**document, "$ref": f"#/$defs/{name}"}).is_valid(value)


def assert_agreement(source, rows, count):
    types = {
        name: read_type(source, name) for name in sorted({r["type"] for r in rows})
    }
    tried = {name: ir.Alias(f"Tried{i}", types[name]) for i, name in enumerate(types)}
    definitions = {
        **source.definitions,
        **{r.name: replace(r, rules=(), expects=()) for r in source.records},
        **{alias.name: alias for alias in tried.values()},
    }
    source = replace(source, definitions=definitions)
    document, codecs = emitted(source), live.codecs(source, types.values())
    rng, verdicts = random.Random(7), []
    for row in rows:
        for value in (row["value"], *mutations(row["value"], rng, count)):
            problems = codecs[types[row["type"]]].validate(value)
            verdicts.append(accepts(document, tried[row["type"]].name, value))
            assert verdicts[-1] == (not problems), (row["type"], value, problems)
    assert 0.03 < sum(verdicts) / len(verdicts) < 0.97


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_case_gets_the_same_verdicts(case):
    source = wiresmith.load(case / "schema.yaml")
    Oracle.check_schema(emitted(source))
    assert_agreement(source, case_values(case), 30)


def test_evolve_gets_the_same_verdicts():
    rows = json.loads((ROOT / "tests/evolve/data/payloads.json").read_bytes())
    assert_agreement(wiresmith.load("builtin:evolve"), rows, 15)


def test_the_committed_schema_is_current():
    files = backends.render(wiresmith.load("builtin:evolve"), "jsonschema")
    committed = ROOT / "generated/jsonschema/schema.json"
    assert files == {committed.name: committed.read_text(encoding="utf-8")}


def test_a_generic_is_there_bound_and_unbound():
    document = emitted("""
        types:
          Page[T]: {fields: {items: "list[T]"}}
          Names: Page[string]
          PageOfInteger: boolean
          Counts: Page[integer]
    """)
    assert accepts(document, "Page", {"items": [1, "a"]})
    assert accepts(document, "PageOfString", {"items": ["a"]})
    assert not accepts(document, "PageOfString", {"items": [1]})
    assert accepts(document, "PageOfInteger", True)
    assert accepts(document, "Counts", {"items": [1]})


def test_generics_that_multiply_are_refused():
    levels = [
        f"  G{n}[T]: tuple[G{n + 1}[list[T]], G{n + 1}[map[T]]]" for n in range(30)
    ]
    with pytest.raises(SchemaError, match="past the limit"):
        emitted("\n".join(["types:", *levels, "  G30[T]: T"]))


def test_a_long_chain_of_types_is_written():
    links = [f"  T{n}: {{fields: {{next: T{n + 1}}}}}" for n in range(2000)]
    assert len(emitted("\n".join(["types:", *links, "  T2000: any"]))["$defs"]) == 2001


def test_the_order_of_the_source_does_not_matter():
    lines = ["  Box[T]: list[T]", "  A: Box[date]", "  B: Box[uuid]"]
    one, other = (emitted("\n".join(["types:", *o])) for o in (lines, lines[::-1]))
    assert json.dumps(one) == json.dumps(other)


def test_rules_are_noted():
    order = emitted(wiresmith.load(ROOT / "tests/cases/shop/schema.yaml"))["$defs"][
        "Order"
    ]
    assert 'rule open_orders_are_unpaid: (status == "open")' in order["$comment"]
    assert "expectation total_is_the_sum" in order["$comment"]


def test_a_constraint_does_not_loosen_the_shape_beside_it():
    document = emitted("""
        types:
          Row: list[integer](prefix_items=[any])
          Bag: 'map[integer](properties={"a": any})'
          Nothing: any(any_of=[])
    """)
    Oracle.check_schema(document)
    assert not accepts(document, "Row", ["x"])
    assert not accepts(document, "Bag", {"a": "x"})
    assert not accepts(document, "Nothing", 1)


@pytest.mark.parametrize("year", [0, 1, 4, 100, 400, 1900, 2000, 2023, 2024, 9999])
def test_the_date_pattern_knows_the_calendar(year):
    for month in range(14):
        for day in range(33):
            exists = False
            with suppress(ValueError):
                exists = bool(date(year, month, day))
            text = f"{year:04}-{month:02}-{day:02}"
            assert bool(re.search(NATIVES["date"][1], text)) == exists, text


@pytest.mark.parametrize(
    ("written", "strict"),
    [
        (r"^[\w.\-]+\d{2,}\p{L}$", r"^[\w.\-]+\d{2,}\p{L}$"),
        (r"\Aa\_b\z", "^a_b$"),
        ("(?P<n>é){x}", r"(é)\{x\}"),
        ("(?i)^ab$", "(?i:^ab$)"),
        (r"[\d-x]", r"[\-0-9x]"),
        (r"[+-\d]", r"[+\-0-9]"),
        (r"[-\d]", r"[-\d]"),
    ],
)
def test_patterns_are_those_that_ecma_262_allows(written, strict):
    assert strict_pattern(written) == strict


def test_random_schemas_get_the_same_verdicts():
    verdicts = []
    for rng in map(random.Random, range(40)):
        with suppress(SchemaError):
            source = imported(
                json.dumps(random_schemas.document(rng)), root_name="Root"
            )
            document, [codec] = (
                emitted(source),
                live.codecs(source, [ir.Ref("Root")]).values(),
            )
            for value in (random_schemas.value(rng) for _ in range(25)):
                verdicts.append(accepts(document, "Root", value))
                assert verdicts[-1] == (not codec.validate(value)), (document, value)
    assert min(verdicts.count(True), verdicts.count(False)) > 100


def test_an_open_vocabulary_takes_any_string_and_shows_the_known_ones():
    document = emitted("vocabularies: {Size: {values: [s, m], open: true}}")
    assert [accepts(document, "Size", value) for value in ("s", "xl", 1)] == [
        True,
        True,
        False,
    ]
    assert document["$defs"]["Size"]["anyOf"][0]["enum"] == ["s", "m"]


def test_notes_on_content_and_on_a_discriminator_are_written():
    definitions = emitted("""
        types:
          Cat: {fields: {photo: 'string(content_media_type="image/png")'}}
          Dog: {fields: {}}
          Pet: {union: [Cat, Dog], discriminator: kind, mapping: {cat: Cat}}
    """)["$defs"]
    assert definitions["Cat"]["properties"]["photo"]["contentMediaType"] == "image/png"
    assert definitions["Pet"]["discriminator"] == {
        "propertyName": "kind",
        "mapping": {"cat": "#/$defs/Cat"},
    }
