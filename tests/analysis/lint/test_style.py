import json

import pytest

from support import ROOT, schema
from wiresmith.analysis.lint import NAMES, lint
from wiresmith.analysis.lint.backtracking import is_exponential
from wiresmith.cli import main

SHOP = """
    services:
      Orders:
        methods:
          list: {route: GET /orders, query: {"limit?": integer}, returns: Order}
          get: {route: "GET /orders/{id}", doc: One order., returns: Order}
    webhooks:
      paid: {doc: An order is paid., body: Payment}
    types:
      Order: {fields: {code: 'string(pattern="^(a+)+$")'}}
      Gift: {extends: Order, fields: {}}
      Payment: {fields: {}}
      Draft: {fields: {note: Note, "next?": Draft}, doc: Not placed yet.}
      Note: {fields: {}}
"""
FINDINGS = {
    "undescribed-operation": "Orders.list has no description",
    "undescribed-parameter": 'the parameter "limit" has no description',
    "undescribed-type": "Order has no description",
    "backtracking-pattern": 'the pattern "^(a+)+$" can backtrack without end',
    "unreached-type": "no operation uses the type Draft",
}


@pytest.mark.parametrize("off", [None, *FINDINGS])
def test_each_rule_finds_its_fault_unless_it_is_off(off):
    found = [(each.rule, each.message) for each in lint(schema(SHOP), [off])]
    assert sorted(found) == sorted(item for item in FINDINGS.items() if item[0] != off)


@pytest.mark.parametrize(
    "pattern",
    [
        "^(a+)+$",
        "(a|a)*b",
        "^(a|aa)+$",
        "^(a*)*$",
        r"^(\w+\s?)*$",
        r"^(\d|[0-9a-f])+$",
        "^([a-z]{1,3})+!",
        "^(.*,)*x$",
        r"^([a-z0-9]+[-_]?)+\.com",
        "^(?=(a+)+b)",
    ],
)
def test_a_pattern_that_is_exponential(pattern):
    assert is_exponential(pattern)


@pytest.mark.parametrize(
    "pattern",
    [
        "",
        "^a+b+$",
        "(a+)+",
        "^(ab|ac)+$",
        "^[a-z]+(-[a-z]+)*$",
        r"^([a-z0-9]{1,63}\.)+[a-z]{2,}$",
        r"^(\d{3}-|\d-)+$",
        "^([a-f]{40})+$",
        r"^(0|[1-9]\d*)(\.(0|[1-9]\d*))*$",
        "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$",
        "(((((a{8}){8}){8}){8}){8}){8}",
        "((((((((((){8}){8}){8}){8}){8}){8}){8}){8}){8}){8}",
    ],
)
def test_a_pattern_that_is_not(pattern):
    assert not is_exponential(pattern)


def run(folder, operation, *off):
    api = {"openapi": "3.1.0", "info": {"title": "a", "version": "1"}}
    api["paths"] = {"/a": {"get": {"summary": "All.", "responses": {}, **operation}}}
    (folder / "api.json").write_text(json.dumps(api))
    (folder / "wiresmith.toml").write_text(f"[lint]\noff = {json.dumps(off)}\n")
    return main(["lint", "api.json"])


def parameter(place, type_):
    schema = {"type": type_}
    return {
        "parameters": [
            {"name": "n", "in": place, "description": "N.", "schema": schema}
        ]
    }


@pytest.mark.parametrize(
    ("operation", "rule"),
    [
        (parameter("path", "string"), "stray-path-parameter"),
        (parameter("query", "int"), "import-warning"),
    ],
)
def test_what_only_an_import_sees(operation, rule, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(tmp_path, operation) == 1
    assert f"[{rule}]" in capsys.readouterr().out
    assert run(tmp_path, operation, rule) == 0


def test_what_an_import_cannot_keep_is_no_finding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    links = {"200": {"description": "", "links": {"next": {"operationId": "a"}}}}
    assert run(tmp_path, {"responses": links}) == 0


def test_a_misspelt_rule_is_an_error(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(tmp_path, {}, "unreached-types") == 2
    assert 'did you mean "unreached-type"' in capsys.readouterr().err


def test_the_manual_lists_every_rule():
    page = (ROOT / "docs/lint.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if f"| `{name}` |" not in page] == []
