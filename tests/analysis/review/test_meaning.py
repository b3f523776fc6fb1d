"""Edits after which every message is valid but means something else, and the reverse."""

import pytest

from support import HEADER, schema
from support.diffing import changes
from support.projects import run
from wiresmith.analysis.review import reports
from wiresmith.project.reviewing import Gate


def api(methods, types="{}", connection="{}"):
    service = f"connection: {connection}, Api: {{methods: {{{methods}}}}}"
    return f"services: {{{service}}}\ntypes: {types}\n"


def outcome(text, *edits):
    """Whom the edit breaks on the wire, or else whether it changes behaviour."""
    found = changes(text, *edits)
    broken = " ".join(sorted({b for c in found for b in c.breaks} - {"code"}))
    return broken or ("behaviour" if any(c.changes_behaviour for c in found) else "")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("/{src}/{dst}", "/{dst}/{src}", "writers"),
        ("/{srcId}/{dstId}", "/{dst_id}/{src_id}", "writers"),
        ("/{src}/{dst}", "/{dst}/{origin}", "writers"),
        ("/{user_id}/{id}", "/{id}/{user_id}", "writers"),
        ("/{src}/{dst}", "/{origin}/{target}", ""),
        ("/{id}/{post_id}", "/{user_id}/{id}", ""),
        ("/{file}", "/{file*}", ""),
        ("/{file*}", "/{file}", "writers"),
    ],
)
def test_placeholders(old, new, expected):
    assert outcome(api(f"call: {{route: 'GET {old}'}}"), old, new) == expected


def test_methods_that_trade_routes_have_moved_unless_their_descriptions_stay():
    text = api("start: {route: POST /a, doc: One.}, stop: {route: POST /b, doc: Two.}")
    assert outcome(text, "/a", "/x", "/b", "/a", "/x", "/b") == "writers"
    assert outcome(text, "start", "tmp", "stop", "start", "tmp", "stop") == ""


def test_names_that_shift_along_their_routes_break_no_client():
    text = api("get: {route: GET /v1}, next: {route: GET /v2}")
    edits = "get:", "legacy:", "next:", "next: {route: GET /v3}, get:"
    assert outcome(text, *edits) == ""


SECRET = "{type: string, write_only: true}"


@pytest.mark.parametrize("holder", ["returns", "webhook"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("next?: string", "after?: {type: string, renamed_from: next}", "readers"),
        ("next_page?: string", "nextPage?: string", "readers"),
        ("nick?: string", "nickname?: string", "readers"),
        ("next?: string", "colour?: string", "behaviour"),
        ("next?: string", "", "behaviour"),
        ("size?: integer", "box?: Box", "readers"),
        ("box?: Box", "size?: integer", "readers"),
        ("pin?: string", f"pin?: {SECRET}", "behaviour"),
        ("pin: string", f"pins: {SECRET}", "readers"),
        (f"pin: {SECRET}", "pin: string", "behaviour"),
        (f"pin?: {SECRET}", "", ""),
    ],
)
def test_what_readers_look_for(holder, old, new, expected):
    types = f"""
types:
  Box: {{fields: {{"size?": integer}}}}
  Out:
    fields:
      id: boolean
      {old}
"""
    text = "services: {Api: {methods: {call: {route: GET /a, returns: Out}}}}"
    if holder == "webhook":
        text = "webhooks: {made: {body: Out}}"
    assert outcome(text + types, f"  {old}\n", f"  {new}\n") == expected


@pytest.mark.parametrize(
    ("new", "expected"), [("'X-Next-Id?': string", "readers"), ("", "behaviour")]
)
def test_an_optional_response_header(new, expected):
    old = "'X-Next?': string"
    text = api(f"call: {{route: GET /a, answers: {{204: {{headers: {{{old}}}}}}}}}")
    assert outcome(text, old, new) == expected


def query(type_, key="n?"):
    return api(f"call: {{route: GET /a, query: {{'{key}': '{type_}'}}}}")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('Literal["true", "false"]', "boolean", ""),
        ('Literal["1", "2"]', "integer", ""),
        ('list[Literal["1.5"]]', "list[number]", ""),
        ('string(pattern="^[1-9][0-9]*$")', "integer", ""),
        ('string(pattern="^[0-9]*$")', "integer", "writers"),
        ('string(pattern="[0-9]+")', "integer", "writers"),
        ("string | null", "string", ""),
    ],
)
def test_a_parameter_is_text(old, new, expected):
    assert outcome(query(old), old, new) == expected


