import pytest

from support.diffing import changes, verdicts

SHOP = """
    services:
      Orders:
        methods:
          get:
            route: GET /orders/{order_id}
            query:
              view?: Literal["short", "full"]
            header:
              X-Trace?: string
            answers:
              200: Order
              default: Failure
          place:
            route: POST /orders
            body: Basket
            returns: Order
          # more
    vocabularies:
      Status: [open, paid]
      Speed: [slow, fast]
    types:
      Failure: {fields: {reason: string}}
      Basket: {fields: {speed: Speed, address: Address}}
      Order: {fields: {status: Status, address: Address, total: number}}
      Address:
        fields:
          city: string
"""
INPUTS = {f"type_added:{name}Input": "" for name in ("Address", "Basket", "Order")}


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("open, paid", "open, paid, lost"), {"value_added:Status:lost": "readers"}),
        (("open, paid", "open"), {"value_removed:Status:paid": "code"}),
        (("slow, fast", "slow, fast, now"), {"value_added:Speed:now": ""}),
        (("slow, fast", "slow"), {"value_removed:Speed:fast": "writers code"}),
        (
            ("total: number", "total: number, tax: number"),
            {"field_added:Order.tax": ""},
        ),
        (
            ("city: string", "city: string | null"),
            {"null_added:Address.city": "readers"},
        ),
        (
            ("city: string", "city: string\n      zip: string"),
            {"field_added:Address.zip": "writers"},
        ),
    ],
)
def test_a_types_direction_comes_from_the_methods_that_reach_it(edits, expected):
    assert verdicts(SHOP, *edits) == expected


def test_a_change_names_the_methods_that_it_breaks():
    [change] = changes(SHOP, "city: string", "city: string(min_length=1)")
    assert change.methods == ["Orders.place"]
    [change] = changes(SHOP, "city: string", "city?: string")
    assert change.methods == ["Orders.get", "Orders.place"]


def test_a_type_that_no_method_reaches_counts_as_both_with_all_that_it_holds():
    webhook = SHOP.replace("types:", "types:\n      Hook: {fields: {speed: Speed}}")
    assert verdicts(webhook, "slow, fast", "slow, fast, now") == {
        "value_added:Speed:now": "readers"
    }


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (
            ("city: string", "city: string\n      id: {type: string, read_only: true}"),
            {"field_added:Address.id": "", **INPUTS},
        ),
        (
            ("city: string", "city: {type: string, write_only: true}"),
            {"access_changed:Address.city:write_only": "readers", **INPUTS},
        ),
        (
            ("city: string", "city: {type: string, read_only: true}"),
            {"access_changed:Address.city:read_only": "writers", **INPUTS},
        ),
    ],
)
def test_a_field_that_one_side_never_sends(edits, expected):
    assert verdicts(SHOP, *edits) == expected


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("# more", "ping: {route: GET /ping}"), {"method_added:Orders.ping": ""}),
        (("place:", "create:"), {"method_renamed:Orders.place": "code"}),
        (
            ("POST /orders", "PUT /orders"),
            {"route_changed:Orders.place:PUT /orders": "writers"},
        ),
        (
            ("place:", "create:", "POST", "PUT"),
            {
                "method_removed:Orders.place": "writers code",
                "method_added:Orders.create": "",
            },
        ),
        (("order_id", "id"), {"signature_changed:Orders.get.id:id": "code"}),
        (("X-Trace", "x-trace"), {}),
        (
            ("services:", "services:\n  connection: {api_key_header: X-Key}"),
            {"connection_changed:connection.api_key_header:X-Key": "writers"},
        ),
        (('"short", ', ""), {"value_removed:Orders.get.view:short": "writers code"}),
        (
            ("view?", "page?: integer\n          view?"),
            {"parameter_added:Orders.get.page:query": ""},
        ),
        (
            ("view?", "page: integer\n          view?"),
            {"parameter_added:Orders.get.page:query": "writers code"},
        ),
        (("view?", "view"), {"input_required:Orders.get.view": "writers code"}),
        (("Orders:", "Sales:"), {"service_renamed:Orders": "code"}),
        (
            ("header:", "cookie:"),
            {"parameter_renamed:Orders.get.X-Trace:cookie": "writers"},
        ),
        (
            ("X-Trace?: string", "X-Span: {type: string, renamed_from: X-Trace}"),
            {"parameter_renamed:Orders.get.X-Span:header": "writers code"},
        ),
        (("200: Order", "201: Order"), {"status_changed:Orders.get.201": "readers"}),
        (("returns: Order", "answers: {201: Order}"), {}),
        (
            ("returns: Order", "# none"),
            {"answer_changed:Orders.place.2XX": "readers code"},
        ),
        (
            ("default: Failure", "default: Order"),
            {"type_changed:Orders.get.default:Order": "readers"},
        ),
        (
            (
                "body: Basket",
                "body: {type: Basket, media: application/x-www-form-urlencoded}",
            ),
            {
                "encoding_changed:Orders.place.body:application/x-www-form-urlencoded": "writers"
            },
        ),
        (
            ("200: Order", "200: Order\n          201: Order"),
            {"answer_added:Orders.get.201": ""},
        ),
        (
            ("200: Order", "200: Order\n          202: Failure"),
            {"answer_added:Orders.get.202": "readers"},
        ),
        (
            ("200: Order", "200: Order\n          404: Failure"),
            {"answer_added:Orders.get.404": ""},
        ),
        (("200: Order", "200: {}"), {"answer_changed:Orders.get.200": "readers code"}),
    ],
)
def test_an_edit_to_a_method(edits, expected):
    assert verdicts(SHOP, *edits) == expected


