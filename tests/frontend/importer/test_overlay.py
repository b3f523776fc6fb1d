import textwrap

import pytest

from support import manual, package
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


API = """
openapi: 3.1.0
info: {title: Chat, version: "1"}
paths:
  /users:
    get:
      operationId: listUsers
      tags: [users]
      parameters: [{name: token, in: query, schema: {type: string}}]
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  next_token: {type: string}
                  users: {type: array, items: {type: string}}
  /users/me:
    get: {operationId: me, tags: [users], responses: {"204": {description: Done.}}}
  /rooms:
    get: {operationId: all, tags: [rooms], responses: {"204": {description: Done.}}}
"""
PAGES = "{items: users, next: next_token, cursor: token}"


@pytest.fixture
def services(tmp_path):
    def load(text):
        (tmp_path / "overlay.yaml").write_text(f"overlay: 1\n{textwrap.dedent(text)}")
        schema = imported(API, overlay=tmp_path / "overlay.yaml", root_name=None)
        return {
            name: {method.name: method.pattern is not None for method in each.methods}
            for name, each in schema.services.items()
        }

    return load


def test_services_and_methods_are_renamed(services):
    found = services("""
        services:
          Users: {rename: People, methods: {list_users: {rename: list}}}
    """)
    assert found == {"People": {"list": False, "me": False}, "Rooms": {"all": False}}


@pytest.mark.parametrize(
    "text",
    [
        "services: {Users: {methods: {list_users: {pages: PAGES}}}}",
        "services: {Users: {pages: PAGES}}",
        "pages: [PAGES]",
    ],
)
def test_pages_go_to_one_method_or_to_all_that_they_fit(services, text):
    assert services(text.replace("PAGES", PAGES)) == {
        "Rooms": {"all": False},
        "Users": {"list_users": True, "me": False},
    }


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("services: {User: {}}", 'the source has no service "User"'),
        ("services: {Users: {methods: {my: {}}}}", 'the source has no method "my"'),
        ("services: {Users: {rename: Rooms}}", "Rooms is defined twice"),
        (
            "services: {Users: {methods: {me: {rename: list_users}}}}",
            "list_users is defined twice",
        ),
        (f"services: {{Rooms: {{pages: {PAGES}}}}}", "these pages fit no method"),
    ],
)
def test_a_change_to_services_that_cannot_be_made_is_an_error(services, text, refusal):
    assert refusals(services, text) == [f"2: {refusal}"]


def test_the_manual_holds(tmp_path):
    promised, printed = manual.follow("overlays.md", tmp_path)
    assert printed == promised
