"""What a generated class offers to the program that builds and shows it."""

import dataclasses
import pickle
from typing import get_args

import pytest

from support import package, schema
from wiresmith import backends
from wiresmith.backends.context import Options
from wiresmith.backends.python import live

NOTICES = """
vocabularies:
  Channel: {open: true, values: [news, sport]}
types:
  Email: {fields: {kind: 'Literal["email"]', address: string}}
  Text: {fields: {"kind?": {type: 'Literal["text"]', default: text}, to: string}}
  Ping: {fields: {"kind?": 'Literal["ping"]', "loud?": 'Literal[true]'}}
  Notice: {union: [Email, Text, Ping], tag: kind}
  Account:
    fields:
      name: string
      channels: list[Channel]
      "password?": string(format="password")
      token: {type: string | null, write_only: true, default: null}
    rules:
      named: {holds: len(name) > 0, message: needs a name}
"""


@pytest.fixture(scope="module")
def notices():
    return package(NOTICES)


def test_a_tag_is_the_constructors_default(notices):
    assert notices.Email(address="a").to_dict() == {"kind": "email", "address": "a"}
    assert notices.Text(to="a").to_dict() == {"kind": "text", "to": "a"}
    assert notices.Ping().to_dict() == {"kind": "ping"}


def test_decoding_invents_no_tag(notices):
    assert notices.Text.from_dict({"to": "a"}).to_dict() == {"to": "a"}
    with pytest.raises(notices.ValidationError, match="kind"):
        notices.Email.from_dict({"address": "a"})


def test_an_open_vocabulary_takes_any_string_and_names_the_known_ones(notices):
    account = notices.Account.from_dict({"name": "a", "channels": ["weather"]})
    assert account.channels == ["weather"]
    known, other = get_args(notices.Channel)
    assert (get_args(known), other) == (notices.CHANNELS, str)
    assert notices.codecs.Channel.validate(1)


def test_a_repr_shows_no_secret(notices):
    account = notices.Account(name="a", channels=[], password="p", token="t")
    assert repr(account) == "Account(name='a', channels=[])"


def test_a_broken_rule_gives_its_message(notices):
    [problem] = notices.codecs.Account.validate({"name": "", "channels": []})
    assert (problem.message, problem.rule) == ("needs a name", "named")


def test_frozen_models_are_decoded_as_their_own_class():
    data = {"name": "a", "channels": ["news"], "token": None, "more": 1}
    with live.package(schema(NOTICES), Options(frozen=True)) as frozen:
        account = frozen.Account.from_dict(data)
        assert type(account) is frozen.Account and account.to_dict() == data
        assert {account} == {pickle.loads(pickle.dumps(account))}
        with pytest.raises(dataclasses.FrozenInstanceError):
            account.name = "b"


RECORD = """\
{% extends "builtin/python/record.py.jinja" %}
{% block decorators %}
@{{ use("typing", "final") }}
{{ super() -}}
{% endblock %}
{% block methods %}

    def label(self) -> str:
        return {{ record.name | tojson }}

    def keys(self) -> list[str]:
        return {{ record.fields | map(attribute="key") | list | tojson }}
{% endblock %}
"""


def test_a_template_adds_to_each_class_through_its_blocks(tmp_path):
    (tmp_path / "python").mkdir()
    (tmp_path / "python/record.py.jinja").write_text(RECORD)
    types = schema("""
        types:
          Pet: {fields: {petName: string}}
          Row: {typed_dict: true, fields: {n: integer}}
    """)
    source = backends.render(types, "python", tmp_path)["models.py"]
    assert "from typing import Final, TypedDict, final\n" in source
    assert source.partition("\n\n\n")[2] == (
        "@final\n"
        "@dataclass(slots=True, kw_only=True)\n"
        "class Pet(Model):\n"
        "    pet_name: str\n\n"
        "    def label(self) -> str:\n"
        '        return "Pet"\n\n'
        "    def keys(self) -> list[str]:\n"
        '        return ["petName"]\n\n\n'
        "class Row(TypedDict):\n"
        "    n: int\n"
    )
