"""The `services` and `client` packages: each service as a Protocol, and over HTTP."""

from .... import ir
from ....ir.patterns import Download, Upload
from ....plan import calls
from ...emit.templating import Templates
from .factories import render_factories
from .interfaces import render_services
from .methods import extension_module, render_clients

_RUNTIME = ("_answers", "_calls", "_pools", "_requests", "_transport")
_ON_DEMAND = {"_downloads": Download, "_uploads": Upload}


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    """The files come laid out already."""
    if not schema.services:
        return {}
    clients, has_natives = render_clients(schema, templates)
    extras = (name for name, kind in _ON_DEMAND.items() if calls.follows(schema, kind))
    copied = ["services/_base.py", *(f"client/{n}.py" for n in (*_RUNTIME, *extras))]
    copied += ["_runtime/natives.py"] * has_natives
    return {
        "services/__init__.py": render_services(schema, templates),
        "client/__init__.py": render_factories(schema, templates),
        "client/_clients.py": clients,
        **{path: templates.source(f"python/{path}") for path in copied},
        **{
            f"client/{extension_module(service)}.py": f"{source}\n"
            for service in calls.services(schema)
            if (source := dict(service.extension).get("python"))
        },
    }
