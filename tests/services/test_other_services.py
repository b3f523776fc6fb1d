"""Clients of an imported OpenAPI description, and of a schema with awkward names."""

import pytest

from services.drivers import KEY
from services.server import Reply

BOOK = {"title": "Emma"}


@pytest.fixture
def books(connect):
    return connect("library_client", "books")


@pytest.fixture
def awkward(connect):
    return connect(
        "awkward_client", "models" if connect.language == "python" else "models_"
    )


def test_parameters_go_where_and_how_the_description_says(books, server):
    server.will_reply([BOOK])
    given = {"tag": ["a", "b c"], "ids": [1, 2], "year": {"gt": 1800}, "lent": False}
    assert books("search", **given, branch="north", shelf="a;b") == [BOOK]
    assert server.lines == [
        "GET /books?ids=1%7C2&lent=false&tag=a&tag=b%20c&year%5Bgt%5D=1800"
    ]
    expected = {"branch": "north", "cookie": "shelf=a%3Bb", "x-library-key": KEY}
    assert server.received[0].headers.items() >= expected.items()


def test_what_the_server_assumes_is_not_sent_and_a_key_is_optional(books, server):
    del books.settings["api_key"]
    server.will_reply([])
    books("search")
    assert server.lines == ["GET /books"]
    assert "x-library-key" not in server.received[0].headers


def test_a_header_cannot_start_another(books):
    assert books.failure("search", branch="a\r\nb: c").pointers == ["/branch"]


def test_without_a_server_in_the_description_the_address_must_be_given(books):
    del books.settings["base_url"]
    assert books.failure("search").kind == "usage"


def test_each_status_has_its_own_answer(books, server):
    server.will_reply(Reply(BOOK, 201), Reply(b"", 204), b"")
    assert [books("save", 1, body=BOOK) for _ in range(2)] == [BOOK, None]
    assert books("exists", 1) is None
    assert server.lines == ["PUT /books/1", "PUT /books/1", "HEAD /books/1"]
    assert server.received[0].headers["content-type"] == "application/merge-patch+json"
    assert books.failure("save", 1, body={"title": ""}).pointers == ["/title"]


def test_forms_text_and_bytes(books, server):
    latin = {"Content-Type": "text/plain; charset=iso-8859-1"}
    server.will_reply(Reply(b"pr\xeat", headers=latin), b"", Reply(b"", 204))
    assert books("lend", 1, body={"days": 3, "to": {"names": ["A"]}}) == "prêt"
    books("lend", 1)
    books("set_cover", 1, body=b"\x89PNG")
    bodies = [b"days=3&to%5Bnames%5D%5B0%5D=A", b"", b"\x89PNG"]
    assert [request.body for request in server.received] == bodies


def test_the_usual_error_bodies_need_no_declaration(books, server):
    server.will_reply(Reply({"message": "Gone.", "code": 7}, 404))
    error = books.failure("search")
    assert (error.code, error.message, error.body["code"]) == ("7", "Gone.", 7)


def test_a_filled_default_is_sent_and_an_inherited_name_is_not(awkward, server):
    server.will_reply(b"")
    awkward("twice", "x")
    assert server.lines == ["GET /twice/x?sort=a&sort=b"]


def test_null_is_not_taken_for_the_default(awkward, server):
    server.will_reply(b"", b"")
    awkward("recent"), awkward("recent", days=None)
    assert server.lines == ["GET /recent?days=7", "GET /recent"]


def test_a_value_that_equals_a_plain_field_s_default_is_sent(awkward, connect, server):
    server.will_reply(b"")
    note = {"text": "a", "rank": 3}
    awkward("new", **(note if connect.language == "python" else {"body": note}))
    assert server.received[0].json == note


def test_a_cursor_may_be_a_number_and_a_page_may_lack_items(awkward, server):
    batches = [
        {"rows": ["a"], "after": 0},
        {"after": 1},
        {"rows": ["b"], "after": None},
    ]
    server.will_reply(*(batch | {"done": False} for batch in batches))
    assert awkward.every("batches") == ["a", "b"]
    assert server.lines[1:] == ["GET /batches?after=0", "GET /batches?after=1"]


def test_without_progress_paths_any_change_counts(awkward, server):
    states = [(1, False), (1, False), (1, False), (2, False), (2, True)]
    server.will_reply(*({"after": after, "done": done} for after, done in states))
    assert awkward("wait")["done"]
    assert awkward.waits == [0.5, 1, 1, 0.5]


def test_a_file_is_uploaded_as_it_is(awkward, server, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"text")
    server.will_reply(b"")
    awkward("attach", "n", file=tmp_path / "a.txt")
    assert server.received[0].parts == [
        ("file", "a.txt", "application/octet-stream", b"text")
    ]
