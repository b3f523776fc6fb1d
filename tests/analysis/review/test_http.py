"""What travels around the types: parameters, media types, hooks, servers, credentials."""

import json
from unittest.mock import patch

import pytest

from support.diffing import changes, verdicts

FORM = "application/x-www-form-urlencoded"
TYPES = """
types:
  Note: {fields: {text: string, "tags?": "list[string]", "size?": integer}}
  Window: {fields: {start: integer, "count?": integer}}
"""
SCHEMES = """
security:
  token: bearer
  key: {header: X-Key}
  login:
    oauth2:
      password: {token_url: "https://a.test/token", scopes: {read: Reads., write: Writes.}}
"""


def method(text):
    return f"{TYPES}{SCHEMES}services: {{Api: {{methods: {{call: {{route: POST /a, {text}}}}}}}}}"


def webhook(text):
    return f"{TYPES}{SCHEMES}webhooks: {{made: {{{text}}}}}"


def callback(text):
    return method(
        f"callbacks: {{done: {{route: 'POST {{$request.body#/url}}', {text}}}}}"
    )


def broken(text, old, new):
    """Whom the edit breaks on the wire, and whom its undoing does."""
    # Witnesses take most of the time, and have no say in that.
    with patch("wiresmith.analysis.review.judgement.find_witnesses", return_value={}):
        sides = changes(text, old, new), changes(text.replace(old, new), new, old)
    return tuple(
        " ".join(sorted({b for c in found for b in c.breaks} - {"code"}))
        for found in sides
    )


def query(spec):
    return f"query: {{n: {spec}}}"


def form(spec):
    return f"body: {{type: Note, media: {FORM}, {spec}}}"


def multipart(spec):
    return (
        f"body: {{type: Note, media: multipart/form-data, encoding: {{text: {spec}}}}}"
    )


def file(constraint):
    return (
        f"body: {{media: multipart/form-data, fields: {{a: 'string({constraint})'}}}}"
    )


def content(*media):
    return f"{{content: {{{', '.join(f'{json.dumps(m)}: Note' for m in media)}}}}}"


# An old request, a new one, and whether the edit and its undoing are breaks.
REQUESTS = [
    (query("integer"), query("string"), False, True),
    (query("'list[integer]'"), query("'list[string]'"), False, True),
    (query("integer | string"), query("'list[string]'"), False, True),
    (query("string"), query("'list[string](min_items=2)'"), True, True),
    (query("string"), query("{type: 'list[string]', style: comma}"), True, True),
    (query("integer"), query("{type: integer, style: comma}"), False, False),
    (query("'list[string]'"), query("{type: 'list[string]', style: pipe}"), True, True),
    (query("Window"), query("{type: Window, style: deep}"), True, True),
    (query("Window"), query("{type: Window, media: application/json}"), True, True),
    (query("string"), query("{type: string, allow_reserved: true}"), False, True),
    (query("string"), query("{type: string, allow_empty: true}"), False, True),
    (query("Window"), "query: {start: integer, 'count?': integer}", False, False),
    (query("Window"), "query: {start: integer, count: integer}", True, False),
    (
        query("{type: Window, style: deep}"),
        "query: {'n[start]': integer, 'n[count]?': integer}",
        False,
        False,
    ),
    ("query: {'q?': string}", "query: {'search?': string}", True, True),
    ("query: {'q?': string}", "query: {'page?': integer}", False, False),
    (
        "query: {'q?': {type: string, doc: Words to find.}}",
        "query: {'lang?': {type: string, doc: A language tag.}}",
        False,
        False,
    ),
    ("query: {'size?': integer}", "body: {type: Note, optional: true}", True, True),
    ("doc: ''", "header: {Authorization: string}", True, False),
    ("security: key", "header: {x-key: string}", False, False),
    ("body: Note", f"body: {content('application/json', FORM)}", False, True),
    (f"body: {content('image/png')}", f"body: {content('image/*')}", False, True),
    ("body: Note", f"body: {content('application/json; charset=UTF-8')}", False, False),
    ("body: Note", f"body: {content('application/json; v=2')}", True, False),
    (form("doc: ''"), form("encoding: {tags: {explode: false}}"), True, True),
    (form("doc: ''"), form("encoding: {tags: {explode: true}}"), False, False),
    (form("doc: ''"), form("encoding: {text: {explode: false}}"), False, False),
    (multipart("image/png"), multipart("'image/png, image/gif'"), False, True),
    (multipart("{}"), multipart("{headers: {X-Sum: string}}"), True, False),
    (
        "body: {type: integer, media: text/plain}",
        "body: {type: string, media: text/plain}",
        False,
        True,
    ),
    (
        "body: {type: any, media: image/png}",
        "body: {type: 'string(content_media_type=\"image/png\")', media: image/png}",
        False,
        False,
    ),
    ("body: 'Literal[\"a\"]'", "body: 'string(format=\"uuid\")'", True, True),
    ("body: 'Literal[1]'", "body: 'integer(format=\"int32\")'", False, True),
    (
        file('format="binary"'),
        file('content_media_type="application/octet-stream"'),
        False,
        False,
    ),
    (file('format="binary"'), file("min_length=0"), True, True),
    ("security: token", "security: [token, key]", False, True),
    ("security: token", "security: {token: [], key: []}", True, False),
    ("security: {login: [read]}", "security: {login: [read, write]}", True, False),
    ("security: []", "security: key", True, False),
]


