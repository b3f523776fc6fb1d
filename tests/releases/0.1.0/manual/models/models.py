from shop import ABSENT, ORDER_STATUSES, Order, ValidationError, codecs

data = {
    "id": "o-1",
    "status": "open",
    "lines": [{"sku": "TEA-1", "price_usd": 4.5}],
    "payment": None,
    "total_usd": 4.5,
    "gift": True,
}
order = Order.from_dict(data)  # also from_json(text or bytes)
assert order.coupon is ABSENT and order.status in ORDER_STATUSES
assert order.extra_fields == {"gift": True}
assert order.to_dict() == data  # also to_json()

page = codecs.Page(codecs.Order).from_dict({"items": [data], "nextCursor": None})
assert page.next_cursor is None

try:
    Order.from_dict({**data, "status": "payed"})
except ValidationError as error:
    assert error.problems[0].pointer == "/status"

[problem] = codecs.Order.validate({**data, "total_usd": 9})
assert problem.message == "breaks the expectation total_is_the_sum"
