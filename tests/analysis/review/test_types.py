"""No method reaches these types, so narrowing breaks writers and widening readers."""

import json

import pytest

from support import schema
from support.diffing import changes, verdicts
from wiresmith import diff

# An old type, a new one, and the verdicts.
EDITS = [
    ("string", "string | null", {"null_added:": "readers"}),
    ("number", "integer", {"type_narrowed::integer": "writers"}),
    ("any", "string | null", {"type_narrowed::string | null": "writers"}),
    ("string", "datetime", {"type_narrowed::datetime": "writers code"}),
    ("string", "list[string]", {"type_changed::list[string]": "readers writers code"}),
    (
        'Literal["a"]',
        "string(max_length=5)",
        {"type_widened::string(max_length=5)": "readers"},
    ),
    (
        'Literal["a", "b"]',
        'Literal["a", "c"]',
        {"value_added::c": "readers", "value_removed::b": "writers code"},
    ),
    ("string", "string | integer", {"member_added::integer": "readers"}),
    ("list[string]", "list[string | null]", {"null_added:[]": "readers"}),
    ("map[integer]", "map[Word, integer]", {"type_narrowed:{key}:Word": "writers"}),
    (
        "tuple[string, string]",
        "list[string]",
        {"type_widened::list[string]": "readers code"},
    ),
    (
        "string(max_length=9)",
        "string(max_length=5)",
        {"constraint_tightened::max_length=5": "writers"},
    ),
    (
        "number(minimum=0)",
        "number(exclusive_minimum=0)",
        {"constraint_tightened::exclusive_minimum=0": "writers"},
    ),
    (
        "integer(multiple_of=4)",
        "integer(multiple_of=2)",
        {"constraint_loosened::multiple_of:2": "readers"},
    ),
    (
        "list[any](contains=string)",
        "list[any](contains=string, min_contains=2)",
        {"constraint_tightened::min_contains=2": "writers"},
    ),
    (
        "list[integer]",
        "list[integer](unique_items=true)",
        {"constraint_tightened::unique_items": "writers"},
    ),
    (
        'string(pattern="^a")',
        'string(pattern="^b")',
        {'constraint_changed::pattern:"^b"': "readers writers"},
    ),
    (
        'string(pattern="^a")',
        'string(pattern="^[ab]")',
        {'constraint_changed::pattern:"^[ab]"': "readers writers?"},
    ),
    ("string", 'string(format="email")', {"format_narrowed::email": "writers"}),
    (
        'integer(format="int32")',
        'integer(format="int64")',
        {"format_widened::int64": "readers"},
    ),
    (
        'integer(format="int32")',
        'integer(format="uint32")',
        {"format_changed::uint32": "readers writers"},
    ),
    (
        'string(format="date")',
        'string(format="date-time")',
        {"format_changed::date-time": "readers writers"},
    ),
    (
        'string(format="uri")',
        'string(format="uri-reference")',
        {"format_widened::uri-reference": "readers"},
    ),
    ("date", 'string(format="date")', {'model_changed::string(format="date")': "code"}),
    (
        "string",
        'string(content_encoding="base64")',
        {"format_narrowed::base64": "writers"},
    ),
    (
        "string(content_schema=number)",
        "string(content_schema=integer)",
        {"type_narrowed:(content_schema):integer": "writers?"},
    ),
    (
        'string(not_=Literal["a"])',
        'string(not_=Literal["a", "b"])',
        {"value_added:(not):b": "writers"},
    ),
    (
        "integer | number(minimum=0)",
        "one_of[integer, number(minimum=0)]",
        {"made_exclusive:": "writers"},
    ),
    (
        "one_of[string(max_length=3), string(min_length=5)]",
        "one_of[string(max_length=6), string(min_length=5)]",
        {"constraint_loosened::max_length=6": "readers writers"},
    ),
]

RESPELLINGS = [
    ("string | integer | null", "null | integer | string"),
    ("string | integer", "one_of[integer, string]"),
    ('Literal["a", "b"]', 'one_of[Literal["b"], Literal["a"]]'),
    ('Literal["a", "b"]', 'string(enum=["b", "a"])'),
    ("boolean", "Literal[true, false]"),
    ("number", "number | integer"),
    ("string", 'string | Literal["a"]'),
    ("integer(exclusive_minimum=0)", "integer(minimum=1, multiple_of=1)"),
    ("(string | null)(max_length=3)", "string(max_length=3, min_length=0) | null"),
    (
        "string(min_length=1, max_length=3)",
        "string(min_length=1, all_of=[any(max_length=3)])",
    ),
    ("Word", 'Literal["x", "y"]'),
    ("list[Name]", "list[string(min_length=1)]"),
    ("Json", "Tree"),
    ("string", 'string(pattern="")'),
    ("string", 'string(pattern="^.*")'),
    ("string", 'string(format="password")'),
    ('string(format="byte")', 'string(content_encoding="base64")'),
    ('integer(minimum=0, maximum=9, format="int32")', "integer(minimum=0, maximum=9)"),
    ("Cat | string", "Cat | Kitten | string"),
    ("string", "Open"),
]


