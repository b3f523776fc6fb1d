"""services.ts and client.ts: each service as an interface, and over HTTP.

Both are spelled from `plan.calls`. A method of the client only describes its call, and the
runtime in `templates/typescript/client` carries that out:

    get(orderId) {
      return Calls.send(session, {
        verb: "GET",
        path: "/orders/{order_id}",
        parameters: [{ in: "path", key: "order_id", value: orderId, shape: rt.string }],
        results: [["2XX", "application/json", shapes.Order]],
      });
    },
"""

from .... import ir
from ....plan import calls
from ...emit.templating import Templates
from .classes import render_client
from .interfaces import render_services
from .names import Names
from .operations import extension_path

_RUNTIME = """
    base bodies calls checks compression contents credentials errors node operations
    ranges redacting requests responses results settings styles transport waiting
"""
_BY_KIND = {
    "download": ["downloads"],
    "paging": ["pages"],
    "poll": ["polling"],
    "stream": ["streams"],
    "upload": ["archives", "directories", "uploads"],
}


def render(schema: ir.Schema, templates: Templates) -> tuple[dict[str, str], list[str]]:
    """The files, and what index.ts passes on from client.ts."""
    if not (services := calls.plan(schema, "typescript")):
        return {}, []
    names = Names(schema, services)
    files = {
        "services.ts": render_services(schema, services, names, templates),
        "client.ts": render_client(schema, services, names, templates),
    }
    kinds = sorted({call.kind for service in services for call in service.calls})
    for name in _RUNTIME.split() + [
        n for kind in kinds for n in _BY_KIND.get(kind, ())
    ]:
        files[f"client/{name}.ts"] = templates.source(f"typescript/client/{name}.ts")
    for each in services:
        if source := dict(each.service.extension).get("typescript"):
            files[f"{extension_path(each)}.ts"] = f"{source}\n"
    return files, [names.export("Client"), *names.factories.values()]