def test_a_method_that_takes_over_a_name_leaves_the_old_route_to_old_clients():
    newer = "place: {route: POST /v2/orders, body: Address}"
    assert verdicts(SHOP, "place:", "legacy:", "# more", newer) == {
        "method_renamed:Orders.place": "code",
        "method_added:Orders.place": "",
    }


def test_the_order_of_a_fixed_query_means_nothing():
    shop = SHOP.replace("POST /orders", "POST /orders?a=1&b=2")
    assert verdicts(shop, "a=1&b=2", "b=2&a=1") == {}


def method(text):
    return f"services: {{Api: {{methods: {{call: {{route: POST /a, {text}}}}}}}}}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("doc: ''", "returns: string", ""),
        ("query: {n: integer}", "query: {n: string}", "code"),
        ("query: {n: string}", "query: {n: 'list[string]'}", "code"),
        (
            "answers: {200: integer, default: string}",
            "answers: {default: string}",
            "readers code",
        ),
        ("query: {n: string}", "header: {n: string}", "writers"),
        ("query: {n: string}", "query: {n: {type: string, default: a}}", "code"),
        ("query: {a: string, b: string}", "query: {b: string, a: string}", "code"),
        ("body: {type: string, optional: true}", "body: string", "writers code"),
        ("returns: any", "returns: {type: any, media: image/png}", "readers code"),
    ],
)
def test_one_edit_to_a_signature_is_one_change(old, new, expected):
    assert list(verdicts(method(old), old, new).values()) == [expected]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("base_url: 'https://a.test/v1'", "base_url: 'https://a.test/v2'", "writers"),
        ("base_url_env: URL", "base_url_env: URL, base_url: 'https://a.test'", ""),
        ("base_url_env: URL", "base_url_env: URL, api_key_env: KEY", "writers"),
        ("api_key_env: KEY", "api_key_env: TOKEN", "code"),
    ],
)
def test_a_change_to_a_shared_connection_is_told_once(old, new, expected):
    text = f"""
        services:
          connection: {{{old}}}
          Cats: {{methods: {{list: {{route: GET /cats}}}}}}
          Dogs: {{methods: {{list: {{route: GET /dogs}}}}}}
    """
    [change] = changes(text, old, new)
    assert " ".join(change.breaks) == expected
    assert change.methods == ["Cats.list", "Dogs.list"]
