"""The `services` package: a Protocol for each service."""

from dataclasses import replace
from typing import NamedTuple

from .... import ir
from ....ir.patterns import Pages
from ....ir.services import Method, Service
from ....plan import calls
from ...emit.templating import Templates
from ..imports import in_export_order
from ..layout import tidy
from ..text import docstring, literal, notes
from .signatures import RUNTIME_NAMES, Signatures


class Stub(NamedTuple):
    heading: str
    doc: str
    decorator: str = ""


class Interface(NamedTuple):
    heading: str
    doc: str
    stubs: list[Stub]


def render_services(schema: ir.Schema, templates: Templates) -> str:
    module = Signatures(schema, is_client=False)
    handles = {
        method.pattern.handle: module.listing(method, method.pattern)
        for _, method in calls.methods(schema)
        if isinstance(method.pattern, Pages) and method.pattern.handle
    }
    aliases = [
        f"{name}: {module.helper('typing', 'TypeAlias')} = {listing}"
        for name, listing in sorted(handles.items())
    ]
    interfaces = [_interface(module, service) for service in calls.services(schema)]
    for name in RUNTIME_NAMES:
        module.needs.add("._base", name)
    exports = in_export_order([*RUNTIME_NAMES, *handles, *module.interfaces.values()])
    return templates.render(
        "python/services/__init__.py.jinja",
        imports=tidy(str(module.needs)),
        exports=tidy(f"__all__ = {literal(exports)}"),
        aliases=tidy("\n".join(aliases)),
        interfaces=interfaces,
    )


def _interface(module: Signatures, service: Service) -> Interface:
    methods, doc = calls.offered(service, "python")
    module.enter(methods)
    stubs = []
    for method in methods:
        general = module.signature(method)
        said = docstring(notes(method) or _route(method), 8)
        overloads = module.overloads(method, general)
        decorator = module.helper("typing", "overload") if overloads else ""
        for signature in overloads or [general]:
            heading = module.heading(method, signature)
            stubs.append(Stub(heading, said, decorator))
    doc = notes(replace(service, doc=doc)) or f"The methods of {service.name}."
    bases = module.helper("typing", "Protocol")
    heading = tidy(f"class {module.interfaces[service.name]}({bases}):")
    return Interface(heading, docstring(doc, 4), stubs)


def _route(method: Method) -> str:
    return f"{method.route.verb} {method.path}" if method.route else method.path
