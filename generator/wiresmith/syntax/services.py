"""The `services` section, read. `services_writer` is the way back."""

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, get_args

from .. import documents, ir
from ..diagnostics import quote
from ..documents import Node
from ..ir import services
from ..ir.services import (
    JSON_MEDIA,
    PLACEHOLDER,
    SUCCESS,
    Answer,
    Body,
    Connection,
    Language,
    Method,
    Overload,
    Parameter,
    Route,
    Service,
)
from .definitions import Place, TypeReader
from .form import NOTE_KEYS
from .services_patterns import PATTERNS, one_or_more

PLACES: tuple[services.Place, ...] = get_args(services.Place)

_METHOD_KEYS = ("route", "body", "returns", "answers", "result", "overloads", "options")
_PARAMETER_KEYS = ("default", "style", "argument", "wire", *NOTE_KEYS)
_SUFFIXES = {"python": ".py", "typescript": ".ts"}
_STATUS = re.compile(r"[1-5]([0-9][0-9]|XX)|default")
_ROUTE = re.compile(r"([A-Z]+) +(.*)", re.DOTALL)


def read_services(reader: TypeReader, node: Node | None) -> Iterator[Service]:
    """A `connection` beside the services holds for those that have none."""
    shared = _connection(reader, node and node.get("connection")) or Connection()
    for name, entry in reader.entries(node):
        if name == "connection":
            continue
        reader.allow(entry, ("methods", "connection", "extension", *NOTE_KEYS))
        methods = reader.entries(entry.get("methods"))
        yield Service(
            name,
            tuple(_method(reader, key, m, Place(name)) for key, m in methods),
            _connection(reader, entry.get("connection")) or shared,
            tuple(_extension(reader, entry.get("extension"))),
            **reader.notes(entry),
        )


def _connection(reader: TypeReader, node: Node | None) -> Connection | None:
    if not node:
        return None
    keys = [field.name for field in fields(Connection)]
    reader.allow(node, keys)
    said: dict[str, Any] = {
        key: reader.text(node.get(key)) or None for key in keys if key != "errors"
    }
    if errors := node.get("errors"):
        reader.allow(errors, get_args(services.ErrorPart))
        said["errors"] = tuple(
            (part, tuple(map(reader.text, one_or_more(paths))))
            for part, paths in reader.entries(errors)
        )
    return Connection(**said)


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


def _method(reader: TypeReader, name: str, node: Node, service: Place) -> Method:
    reader.allow(node, (*_METHOD_KEYS, *PLACES, *PATTERNS, *NOTE_KEYS))
    place = service.below(name)
    said = [entry for key in PATTERNS if (entry := node.get(key))]
    for extra in said[1:]:
        reader.report(f"a method has one of {', '.join(PATTERNS)}", extra.at_key())
    pattern = PATTERNS[str(said[0].key)](reader, said[0]) if said else None
    if isinstance(pattern, services.Bind):
        route, path = _route(reader, node.get("route")), pattern.path
    else:
        route = _route(reader, reader.need(node, "route"))
        path = route.path if route else ""
    if path and not path.startswith("/"):
        reader.report(
            f"the path {quote(path)} must start with /", node.get("route") or node
        )
    body, result = node.get("body"), node.get("result")
    return Method(
        name,
        route,
        tuple(_parameters(reader, node, path, place)),
        _body(reader, body, place.below("Request")) if body else None,
        tuple(_answers(reader, node, place.below("Response"))),
        pattern,
        reader.type(result, place.below("Result")) if result else None,
        tuple(_overload(reader, each) for each in reader.items(node.get("overloads"))),
        reader.text(node.get("options")) or None,
        **reader.notes(node),
    )


def _route(reader: TypeReader, node: Node | None) -> Route | None:
    if node and (found := _ROUTE.fullmatch(str(node.value))):
        return Route(found[1], found[2])
    if node:
        reader.expected("a verb and a path, such as GET /orders/{id}", node)
    return None


def _parameters(
    reader: TypeReader, method: Node, path: str, place: Place
) -> list[Parameter]:
    """Those of the path come first, in its order. One that is not declared is a string."""
    declared = [
        _parameter(reader, name, node, where, place)
        for where in PLACES
        for name, node in reader.entries(method.get(where))
    ]
    in_path = {
        key: Parameter(key, ir.STRING, "path", at=method.get("route") or method)
        for key in PLACEHOLDER.findall(path)
    }
    in_path |= {p.key: p for p in declared if p.place == "path"}
    return [*in_path.values(), *(p for p in declared if p.place != "path")]


def _parameter(
    reader: TypeReader, entry: str, node: Node, where: services.Place, place: Place
) -> Parameter:
    name = entry.removesuffix("?")
    default = node.get("default")
    return Parameter(
        reader.text(node.get("wire")) or name,
        reader.type(node, place.below(name), _PARAMETER_KEYS),
        where,
        name != entry,
        ir.Value(default.value) if default else None,
        _style(reader, node),
        reader.text(node.get("argument")) or None,
        **reader.notes(node),
    )


def _body(reader: TypeReader, node: Node, place: Place) -> Body:
    return Body(
        reader.type(node, place, ("media", "optional", "spread", "style", *NOTE_KEYS)),
        reader.text(node.get("media")) or JSON_MEDIA,
        reader.flag(node.get("optional")),
        reader.flag(node.get("spread")),
        _style(reader, node),
        **reader.notes(node),
    )


def _style(reader: TypeReader, node: Node) -> Any:
    return reader.choice(node.get("style"), get_args(services.Style), "repeat")


def _answers(reader: TypeReader, method: Node, place: Place) -> Iterator[Answer]:
    if returns := method.get("returns"):
        yield _answer(reader, SUCCESS, returns, place)
    for status, node in reader.entries(method.get("answers")):
        if not _STATUS.fullmatch(status):
            message = f"{quote(status)} is no status, such as 200, 4XX or default"
            reader.report(message, node.at_key())
        yield _answer(reader, status, node, place.below(status))


def _answer(reader: TypeReader, status: str, node: Node, place: Place) -> Answer:
    own = ("media", *NOTE_KEYS)
    is_empty = type(node.value) is dict and node.value.keys() <= set(own)
    return Answer(
        status,
        None if is_empty else reader.type(node, place, own),
        reader.text(node.get("media")) or JSON_MEDIA,
        **reader.notes(node),
    )


def _overload(reader: TypeReader, node: Node) -> Overload:
    reader.allow(node, ("when", "result"))
    when, result = reader.need(node, "when"), reader.need(node, "result")
    return Overload(
        tuple((key, reader.type(t, Place())) for key, t in reader.entries(when)),
        reader.type(result, Place()) if result else ir.FAULTY,
    )
