"""What a call returns, and where keys lead in it."""

from collections.abc import Sequence

from .definitions import Field
from .media import essence, is_json
from .messages import SUCCESS, Content, Response
from .patterns import Pages
from .schema import Schema
from .services import Method
from .types import ANY, NULL, ListOf, Type, union


def successes(method: Method) -> list[Response]:
    """The responses that a call returns; the others raise."""
    if found := [
        response for response in method.responses if response.status[:1] == "2"
    ]:
        return found
    statuses = {response.status for response in method.responses} - {"304"}
    if any(status.startswith("3") for status in statuses):
        # Whatever the redirect leads to.
        return [Response(SUCCESS, (Content(ANY, "*/*"),))]
    return [response for response in method.responses if response.status == "default"]


def json_result(method: Method) -> Type | None:
    """The type of every success, if they all have the same one, in JSON."""
    types = {
        response.type if _may_be_json(response.media) else None
        for response in successes(method)
        if response.status != "204"
    }
    return types.pop() if len(types) == 1 else None


def _may_be_json(media: str) -> bool:
    return is_json(media) or essence(media) == "*/*"


def field_path(schema: Schema, type_: Type, path: str) -> tuple[Field, ...]:
    """The fields along a dotted path, if it leads anywhere. A key may hold dots too."""
    ends = [index for index, character in enumerate(path) if character == "."]
    for end in (len(path), *reversed(ends)):
        for field in fields_at(schema, type_, [path[:end]]):
            if end == len(path):
                return (field,)
            if rest := field_path(schema, field.type, path[end + 1 :]):
                return (field, *rest)
    return ()


def items_path(schema: Schema, page: Type, pages: Pages) -> tuple[Field, ...] | None:
    """The fields that lead from a page to its list of items, if there is one."""
    if is_list(schema, page):
        return None if pages.items else ()
    if not pages.items:
        record = schema.record(page)
        fields = record.fields if record else ()
        lists = tuple(field for field in fields if is_list(schema, field.type))
        return lists if len(lists) == 1 else None
    path = field_path(schema, page, pages.items)
    are_lists = [is_list(schema, field.type) for field in path]
    return path if path and are_lists[-1] and not any(are_lists[:-1]) else None


def is_list(schema: Schema, type_: Type) -> bool:
    """Whether every value but null is a list."""
    shapes = set(schema.alternatives(type_)) - {NULL}
    return bool(shapes) and all(isinstance(shape, ListOf) for shape in shapes)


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
