"""A pattern must agree with the request and the response that it works on."""

from typing import assert_never

from ... import ir
from ...ir import Schema, Type
from ...ir.patterns import Bind, Download, Pages, Poll, Upload
from ...ir.results import field_path, fields_at, is_list, items_path, json_result
from ...ir.services import PLACEHOLDER, Method
from ...support.diagnostics import quote, suggest
from .faults import TOKEN, Faults


def check_pattern(schema: Schema, method: Method) -> Faults:
    match pattern := method.pattern:
        case None:
            pass
        case Pages():
            yield from _pages(schema, method, pattern)
        case Poll():
            yield from _poll(schema, method, pattern)
        case Upload():
            if not pattern.sources:
                yield "an upload needs a source"
            for key in ("source", "onUploadProgress"):
                if method.body and fields_at(schema, method.body.type, [key]):
                    yield f"TypeScript's input has a {quote(key)}, so the body cannot"
            for part in (pattern.body_part, *(s.part for s in pattern.sources)):
                if not TOKEN.fullmatch(part):
                    yield f"{quote(part)} cannot name a part of an upload"
        case Download():
            if not TOKEN.fullmatch(PLACEHOLDER.sub("_", pattern.filename).lstrip(".")):
                yield f"{quote(pattern.filename)} is no plain file name"
            for key in PLACEHOLDER.findall(pattern.filename):
                if key not in PLACEHOLDER.findall(method.path):
                    yield f"the path has no {{{key}}}"
            if pattern.sha256_header and not TOKEN.fullmatch(pattern.sha256_header):
                yield f"{quote(pattern.sha256_header)} is no header name"
        case Bind():
            if pattern.service and pattern.service not in schema.services:
                hint = suggest(pattern.service, schema.services)
                yield f"unknown service {quote(pattern.service)}", hint
            elsewhere = any(p.place != "path" for p in method.parameters)
            if method.route or method.body or method.responses or elsewhere:
                yield "a method that binds sends no request, and takes only its path"
        case _:
            assert_never(pattern)


def _pages(schema: Schema, method: Method, pages: Pages) -> Faults:
    response = json_result(method)
    if not (response and (schema.record(response) or is_list(schema, response))):
        yield "this method must return one record or one list"
        return
    if items_path(schema, response, pages) is None:
        if not pages.items:
            yield f"{ir.spell(response)} has no list, or several", "name one in `items`"
        elif field_path(schema, response, pages.items):
            yield f"{quote(pages.items)} is no list"
        else:
            yield f"{ir.spell(response)} has no {quote(pages.items)}"
    for path, kind in (
        (pages.next, None),
        (pages.next_url, "string"),
        (pages.more, "boolean"),
        (pages.total, "number"),
    ):
        fields = field_path(schema, response, path)
        if path and not fields:
            yield f"{ir.spell(response)} has no {quote(path)}"
        elif path and kind and kind not in schema.kinds(fields[-1].type):
            yield f"{quote(path)} is no {kind}"
    query = {p.key: p.type for p in method.parameters if p.place == "query"}
    if (key := pages.parameter) and key not in query:
        yield f"the query has no {quote(key)}", suggest(key, query)
    elif (pages.offset or pages.page) and "number" not in schema.kinds(query[key]):
        yield f"{quote(key)} is no number"


def _poll(schema: Schema, method: Method, poll: Poll) -> Faults:
    response = json_result(method)
    if not (response and schema.record(response)):
        yield "this method must return one record"
        return
    if method.route and method.route.verb != "GET":
        yield "polling repeats its request, so that must be a GET"
    if poll.interval > poll.max_interval:
        yield "interval is above max_interval"
    yield from _known(schema, response, [poll.key])
    for path in poll.progress:
        yield from _known(schema, response, path.split("."))
    if poll.key and not poll.final:
        yield f"{quote(poll.key)} needs a final value"
    for field in fields_at(schema, response, [poll.key]):
        possible = schema.values(field.type)
        for value in poll.final:
            if value.kind in ("array", "object") or value not in (possible or [value]):
                yield f"{quote(poll.key)} is never {ir.spelling.spell_value(value.data)}"


def _known(schema: Schema, response: Type, path: list[str]) -> Faults:
    if any(path) and not fields_at(schema, response, path):
        yield f"{ir.spell(response)} has no {quote('.'.join(path))}"
