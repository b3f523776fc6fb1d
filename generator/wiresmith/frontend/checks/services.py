"""Methods must agree with their routes, and name only security schemes that exist."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ... import ir
from ...ir import Schema
from ...ir.media import EVENTS_MEDIA, framing, is_json
from ...ir.patterns import Upload
from ...ir.security import Security, SecurityScheme
from ...ir.services import PLACEHOLDER, Method, Service
from ...support import names
from ...support.diagnostics import Diagnostic, quote, suggest
from .faults import TOKEN, Faults
from .patterns import check_pattern

_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")


def check_services(schema: Schema) -> Iterator[Diagnostic]:
    methods = (m for service in schema.services.values() for m in service.methods)
    named = Counter(name for method in methods for name in method.type_names)
    for scheme in schema.security_schemes.values():
        yield from _placed(_scheme(scheme), scheme)
    for hook in schema.webhooks.values():
        yield from _placed(_exchange(schema, hook), hook)
    for service in schema.services.values():
        yield from _placed(_service(service), service)
        yield from _placed(_security(schema, service.connection.security), service)
        yield from _named_once(service.methods)
        for method in service.methods:
            yield from _placed(_method(schema, service, method), method)
            for hook in method.callbacks:
                yield from _placed(_exchange(schema, hook), hook)
            for name in method.type_names:
                if named[name] > 1 or name in schema.definitions:
                    yield Diagnostic(f"{name} is defined twice", method.at)
                elif not names.is_type_name(name):
                    yield Diagnostic(f"{quote(name)} is no type name", method.at)


def _named_once(methods: Iterable[Method]) -> Iterator[Diagnostic]:
    seen = set()
    for method in methods:
        if method.name in seen:
            yield Diagnostic(f"{method.name} is defined twice", method.at)
        seen.add(method.name)


def _placed(faults: Faults, thing: ir.Declared) -> Iterator[Diagnostic]:
    for fault in faults:
        message, hint = (fault, "") if isinstance(fault, str) else fault
        yield Diagnostic(message, thing.at, hint)


def _service(service: Service) -> Faults:
    if not names.is_type_name(service.name):
        yield f"{quote(service.name)} is no service name, which is one capitalised word"
    spelled: dict[str, str] = {}
    for method in service.methods:
        name = names.camel_case(method.name)
        if (first := spelled.setdefault(name, method.name)) != method.name:
            yield f"the methods {first} and {method.name} are both {name} in TypeScript"
    connection = service.connection
    if connection.api_key_header and not TOKEN.fullmatch(connection.api_key_header):
        yield f"{quote(connection.api_key_header)} is no header name"


def _scheme(scheme: SecurityScheme) -> Faults:
    if scheme.kind == "key" and not scheme.key:
        yield f"{quote(scheme.name)} needs the name of its {scheme.place}"
    if scheme.kind == "http" and not scheme.scheme:
        yield f"{quote(scheme.name)} needs a scheme, such as bearer"


def _security(schema: Schema, security: Security | None) -> Faults:
    known = schema.security_schemes
    for credential in (each for requirement in security or () for each in requirement):
        if credential.scheme not in known:
            hint = suggest(credential.scheme, known) or "declare it under `security`"
            yield f"unknown security scheme {quote(credential.scheme)}", hint


def _exchange(schema: Schema, method: Method) -> Faults:
    """What a method, a webhook and a callback must all meet."""
    if not _SNAKE_CASE.fullmatch(method.name):
        yield f"{quote(method.name)} must be in snake_case"
    yield from _security(schema, method.security)
    places = Counter((p.place, p.key) for p in method.parameters)
    for (place, key), count in places.items():
        if count > 1:
            yield f"the {place} has {quote(key)} twice"
    in_query = [place for place, _ in places if place in ("query", "querystring")]
    if "querystring" in in_query and len(in_query) > 1:
        yield "a `querystring` is the whole query, so nothing else can be in it"
    contents = [
        content for response in method.responses for content in response.contents
    ]
    for content in (*contents, *(method.body.contents if method.body else ())):
        if content.event and framing(content.media) != "events":
            yield f"only {EVENTS_MEDIA} has an `event`, and this is {content.media}"


def _method(schema: Schema, service: Service, method: Method) -> Faults:
    yield from _exchange(schema, method)
    placeholders = PLACEHOLDER.findall(method.path)
    for parameter in method.parameters:
        if parameter.place == "path" and method.path:
            if parameter.key not in placeholders:
                hint = suggest(parameter.key, placeholders)
                yield f"the path has no {{{parameter.key}}}", hint
            elif parameter.optional:
                yield f"{quote(parameter.key)} is in the path, so it cannot be optional"
    body = method.body
    by_field = body and (body.spread or isinstance(method.pattern, Upload))
    if body and by_field and not (schema.record(body.type) and is_json(body.media)):
        yield f"this body must be a JSON record, and is {ir.spell(body.type)}"
    if method.result and not service.extension:
        yield "a `result` is made by an extension", f"give {service.name} an `extension`"
    if method.result and method.pattern:
        yield "only a plain call can have a `result`"
    if method.overloads and not method.result:
        yield "overloads narrow a `result`, and this method has none"
    required = [p.key for p in method.parameters if p.required]
    for key in (key for overload in method.overloads for key, _ in overload.when):
        if key not in required:
            yield f"{quote(key)} is no required parameter", suggest(key, required)
    yield from check_pattern(schema, method)
