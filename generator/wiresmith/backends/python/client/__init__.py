"""The `services` and `client` packages: each service as a Protocol, and over HTTP.

The generated code has no logic. A service's module holds each planned call as data, and a
blocking and an asynchronous class whose methods hand that data to the runtime:

    @cache
    def _GET() -> Operation[models.Order]:
        return Operation("GET", "/orders/{id}", parameters=[...], results=[...])

    class OrdersService(Service):
        def get(self, id: str) -> models.Order:
            return self._send(_GET, id)

The runtime is the plain Python files under `templates/python/client`.
"""

from .... import ir
from ....plan import calls
from ...emit.templating import Templates
from .modules import render_client, render_interfaces, render_service
from .naming import Names

_RUNTIME = (
    "_bodies",
    "_calls",
    "_clients",
    "_concurrent",
    "_content",
    "_credentials",
    "_errors",
    "_frames",
    "_network",
    "_operations",
    "_pages",
    "_redacting",
    "_replies",
    "_requests",
    "_responses",
    "_settings",
    "_streams",
    "_styles",
    "_transport",
)
_BY_KIND = {"download": "_downloads", "poll": "_polling", "upload": "_uploads"}


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    if not (services := calls.plan(schema, "python")):
        return {}
    names = Names(services)
    kinds = {call.kind for service in services for call in service.calls}
    runtime = (*_RUNTIME, *(name for kind, name in _BY_KIND.items() if kind in kinds))
    copied = [
        "_service_base.py",
        *(f"client/{name}.py" for name in runtime),
    ]
    files = {path: templates.source(f"python/{path}") for path in copied}
    files["services/__init__.py"] = render_interfaces(
        schema, services, names, templates
    )
    files["client/__init__.py"] = render_client(schema, services, names, templates)
    for service in services:
        path = f"client/{names.module(service.name)}.py"
        files[path] = render_service(schema, service, names, templates)
        if source := dict(service.service.extension).get("python"):
            files[f"client/{names.extension(service.name)}.py"] = f"{source}\n"
    return files