@pytest.mark.parametrize(("old", "new", "there", "back"), REQUESTS)
def test_an_edit_to_a_request(old, new, there, back):
    expected = tuple("writers" if each else "" for each in (there, back))
    assert broken(method(old), old, new) == expected


def header(spec):
    return f"returns: {{headers: {{{spec}}}}}"


@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        (header("N: integer"), header("N: string"), True, False),
        (header("N: integer"), header("'N?': integer"), True, False),
        (header("N: integer"), header("n: integer"), False, False),
        (header("N: integer"), header("M: boolean"), True, True),
        (header("'N?': integer"), header("'M?': boolean"), False, False),
        (
            "returns: Note",
            f"returns: {content('application/json', 'text/xml')}",
            False,
            True,
        ),
        ("returns: Note", f"returns: {content('*/*')}", False, False),
        (
            "returns: Note",
            "returns: {type: Note, media: text/event-stream}",
            True,
            True,
        ),
        ("answers: {200: {}}", "answers: {302: {}}", True, True),
        ("answers: {404: Note}", "answers: {404: {}}", True, False),
    ],
)
def test_an_edit_to_a_response(old, new, there, back):
    expected = tuple("readers" if each else "" for each in (there, back))
    assert broken(method(old), old, new) == expected


@pytest.mark.parametrize("hook", [webhook, callback])
@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        ("body: integer", "body: number", "readers", ""),
        ("returns: integer", "returns: number", "", "writers"),
        ("header: {Sig: string}", "header: {'Sig?': string}", "readers", ""),
        ("security: key", "security: [key, token]", "readers", ""),
        ("answers: {200: {}, 202: {}}", "answers: {200: {}}", "writers", ""),
    ],
)
def test_a_hook_runs_the_other_way(hook, old, new, there, back):
    assert broken(hook(old), old, new) == (there, back)


def test_a_hook_that_goes_breaks_its_readers():
    assert verdicts(webhook("body: Note"), "made", "lost") == {
        "hook_removed:webhooks.made": "readers",
        "hook_added:webhooks.lost": "",
    }


def test_a_number_in_a_form_is_a_valid_string_but_not_in_json():
    edit = '"size?": integer', '"size?": string'
    assert broken(method(form("doc: ''")), *edit) == ("", "writers")
    assert broken(method("body: Note"), *edit) == ("writers", "writers")


@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        ("a.test/token", "b.test/token", "writers", "writers"),
        ("password:", "client_credentials:", "writers", "writers"),
        ("read: Reads., write: Writes.", "read: Reads.", "", ""),
        ("read: Reads., write: Writes.", "write: Writes.", "writers", ""),
        ("X-Key", "X-Pass", "", ""),
    ],
)
def test_an_edit_to_a_security_scheme(old, new, there, back):
    text = method("security: {login: [read]}")
    assert broken(text, old, new) == (there, back)


REGIONS = "{url: 'https://{r}.a.test', variables: {r: {default: eu, values: [eu, us]}}}"


