"""What a call returns, and where keys lead in it."""

from collections.abc import Sequence

from .definitions import Field
from .messages import SUCCESS, Content, Response
from .schema import Schema
from .services import Method
from .types import ANY, ListOf, Type, union


def successes(method: Method) -> list[Response]:
    """The responses that a call returns; the others raise."""
    if found := [
        response for response in method.responses if response.status[:1] == "2"
    ]:
        return found
    if any(response.status[:1] == "3" for response in method.responses):
        return [
            Response(SUCCESS, (Content(ANY, "*/*"),))
        ]  # Whatever the redirect leads to.
    return [response for response in method.responses if response.status == "default"]


def fields_at(schema: Schema, type_: Type, path: Sequence[str]) -> list[Field]:
    """The fields that a path of keys leads to. It passes through lists."""
    types, found = [type_], []
    for key in path:
        types += [item_of(schema, each) for each in types]
        shapes = (shape for each in types for shape in schema.alternatives(each))
        records = filter(None, map(schema.record, shapes))
        found = [f for record in records for f in record.fields if f.key == key]
        types = [field.type for field in found]
    return found


def item_of(schema: Schema, type_: Type) -> Type:
    return union(s.item for s in schema.alternatives(type_) if isinstance(s, ListOf))
