"""A $ref that leads to nothing leaves out what reaches it, and no more."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ... import ir
from ...ir import graph
from ...ir.services import Method
from ...support.diagnostics import Diagnostic
from ...support.documents.node import Node, Part
from .subschema import Subschema

_WHY = "is left out, as it reaches a dangling $ref"


def reaching(
    subschemas: Iterable[Subschema], dangling: Mapping[Subschema, Diagnostic]
) -> set[Subschema]:
    """The subschemas that have a dangling $ref, or lead to one."""
    if not dangling:
        return set()
    return graph.reaching(dangling, subschemas, Subschema.children)


def left_out_types(broken: Iterable[Subschema]) -> Iterator[Diagnostic]:
    for sub in filter(_is_definition, broken):
        yield Diagnostic(f"{sub.label} {_WHY}", sub.node.at_key(), "", "warning")


def broken_nodes(schema: ir.Schema, broken: Iterable[Subschema]) -> Iterator[Node]:
    """The source of each type and method that is left out."""
    yield from (sub.node for sub in filter(_is_definition, broken))
    methods = [m for service in schema.services.values() for m in service.methods]
    for method in (*methods, *schema.webhooks.values()):
        if _is_broken(method) and isinstance(method.at, Part):
            yield method.at.node


def without_broken_methods(schema: ir.Schema) -> tuple[ir.Schema, list[Diagnostic]]:
    warnings = []

    def sound(methods: Iterable[Method]) -> Iterator[Method]:
        for method in methods:
            method = replace(method, callbacks=tuple(sound(method.callbacks)))
            if _is_broken(method):
                warnings.append(
                    Diagnostic(f"{method.name} {_WHY}", method.at, "", "warning")
                )
            else:
                yield method

    services = {
        name: replace(service, methods=methods)
        for name, service in schema.services.items()
        if (methods := tuple(sound(service.methods)))
    }
    webhooks = {n: m for n, hook in schema.webhooks.items() for m in sound([hook])}
    return replace(schema, services=services, webhooks=webhooks), warnings


def _is_definition(sub: Subschema) -> bool:
    return sub.named and not sub.parent


def _is_broken(method: Method) -> bool:
    """A method that reaches a dangling $ref has FAULTY in place of a type."""
    return ir.FAULTY in ir.walk(*method.types())
