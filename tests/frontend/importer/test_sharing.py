"""Unnamed records of one structure share a class."""

import json

import pytest
import yaml

from support import ROOT, package
from support.importing import imported, outline
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading


def record(**properties):
    return {"type": "object", "properties": properties}


ADDRESS = record(kind={"enum": ["home", "work"]}, geo=record(lat={"type": "number"}))


def order(billing=ADDRESS, ship=ADDRESS, **definitions):
    return json.dumps(
        {"$defs": {"Order": record(billing=billing, ship=ship), **definitions}}
    )


def test_the_shortest_name_has_the_class_and_every_name_stays():
    schema = imported(order())
    assert outline(schema) == {
        "Order": {"billing?": "OrderBilling", "ship?": "OrderShip"},
        "OrderBilling": "OrderShip",
        "OrderBillingGeo": "OrderShipGeo",
        "OrderBillingKind": ["home", "work"],
        "OrderShip": {"geo?": "OrderShipGeo", "kind?": "OrderShipKind"},
        "OrderShipGeo": {"lat?": "number"},
        "OrderShipKind": ["home", "work"],
    }
    assert loading.loads(write_schema(schema)) == schema


def test_a_value_passes_from_one_place_to_the_other():
    models = package(imported(order()))
    placed = models.Order(ship=models.OrderBilling(kind="home"))
    assert models.OrderBilling is models.OrderShip
    assert placed.to_dict() == {"ship": {"kind": "home"}}
    assert models.codecs.OrderBilling.validate({"kind": "inn"})


@pytest.mark.parametrize(
    "other",
    [
        record(id={"type": "integer"}),
        record(id={"type": "string", "format": "uuid"}),
        record(id={"type": "string", "default": "a"}),
        record(id={"type": "string", "readOnly": True}),
        record(id={"type": "string", "deprecated": True}),
        record(id={"type": "string"}) | {"required": ["id"]},
        record(id={"type": "string"}) | {"additionalProperties": False},
        record(id={"type": "string"}) | {"minProperties": 1},
    ],
)
def test_any_difference_but_in_prose_keeps_two_apart(other):
    schema = imported(order(record(id={"type": "string"}), other))
    assert len(schema.records) == 3


def test_named_types_stay_distinct_also_if_they_are_nullable():
    plain = record(id={})
    nullable = plain | {"nullable": True}
    schema = imported(order(plain, {}, A=plain, B=plain, C=nullable, D=nullable))
    names = [record.name for record in schema.records]
    assert names == ["A", "B", "CObject", "DObject", "Order", "OrderBilling"]


def test_descriptions_that_differ_say_whose_they_are():
    billing = record(id={"description": "The payer."}, zip={"description": "A code."})
    ship = record(id={"description": "The receiver."}, zip={})
    shared = imported(order(billing, ship)).definitions["OrderShip"]
    assert [field.doc for field in shared.fields] == [
        "In OrderShip: The receiver.\n\nIn OrderBilling: The payer.",
        "A code.",
    ]


@pytest.mark.parametrize(
    "change",
    [
        "types: {OrderBillingGeo: {fields: {lat: {python: latitude}}}}",
        "types: {OrderBilling: {doc: Who pays.}}",
        "add: {Invoice: {extends: OrderBilling}}",
    ],
)
def test_a_type_that_an_overlay_builds_on_keeps_its_own_class(tmp_path, change):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(f"overlay: 1\n{change}")
    names = [record.name for record in imported(order(), overlay=overlay).records]
    assert {"OrderBilling", "OrderShip"} <= set(names)


def test_the_manuals_example():
    manual = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
    shown = manual.partition("## Shared classes")[2].split("```")[1].split("\n", 1)[1]
    address = record(city={"type": "string"}) | {"required": ["city"]}
    written = yaml.safe_load(write_schema(imported(order(address, address))))["types"]
    assert yaml.safe_load(shown).items() < written.items()
