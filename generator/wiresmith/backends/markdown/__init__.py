"""The Markdown target: a reference to read on GitHub, with a page for each area."""

from functools import partial
from typing import Any

from ... import ir
from ..context import Context
from ..emit.templating import Templates
from . import access, methods, sections
from .diagram import draw
from .pages import (
    Links,
    Page,
    addresses,
    method_pages,
    paginate,
    service_path,
    webhook_pages,
)
from .text import escape, json_lines, prose

_INDEX = "README.md"
_FUNCTIONS = "functions.md"
_LISTED_TYPES = 1000


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    pages = paginate(schema)
    links_on = partial(Links, addresses(pages))
    files = {_INDEX: _index(schema, pages, links_on(_INDEX), templates)}

    def add(links: Links, title: str, **parts: Any) -> None:
        # With two words or more, a title's anchor is never that of a type.
        files[links.here] = templates.render(
            "markdown/page.md.jinja",
            title=f"{prose(schema.name, ' ')}: {escape(title)}",
            home=links.page("Contents", _INDEX),
            **{"introduction": "", "diagram": None, "overview": [], **parts},
        )

    users = sections.users(schema)
    examples = {n: json_lines(value) for n, value in context.examples(schema).items()}
    for page in pages:
        links = links_on(page.path)
        described = [
            sections.type_section(schema, links, n, users[n], examples.get(n, ""))
            for n in page.names
        ]
        add(links, page.title, diagram=draw(schema, page.names), sections=described)
    for _, service in sorted(schema.services.items()):
        by_name = {method.name: method for method in service.methods}
        parts = method_pages(service)
        for page in parts:
            links = links_on(page.path)
            add(
                links,
                page.title,
                introduction=methods.introduction(service),
                overview=(
                    methods.overview(links, service, parts) if page is parts[0] else []
                ),
                sections=[
                    section
                    for n in page.names
                    for section in methods.method_sections(links, service, by_name[n])
                ],
            )
    for page in webhook_pages(schema):
        links = links_on(page.path)
        hooks = [methods.hook_section(links, schema.webhooks[n], n) for n in page.names]
        add(links, page.title, sections=hooks)
    if functions := [schema.functions[name] for name in sorted(schema.functions)]:
        links = links_on(_FUNCTIONS)
        described = [sections.function_section(links, each) for each in functions]
        add(links, "Functions", sections=described)
    return files


def _index(
    schema: ir.Schema, pages: list[Page], links: Links, templates: Templates
) -> str:
    areas = [
        [links.page(page.title, page.path), ", ".join(map(links.name, page.names))]
        for page in pages
    ]
    if len(schema.definitions) > _LISTED_TYPES:
        areas = [[row[0], f"{len(p.names):,}"] for row, p in zip(areas, pages)]
    services = [
        [links.page(name, service_path(name)), f"{len(service.methods):,}"]
        for name, service in sorted(schema.services.items())
    ]
    webhooks = [
        [links.page(page.title, page.path), f"{len(page.names):,}"]
        for page in webhook_pages(schema)
    ]
    schemes = [scheme for _, scheme in sorted(schema.security_schemes.items())]
    functions = [
        [links.page(name, _FUNCTIONS, name.lower()), prose(function.doc, "<br>")]
        for name, function in sorted(schema.functions.items())
    ]
    return templates.render(
        "markdown/README.md.jinja",
        title=prose(f"{schema.about.title or schema.name} {schema.version}", " "),
        introduction=prose(schema.doc),
        parts={
            "Services": sections.table(["Service", "Methods"], services),
            "Webhooks": sections.table(["Page", "Webhooks"], webhooks),
            "Security": access.schemes(schemes),
            "Types": sections.table(["Area", "Types"], areas),
            "Constants": sections.constants(schema),
            "Functions": sections.table(["Function", "Meaning"], functions),
        },
    )
