"""Test data, from the library and from the command."""

import difflib
import json
import shutil
import subprocess
import sys

import pytest

from support import HEADER, ROOT, manual, package, schema, wiresmith
from wiresmith import SchemaError, load
from wiresmith.ir import directions
from wiresmith.project import generation
from wiresmith.project.sampling import example, examples
from wiresmith.project.settings import Output

SHOP = """
vocabularies:
  Channel: {values: [web, shop], open: true}
types:
  Order:
    fields:
      id: {type: integer, read_only: true}
      email: string
      password: {type: string, write_only: true}
      channel: Channel
      payment: Payment
      created_at: datetime
      updated_at: datetime
  Payment:
    tag: kind
    union:
      - fields: {kind: 'Literal["card"]'}
      - fields: {kind: 'Literal["cash"]'}
      - fields: {kind: 'Literal["gift"]', code: string}
services:
  Orders:
    methods:
      get:
        route: GET /orders/{id}
        answers:
          200:
            headers: {X-Rate-Limit: integer}
            content:
              application/json: Order
              text/csv: {type: string, examples: [7, "id,email"]}
          304: {}
      cancel: {route: "DELETE /orders/{id}"}
webhooks:
  order_placed: {body: Order}
"""


@pytest.fixture(scope="module")
def shop():
    return schema(SHOP)


def test_values_are_valid_different_and_believable(shop):
    orders = examples(shop, "Order", 30, seed=1)
    codec = package(directions.split(shop)).codecs.Order
    assert len({json.dumps(order) for order in orders}) == 30
    for order in orders:
        assert codec.validate(order) == []
        assert order["email"].endswith("@example.com")
        assert order["channel"] in ("web", "shop")
        assert order["created_at"] <= order["updated_at"]


def test_a_seed_decides_the_values_whatever_their_count(shop):
    assert examples(shop, "Order", 5, seed=1)[:2] == examples(shop, "Order", 2, seed=1)
    assert example(shop, "Order", seed=1) != example(shop, "Order", seed=2)


def test_a_new_field_changes_no_other_value(shop):
    grown = schema(SHOP.replace("      email:", "      note?: string\n      email:"))
    after = examples(grown, "Order", 10, seed=3)
    assert any(order.pop("note", None) for order in list(after))
    after = [{k: v for k, v in order.items() if k != "note"} for order in after]
    assert after == examples(shop, "Order", 10, seed=3)


def test_each_member_of_a_union_has_its_turn(shop):
    kinds = ["card", "cash", "gift"]
    assert [each["kind"] for each in examples(shop, "Payment")] == kinds
    assert [each["kind"] for each in examples(shop, "Payment", 6, seed=1)] == kinds * 2


def test_each_response_of_a_method_is_covered(shop):
    as_json, as_text, unchanged = examples(shop, "Orders.get")
    assert as_json["body"] == example(shop, "Order")
    assert as_text == {
        "status": "200",
        "headers": {"X-Rate-Limit": 1},
        "media": "text/csv",
        "body": "id,email",
    }
    assert unchanged == {"status": "304", "headers": {}}
    assert example(shop, "Orders.get") == example(shop, "Order")


def test_each_direction_has_only_its_own_keys(shop):
    sent, received = example(shop, "OrderInput"), example(shop, "Order")
    assert (sent.keys() - received, received.keys() - sent) == ({"password"}, {"id"})
    assert not any("password" in each for each in examples(shop, "Order", 9, seed=1))


def test_a_webhook_stands_for_its_body(shop):
    assert example(shop, "order_placed") == example(shop, "Order")


@pytest.mark.parametrize(
    ("name", "message"),
    [("Orders.got", 'did you mean "Orders.get"'), ("Orders.cancel", "returns nothing")],
)
def test_a_method_without_a_value_is_a_fault(shop, name, message):
    with pytest.raises(SchemaError, match=message):
        example(shop, name)


def test_the_command_prints_json_lines(tmp_path, shop):
    (tmp_path / "s.yaml").write_text(HEADER + SHOP)
    done = wiresmith(
        "example", "s.yaml", "Order", "--count=3", "--seed=4", cwd=tmp_path
    )
    printed = list(map(json.loads, done.stdout.splitlines()))
    assert printed == examples(shop, "Order", 3, seed=4)


def test_a_new_field_changes_few_lines_of_the_reference(tmp_path):
    folder = shutil.copytree(ROOT / "schema/evolve", tmp_path / "evolve")
    text = (folder / "trials.yaml").read_text(encoding="utf-8")
    grown = text.replace("      job_id:", "      region: string\n      job_id:", 1)
    (folder / "trials.yaml").write_text(grown, encoding="utf-8")
    changed = []
    for name, page in generation.render(
        load(folder), Output(folder, "markdown"), print
    ).items():
        before = (ROOT / "generated/markdown" / name).read_text(encoding="utf-8")
        lines = difflib.unified_diff(before.split("\n"), page.split("\n"), n=0)
        changed += [line for line in list(lines)[2:] if line[0] in "+-"]
    assert 0 < len(changed) <= 15
    assert all("region" in line for line in changed)


def test_the_manual_holds(tmp_path):
    promised, printed = manual.follow("test-data.md", tmp_path)
    assert printed == promised
    page = (ROOT / "docs/test-data.md").read_text(encoding="utf-8")
    (tmp_path / "test_it.py").write_text(page.split("```python\n")[1].split("```")[0])
    command = [sys.executable, "-m", "pytest", "-q"]
    assert "3 passed" in subprocess.check_output(command, cwd=tmp_path, text=True)
