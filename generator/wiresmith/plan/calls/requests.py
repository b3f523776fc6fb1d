"""How the path, the parameters and the body of a request are written."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...ir.media import FORM_MEDIA, JSON_MEDIA, essence, framing, is_json
from ...ir.messages import SIMPLE, Body, Content, Parameter
from ...ir.patterns import Upload
from ...ir.schema import Schema
from ...ir.services import PLACEHOLDER, Method, Service
from ...ir.types import STRING, ListOf, Type
from .contents import (
    holds_files,
    is_file,
    is_range,
    is_structured,
    is_text,
)
from .model import Input, Part, Payload, PayloadFormat
from .secrets import SecretKeys, is_secret


class Routes:
    """The routes of a service, looked up by all their segments but one."""

    def __init__(self, service: Service) -> None:
        self._words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for route in filter(None, (method.route for method in service.methods)):
            segments = _segments(route.path)
            for depth, word in enumerate(segments):
                if "{" not in word:
                    around = (*segments[:depth], "*", *segments[depth + 1 :])
                    self._words[route.verb, *around].add(word)

    def rivals(self, method: Method, parameter: Parameter) -> tuple[str, ...]:
        """The values of a path parameter that would spell another method's route."""
        before, found, _ = method.path.partition(f"{{{parameter.key}}}")
        segments, depth = _segments(method.path), before.count("/")
        if parameter.place != "path" or not (found and method.route):
            return ()
        if segments[depth] != "{}":
            return ()
        around = (*segments[:depth], "*", *segments[depth + 1 :])
        return tuple(sorted(self._words.get((method.route.verb, *around), ())))


def _segments(path: str) -> list[str]:
    return PLACEHOLDER.sub("{}", path).split("/")


def path_of(method: Method) -> str:
    # Some descriptions tell routes apart by a fragment, which is never sent.
    path = method.path.partition("#")[0]
    for parameter in method.parameters:
        if parameter.place == "path" and parameter.style.allow_reserved:
            path = path.replace(f"{{{parameter.key}}}", f"{{{parameter.key}*}}")
    return path if path.startswith("/") else f"/{path}"


def inputs(schema: Schema, method: Method, routes: Routes) -> tuple[Input, ...]:
    """A placeholder that no parameter declares is a string."""
    declared = {p.key for p in method.parameters if p.place == "path"}
    undeclared = [
        Parameter(key, STRING, "path", SIMPLE)
        for key in dict.fromkeys(PLACEHOLDER.findall(method.path.partition("#")[0]))
        if key not in declared
    ]
    parameters = [*undeclared, *map(_as_given, method.parameters)]
    ordered = sorted(parameters, key=lambda parameter: not parameter.required)
    return tuple(
        Input(p, p.argument or p.key, routes.rivals(method, p), is_secret(schema, p))
        for p in ordered
    )


def _as_given(parameter: Parameter) -> Parameter:
    """The client's own credentials or headers can stand in for an Authorization."""
    if (parameter.place, parameter.key.lower()) == ("header", "authorization"):
        return replace(parameter, optional=True)
    return parameter


def _sent_body(method: Method) -> Body | None:
    """Many APIs declare an optional body for a GET, and want none."""
    is_read = method.route is not None and method.route.verb in ("GET", "HEAD")
    return None if is_read and method.body and method.body.optional else method.body


def payload(schema: Schema, method: Method, secrets: SecretKeys) -> Payload | None:
    body = _sent_body(method)
    return _payload(schema, method, body, body.contents[0], secrets) if body else None


def payload_with_files(
    schema: Schema, method: Method, secrets: SecretKeys
) -> Payload | None:
    """A multipart body with files, which the preferred media type could not carry."""
    body = _sent_body(method)
    if not body or _is_multipart(body.contents[0]):
        return None
    for content in filter(_is_multipart, body.contents):
        if any(_files_in(schema, content.type)):
            found = _payload(schema, method, body, content, secrets)
            return replace(found, spread=False)
    return None


def file_fields(schema: Schema) -> set[tuple[str, str]]:
    """The fields that take files in a multipart body, each as its record and its key."""
    methods = (m for service in schema.services.values() for m in service.methods)
    contents = (c for method in methods if method.body for c in method.body.contents)
    multipart = filter(_is_multipart, contents)
    return {field for content in multipart for field in _files_in(schema, content.type)}


def _is_multipart(content: Content) -> bool:
    return essence(content.media).startswith("multipart/")


def _payload(
    schema: Schema, method: Method, body: Body, content: Content, secrets: SecretKeys
) -> Payload:
    format_, media = _format(schema, content)
    spread = body.spread or isinstance(method.pattern, Upload)
    found = Payload(
        format_,
        media,
        content.type,
        body.optional,
        spread,
        doc=body.doc,
        secret_keys=secrets.of(content.type),
    )
    if format_ in ("form", "multipart"):
        parts = tuple(_parts(schema, content, format_ == "multipart"))
        return replace(found, parts=parts, style=content.style)
    if format_ in ("lines", "json_seq"):
        return replace(found, type=ListOf(content.type))
    if format_ == "binary":
        others = (c for c in body.contents[1:] if _format(schema, c)[0] == "binary")
        return replace(found, other_media=tuple(essence(c.media) for c in others))
    return replace(found, type=STRING) if format_ == "text" else found


def _format(schema: Schema, content: Content) -> tuple[PayloadFormat, str]:
    """With the media type to send, which settles a range where the type can."""
    media, type_, name = content.media, content.type, essence(content.media)
    frames = framing(media)
    if content.stream and frames and frames != "events":
        return frames, media
    if name.startswith("text/") and not is_json(media):
        return "text", "text/plain" if is_range(media) else media
    if is_file(schema, type_):
        return "binary", media
    if is_json(media):
        return "json", JSON_MEDIA if is_range(media) else media
    if name == FORM_MEDIA:
        return "text" if is_text(schema, type_) else "form", media
    if _is_multipart(content) and not is_text(schema, type_):
        return "multipart", "multipart/mixed" if is_range(media) else name
    if name in ("*/*", "application/*") and is_structured(schema, type_):
        return "json", JSON_MEDIA
    if name == "*/*" and is_text(schema, type_):
        return "text", "text/plain"
    return "binary", media


def _parts(schema: Schema, content: Content, takes_files: bool) -> Iterator[Part]:
    files = [key for _, key in _files_in(schema, content.type)] if takes_files else []
    encodings = {encoding.key: encoding for encoding in content.encodings}
    for key in dict.fromkeys([*files, *encodings]):
        encoding = encodings.get(key)
        media = encoding.media if encoding else None
        # Among several, a file's own media type decides.
        if media and (is_range(media) or ("," in media and key in files)):
            media = None
        style = encoding.style if encoding and key not in files else None
        if media or style or key in files:
            yield Part(key, media and media.split(",")[0], style, key in files)


def _files_in(schema: Schema, body: Type) -> Iterator[tuple[str, str]]:
    """The name of each record that a body may be, with each key of it that takes files."""
    for record in filter(None, map(schema.record, schema.alternatives(body))):
        for field in record.fields:
            if holds_files(schema, field.type):
                yield record.name, field.key
