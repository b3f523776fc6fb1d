"""Methods must agree with their routes, and patterns with the answers that they read."""

import re
from collections import Counter
from collections.abc import Iterator

from ... import ir
from ...ir import Schema
from ...ir.media import is_json
from ...ir.patterns import Upload
from ...ir.services import PLACEHOLDER, Method, Service
from ...support import names
from ...support.diagnostics import Diagnostic, quote, suggest
from .faults import TOKEN, Faults
from .patterns import check_pattern

_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")


def check_services(schema: Schema) -> Iterator[Diagnostic]:
    methods = (m for service in schema.services.values() for m in service.methods)
    named = Counter(name for method in methods for name in method.type_names)
    for service in schema.services.values():
        yield from _placed(_service(service), service)
        for method in service.methods:
            yield from _placed(_method(schema, service, method), method)
            for name in method.type_names:
                if named[name] > 1 or name in schema.definitions:
                    yield Diagnostic(f"{name} is defined twice", method.at)
                elif not names.is_type_name(name):
                    yield Diagnostic(f"{quote(name)} is no type name", method.at)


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


def _method(schema: Schema, service: Service, method: Method) -> Faults:
    if not _SNAKE_CASE.fullmatch(method.name):
        yield f"{quote(method.name)} must be in snake_case"
    placeholders = PLACEHOLDER.findall(method.path)
    for parameter in method.parameters:
        if parameter.place == "path" and method.path:
            if parameter.key not in placeholders:
                hint = suggest(parameter.key, placeholders)
                yield f"the path has no {{{parameter.key}}}", hint
            elif parameter.optional:
                yield f"{quote(parameter.key)} is in the path, so it cannot be optional"
    for (place, key), count in Counter(
        (p.place, p.key) for p in method.parameters
    ).items():
        if count > 1:
            yield f"the {place} has {quote(key)} twice"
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
