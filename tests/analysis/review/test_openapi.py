import pytest

from wiresmith import diff

API = """
openapi: 3.0.3
info: {title: shop, version: "1"}
servers: [{url: /v1}]
security: [{login: [read]}]
paths:
  /notes:
    get:
      operationId: list
      responses:
        "200":
          description: All of them.
          headers:
            X-Total: {required: true, schema: {type: integer}}
            X-Trace: {schema: {type: string}}
          content:
            application/json: {schema: {type: string}}
            text/csv: {}
    post:
      operationId: add
      requestBody:
        content:
          application/json: {schema: {type: string}}
          application/xml: {}
      responses:
        "204": {description: Added.}
components:
  securitySchemes:
    login: {type: oauth2, flows: {}}
    key: {type: apiKey, in: header, name: X-Key}
"""


def changes_both_ways(folder, text, old, new):
    before, after = folder / "old.yaml", folder / "new.yaml"
    before.write_text(text)
    after.write_text(text.replace(old, new))
    return diff(before, after), diff(after, before)


@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        ("[read]", "[read, write]", ["writers"], [""]),
        ("[read]}", "[read]}, {key: []}", [""], ["writers"]),
        ("[{login: [read]}]", "[]", [""], ["writers"]),
        ("login:", "account:", ["code"], ["code"]),
        ("/v1", "/v2", ["writers"], ["writers"]),
        ("application/xml: {}", "", ["writers"], [""]),
        ("text/csv: {}", "", ["readers"], [""]),
        ("text/csv", "text/*", [""], [""]),
        ("required: true, ", "", ["readers"], [""]),
        ("X-Total", "x-total", [], []),
        ("X-Trace: {schema: {type: string}}", "", [""], [""]),
    ],
)
def test_what_no_model_holds_is_compared_too(old, new, there, back, tmp_path):
    forth, reverse = changes_both_ways(tmp_path, API, old, new)
    assert [" ".join(change.breaks) for change in forth] == there
    assert [" ".join(change.breaks) for change in reverse] == back


PETS = """
openapi: 3.0.3
info: {title: pets, version: "1"}
paths:
  /pets:
    post:
      operationId: add
      parameters:
        - {name: size, in: query, type: string, required: false}
        - {name: tags, in: query, schema: {type: array, items: {}}, explode: true}
      requestBody:
        content:
          application/json: {schema: {$ref: "#/components/schemas/Order"}}
          text/plain; charset=latin-1: {}
      responses:
        "200":
          description: Added.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sale"}}}
    put:
      operationId: lost
      parameters: [{name: id, in: query, schema: {$ref: "#/nowhere"}}]
components:
  schemas:
    Order:
      properties: {mode: {$ref: "#/components/schemas/Mode"}, file: {type: string}}
      additionalProperties: true
    Mode: {enum: [live, dry], default: dry}
    Sale: {allOf: [$ref: "#/components/schemas/Dated", $ref: "#/components/schemas/Sold"]}
    Dated: {properties: {day: {type: string}}}
    Sold: {properties: {pet: {$ref: "#/components/schemas/Pet"}}, required: [pet]}
    Pet: {properties: {kind: {type: string}}, discriminator: {propertyName: kind}}
    Cat: {allOf: [$ref: "#/components/schemas/Pet", properties: {lives: {}}]}
"""
DOG = '{allOf: [$ref: "#/components/schemas/Pet", properties: {bark: {}}]}'


def wire_effects(changes):
    for change in changes:
        if parties := [word for word in change.breaks if word != "code"]:
            yield " ".join(parties)
        elif change.changes_behaviour:
            yield "behaviour"


@pytest.mark.filterwarnings("ignore:.*warning")
@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        ("type: string, required", "type: integer, required", ["writers"], []),
        ("required: false", "required: 'true'", ["writers"], []),
        ("explode: true", "explode: no", ["writers"], ["writers"]),
        ("charset=latin-1", "charset=utf-8", ["writers"], ["writers"]),
        ('"200"', "2XX", ["readers"], []),
        (
            "{name: id,",
            "{name: id, required: true,",
            ["readers writers"],
            ["readers writers"],
        ),
        ("Properties: true", "Properties: false", ["writers"], []),
        ("Properties: true", "Properties: {type: integer}", ["writers"], []),
        ("additionalProperties: true", "", [], []),
        ("file: {", "file: {pattern: '(?<!a|bc)$', ", ["writers"], []),
        ("    put:\n", "    x-gone:\n", ["readers writers"], []),
        ("type: string, required", "type: apiKey, required", [], ["writers"]),
        ("lives: {}}]}", "lives: {}}], additionalProperties: true}", [], []),
        ("default: dry", "default: live", ["behaviour"], ["behaviour"]),
        (", required: [pet]", "", ["readers"], []),
        (", discriminator: {propertyName: kind}", "", [], []),
        ("    Cat:", f"    Dog: {DOG}\n    Cat:", ["readers"], []),
    ],
)
def test_what_an_edit_to_a_description_does_on_the_wire(
    old, new, there, back, tmp_path
):
    forth, reverse = changes_both_ways(tmp_path, PETS, old, new)
    assert list(wire_effects(forth)) == there
    assert list(wire_effects(reverse)) == back
