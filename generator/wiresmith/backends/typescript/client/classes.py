"""client.ts: the root client, a factory for each service, and the methods over HTTP."""

from collections.abc import Iterator
from typing import NamedTuple

from .... import ir
from ....ir.patterns import Bind
from ....plan.calls.model import ServicePlan
from ...emit.templating import Templates
from ..module import Module
from ..text import comment, literal
from .names import Names, arguments, method_name
from .operations import Operations, connection
from .signatures import Signatures, is_overloaded


class Root(NamedTuple):
    service: str
    attribute: str
    factory: str
    interface: str
    connection: str
    comment: str


class Method(NamedTuple):
    name: str
    parameters: list[str]
    is_overloaded: bool
    runner: str
    """The function of the runtime that carries the call out."""
    leading: list[str]
    """Its arguments before the operation."""
    operation: dict[str, str]
    binds: str | None
    """The service that it gives a client of, in place of sending a request."""


class Service(NamedTuple):
    name: str
    interface: str
    methods: list[Method]


def render_client(
    schema: ir.Schema, services: list[ServicePlan], names: Names, templates: Templates
) -> str:
    module = Module(schema, "client")
    signatures = Signatures(module, names)
    operations = Operations(signatures)
    connections: dict[str, str] = {}
    roots = []
    for each in filter(lambda service: service.is_root, services):
        own = f"CONNECTION_{each.name}" if connections else "CONNECTION"
        roots.append(
            Root(
                each.name,
                names.attributes[each.name],
                names.factories[each.name],
                signatures.interface(each.name),
                connections.setdefault(connection(each), own),
                comment(each.service, 2),
            )
        )
    return module.write(
        templates,
        connections=connections,
        schemes=sorted({literal(name) for s in services for name in s.credentials}),
        roots=roots,
        services=[
            Service(s.name, signatures.interface(s.name), list(_methods(operations, s)))
            for s in services
        ],
    )


def _methods(operations: Operations, service: ServicePlan) -> Iterator[Method]:
    signatures = operations.signatures
    for call in service.calls:
        given = arguments(signatures.module.schema, call)
        parameters, last = list(given.positional.values()), given.last or ""
        if given.body:
            parameters.append(given.body)
        if is_overloaded(call):  # Otherwise the interface gives the types.
            parameters = list(signatures.leading(call, given))
            last += f": {signatures.options(service.name, call)}"
        if given.last:
            parameters.append(f"{last} = {{}}" if given.last == "options" else last)
        yield Method(
            method_name(call),
            parameters,
            is_overloaded(call),
            operations.runner(call),
            ["session", given.last] if given.own and given.last else ["session"],
            dict(operations.describe(service, call, given)),
            call.action.service if isinstance(call.action, Bind) else None,
        )
