import textwrap

import pytest

from support import package
from support.importing import imported, outline, refusals

SOURCE = """
$defs:
  order:
    type: object
    required: [total]
    properties:
      total: {type: number}
      placed: {type: string, default: today}
      code: {type: string, pattern: "("}
      lines: {type: array, items: {$ref: "#/$defs/line"}}
  line: {properties: {sku: {type: string}}}
"""
WAIVER = "overlay: 1\nwaive: ['#/$defs/order/properties/code/pattern']\n"


@pytest.fixture
def overlaid(tmp_path):
    def load(text, head=WAIVER):
        (tmp_path / "overlay.yaml").write_text(head + textwrap.dedent(text))
        return imported(SOURCE, overlay=tmp_path / "overlay.yaml")

    return load


def test_a_waiver_skips_a_refused_keyword(overlaid):
    [refusal] = refusals(imported, SOURCE)
    assert refusal.startswith("9: unusable pattern")
    assert outline(overlaid(""))["Order"]["code?"] == "string"


def test_types_are_renamed_replaced_and_added(overlaid):
    schema = overlaid("""
        add:
          Money: number(minimum=0)
        types:
          Line: {type: LineObject, rename: Item, doc: One thing.}
          Order:
            fields:
              total: {type: Money}
              placed: {type: date, optional: false}
    """)
    assert schema.definitions["Item"].doc == "One thing."
    assert outline(schema)["Item"] == "LineObject"
    assert outline(schema)["Order"] == {
        "code?": "string",
        "lines?": "list[Item]",
        "placed": "date",
        "total": "Money",
    }


def test_rules_are_enforced(overlaid):
    schema = overlaid("types: {Order: {rules: {is_paid_for: total > 0}}}")
    codec = package(schema).codecs.Order
    assert codec.validate({"total": 0}) and not codec.validate({"total": 1})


def test_entries_whose_target_has_gone_are_errors(overlaid):
    assert (
        refusals(
            overlaid,
            """
        types:
          Basket: {doc: Gone.}
          Order: {fields: {totals: {doc: Gone.}}}
          Line: {rename: Order}
    """,
        )
        == [
            '5: the source has no type "Basket"',
            '6: the source has no field "totals"',
            "7: Order is defined twice",
        ]
    )
    assert refusals(overlaid, "waive: ['#/$defs/x']", head="overlay: 1\n") == [
        '2: there is nothing at "#/$defs/x"'
    ]


def test_an_overlay_states_its_version(overlaid):
    assert refusals(overlaid, "", head="overlay: 2") == [
        "1: this is not an overlay that wiresmith reads"
    ]


def test_a_change_to_an_inherited_field_builds_on_the_change_to_its_base(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(textwrap.dedent("""
        overlay: 1
        types:
          Cat: {fields: {id: {doc: On its chip.}}}
          Pet: {fields: {id: {type: integer}}}
    """))
    source = """
        $defs:
          Pet: {type: object, properties: {id: {}}}
          Cat: {allOf: [$ref: "#/$defs/Pet", properties: {lives: {}}]}
    """
    assert outline(imported(source, overlay=overlay))["Cat"]["id?"] == "integer"
