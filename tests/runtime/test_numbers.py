"""No number is changed in silence."""

import json

import pytest

from support import package


@pytest.fixture(scope="module")
def m():
    return package("""
        types:
          Count: integer
          Counts: {fields: {all: "list[integer | string]", "pair?": "tuple[integer, any]"}}
          Small: {type: integer, maximum: 9007199254740992}
          Level: number
          One: Literal[1]
    """)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("9007199254740993.0", 9007199254740993),
        ("1e23", 10**23),
        ("3.0", 3),
        ("0e99999999999999999999999", 0),
    ],
)
def test_an_integer_is_read_from_its_text(m, text, number):
    assert repr(m.codecs.Count.from_json(text)) == repr(number)
    counts = m.Counts.from_json(f'{{"all": [{text}], "pair": [{text}, {text}]}}')
    assert counts.all == [number] and counts.pair == (number, float(text))
    assert type(counts.pair[1]) is float


@pytest.mark.parametrize(
    "text", ["1e-400", "1.0000000000000000001", "1e-99999999999999999999999"]
)
def test_a_fraction_that_a_float_loses_is_no_integer(m, text):
    with pytest.raises(m.ValidationError, match=f"an integer, got the number {text}"):
        m.codecs.Count.from_json(text)
    with pytest.raises(m.ValidationError):
        m.codecs.One.from_json(text)
    assert m.codecs.Level.from_json(text) == json.loads(text)


def test_constraints_see_the_exact_integer(m):
    with pytest.raises(m.ValidationError, match="at most"):
        m.codecs.Small.from_json("9007199254740993.0")
