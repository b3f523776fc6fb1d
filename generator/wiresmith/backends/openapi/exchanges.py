"""Services as plain HTTP exchanges, with all that their patterns put on the wire."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ... import ir
from ...ir.media import JSON_MEDIA, MULTIPART_MEDIA
from ...ir.messages import SIMPLE, Body, Content, Encoding, Parameter, Response
from ...ir.patterns import Bind, Download, Pages, Upload
from ...ir.services import PLACEHOLDER, Connection, Method, Route, Service
from ...support import names

_FILE = ir.constrain(ir.STRING, {"format": "binary"})
_BYTES = Content(_FILE, "application/octet-stream")


class Exchange(NamedTuple):
    service: Service
    method: Method
    """With its whole path."""
    connection: Connection
    """That of the service through which it is reached."""

    @property
    def path(self) -> str:
        """As OpenAPI has it, where a path holds no query."""
        path = PLACEHOLDER.sub(r"{\1}", self.method.path)
        return path.partition("?")[0] if fixed_query(self.method) else path

    @property
    def tags(self) -> tuple[str, ...]:
        return self.method.tags or (self.service.name,)

    @property
    def operation_id(self) -> str:
        own = (self.service.name, self.method.name)
        return self.method.operation_id or ".".join(map(names.camel_case, own))


def exchanges(schema: ir.Schema) -> Iterator[Exchange]:
    """A method that only repeats another's request, as a poll does, has none."""
    services = [service for _, service in sorted(schema.services.items())]
    bound = {name for each in services for name in each.bound() if name != each.name}
    found = [
        Exchange(owner, _on_the_wire(method), service.connection)
        for service in services
        if service.name not in bound
        for owner, method in _reached(schema, service, Method(""), (service.name,))
    ]
    seen = set()
    for exchange in sorted(found, key=_precedence):
        method = exchange.method
        request = method.route, method.parameters, method.body, method.responses
        if not (method.pattern and request in seen):
            yield exchange
        seen.add(request)


def _precedence(exchange: Exchange) -> tuple[bool, bool]:
    """Of several methods with one route, the most general one is written first."""
    method = exchange.method
    return "?" in method.path, method.pattern is not None


def _reached(
    schema: ir.Schema, service: Service, outer: Method, trail: tuple[str, ...]
) -> Iterator[tuple[Service, Method]]:
    """Its methods and those that it binds, below the path of the method that binds it."""
    for method in service.methods:
        verb = method.route.verb if method.route else ""
        path = outer.path.removesuffix("/") + method.path
        parameters = {(p.place, p.key): p for p in outer.parameters + method.parameters}
        whole = replace(
            method, route=Route(verb, path), parameters=tuple(parameters.values())
        )
        if not isinstance(bind := method.pattern, Bind):
            yield service, whole
        elif bind.service not in trail:  # A circle of them has no end of paths.
            inner, below = schema.services[bind.service], (*trail, bind.service)
            yield from _reached(schema, inner, replace(whole, pattern=None), below)


def fixed_query(method: Method) -> dict[str, str]:
    """The query in a method's route, if parameters of one value each can spell it."""
    query = method.path.partition("?")[2] if method.path.startswith("/") else ""
    pairs = dict(parse_qsl(query))
    is_taken = any(
        p.place == "querystring" or (p.place == "query" and p.key in pairs)
        for p in method.parameters
    )
    return {} if is_taken or urlencode(pairs) != query else pairs


def _on_the_wire(method: Method) -> Method:
    match method.pattern:
        case Upload() as upload:
            return replace(method, body=_upload_body(method.body, upload))
        case Download() as download:
            return _as_download(method, download)
        case Pages(link=True):
            return _with_header(method, "Link", 'The next page, as `rel="next"`.')
    return method


def _upload_body(body: Body | None, upload: Upload) -> Body:
    parts = {s.part: ir.STRING if s.kind == "text" else _FILE for s in upload.sources}
    choice = tuple(ir.constrain(ir.ANY, {"required": (part,)}) for part in parts)
    shape: dict[str, object] = {"one_of": choice}
    encodings = [
        Encoding(source.part, "application/gzip")
        for source in upload.sources
        if source.kind == "directory"
    ]
    if body:
        parts = {upload.body_part: body.type} | parts
        encodings.insert(0, Encoding(upload.body_part, JSON_MEDIA))
        shape["required"] = (upload.body_part,)
    shape["properties"] = tuple(parts.items())
    form = ir.constrain(ir.MapOf(ir.STRING, ir.ANY), shape)
    content = Content(form, MULTIPART_MEDIA, encodings=tuple(encodings))
    return Body((content,), doc=body.doc if body else "")


def _as_download(method: Method, download: Download) -> Method:
    added = (
        [] if _has_success(method) else [Response("200", (_BYTES,), doc="The file.")]
    )
    if download.ranges:
        wanted = _header("Range", "The bytes that are wanted, such as `bytes=0-99`.")
        method = replace(method, parameters=(*method.parameters, wanted))
        given = _header("Content-Range", "The bytes that are sent.")
        added.append(Response("206", (_BYTES,), (given,), doc="A part of the file."))
    responses = {each.status: each for each in (*added, *method.responses)}
    method = replace(method, responses=tuple(responses.values()))
    if download.sha256_header:
        return _with_header(method, download.sha256_header, "The file's SHA-256.")
    return method


def _has_success(method: Method) -> bool:
    return any(response.status[:1] == "2" for response in method.responses)


def _with_header(method: Method, key: str, doc: str) -> Method:
    """On each successful response that does not declare it."""

    def extended(response: Response) -> Response:
        declared = (header.key.lower() for header in response.headers)
        if response.status[:1] != "2" or key.lower() in declared:
            return response
        return replace(response, headers=(*response.headers, _header(key, doc)))

    return replace(method, responses=tuple(map(extended, method.responses)))


def _header(key: str, doc: str) -> Parameter:
    return Parameter(key, ir.STRING, "header", SIMPLE, optional=True, doc=doc)
