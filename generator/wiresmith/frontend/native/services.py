"""The `services` and `webhooks` sections, read. `services_writer` is the way back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from ... import ir
from ...ir.patterns import Bind
from ...ir.services import Connection, Language, Method, Overload, Route, Service
from ...support import documents
from ...support.diagnostics import quote
from ...support.documents import Node
from .connections import read_connection, read_security
from .definitions import Place, TypeReader
from .form import NOTE_KEYS
from .messages import PLACES, read_body, read_parameters, read_responses
from .patterns import PATTERNS

_EXCHANGE_KEYS = (
    "route",
    *PLACES,
    "body",
    "returns",
    "answers",
    "security",
    "operation_id",
    "tags",
    *NOTE_KEYS,
)
_CALL_KEYS = ("result", "overloads", "options", "callbacks", *PATTERNS)
_SUFFIXES = {"python": ".py", "typescript": ".ts"}
_ROUTE = re.compile(r"([A-Z][A-Z0-9_-]*)(?: +(.*))?", re.DOTALL)


def read_services(reader: TypeReader, node: Node | None) -> Iterator[Service]:
    """A `connection` beside the services holds for those that have none."""
    shared = _connection(reader, node, Connection())
    for name, entry in reader.entries(node):
        if name == "connection":
            continue
        reader.allow(entry, ("methods", "connection", "extension", *NOTE_KEYS))
        methods = reader.entries(entry.get("methods"))
        yield Service(
            name,
            tuple(
                _method(reader, key, m, Place(name).below(key)) for key, m in methods
            ),
            _connection(reader, entry, shared),
            tuple(_extension(reader, entry.get("extension"))),
            **reader.notes(entry),
        )


def read_hooks(reader: TypeReader, node: Node | None, place: Place) -> Iterator[Method]:
    """Webhooks or callbacks. One without a route is a POST."""
    for name, entry in reader.entries(node):
        reader.allow(entry, (*_EXCHANGE_KEYS, "event"))
        route = _route(reader, entry.get("route"), "a verb") or Route("POST", "")
        hook = _exchange(reader, name, entry, route, "", place.below(name))
        yield replace(hook, event=reader.text(entry.get("event")) or None)


def _connection(
    reader: TypeReader, holder: Node | None, inherited: Connection
) -> Connection:
    node = holder and holder.get("connection")
    return read_connection(reader, node) if node else inherited


def _extension(reader: TypeReader, node: Node | None) -> Iterator[tuple[Language, str]]:
    if not node:
        return
    reader.allow(node, _SUFFIXES)
    for language in get_args(Language):
        if (entry := node.get(language)) and type(entry.value) is dict:
            reader.allow(entry, ["code"])
            yield language, reader.text(reader.need(entry, "code")).strip()
        elif entry:
            yield language, _file_beside(reader, entry, _SUFFIXES[language]).strip()


def _file_beside(reader: TypeReader, node: Node, suffix: str) -> str:
    """Only a file of the schema's own folder, as its text is copied into the output."""
    name, origin = reader.text(node), node.document.path
    if not re.fullmatch(rf"\w[\w.-]*\{suffix}", name):
        reader.expected(f"the name of a {suffix} file beside this one", node)
    elif origin is None or not (file := origin.with_name(name)).is_file():
        reader.report(f"there is no file {quote(name)} beside this one", node)
    elif file.resolve().parent != origin.resolve().parent:
        reader.report(f"{quote(name)} is a link out of the schema's folder", node)
    else:
        try:
            return documents.decode(file.read_bytes(), name)
        except OSError as error:
            reader.report(f"cannot read {name}: {error.strerror}", node)
    return ""


def _method(reader: TypeReader, name: str, node: Node, place: Place) -> Method:
    reader.allow(node, (*_EXCHANGE_KEYS, *_CALL_KEYS))
    said = [entry for key in PATTERNS if (entry := node.get(key))]
    for extra in said[1:]:
        reader.report(f"a method has one of {', '.join(PATTERNS)}", extra.at_key())
    pattern = PATTERNS[str(said[0].key)](reader, said[0]) if said else None
    written = (
        node.get("route") if isinstance(pattern, Bind) else reader.need(node, "route")
    )
    route = _route(reader, written, "a verb and a path, such as GET /orders/{id}")
    path = pattern.path if isinstance(pattern, Bind) else route.path if route else ""
    if (route or path) and not path.startswith("/"):
        reader.report(f"the path {quote(path)} must start with /", written or node)
    result = node.get("result")
    overloads = reader.items(node.get("overloads"))
    return replace(
        _exchange(reader, name, node, route, path, place),
        callbacks=tuple(read_hooks(reader, node.get("callbacks"), place)),
        pattern=pattern,
        result=reader.type(result, place.below("Result")) if result else None,
        overloads=tuple(_overload(reader, each) for each in overloads),
        options=reader.text(node.get("options")) or None,
    )


def _exchange(
    reader: TypeReader,
    name: str,
    node: Node,
    route: Route | None,
    path: str,
    place: Place,
) -> Method:
    """What a method, a webhook and a callback all have."""
    body = node.get("body")
    return Method(
        name,
        route,
        tuple(read_parameters(reader, node, path, place)),
        read_body(reader, body, place.below("Request")) if body else None,
        tuple(read_responses(reader, node, place.below("Response"))),
        read_security(reader, node.get("security")),
        operation_id=reader.text(node.get("operation_id")) or None,
        tags=tuple(map(reader.text, reader.items(node.get("tags")))),
        **reader.notes(node),
    )


def _route(reader: TypeReader, node: Node | None, expected: str) -> Route | None:
    if node and (found := _ROUTE.fullmatch(str(node.value))):
        return Route(found[1], found[2] or "")
    if node:
        reader.expected(expected, node)
    return None


def _overload(reader: TypeReader, node: Node) -> Overload:
    reader.allow(node, ("when", "result"))
    when, result = reader.need(node, "when"), reader.need(node, "result")
    return Overload(
        tuple((key, reader.type(t, Place())) for key, t in reader.entries(when)),
        reader.type(result, Place()) if result else ir.FAULTY,
    )
