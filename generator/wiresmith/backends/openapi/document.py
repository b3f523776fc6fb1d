"""The top of a description: what it says of the API, and where each operation stands."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ... import ir
from ...frontend.native.layout import stated
from ...ir import graph
from ...ir.services import PLACEHOLDER, Server
from ...support.diagnostics import Diagnostic
from ..context import Context
from ..jsonschema.document import Json
from .components import Components
from .connections import Schemes, servers
from .exchanges import Exchange, exchanges
from .operations import Operations, add_operation
from .version import Version

Setting = TypeVar("Setting", bound=Hashable)


def document(schema: ir.Schema, context: Context) -> Json:
    version, components = Version(), Components(schema)
    schemes = Schemes(schema, version)
    operations = Operations(components, schemes, version)
    listed = list(exchanges(schema))
    usual_servers = _usual(each.connection.servers for each in listed) or ()
    usual_security = _usual(schemes.required(e.connection) for e in listed)
    paths: Json = {}
    for exchange in listed:
        method, connection = exchange.method, exchange.connection
        operation = operations.operation(method, exchange.tags, exchange.operation_id)
        security = schemes.required(connection, method)
        if (security or ()) != (usual_security or ()):
            operation["security"] = schemes.requirements(security or ())
        elif security is not None and usual_security is None:
            operation["security"] = []
        if connection.servers != usual_servers:
            operation["servers"] = servers(connection.servers or [Server("/")], version)
        add_operation(paths, exchange.path, method, operation, version)
    _warn_of_twins(listed, context.warn)
    webhooks = operations.webhooks(schema.webhooks.values())
    types = components.written(_drawn_examples(schema, listed, context), context.warn)
    top = stated(
        externalDocs=stated(url=schema.about.docs_url),
        servers=servers(usual_servers, version),
    )
    if usual_security is not None:
        top["security"] = schemes.requirements(usual_security)
    parts = stated(schemas=types, securitySchemes=schemes.written())
    return {
        "openapi": version.number,
        "info": _info(schema),
        **top,
        **stated(tags=_tags(listed)),
        "paths": dict(sorted(paths.items())),
        **stated(webhooks=webhooks, components=parts),
    }


def _usual(settings: Iterable[Setting]) -> Setting | None:
    counts = Counter(settings)
    return max(counts, key=counts.__getitem__, default=None)


def _info(schema: ir.Schema) -> Json:
    about = schema.about
    license_name = about.license or about.license_id or about.license_url
    # OpenAPI takes only one of the two.
    source = stated(identifier=about.license_id) or stated(url=about.license_url)
    return stated(
        title=about.title or schema.name,
        version=schema.version or "0",
        summary=about.summary,
        description=schema.doc,
        termsOfService=about.terms_url,
        contact=stated(
            name=about.contact_name, email=about.contact_email, url=about.contact_url
        ),
        license=stated(name=license_name) | source,
    )


def _tags(listed: list[Exchange]) -> list[Json]:
    """A service's words go to the first tag of its operations."""
    docs = {each.tags[0]: each.service.doc for each in listed if each.service.doc}
    tags = sorted({tag for each in listed for tag in each.tags})
    return [{"name": tag, **stated(description=docs.get(tag))} for tag in tags]


def _warn_of_twins(listed: list[Exchange], warn: Callable[[Diagnostic], None]) -> None:
    first: dict[str, str] = {}
    for each in listed:
        twin = first.setdefault(PLACEHOLDER.sub("{}", each.path), each.path)
        if twin != each.path:
            message = f"to OpenAPI, {each.path} and {twin} are one path"
            hint = "give their parameters the same names"
            return warn(Diagnostic(message, each.method.at, hint, "warning"))


def _drawn_examples(
    schema: ir.Schema, listed: list[Exchange], context: Context
) -> Json:
    """For each body that is under a rule, which a mock server's own values would break."""
    ruled = {record.name for record in schema.records if record.rules or record.expects}
    if not ruled:
        return {}
    methods = [*(each.method for each in listed), *schema.webhooks.values()]
    used = graph.names_in(type_ for method in methods for type_ in method.types())
    uses = graph.uses(schema)
    wanted = {name for name in used if ruled & graph.reachable([name], uses)}
    drawn = context.examples(graph.subset(schema, sorted(wanted)))
    return {name: value for name, value in drawn.items() if name in wanted}
