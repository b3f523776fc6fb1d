"""What the reference says of a service, its methods and the webhooks, as Markdown."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import assert_never

from ...ir import patterns
from ...ir.services import Method, Server, Service
from ...support import names
from . import access, messages
from .pages import Links, Page, addresses, service_path
from .sections import Section, Table, table
from .text import code, escape, notes, value

_NEXT_PAGE = {
    "cursor": "each page's {next} is sent as {cursor}.",
    "offset": "{offset} says how many to skip.",
    "page": "{page} takes each page's number.",
    "next_url": "each page's {next_url} leads to the next.",
    "link": "the Link header leads to the next page.",
}


def introduction(service: Service) -> str:
    connection = service.connection
    said = {
        "The default address is {}.": connection.base_url,
        "The variable {} sets the address.": connection.base_url_env,
        "The key is read from {}.": connection.api_key_env,
        "The key is sent in the header {}.": connection.api_key_header,
    }
    return notes(service, *(text.format(code(v)) for text, v in said.items() if v))


def overview(links: Links, service: Service, pages: list[Page]) -> list[Table]:
    places = addresses(pages)
    rows = [
        [links.page(method.name, *places[method.name]), _route(method)]
        for method in service.methods
    ]
    connection = service.connection
    says_more = connection.servers not in ((), (Server(connection.base_url or ""),))
    servers = access.servers(connection.servers) if says_more else []
    return servers + table(["Method", "Route"], rows)


def method_sections(links: Links, service: Service, method: Method) -> list[Section]:
    """Its own, and one for each of its callbacks."""
    facts = [*_pattern(links, method.pattern)]
    if method.route:
        facts.append(access.requirement_note(service.security_of(method)))
    if method.result:
        facts.append(f"Callers get {links.type(method.result)}.")
    for overload in method.overloads:
        when = (f"{code(key)} is {links.type(type_)}" for key, type_ in overload.when)
        facts.append(
            f"If {' and '.join(when)}, it gives {links.type(overload.result)}."
        )
    if (script := names.camel_case(method.name)) != method.name:
        facts.append(f"In TypeScript: {code(script)}.")
    callbacks = (
        hook_section(links, hook, f"{method.name}: the callback {hook.name}")
        for hook in method.callbacks
    )
    return [_section(links, method, method.name, facts), *callbacks]


def hook_section(links: Links, hook: Method, title: str) -> Section:
    facts = ["The API sends this request, and you respond."]
    if hook.event:
        facts.append(f"Its event is {code(hook.event)}.")
    return _section(
        links, hook, title, [*facts, access.requirement_note(hook.security)]
    )


def _section(links: Links, method: Method, title: str, facts: list[str]) -> Section:
    return Section(
        escape(title),
        list(filter(None, [_route(method), notes(method, *facts)])),
        messages.request(links, method) + messages.responses(links, method.responses),
    )


def _route(method: Method) -> str:
    verb = method.route.verb.upper() if method.route else ""
    return code(f"{verb} {method.path}".strip())


def _pattern(links: Links, pattern: patterns.Pattern | None) -> Iterator[str]:
    match pattern:
        case None:
            pass
        case patterns.Pages():
            places = {key: code(str(v)) for key, v in asdict(pattern).items()}
            items = places["items"] if pattern.items else "items"
            yield f"It gives one page, or is iterated for all {items}:"
            yield _NEXT_PAGE[pattern.kind].format_map(places)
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
