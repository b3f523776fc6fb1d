"""The options of an output: frozen models, and the parser."""

import copy
import dataclasses
import importlib
import pickle
import sys

import pytest

import wiresmith
from support import schema

SCHEMA = """
    types:
      Line: {fields: {count: integer, "level?": number, "anything?": any}}
      Order: {fields: {lines: "list[Line]", "tags?": "map[string]"}}
"""
ORDER = {"lines": [{"count": 1, "anything": [{"a": 1}]}], "tags": {"a": "b"}, "new": []}
TEXTS = [
    '{"count": 123456789012345678901234567890, "anything": -18446744073709551617}',
    '{"count": 9007199254740993.0, "level": 1e-400}',
    '{"count": 1e-400}',
    '{"count": 1, "level": 1e999}',
    '{"count": 1, "anything": [1e999]}',
    '{"count": 1, "new": NaN}',
    r'{"count": 1, "count": 2, "anything": "\ud800"}',
    b'\xef\xbb\xbf{"count": 1}',
    '{"count": 1}'.encode("utf-16"),
    bytearray(b'{"count": 1}'),
    '{"count": 1, "anything": %s}' % ("[" * 250 + "]" * 250),
    b'{"count": 1, "anything": "\xff"}',
    '{"count": 1} x',
    "",
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    sys.path.insert(0, str(folder))

    def build(name, **options):
        wiresmith.generate(schema(SCHEMA), folder / name, **options)
        importlib.invalidate_caches()
        return importlib.import_module(name)

    yield build
    sys.path.remove(str(folder))


@pytest.fixture(scope="module")
def frozen(build):
    return build("frozen_orders", frozen=True)


def test_frozen_models_are_hashable_and_cannot_be_assigned(frozen):
    order = frozen.Order.from_dict(ORDER)
    copies = [
        frozen.Order.from_dict(ORDER, lenient=True),
        copy.deepcopy(order),
        pickle.loads(pickle.dumps(order)),
        dataclasses.replace(order),
    ]
    assert {order, *copies} == {order} and type(order) is frozen.Order
    assert dataclasses.replace(order, tags=None) not in {order}
    assert order.to_dict() == ORDER
    with pytest.raises(dataclasses.FrozenInstanceError):
        order.lines[0].count = 2


def test_a_frozen_model_keeps_its_drift(frozen):
    line = frozen.Line.from_dict({"level": None}, lenient=True)
    assert line.to_dict() == {"level": None} and line in {copy.copy(line)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        line.count = 2


def verdict(package, text):
    try:
        return repr(package.Line.from_json(text).to_dict())
    except package.ValidationError as error:
        return error.problems


@pytest.mark.parametrize("parser", ["jiter", "msgspec"])
def test_every_parser_gives_the_same_verdicts(build, parser):
    standard, other = build("json_orders"), build(f"{parser}_orders", parser=parser)
    assert parser in other._runtime.parser.__doc__
    for text in TEXTS:
        assert verdict(other, text) == verdict(standard, text), text
