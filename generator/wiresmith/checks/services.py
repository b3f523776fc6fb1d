"""Methods must agree with their routes, and patterns with the answers that they read."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from .. import ir, names
from ..diagnostics import Diagnostic, quote, suggest
from ..ir import Schema, Type
from ..ir.calls import all_type_names, fields_at, is_json, successes, type_names
from ..ir.services import (
    PLACEHOLDER,
    Bind,
    Download,
    Method,
    Pages,
    Poll,
    Service,
    Upload,
)

_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")
_TOKEN = re.compile(r"[\w.-]+", re.ASCII)

# A message, or a message and a hint.
Faults = Iterator[str | tuple[str, str]]


def check_services(schema: Schema) -> Iterator[Diagnostic]:
    named = Counter(all_type_names(schema))
    for service in schema.services.values():
        yield from _placed(_service(service), service)
        for method in service.methods:
            yield from _placed(_method(schema, service, method), method)
            for name in type_names(method):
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
    if connection.base_url and not re.match(r"https?://[^/]", connection.base_url):
        yield "base_url must start with https:// or http://"
    if connection.api_key_header and not _TOKEN.fullmatch(connection.api_key_header):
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
    yield from _pattern(schema, method)


def _pattern(schema: Schema, method: Method) -> Faults:
    match pattern := method.pattern:
        case None:
            pass
        case Pages() | Poll():
            answers = {(a.type, is_json(a.media)) for a in successes(method)}
            answer, is_data = answers.pop() if len(answers) == 1 else (None, False)
            if not (answer and is_data and schema.record(answer)):
                yield "this method must return one record"
            elif isinstance(pattern, Pages):
                yield from _pages(schema, method, pattern, answer)
            else:
                yield from _poll(schema, method, pattern, answer)
        case Upload():
            if not pattern.sources:
                yield "an upload needs a source"
            for key in ("source", "onUploadProgress"):
                if method.body and fields_at(schema, method.body.type, [key]):
                    yield f"TypeScript's input has a {quote(key)}, so the body cannot"
            for part in (pattern.body_part, *(s.part for s in pattern.sources)):
                if not _TOKEN.fullmatch(part):
                    yield f"{quote(part)} cannot name a part of an upload"
        case Download():
            if not _TOKEN.fullmatch(PLACEHOLDER.sub("_", pattern.filename).lstrip(".")):
                yield f"{quote(pattern.filename)} is no plain file name"
            for key in PLACEHOLDER.findall(pattern.filename):
                if key not in PLACEHOLDER.findall(method.path):
                    yield f"the path has no {{{key}}}"
            if pattern.sha256_header and not _TOKEN.fullmatch(pattern.sha256_header):
                yield f"{quote(pattern.sha256_header)} is no header name"
        case Bind():
            if pattern.service and pattern.service not in schema.services:
                hint = suggest(pattern.service, schema.services)
                yield f"unknown service {quote(pattern.service)}", hint
            elsewhere = any(p.place != "path" for p in method.parameters)
            if method.route or method.body or method.answers or elsewhere:
                yield "a method that binds sends no request, and takes only its path"
        case _:
            assert_never(pattern)


def _pages(schema: Schema, method: Method, pages: Pages, answer: Type) -> Faults:
    yield from _known(schema, answer, [pages.items])
    yield from _known(schema, answer, [pages.next])
    for field in fields_at(schema, answer, [pages.items]):
        shapes = set(schema.alternatives(field.type)) - {ir.NULL}
        if not all(isinstance(shape, ir.ListOf) for shape in shapes):
            yield f"{quote(pages.items)} is no list"
    query = [p.key for p in method.parameters if p.place == "query"]
    if pages.cursor and pages.cursor not in query:
        yield f"the query has no {quote(pages.cursor)}", suggest(pages.cursor, query)


def _poll(schema: Schema, method: Method, poll: Poll, answer: Type) -> Faults:
    if method.route and method.route.verb != "GET":
        yield "polling repeats its request, so that must be a GET"
    if poll.interval > poll.max_interval:
        yield "interval is above max_interval"
    yield from _known(schema, answer, [poll.key])
    for path in poll.progress:
        yield from _known(schema, answer, path.split("."))
    if poll.key and not poll.final:
        yield f"{quote(poll.key)} needs a final value"
    for field in fields_at(schema, answer, [poll.key]):
        possible = schema.values(field.type)
        for value in poll.final:
            if value.kind in ("array", "object") or value not in (possible or [value]):
                yield f"{quote(poll.key)} is never {ir.spelling.spell_value(value.data)}"


def _known(schema: Schema, answer: Type, path: list[str]) -> Faults:
    if any(path) and not fields_at(schema, answer, path):
        yield f"{ir.spell(answer)} has no {quote('.'.join(path))}"
