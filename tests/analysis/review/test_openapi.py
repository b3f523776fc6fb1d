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
        ("required: true, ", "", ["readers"], [""]),
        ("X-Total", "x-total", [], []),
        ("X-Trace: {schema: {type: string}}", "", [""], [""]),
    ],
)
def test_what_no_model_holds_is_compared_too(old, new, there, back, tmp_path):
    files = tmp_path / "old.yaml", tmp_path / "new.yaml"
    files[0].write_text(API)
    files[1].write_text(API.replace(old, new))
    for sides, expected in ((files, there), (files[::-1], back)):
        assert [" ".join(change.breaks) for change in diff(*sides)] == expected