@pytest.mark.parametrize(
    ("old", "new", "there", "back"),
    [
        ("[/v1]", "[/v2]", "writers", "writers"),
        ("[]", "[/v2]", "writers", "writers"),
        ("[/v1]", "['https://a.test/v1/']", "", ""),
        ("['https://a.test']", "['https://b.test']", "writers", "writers"),
        ("['https://a.test']", "['https://b.test', 'https://a.test']", "", "writers"),
        ("['https://us.a.test']", f"[{REGIONS}]", "", "writers"),
    ],
)
def test_an_edit_to_the_servers(old, new, there, back):
    text = f"services: {{connection: {{servers: {old}}}, Api: {{methods: {{a: {{route: GET /a}}}}}}}}"
    assert broken(text, old, new) == (there, back)


def test_a_prefix_may_move_from_the_server_to_the_routes():
    text = """
        services:
          connection: {base_url: "https://a.test/v1"}
          Api: {methods: {a: {route: GET /a}}}
    """
    [change] = changes(text, "test/v1", "test", "GET /a", "GET /v1/a")
    assert change.breaks == ["code"]


@pytest.mark.parametrize(
    ("old", "new", "party", "http", "problem"),
    [
        (
            "query: {n: 'integer(minimum=9, maximum=9)'}",
            "query: {n: 'integer(minimum=9, maximum=8)'}",
            "writers",
            "POST /a?n=9",
            "at most 8",
        ),
        ("doc: ''", "header: {Key: string}", "writers", "POST /a", '"Key" is missing'),
        (
            "cookie: {'a?': 'Literal[1]'}",
            "cookie: {'b?': 'Literal[1]'}",
            "writers",
            "POST /a\nCookie: a=1",
            'looks for the cookie "b"',
        ),
        (
            query("'list[Literal[1]]'"),
            query("{type: 'list[Literal[1]]', style: comma}"),
            "writers",
            "POST /a?n=1&n=1",
            "must be written as form",
        ),
        (
            f"body: {{media: {FORM}, fields: {{a: 'Literal[1]'}}}}",
            f"body: {{media: {FORM}, fields: {{a: 'Literal[1]', b: string}}}}",
            "writers",
            f"POST /a\nContent-Type: {FORM}\n\na=1",
            '"b" is missing',
        ),
        (
            header("N: 'Literal[1]'"),
            header("N: 'Literal[1, 2]'"),
            "readers",
            "HTTP/1.1 200\nN: 2",
            "2",
        ),
    ],
)
def test_the_witness_is_the_whole_message(old, new, party, http, problem):
    [change] = changes(method(old), old, new)
    assert change.witnesses[party].http == http
    assert problem in change.witnesses[party].problem


def test_an_optional_key_that_moves_breaks_writers_and_one_that_goes_changes_behaviour():
    text = method("body: Order").replace(
        "types:", "types:\n  Order: {fields: {a: Window}}"
    )
    moved = changes(
        text, ', "count?": integer', "", "{a: Window", '{"count?": integer, a: Window'
    )
    assert (moved[0].path, moved[0].breaks) == (
        "Window.count",
        ["writers", "code"],
    )
    [gone] = changes(text, ', "count?": integer', "")
    assert (gone.breaks, gone.changes_behaviour) == (["code"], True)
    [output] = changes(text.replace("body:", "returns:"), ', "count?": integer', "")
    assert (output.breaks, output.changes_behaviour) == (["code"], True)


def test_an_open_vocabulary_gains_values_freely():
    text = "vocabularies: {Kind: {open: true, values: [a, b]}}"
    assert verdicts(text, "a, b", "a, b, c") == {"known_value_added:Kind:c": ""}
    assert broken(text, "open: true", "open: false") == ("writers", "readers")


ACCOUNT = """
    services: {Api: {methods: {save: {route: PUT /a, body: Account, returns: Account}}}}
    types:
      Account:
        fields:
          id: {type: string, read_only: true}
          password: {type: string, write_only: true}
"""


def test_a_witness_of_a_request_has_no_read_only_key():
    [change] = changes(ACCOUNT, "id:", "age: integer\n      id:")
    assert change.witness.type == "AccountInput"
    assert list(change.witness.value) == ["password"]


def test_a_write_only_key_was_never_promised_to_readers():
    found = verdicts(
        ACCOUNT, "password: {type: string, write_only: true}", "password?: string"
    )
    assert set(found.values()) == {""}


def test_an_input_type_that_goes_breaks_code():
    found = verdicts(ACCOUNT, "id:", "id?:", "password:", "password?:")
    assert found["type_removed:AccountInput"] == "code"
