"""The HTTP contract in the schema language."""

import re
from pathlib import Path

import pytest

from support import ROOT, faults, schema
from wiresmith import load
from wiresmith.frontend.native.writer import write_schema
from wiresmith.ir.messages import FORM, SIMPLE, Style
from wiresmith.ir.security import Credential
from wiresmith.project.loading import loads


@pytest.fixture(scope="module")
def depot():
    return load(Path(__file__).with_name("contract.yaml"))


def test_the_whole_contract_is_written_and_read_back(depot):
    assert loads(write_schema(depot)) == depot


def test_a_method_has_its_own_security_or_its_connections(depot):
    service = depot.services["Parcels"]
    find, follow, send = map(service.security_of, service.methods)
    assert find == (
        (Credential("token"),),
        (Credential("oauth", ("parcels:read",)),),
        (Credential("key"), Credential("account")),
    )
    assert (follow, send[-1]) == ((), ())
    assert service.connection.base_url == "https://eu.example.com"


def test_an_event_stream_is_a_stream_without_saying_so(depot):
    find, follow, _ = depot.services["Parcels"].methods
    assert [content.stream for content in find.responses[0].contents] == [False, True]
    assert follow.responses[0].contents[0].stream


def method(text):
    return f"services: {{S: {{methods: {{m: {{route: 'GET /a', {text}}}}}}}}}"


@pytest.mark.parametrize(
    ("place", "said", "style"),
    [
        ("query", "style: repeat", FORM),
        ("query", "style: comma", Style("form")),
        ("query", "explode: false", Style("form")),
        ("query", "style: deep, explode: true", Style("deep")),
        ("header", "style: repeat", SIMPLE),
        ("header", "style: deep", SIMPLE),
        ("header", "explode: true", Style("simple", explode=True)),
        ("cookie", "style: cookie", Style("cookie", explode=True)),
    ],
)
def test_a_style_means_what_its_place_allows(place, said, style):
    read = schema(method(f"{place}: {{a: {{type: any, {said}}}}}"))
    assert read.services["S"].methods[0].parameters[0].style == style
    assert loads(write_schema(read)) == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (method("security: tokn"), 'unknown security scheme "tokn"'),
        (method("query: {a: {type: any, style: matrix}}"), '"style" needs one of'),
        (method("query: {a: any}, querystring: {b: any}"), "is the whole query"),
        (method("body: {content: {}}"), '"content" needs media types'),
        (method("returns: {type: any, event: any}"), "only text/event-stream has"),
        ("security: {a: {header: X, query: y}}", "exactly one of http, header"),
        ("security: {a: {header: ''}}", "needs the name of its header"),
        ("security: {a: beerer}", "one of bearer, basic"),
        ("webhooks: {Lost: {}}", "must be in snake_case"),
        ("webhooks: {lost: {body: Parcle}}", 'unknown type "Parcle"'),
        ("root: Parcle", 'unknown type "Parcle"'),
        ("services: {connection: {base_url: 'https://a', servers: [/b]}}", "not both"),
    ],
)
def test_a_fault_in_the_contract_is_told_once(text, message):
    [fault] = faults(text)
    assert message in fault


def test_the_manuals_schemas_load():
    page = (ROOT / "docs/services.md").read_text(encoding="utf-8")
    whole, *parts = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert loads(whole).webhooks
    assert parts and all(map(schema, parts))
