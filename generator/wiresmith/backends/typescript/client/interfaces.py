"""services.ts: an interface for each service."""

from collections.abc import Iterator
from typing import NamedTuple

from .... import ir
from ....ir.patterns import Pages, Upload
from ....ir.services import Service
from ....plan import calls
from ...emit.templating import Templates
from ..imports import with_imports
from ..text import comment, doc_block
from .signatures import SHARED, Member, Signatures, method_name


class Declaration(NamedTuple):
    """An interface, or with a `value` a type alias."""

    head: str
    members: list[Member]
    doc: str = ""
    value: str = ""


def render_services(schema: ir.Schema, templates: Templates) -> str:
    signatures = Signatures(schema)
    declarations = [
        declaration
        for service in calls.services(schema)
        for declaration in _declarations(signatures, service)
    ]
    error, *types = (
        name if name == free else f"{name} as {free}"
        for name, free in zip(SHARED, calls.distinct(SHARED, signatures.exports))
    )
    codes = (
        text for d in declarations for text in (d.value, *(m.code for m in d.members))
    )
    return with_imports(
        templates.render(
            "typescript/services.ts.jinja",
            uses_base=any(
                "base.Bytes" in code or "base.Pages" in code for code in codes
            ),
            shared=[error, *(f"type {name}" for name in types)],
            declarations=declarations,
        )
    )


def _declarations(signatures: Signatures, service: Service) -> Iterator[Declaration]:
    methods, doc = calls.offered(service, "typescript")
    members = []
    for method in methods:
        if (inputs := signatures.inputs(method)).last:
            name, body = signatures.options_name(method), calls.body_of(method)
            head = f"interface {name}"
            if body and isinstance(method.pattern, Upload):
                head = f"type {name} = {signatures.of(body.type)} &"
            yield Declaration(head, signatures.options(method, inputs))
        if isinstance(pages := method.pattern, Pages) and pages.handle:
            yield Declaration(
                f"type {pages.handle}", [], value=signatures.listing(method, pages)
            )
        members += [
            Member(
                f"{method_name(method)}({', '.join(given)}): {result}",
                comment(method, 2),
            )
            for given, result in signatures.forms(method)
        ]
    tags = [f"deprecated {service.deprecated}"] * (service.deprecated is not None)
    head = f"interface {signatures.interfaces[service.name]}"
    yield Declaration(head, members, doc_block(doc, 0, tags))
