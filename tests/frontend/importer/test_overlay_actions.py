"""Overlays of the OpenAPI Overlay Specification."""

import json
import textwrap

import pytest

from support.importing import imported, outline, refusals
from wiresmith import SchemaError
from wiresmith.frontend.importer.overlay import read_overlay
from wiresmith.support import documents

DOCUMENT = "{a: &shared {x: 1, list: [1, 2, 3]}, b: *shared}"
SHARED = {"x": 1, "list": [1, 2, 3]}


@pytest.fixture
def patched(tmp_path):
    def patch(*actions, version="1.1.0", warn=None):
        file = tmp_path / "overlay.json"
        overlay = {"overlay": version, "info": {}, "x-by": "us", "actions": actions}
        file.write_text(json.dumps(overlay))
        [root] = documents.parse(DOCUMENT, "source.yaml")
        result = read_overlay(file).patch(root, warn)
        assert root.value == {"a": SHARED, "b": SHARED}
        return result.value

    return patch


@pytest.mark.parametrize(
    ("action", "changed"),
    [
        ({"target": "$.a", "update": {"x": 2, "y": None}}, {"x": 2, "y": None}),
        ({"target": "$", "update": {"a": {"list": [4]}}}, {"list": [1, 2, 3, 4]}),
        ({"target": "$.a.list", "update": {"k": 1}}, {"list": [1, 2, 3, {"k": 1}]}),
        ({"target": "$.a.list", "update": [4, 5]}, {"list": [1, 2, 3, 4, 5]}),
        ({"target": "$.a.x", "update": "one"}, {"x": "one"}),
        ({"target": "$.a.list[?@ != 2]", "remove": True}, {"list": [2]}),
        ({"target": "$.a.list[0, 0, -1]", "remove": True}, {"list": [2]}),
        ({"target": "$.a.list", "copy": "$.b.x"}, {"list": [1, 2, 3, 1]}),
        ({"target": "$.a", "copy": "$.a"}, {"list": [1, 2, 3, 1, 2, 3]}),
    ],
)
def test_an_action_changes_its_target_and_no_alias_of_it(patched, action, changed):
    assert patched(action) == {"a": SHARED | changed, "b": SHARED}


def test_each_action_sees_the_result_of_the_last(patched):
    assert patched(
        {"target": "$..list", "remove": True},
        {"target": "$.*", "update": {"list": {"of": []}}},
        {"target": "$.b.list.of", "update": 1},
    ) == {"a": {"x": 1, "list": {"of": []}}, "b": {"x": 1, "list": {"of": [1]}}}


def test_kinds_must_agree_from_version_1_1_on(patched):
    action = {"target": "$.a", "update": {"x": [1], "list": None}}
    assert patched(action, version="1.0.0")["a"] == SHARED | {"x": [1]}
    with pytest.raises(SchemaError, match="an array cannot be merged into a plain"):
        patched(action)


def test_a_target_that_selects_nothing_is_a_warning(patched):
    heard = []
    assert patched({"target": "$.c", "remove": True}, warn=heard.append)["a"] == SHARED
    assert [warning.message for warning in heard] == ["this selects nothing"]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([{"target": "$.a[", "remove": True}], "this is not JSONPath"),
        ([{"target": "$.a.~", "remove": True}], "no value of the document"),
        ([{"target": "$", "remove": True}], "cannot be removed"),
        ([{"target": "$.a", "copy": "$.*"}], "must select one value, not 2"),
        ([{"target": "$.a", "update": 1}], "cannot be merged into an object"),
        ([{"update": 1}], '"target" is missing'),
        (
            [{"target": "$.a.list", "update": [0] * 2000}]
            + [{"target": "$.a.list[*]", "copy": "$.a"}],
            "more than 1,000,000 values",
        ),
    ],
)
def test_a_faulty_action_is_refused(patched, actions, message):
    with pytest.raises(SchemaError, match=message):
        patched(*actions)


SOURCE = """
openapi: 3.1.0
info: {title: Pets, version: "1"}
components:
  schemas:
    Pet:
      type: object
      properties:
        age: {type: strng}
        owner: {$ref: "#/components/schemas/Owner"}
"""


def overlaid(folder, text):
    (folder / "overlay.yaml").write_text(textwrap.dedent(text))
    return imported(SOURCE, overlay=folder / "overlay.yaml", root_name=None)


def test_actions_mend_a_source_before_it_is_read(tmp_path):
    schema = overlaid(
        tmp_path,
        """
        overlay: 1
        actions:
          - {target: $..age.type, update: integer}
          - {target: $.components.schemas, update: {Owner: {type: string}}}
        types:
          Pet: {rename: Animal}
    """,
    )
    assert outline(schema)["Animal"] == {"age?": "integer", "owner?": "Owner"}


def test_a_fault_is_shown_where_its_value_was_written(tmp_path):
    [in_overlay, in_source] = refusals(
        overlaid,
        tmp_path,
        """
        overlay: 1.1.0
        info: {title: Mend, version: "1"}
        actions:
          - target: $.components.schemas
            update: {Owner: {type: txet}}
    """,
    )
    assert (in_overlay[:2], in_source[:2]) == ("6:", "9:")
