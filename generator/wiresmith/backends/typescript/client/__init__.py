"""services.ts and client.ts: each service as an interface, and over HTTP."""

from .... import ir
from ....ir.patterns import Download, Upload
from ....plan import calls
from ...emit.templating import Templates
from ..layout import tidy
from .interfaces import render_services
from .methods import extension_module, render_clients

_RUNTIME = ("answers", "base", "calls", "requests", "transport")
_ON_DEMAND = {Download: ("downloads", "node"), Upload: ("archives", "node", "uploads")}


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    """The files come laid out already."""
    if not schema.services:
        return {}
    copied = [*_RUNTIME]
    for pattern, names in _ON_DEMAND.items():
        copied += names if calls.follows(schema, pattern) else ()
    return {
        "services.ts": tidy(render_services(schema, templates)),
        "client.ts": tidy(render_clients(schema, templates)),
        **{
            f"client/{name}.ts": templates.source(f"typescript/client/{name}.ts")
            for name in copied
        },
        **{
            f"{extension_module(service)}.ts": f"{source}\n"
            for service in calls.services(schema)
            if (source := dict(service.extension).get("typescript"))
        },
    }
