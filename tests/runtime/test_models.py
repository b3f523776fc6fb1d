"""Subclasses, secrets, messages and open vocabularies."""

import dataclasses
import datetime
import pickle

import pytest

from support import schema
from wiresmith.backends.python import live

SCHEMA = """
    vocabularies:
      Wood: {values: [oak, pine], open: true}
      Pin: ["1234"]
    types:
      Line:
        fields: {count: integer, "wood?": Wood, "at?": datetime}
        rules:
          not_thirteen: {holds: count != 13, message: order twelve or fourteen}
          not_seven: count != 7
      Order: {fields: {lines: "list[Line]"}}
      Login:
        fields:
          user: string
          password?: string(format="password")
          pins?: {type: "list[Pin | integer(maximum=9)]", write_only: true}
          card?: {type: integer, write_only: true}
      Pass: {typed_dict: true, fields: {word: {type: string, write_only: true}}}
      Safe: {extra: 'string(format="password")', fields: {passes: "list[Pass]"}}
      Shape: {closed: true, fields: {name: string}}
      Square: {extends: Shape, fields: {side: integer}}
"""


@pytest.fixture(scope="module")
def m():
    with live.package(schema(SCHEMA)) as generated:
        yield generated


def test_a_subclass_has_its_post_init_run_and_may_keep_state(m):
    @dataclasses.dataclass
    class Doubled(m.Line):
        twice: int = dataclasses.field(init=False)

        def __post_init__(self):
            self.twice = 2 * self.count

    for line in (Doubled(count=2), Doubled.from_json('{"count": 2}')):
        assert (type(line), line.twice, line.to_dict()) == (Doubled, 4, {"count": 2})


def test_a_field_that_would_be_lost_is_refused(m):
    @dataclasses.dataclass
    class Priced(m.Line):
        price: float = 0

    for make in (lambda: Priced(count=1), lambda: Priced.from_dict({"count": 1})):
        with pytest.raises(TypeError, match="Priced.price would be neither read nor"):
            make()


def test_a_post_init_that_would_be_skipped_is_refused(m):
    class Checked(m.Line):
        def __post_init__(self):
            raise AssertionError

    with pytest.raises(TypeError, match="decorate the class with @dataclass"):
        Checked(count=1)


def test_a_subclass_reads_leniently_too(m):
    class Mine(m.Line):
        pass

    line = Mine.from_dict({"wood": None}, lenient=True)
    assert isinstance(line, Mine) and line.to_dict() == {"wood": None}


def test_a_closed_base_does_not_write_a_subtypes_keys(m):
    with pytest.raises(m.ValidationError, match="/side: is not a key of Shape"):
        m.codecs.Shape.to_json(m.Square(name="a", side=1))


def test_no_secret_shows_in_a_repr_or_a_message(m):
    login = m.Login(user="ann", password="hunter2", pins=["1234"])
    assert repr(login) == "Login(user='ann')"
    assert repr(m.Safe(passes=[{"word": "a"}], extra_fields={"b": "c"})) == "Safe()"
    data = {"user": 1, "password": 271828, "pins": ["4321"], "card": "4111"}
    assert [problem.message for problem in m.codecs.Login.validate(data)] == [
        "expected a string, got the number 1",
        "expected a string, got a number",
        "a string is not a Pin (1234)",
        "expected an integer, got a string",
    ]


def test_a_rule_says_its_message_and_its_name(m):
    problems = m.codecs.Order.validate({"lines": [{"count": 13}, {"count": 7}]})
    assert [(*p, p.rule) for p in pickle.loads(pickle.dumps(problems))] == [
        ("/lines/0", "order twelve or fourteen", "not_thirteen"),
        ("/lines/1", "breaks the rule not_seven", "not_seven"),
    ]


def test_a_time_without_an_offset_says_so(m):
    naive = datetime.datetime.fromisoformat("2026-01-02T03:04:05")
    with pytest.raises(m.ValidationError, match="/at: .* has no offset from UTC"):
        m.Line(count=1, at=naive).to_json()
    with pytest.raises(m.ValidationError, match="/at: .* has no offset from UTC"):
        m.Line.from_dict({"count": 1, "at": naive.isoformat()})


def test_nan_in_an_integer_field_is_not_written(m):
    with pytest.raises(m.ValidationError, match="/count: "):
        m.Line(count=float("nan")).to_dict()


def test_an_open_vocabulary_takes_any_string(m):
    assert m.codecs.Line.validate({"count": 1, "wood": "teak"}) == []
    [problem] = m.codecs.Wood.validate(1)
    assert problem.message == "expected a string, got the number 1"
