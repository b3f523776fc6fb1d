"""What the checker refuses, and where it points."""

import json

import pytest

import support
from wiresmith import SchemaError

ORDER = """
vocabularies:
  Status: [open, paid]
constants:
  DONE: [paid, shipped]
functions:
  is_paid: {params: {status: Status}, returns: boolean, body: status == "paid"}
  is_set: {params: {json: any}, returns: boolean, body: json is not None}
types:
  Card: {fields: {kind: 'Literal["card"]', digits: string, memo: string}}
  Cash: {fields: {kind: 'Literal["cash"]', "memo?": string}}
  Order:
    fields:
      status: Status
      total: number
      tip: number | null
      coupon?: string
      card: Card | null
      payment: Card | Cash
      counts: map[Status, integer]
      tips: list[number | null]
      pair: tuple[integer, string]
      at: datetime
      extra: any
    rules:
      rule: |-
        """


def diagnostics(text):
    with pytest.raises(SchemaError) as raised:
        support.schema(text)
    return raised.value.diagnostics


def marked(diagnostic):
    place = diagnostic.at.locate()
    return place.text[place.column - 1 :][: place.length]


@pytest.mark.parametrize(
    ("rule", "culprit", "message", "hint"),
    [
        ("totl > 0", "totl", 'unknown name "totl"', '"total"'),
        ('"é😀" != nme', "nme", "unknown name", ""),
        ("tip == null", "null", "unknown name", "write None"),
        ('card is None or card.digit == ""', "digit", "Card has no field", '"digits"'),
        ('status == "payd"', '"payd"', 'is never "payd"', '"paid"'),
        ('status in ["open", "pad"]', '"pad"', 'is never "pad"', '"paid"'),
        ("status in DONE", "DONE", 'is never "shipped"', ""),
        ('counts["opn"] > 0', '"opn"', "expected Status", '"open"'),
        ('is_paid("payd")', '"payd"', "expected Status", '"paid"'),
        ('kind(extra) == "list"', '"list"', "is never", ""),
        ("total is None", "None", "is never null", ""),
        ("total == True", "True", "is never true", ""),
        ("total + tip > 0", "tip", "`tip` may be null", "`tip is None or`"),
        ("len(coupon) > 0", "coupon", "may be null", ""),
        ('card.digits == ""', "card", "may be null", ""),
        ("tip is not None or tip > 0", "tip", "may be null", ""),
        ("(tip is not None or total > 0) and tip > 0", "tip", "may be null", ""),
        ("tip is None or all(tip > 0 for tip in tips)", "tip", "may be null", ""),
        ("sum(tips) > 0", "tips", "expected list[integer] or list[number]", ""),
        ('payment.digits == ""', "digits", "Cash has no field", ""),
        ("payment.memo is None", "memo", "members of this union differ", "tag"),
        ("counts.open > 0", "open", "has no field", '["open"]'),
        ("extra > 0", "extra", "but `extra` is any", ""),
        ("total", "total", "expected boolean", "compare it"),
        ("not coupon", "coupon", "expected boolean", "compare it"),
        ('total < "1"', '"1"', "expected number", ""),
        ('at < "2024"', "at", "is datetime", "instant()"),
        ("card == payment", "card", "Card cannot be compared", "their fields"),
        ("total is 1", "1", "`is` takes only None", "=="),
        ("pair[2] == 1", "2", "has no item 2", ""),
        ("present(total)", "present(total)", "declared with ?", ""),
        ("lenn(tips) > 0", "lenn", "unknown function", '"len"'),
        ("len(tips, 1) > 0", "len(tips, 1)", "expected 1 argument", ""),
        ('status.lower() == ""', "lower", "unknown method", "split"),
        ('matches(status, "(")', '"("', "faulty pattern", ""),
        ("matches(status, status)", "status", "a string in quotes", ""),
        ("total % 2 == 0", "total % 2", "operator is not supported", ""),
        ("total < 9007199254740993", "9007199254740993", "too large", ""),
        ("all(a for a, b in tips)", "a, b", "one new variable", ""),
        ("(lambda: True)", "lambda: True", "is not supported", ""),
        ('__import__("os")', "__import__", "unknown function", ""),
        (
            "True == (0 < total < 1) == True",
            "True == (0 < total < 1) == True",
            "a chain",
            "",
        ),
        ("is_set([card])", "[card]", "is not plain JSON", "name the type"),
        ("total = 1", "total = 1", "not an expression", ""),
    ],
)
def test_a_fault_is_told_once_at_its_place(rule, culprit, message, hint):
    [found] = diagnostics(ORDER + rule)
    assert marked(found) == culprit
    assert message in found.message
    assert hint in found.hint


@pytest.mark.parametrize(
    "rule",
    [
        "tip is None or tip > 0",
        "not (tip is None or coupon is None) and tip > len(coupon)",
        "(0 if tip is None else tip) < total",
        "not present(coupon) or len(coupon) > 0",
        "(tip is not None and total > 0 or tip is not None and total < 0) and tip > 0",
        "sum(tip for tip in tips if tip is not None) > 0",
        'counts.get("open") is None or counts.get("open") > 0',
        'payment.kind == "cash" or len(payment.digits) == 4',
        "total > 0  # a comment",
    ],
)
def test_a_test_narrows_what_follows(rule):
    [checked] = support.schema(ORDER + rule).definitions["Order"].rules
    assert checked.source == rule


def test_every_fault_of_an_expression_is_told_on_its_own_line():
    found = diagnostics(ORDER + "totl > 0\n        and tip > 0")
    assert [marked(each) for each in found] == ["totl", "tip"]
    assert found[1].at.locate().line == found[0].at.locate().line + 1


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("not " * 60 + "True", "nested more than 50 deep"),
        ("-" * 9000 + "1 > 0", "nested more than 50 deep"),
        ("1" + "+1" * 4000 + " > 0", "nested more than 50 deep"),
        ("(" * 500 + "True" + ")" * 500, "too many nested parentheses"),
        ("True or " * 2000 + "True", "longer than 10000 characters"),
        ("True) or (False", "lacks a bracket"),
        (r'matches(status, "\d")', "invalid escape"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unreadable_expression_is_refused(rule, message):
    [found] = diagnostics(ORDER + rule)
    assert message in found.message


def test_a_fault_in_an_inherited_rule_is_told_once():
    assert support.faults("""
        types:
          Base: {fields: {n: integer}, rules: {typo: m > 0, positive: n > 0}}
          Heir: {extends: Base, fields: {n: integer | null}}
    """) == ['unknown name "m"', "`n` may be null in Heir, which inherits this rule"]


def functions(bodies):
    defined = {
        name: {"returns": "integer", "body": body} for name, body in bodies.items()
    }
    return f"functions: {json.dumps(defined)}"


@pytest.mark.parametrize(
    ("bodies", "message"),
    [
        ({"f": "0.5"}, "expected integer, but `0.5` is Literal[0.5]"),
        ({"f": "f()"}, 'function "f" calls itself'),
        ({"f": "g()", "g": "f()"}, 'function "f" calls itself through "g"'),
        ({"len": "1"}, '"len" is built in, so it cannot name a function'),
        ({"class": "1"}, '"class" cannot name a function or a parameter'),
        (
            {"f0": "1", **{f"f{n + 1}": f"f{n}()" for n in range(2000)}},
            'calls from "f16" go more than 16 deep',
        ),
    ],
)
def test_a_faulty_function_is_refused(bodies, message):
    assert support.faults(functions(bodies)) == [message]
