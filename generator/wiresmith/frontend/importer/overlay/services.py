"""An overlay's `services` and `pages`."""

from dataclasses import replace

from .... import ir
from ....ir.patterns import Pattern
from ....ir.services import Method, Service
from ....support.documents import Node
from ...checks import check_references
from ...checks.patterns import check_pattern
from ...native.form import NOTE_KEYS, Form, one_or_more
from ...native.patterns import PATTERNS
from .entries import described, report_gone

# The others need what only a schema of one's own can declare.
_PATTERN_KEYS = ("pages", "poll", "download")


def edit_services(form: Form, schema: ir.Schema, root: Node) -> ir.Schema:
    """Entries call services and methods by their imported names."""
    services = dict(schema.services)
    entries = dict(form.entries(root.get("services")))
    for name, entry in entries.items():
        if name in services:
            services[name] = _service(form, services[name], entry)
        else:
            report_gone(form, "service", entry, services)
    # The narrower statement goes first, since a method follows one pattern.
    pagings = [
        ([name], e.get("pages")) for name, e in entries.items() if name in services
    ]
    pagings.append((list(services), root.get("pages")))
    if any(node for _, node in pagings):
        sound = check_references(schema)[1]
        for names, node in pagings:
            for entry in one_or_more(node):
                services |= _paged(form, sound, {n: services[n] for n in names}, entry)
    renamed: dict[str, Service] = {}
    for name, service in sorted(services.items(), key=lambda e: e[0] != e[1].name):
        if renamed.setdefault(service.name, service) is not service:
            form.report(f"{service.name} is defined twice", entries[name]["rename"])
    return replace(schema, services=dict(sorted(renamed.items())))


def _service(form: Form, service: Service, entry: Node) -> Service:
    form.allow(entry, ("rename", "methods", "pages", *NOTE_KEYS))
    methods = {method.name: method for method in service.methods}
    for name, node in form.entries(entry.get("methods")):
        if name in methods:
            methods[name] = _method(form, methods[name], node)
        else:
            report_gone(form, "method", node, methods)
    if rename := entry.get("rename"):
        # OpenAPI's tag stays what it was.
        tags = (service.name,)
        methods = {n: replace(m, tags=m.tags or tags) for n, m in methods.items()}
        service = replace(service, name=form.text(rename), at=rename)
    ordered = sorted(methods.values(), key=lambda method: method.name)
    return described(form, replace(service, methods=tuple(ordered)), entry)


def _method(form: Form, method: Method, entry: Node) -> Method:
    form.allow(entry, ("rename", *_PATTERN_KEYS, *NOTE_KEYS))
    said = [node for key in _PATTERN_KEYS if (node := entry.get(key))]
    for extra in said[1:]:
        form.report(f"a method has one of {', '.join(_PATTERN_KEYS)}", extra.at_key())
    method = replace(
        method,
        name=form.text(entry.get("rename")) or method.name,
        pattern=PATTERNS[str(said[0].key)](form, said[0]) if said else method.pattern,
        at=entry.at_key(),
    )
    return described(form, method, entry)


def _paged(
    form: Form, schema: ir.Schema, services: dict[str, Service], entry: Node
) -> dict[str, Service]:
    """The services, with these pages on each plain method that they fit."""
    faults = len(form.diagnostics)
    pages = PATTERNS["pages"](form, entry)
    if len(form.diagnostics) > faults:
        return services
    paged = {
        name: replace(
            s, methods=tuple(_if_fitting(schema, m, pages) for m in s.methods)
        )
        for name, s in services.items()
    }
    if paged == services:
        hint = "give them to one method to hear why"
        form.report("these pages fit no method", entry, hint)
    return paged


def _if_fitting(schema: ir.Schema, method: Method, pattern: Pattern) -> Method:
    changed = replace(method, pattern=pattern)
    return method if method.pattern or any(check_pattern(schema, changed)) else changed
