"""The examples of the pages on rules and on Evolve."""

import doctest
import re
import sys

import pytest

import support
import wiresmith
from wiresmith.project import loading

RULES, EVOLVE = (
    (support.ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    for page in ("rules", "evolve")
)


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def run(page, schema, monkeypatch):
    monkeypatch.setitem(sys.modules, schema.name, support.package(schema))
    session = doctest.DocTestParser().get_doctest(block(page, "pycon"), {}, "", "", 0)
    return doctest.DocTestRunner().run(session)


def test_the_shop_session(monkeypatch):
    schema = loading.loads(block(RULES, "yaml"), "shop.yaml")
    assert run(RULES, schema, monkeypatch) == (0, 4)


def test_the_evolve_session(monkeypatch):
    assert run(EVOLVE, wiresmith.load("builtin:evolve"), monkeypatch) == (0, 5)


def test_the_diagnostic():
    source = """\
wiresmith: 1
name: shop

types:
  Order:
    fields:
      paid_usd: number | null
    rules:
      not_free: paid_usd > 0
"""
    with pytest.raises(wiresmith.SchemaError) as raised:
        loading.loads(source, "shop.yaml")
    assert f"{raised.value}\n" == block(RULES, "text")
