import msgspec
import shop_msgspec
import shop_pydantic

text = b'{"items":[],"nextCursor":null}'

page = shop_pydantic.Page.model_validate_json(text)
assert page.next_cursor is None
assert page.model_dump_json().encode() == text

page = msgspec.json.decode(text, type=shop_msgspec.Page)
assert msgspec.json.encode(page) == text
