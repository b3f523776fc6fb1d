"""What a method means to a client, decided once for every target."""

from collections.abc import Iterator, Sequence
from typing import Literal

from .definitions import Field
from .schema import Schema
from .services import PLACEHOLDER, Answer, Body, Method, Pages, Service
from .types import ANY, ListOf, Type, union

Encoding = Literal["json", "form", "text", "binary"]

_FORM = "application/x-www-form-urlencoded"
_STREAMS = ("text/event-stream",)


def is_json(media: str) -> bool:
    return _essence(media).endswith(("/json", "+json"))


def encoding_of(schema: Schema, content: Body | Answer) -> Encoding:
    if is_json(content.media):
        return "json"
    if _essence(content.media) == _FORM and isinstance(content, Body):
        return "form"
    return "text" if _essence(content.media).startswith("text/") else "binary"


def successes(method: Method) -> list[Answer]:
    """The answers that a call returns; the others raise."""
    found = [answer for answer in method.answers if answer.status.startswith("2")]
    return found or [a for a in method.answers if a.status == "default"]


def obstacle(method: Method) -> str | None:
    """Why a method can have no generated client."""
    if not method.path.startswith("/"):
        return "its path does not start with /"
    declared = {p.key for p in method.parameters if p.place == "path"}
    if missing := set(PLACEHOLDER.findall(method.path)) - declared:
        return f"its parameter {min(missing)} is not declared"
    if method.body and _essence(method.body.media).startswith("multipart/"):
        return f"its body is {_essence(method.body.media)}"
    if any(_essence(answer.media) in _STREAMS for answer in successes(method)):
        return "its answer is an event stream"
    return None


def left_out(schema: Schema) -> Iterator[tuple[Service, Method, str]]:
    """The methods that clients lack, each with the reason."""
    for _, service in sorted(schema.services.items()):
        for method in service.methods:
            if reason := obstacle(method):
                yield service, method, reason


def roots(schema: Schema) -> list[Service]:
    """The services that are reached directly, not through another's method."""
    services = [service for _, service in sorted(schema.services.items())]
    bound = {n for s in services for n in s.bound() if n != s.name}
    return [service for service in services if service.name not in bound]


def fields_at(schema: Schema, type_: Type, path: Sequence[str]) -> list[Field]:
    """The fields that a path of keys leads to. It passes through lists."""
    types, found = [type_], []
    for key in path:
        shapes = [shape for each in types for shape in schema.alternatives(each)]
        shapes += [
            i
            for s in shapes
            if isinstance(s, ListOf)
            for i in schema.alternatives(s.item)
        ]
        records = filter(None, map(schema.record, shapes))
        found = [f for record in records for f in record.fields if f.key == key]
        types = [field.type for field in found]
    return found


def page_item(schema: Schema, method: Method, pages: Pages) -> Type:
    fields = fields_at(schema, successes(method)[0].type or ANY, [pages.items])
    shapes = schema.alternatives(fields[0].type)
    return union(
        s.item if isinstance(s, ListOf) else ANY
        for s in shapes
        if "array" in schema.kinds(s)
    )


def _essence(media: str) -> str:
    return media.partition(";")[0].strip().lower()
