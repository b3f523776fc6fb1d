"""client/__init__.py: a function for each service, which makes its client."""

import keyword
from typing import NamedTuple

from .... import ir
from ....ir.services import Connection
from ....plan import calls
from ....support import names
from ...emit.templating import Templates
from ..imports import Imports, in_export_order
from ..layout import tidy
from ..text import literal
from .brackets import bracketed

_IN_A_FACTORY = frozenset({*keyword.kwlist, "annotations", "float", "str"})


class Factory(NamedTuple):
    name: str
    client: str
    statements: list[str]


def render_factories(schema: ir.Schema, templates: Templates) -> str:
    roots, imports = calls.roots(schema), Imports()
    imports.add("collections.abc", "Mapping")
    imports.add("._transport", "Connection")
    imports.add("._transport", "Transport")
    connections: dict[Connection, str] = {}
    factories = []
    wishes = (names.snake_case(service.name) for service in roots)
    for service, name in zip(roots, calls.distinct(wishes, _IN_A_FACTORY)):
        own = f"_{name.upper()}_CONNECTION" if connections else "_CONNECTION"
        connection = connections.setdefault(service.connection, own)
        arguments = [connection, "api_key", "base_url", "headers", "timeout_s"]
        client = imports.add("._clients", f"Http{service.name}")
        statements = [
            bracketed("transport = Transport(", arguments, ")", 1),
            bracketed(f"return {client}(", ["transport"], ")", 1),
        ]
        factories.append(Factory(name, client, statements))
    imports.add("..services", "ApiError")
    imports.add("..services", "ApiTimeoutError")
    exports = ["ApiError", "ApiTimeoutError", *(f.name for f in factories)]
    return templates.render(
        "python/client/__init__.py.jinja",
        imports=tidy(str(imports)),
        exports=tidy(f"__all__ = {literal(in_export_order(exports))}"),
        connections=[_connection(name, each) for each, name in connections.items()],
        factories=factories,
    )


def _connection(name: str, connection: Connection) -> str:
    arguments = [f"{key}={literal(v)}" for key, v in connection.settings().items()]
    return bracketed(f"{name} = Connection(", arguments, ")", 0)