def test_null_in_a_required_query_is_a_missing_parameter():
    assert outcome(query("string | null", "n"), " | null", "") == "writers"


@pytest.mark.parametrize(
    ("old", "new", "request_line", "problem"),
    [
        ('Literal["1", "2", "3", "all"]', "integer", "GET /a?n=all", "an integer"),
        ('Literal["1", "50"]', "integer(maximum=9)", "GET /a?n=50", "at most 9"),
    ],
)
def test_a_witness_is_refused_as_text(old, new, request_line, problem):
    [witness] = [c.witness for c in changes(query(old), old, new) if c.witness]
    assert witness.http == request_line and problem in witness.problem


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("https://Shop.test:443/v1", ""),
        ("https://shop.test:80/v1", "writers"),
        ("https://shop.test/V1", "writers"),
    ],
)
def test_one_address_has_many_spellings(new, expected):
    old = "https://shop.test/v1"
    text = api("call: {route: GET /a}", connection=f"{{base_url: '{old}'}}")
    assert outcome(text, old, new) == expected


def changelog(text, old, new):
    pair = schema(text), schema(text.replace(old, new))
    return reports.changelog_report(Gate().review([pair])).splitlines()


def test_the_changelog_lists_every_operation_that_a_change_reaches():
    readers = (f"get{n}: {{route: GET /{n}, returns: User}}" for n in range(6))
    methods = ", ".join(["add: {route: POST /a, body: User}", *readers])
    text = api(methods, "{User: {fields: {'nick?': string}}}")
    assert changelog(text, "nick?", "nick") == [
        "### Many operations",
        "",
        "In `GET /0`, `GET /1`, `GET /2`, `GET /3`, `GET /4`, `GET /5`:",
        "",
        "- `User.nick` is now required",
        "",
        "### `POST /a`",
        "",
        "- **Breaking:** `User.nick` is now required",
    ]


def test_a_secret_that_is_now_sent_stands_under_its_operation():
    text = api(
        "get: {route: GET /a, returns: A}", f"{{A: {{fields: {{pin: {SECRET}}}}}}}"
    )
    assert changelog(text, SECRET, "string") == [
        "### `GET /a`",
        "",
        "- **Behaviour:** `A.pin` is no longer `write_only`",
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("/v3", "/v4", "was `https://a.test/v3`, and is now `https://a.test/v4`"),
        (
            "boolean",
            "tuple[string, number] | integer",
            "was boolean, and is now `tuple[string, number] | integer`",
        ),
        ("a.b", "a.c", "was `{code: a.b}`, and is now `{code: a.c}`"),
    ],
)
def test_a_code_span_holds_one_whole_thing(old, new, expected):
    connection = "{base_url: 'https://a.test/v3', errors: {code: a.b}}"
    text = api("get: {route: GET /a, returns: 'boolean'}", connection=connection)
    pair = schema(text), schema(text.replace(old, new))
    [change] = Gate().review([pair]).changes
    assert reports.changelog._prose(change.message) == expected


CONTRACT = """
services: {Api: {methods: {add: {route: POST /a, body: Stay, answers: {200: Stay}}}}}
types:
  Stay:
    fields: {id: {type: string, read_only: true}, start: integer, end: integer}
    rules: {ordered: start <= end}
"""
SERVED = """
openapi: 3.1.0
info: {title: test, version: ""}
paths:
  /a:
    post:
      operationId: add
      tags: [Api]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StayInput"}}}
      responses:
        "200":
          description: ""
          content: {application/json: {schema: {$ref: "#/components/schemas/Stay"}}}
components:
  schemas:
    Stay:
      type: object
      required: [id, start, end]
      properties:
        {id: {type: string, readOnly: true}, start: {type: integer}, end: {type: integer}}
    StayInput:
      type: object
      required: [start, end]
      properties: {start: {type: integer}, end: {type: integer}}
"""


def test_a_description_that_keeps_its_contract_breaks_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "contract.yaml").write_text(HEADER + CONTRACT)
    (tmp_path / "served.yaml").write_text(SERVED)
    status, out, _ = run("diff contract.yaml served.yaml")
    assert status == 0 and "Stay" not in out
    (tmp_path / "looser.yaml").write_text(HEADER + CONTRACT.partition("    rules")[0])
    assert "loses the rule ordered" in run("diff contract.yaml looser.yaml").out
    assert "gains the rule ordered" in run("diff served.yaml contract.yaml").out
