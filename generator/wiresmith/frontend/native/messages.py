"""Parameters, bodies and responses, read. `messages_writer` is the way back."""

import re
from collections.abc import Collection, Iterator
from typing import Any, get_args

from ... import ir
from ...ir import messages
from ...ir.media import JSON_MEDIA, framing
from ...ir.messages import (
    SIMPLE,
    STYLES,
    SUCCESS,
    Body,
    Content,
    Encoding,
    Parameter,
    Response,
    Style,
    usual_style,
)
from ...ir.services import PLACEHOLDER
from ...support.diagnostics import quote
from ...support.documents import Node
from .definitions import Place, TypeReader, is_record
from .form import NOTE_KEYS

PLACES: tuple[messages.Place, ...] = get_args(messages.Place)
STYLE_KEYS = ("style", "explode", "allow_reserved")
PARAMETER_KEYS = ("default", "media", "allow_empty", "argument", "wire", "examples")
CONTENT_KEYS = ("stream", "event", "encoding", "examples", *STYLE_KEYS)

# These may stand in any place. Where one has no meaning, the usual style holds.
_QUERY_STYLES = ("repeat", "comma", "space", "pipe", "deep")
_STATUS = re.compile(r"[1-5]([0-9][0-9]|XX)|default")


def read_parameters(
    reader: TypeReader, method: Node, path: str, place: Place
) -> list[Parameter]:
    """Those of the path come first, in its order. One that is not declared is a string."""
    declared = [
        _parameter(reader, name, node, where, place)
        for where in PLACES
        for name, node in reader.entries(method.get(where))
    ]
    in_path = {
        key: Parameter(key, ir.STRING, "path", SIMPLE, at=method.get("route") or method)
        for key in PLACEHOLDER.findall(path)
    }
    in_path |= {p.key: p for p in declared if p.place == "path"}
    return [*in_path.values(), *(p for p in declared if p.place != "path")]


def read_body(reader: TypeReader, node: Node, place: Place) -> Body:
    contents = _contents(reader, node, place, ("optional", "spread", *NOTE_KEYS))
    return Body(
        contents or (Content(ir.FAULTY),),
        reader.flag(node.get("optional")),
        reader.flag(node.get("spread")),
        **reader.notes(node),
    )


def read_responses(
    reader: TypeReader, method: Node, place: Place
) -> Iterator[Response]:
    if returns := method.get("returns"):
        yield _response(reader, SUCCESS, returns, place)
    for status, node in reader.entries(method.get("answers")):
        if not _STATUS.fullmatch(status):
            message = f"{quote(status)} is no status, such as 200, 4XX or default"
            reader.report(message, node.at_key())
        yield _response(reader, status, node, place.below(status))


def _parameter(
    reader: TypeReader, entry: str, node: Node, where: messages.Place, place: Place
) -> Parameter:
    name = entry.removesuffix("?")
    default = node.get("default")
    own = (*PARAMETER_KEYS, *STYLE_KEYS, *NOTE_KEYS)
    return Parameter(
        reader.text(node.get("wire")) or name,
        reader.type(node, place.below(name), own),
        where,
        _style(reader, node, where) or usual_style(where),
        optional=name != entry,
        default=ir.Value(default.value) if default else None,
        media=reader.text(node.get("media")) or None,
        allow_empty=reader.flag(node.get("allow_empty")),
        argument=reader.text(node.get("argument")) or None,
        examples=_examples(reader, node),
        **reader.notes(node),
    )


def _style(reader: TypeReader, node: Node, where: messages.Place) -> Style | None:
    """None if nothing is said of it."""
    if not any(map(node.get, STYLE_KEYS)):
        return None
    usual = usual_style(where)
    others = [name for name in STYLES[where] if name != usual.name]
    choices = list(dict.fromkeys([*_QUERY_STYLES, *others]))
    word: Any = reader.choice(node.get("style"), choices, "repeat")
    if word in others:
        name, explode = word, word == "cookie"
    else:
        name, explode = usual.name, usual.explode and word != "comma"
    if flag := node.get("explode"):
        explode = reader.flag(flag) and name != "deep"
    return Style(name, explode, reader.flag(node.get("allow_reserved")))


def _examples(reader: TypeReader, node: Node) -> tuple[ir.Value, ...]:
    """Those beside `fields` are the record's."""
    return () if is_record(node) else reader.examples(node)


def _headers(reader: TypeReader, node: Node, place: Place) -> tuple[Parameter, ...]:
    headers = reader.entries(node.get("headers"))
    return tuple(_parameter(reader, *header, "header", place) for header in headers)


def _response(reader: TypeReader, status: str, node: Node, place: Place) -> Response:
    own = ("headers", *NOTE_KEYS)
    is_empty = type(node.value) is dict and node.value.keys() <= {"media", *own}
    contents = () if is_empty else _contents(reader, node, place, own)
    headers = _headers(reader, node, place)
    return Response(status, contents, headers, **reader.notes(node))


def _contents(
    reader: TypeReader, node: Node, place: Place, own: Collection[str]
) -> tuple[Content, ...]:
    """One stands in the node itself, and several under `content`."""
    if not (several := node.get("content")):
        media = reader.text(node.get("media")) or JSON_MEDIA
        return (_content(reader, media, node, place, ("media", *own)),)
    reader.allow(node, ("content", *own))
    if not several.value:
        reader.expected("media types, each with a type", several)
    return tuple(
        _content(reader, media, entry, place.below(_subtype(media) if index else ""))
        for index, (media, entry) in enumerate(reader.entries(several))
    )


def _subtype(media: str) -> str:
    return media.partition("/")[2]


def _content(
    reader: TypeReader, media: str, node: Node, place: Place, own: Collection[str] = ()
) -> Content:
    stream, event = node.get("stream"), node.get("event")
    encodings = reader.entries(node.get("encoding"))
    return Content(
        reader.type(node, place, (*CONTENT_KEYS, *own)),
        media,
        stream=reader.flag(stream) if stream else framing(media) == "events",
        event=reader.type(event, place.below("Event")) if event else None,
        style=_style(reader, node, "query"),
        encodings=tuple(_encoding(reader, *entry, place) for entry in encodings),
        examples=_examples(reader, node),
    )


def _encoding(reader: TypeReader, key: str, node: Node, place: Place) -> Encoding:
    if type(node.value) is str:
        return Encoding(key, node.value)
    reader.allow(node, ("media", "headers", *STYLE_KEYS))
    return Encoding(
        key,
        reader.text(node.get("media")) or None,
        _style(reader, node, "query"),
        _headers(reader, node, place.below(key)),
    )