def schemas(rows):
    """One old and one new schema for all rows, since validators take time to build."""
    shared = """
vocabularies:
  Word: [x, y]
  Open: {open: true, values: [x]}
types:
  Name: string(min_length=1)
  Cat: {fields: {"mother?": Cat}}
  Kitten: {fields: {"mother?": Kitten}}
  Json: string | list[Json]
  Tree: list[Tree] | string
"""
    return (
        schema(
            shared
            + "".join(f"  T{i}_: {json.dumps(r[side])}\n" for i, r in enumerate(rows))
        )
        for side in (0, 1)
    )


def by_row(found):
    rows = {}
    for change in found:
        name = change.path[: change.path.index("_") + 1]
        rows.setdefault(int(name[1:-1]), []).append(
            (change.key.replace(name, ""), change)
        )
    return rows


@pytest.fixture(scope="module")
def edits():
    old, new = schemas(EDITS)
    return by_row(diff(old, new)), by_row(diff(new, old))


@pytest.mark.parametrize(
    "index", range(len(EDITS)), ids=[f"{a} to {b}" for a, b, _ in EDITS]
)
def test_an_edit_has_its_verdict_and_its_undoing_the_mirror_image(edits, index):
    there, back = (rows[index] for rows in edits)
    assert EDITS[index][2] == {
        key: " ".join(b + "?" * (b in change.unproven) for b in change.breaks)
        for key, change in there
    }
    for one, other in (("readers", "writers"), ("writers", "readers")):
        assert any(one in c.breaks for _, c in there) == any(
            other in c.breaks for _, c in back
        )


def test_respelling_is_no_change():
    old, new = schemas(RESPELLINGS)
    assert diff(old, new) == diff(new, old) == []


def test_a_change_is_told_once_at_its_definition():
    [change] = changes(
        """
        vocabularies:
          Status:
            - open
        types:
          Page[T]: {fields: {items: "list[T]"}}
          Order: {fields: {status: Status, earlier: "list[Status] | null"}}
          Orders: Page[Order]
        """,
        "- open",
        "- open\n    - paid",
    )
    assert (change.path, change.location.line) == ("Status", 7)
    assert (change.witness.type, change.witness.value) == ("Status", "paid")


def test_generics_are_compared_by_the_position_of_their_parameters():
    pair = """
        types:
          Pair[A, B]: {fields: {left: A, right: B}}
          Entry: Pair[string, integer]
    """
    assert verdicts(pair, "A", "X", "B", "Y") == {}
    assert verdicts(pair, "Pair[string, integer]", "Pair[string, number]") == {
        "type_widened:Entry.right:number": "readers"
    }
    assert "writers" in verdicts(pair, "[A, B]", "[B, A]")["type_changed:Pair.left:A"]


def test_a_renamed_type_breaks_only_code_and_is_still_compared():
    assert (
        verdicts(
            """
        types:
          Order: {fields: {line: Line}}
          Line: {fields: {sku: string, count: integer, next: Line | null}}
        """,
            "Line",
            "Item",
            "integer",
            "number",
        )
        == {"type_renamed:Line": "code", "type_widened:Item.count:number": "readers"}
    )


def test_a_value_may_say_that_it_is_renamed():
    assert verdicts(
        "vocabularies:\n  Colour: [red, gray]",
        "gray",
        "{value: grey, renamed_from: gray}",
    ) == {"value_renamed:Colour:gray": "readers writers code"}


def test_an_unrelated_record_in_anothers_place_is_one_change():
    assert (
        verdicts(
            """
        types:
          Cat: {fields: {lives: integer, fur: string}}
          Car: {fields: {wheels: integer, make: string}}
          Owner: {fields: {has: Cat}}
        """,
            "has: Cat",
            "has: Car",
        )
        == {"type_changed:Owner.has:Car": "readers writers code"}
    )


PETS = """
    types:
      Pet: one_of[Cat, Dog]
      Cat: {fields: {lives: integer}}
      Dog: {fields: {tricks: integer}}
"""


def test_a_new_optional_field_leaves_exclusive_members_apart():
    assert verdicts(PETS, "lives: integer", "lives: integer, 'name?': string") == {
        "field_added:Cat.name": ""
    }


def test_a_looser_member_can_make_an_exclusive_union_refuse_more():
    [change] = changes(PETS, "lives", "'lives?'")
    assert change.breaks == ["readers", "writers"]
    assert change.witnesses["writers"].type == "Pet"


def test_a_long_chain_of_types_is_followed():
    links = "".join(f"  T{i}: {{fields: {{'next?': T{i + 1}}}}}\n" for i in range(2000))
    assert verdicts(
        f"types:\n{links}  T2000: string", "T2000: string", "T2000: uuid"
    ) == {"type_narrowed:T2000:uuid": "writers code"}
