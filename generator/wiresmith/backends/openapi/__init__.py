"""The OpenAPI target: the whole schema as one description, `openapi.yaml`.

`exchanges` turns services into plain HTTP exchanges: a bound service's routes get their
full paths, and an upload its multipart body. `operations` writes each exchange, with
`components` for the types and `connections` for servers and security. For example, the
method `Orders.get` with the route `GET /orders/{id}` becomes the operation `orders.get`
under the tag `Orders`, and its result is a $ref to `#/components/schemas/Order`.

The description is OpenAPI 3.1, unless it uses a field that only 3.2 has.
"""

from ... import ir
from ...frontend.native.layout import lay_out
from ..context import Context
from ..emit.templating import HEADER
from .document import document


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    return {"openapi.yaml": f"# {HEADER}\n{lay_out(document(schema, context), 2)}"}
