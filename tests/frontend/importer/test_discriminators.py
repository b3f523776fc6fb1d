"""Discriminators whose values no enum lists."""

import pytest

from support import package
from support.importing import imported, outline
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading

ZOO = """
$defs:
  Pet:
    type: object
    required: [kind]
    properties: {kind: {type: string}}
    discriminator: {propertyName: kind, mapping: {cat: "#/$defs/Cat", puss: Cat}}
  Cat: {allOf: [$ref: "#/$defs/Pet", properties: {lives: {type: integer}}]}
  Dog: {allOf: [$ref: "#/$defs/Pet", properties: {bark: {type: string}}]}
  Lion: {allOf: [$ref: "#/$defs/Cat", properties: {mane: {}}], x-discriminator-value: leo}
  Home: {type: object, properties: {pet: {$ref: "#/$defs/Pet"}, cat: {$ref: "#/$defs/Cat"}}}
  Pets: {type: array, items: {$ref: "#/$defs/Pet"}}
"""
EITHER = ZOO + '  Either: {oneOf: [$ref: "#/$defs/Cat", $ref: "#/$defs/Dog"]}'


@pytest.mark.parametrize(
    "value, model",
    [
        ({"kind": "cat"}, "Cat"),
        ({"kind": "puss", "bark": "no"}, "Cat"),
        ({"kind": "Dog", "lives": 1}, "Dog"),
        ({"kind": "leo", "mane": 1}, "Lion"),
        ({"kind": "newt", "lives": 1}, "Pet"),
        ({"kind": "cat", "lives": "nine"}, "Pet"),
    ],
)
def test_a_tag_picks_the_subtype_and_every_value_of_the_base_stays_valid(value, model):
    codec = package(imported(ZOO)).codecs.Pets
    [pet] = codec.from_dict([value])
    assert type(pet).__name__ == model
    assert codec.to_dict([pet]) == [value]


def test_each_ancestor_admits_its_own_subtypes():
    schema = imported(ZOO)
    assert outline(schema)["Home"] == {"cat?": "AnyCat", "pet?": "AnyPet"}
    assert schema.definitions["Lion"].extends.name == "Cat"
    assert loading.loads(write_schema(schema)) == schema


def test_a_subtype_that_no_listed_tag_picks_is_left_out():
    schema = imported(
        ZOO.replace("kind: {type: string}", "kind: {enum: [cat, puss, hound]}")
    )
    assert outline(schema)["AnyPet"] == (
        '(Cat(required=["kind"], properties={"kind": Literal["cat", "puss"]}) | Pet)'
        '(discriminator="kind", mapping={"cat": Cat, "puss": Cat})'
    )


def test_a_one_of_that_needs_its_discriminator_gets_a_warning():
    warnings = []
    codec = package(imported(EITHER, warn=warnings.append)).codecs.Either
    assert codec.validate({"kind": "cat"})
    assert [w.hint for w in warnings] == [
        "an overlay can set `assert_discriminators: true`"
    ]


def test_an_overlay_lets_the_tag_decide(tmp_path):
    overlay, warnings = tmp_path / "overlay.yaml", []
    overlay.write_text("{overlay: 1, assert_discriminators: true}")
    generated = package(imported(EITHER, overlay=overlay, warn=warnings.append))
    assert type(generated.codecs.Either.from_dict({"kind": "Dog"})) is generated.Dog
    assert generated.codecs.Either.validate({"kind": "newt"})
    assert not warnings


@pytest.mark.parametrize(
    "kind, model", [("Dog", "Dog"), ("cat", "Cat"), ("newt", "Cat")]
)
def test_an_any_of_prefers_the_member_that_the_tag_picks(kind, model):
    codec = package(imported(EITHER.replace("oneOf", "anyOf"))).codecs.Either
    assert type(codec.from_dict({"kind": kind})).__name__ == model


def test_a_mapping_is_kept_with_its_implied_values_and_its_outsiders():
    schema = imported(ZOO + """
  Either:
    oneOf: [$ref: "#/$defs/Cat", $ref: "#/$defs/Dog"]
    discriminator: {propertyName: kind, mapping: {cat: "#/$defs/Cat", big: Lion}}
""")
    assert outline(schema)["Either"] == (
        'one_of[Cat, Dog](discriminator="kind",'
        ' mapping={"Dog": Dog, "big": Lion, "cat": Cat})'
    )
    assert loading.loads(write_schema(schema)) == schema
