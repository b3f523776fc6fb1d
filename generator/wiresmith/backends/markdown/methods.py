"""What the reference says of a service and its methods, as Markdown."""

from collections.abc import Iterator
from typing import assert_never

from ... import ir
from ...ir import patterns, services
from ...ir.media import JSON_MEDIA
from ...plan import calls
from ...support import names
from .pages import Links, Page, addresses, service_path
from .sections import Section, Table, default_note, table
from .text import cell, code, escape, notes, value


def introduction(service: services.Service) -> str:
    connection = service.connection
    said = {
        "The default address is {}.": connection.base_url,
        "The variable {} sets the address.": connection.base_url_env,
        "The key is read from {}.": connection.api_key_env,
        "The key is sent in the header {}.": connection.api_key_header,
    }
    return notes(service, *(text.format(code(v)) for text, v in said.items() if v))


def overview(links: Links, service: services.Service, pages: list[Page]) -> list[Table]:
    places = addresses(pages)
    rows = [
        [links.page(method.name, *places[method.name]), _route(method)]
        for method in service.methods
    ]
    return table(["Method", "Route"], rows)


def method_section(links: Links, method: services.Method) -> Section:
    script = names.camel_case(method.name)
    facts = list(_pattern(links, method.pattern))
    if reason := calls.obstacle(method):
        facts.append(f"Generated clients lack it: {escape(reason)}.")
    if method.result:
        facts.append(f"Callers get {links.type(method.result)}.")
    for overload in method.overloads:
        when = (f"{code(key)} is {links.type(type_)}" for key, type_ in overload.when)
        facts.append(
            f"If {' and '.join(when)}, it gives {links.type(overload.result)}."
        )
    if script != method.name:
        facts.append(f"In TypeScript: {code(script)}.")
    answers = [
        [
            code(a.status),
            _content(links, a.type, a.media) if a.type else "No body",
            cell(a),
        ]
        for a in method.responses
    ]
    return Section(
        escape(method.name),
        list(filter(None, [_route(method), notes(method, *facts)])),
        _inputs(links, method) + table(["Status", "Response", "Meaning"], answers),
    )


def _route(method: services.Method) -> str:
    verb = f"{method.route.verb.upper()} " if method.route else ""
    return code(verb + method.path)


def _content(links: Links, type_: ir.Type, media: str) -> str:
    return links.type(type_) + f" as {code(media)}" * (media != JSON_MEDIA)


def _inputs(links: Links, method: services.Method) -> list[Table]:
    rows = [
        [
            code(p.key) + " (optional)" * (not p.required),
            p.place,
            links.type(p.type),
            cell(
                p,
                default_note(p.default, p.optional),
                f"Callers name it {code(p.argument)}." if p.argument else "",
            ),
        ]
        for p in method.parameters
    ]
    if body := method.body:
        content = _content(links, body.type, body.media)
        rows.append(
            ["Body" + " (optional)" * body.optional, "body", content, cell(body)]
        )
    return table(["Parameter", "In", "Type", "Meaning"], rows)


def _pattern(links: Links, pattern: patterns.Pattern | None) -> Iterator[str]:
    match pattern:
        case None:
            pass
        case patterns.Pages(items, next_, cursor):
            yield f"Await it for one page, or iterate it for all {code(items)}:"
            yield f"each page's {code(next_)} is sent as {code(cursor)}."
        case patterns.Poll(key, final, _, interval, max_interval):
            ends = " or ".join(value(end.data) for end in final)
            yield f"It asks again until {code(key)} is {ends}, every {interval:g} s,"
            yield f"slowing to {max_interval:g} s while nothing changes."
        case patterns.Upload(sources):
            choices = (f"{code(source.name)} ({source.kind})" for source in sources)
            yield f"It uploads exactly one of: {', '.join(choices)}."
        case patterns.Download():
            yield "It downloads a file, to hold in memory or to save."
        case patterns.Bind(service):
            client = links.page(service, service_path(service))
            yield f"It sends nothing, and gives a {client} client under this path."
        case _:
            assert_never(pattern)
