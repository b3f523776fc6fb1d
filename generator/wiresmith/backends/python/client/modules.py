"""The three kinds of generated module, as structure for their templates."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from .... import ir
from ....plan.calls.model import Paging, ServicePlan
from ...emit.code import call as invoke
from ...emit.symbols import Symbol
from ...emit.templating import Templates
from ..module import Module
from ..scope import import_statements, in_export_order
from ..text import docstring, literal, notes, subscript
from .methods import Method, Methods, operation_name
from .naming import SERVICE_EXPORTS, Names, class_name, method_names, runtime
from .operations import Operations

_OVERLOAD = Symbol("typing", "overload")
_CLIENTS = ("AsyncClient", "AsyncClientWithResponse", "Client", "ClientWithResponse")
_CLIENT_EXPORTS = (
    Symbol("._service_base", "ApiError"),
    Symbol("._service_base", "ApiTimeoutError"),
    Symbol("._service_base", "Event"),
    Symbol("._runtime.files", "File"),
    runtime("_pages", "AsyncPages"),
    runtime("_pages", "Pages"),
    runtime("_responses", "Response"),
    runtime("_streams", "AsyncStream"),
    runtime("_streams", "Stream"),
)


class Class(NamedTuple):
    name: str
    base: str
    doc: str
    methods: list[Method]
    overload: str
    """What `typing.overload` is called in it."""


class Wrapped(NamedTuple):
    """A class whose methods are another's, with their responses."""

    name: str
    of: str
    methods: list[tuple[str, str]]
    """Each name, with its value."""


class Definition(NamedTuple):
    name: str
    type: str
    value: str


class Root(NamedTuple):
    """A service, as the root clients and its factory reach it."""

    attribute: str
    factory: str
    module: str
    statement: str
    """It imports the module."""
    connection: str
    classes: dict[tuple[bool, bool], str]
    """By whether it is asynchronous, and whether it returns responses."""
    doc: str


def render_interfaces(
    schema: ir.Schema,
    services: Sequence[ServicePlan],
    names: Names,
    templates: Templates,
) -> str:
    own = [*names.interfaces.values(), *names.own_types]
    module = Module(schema, "services/__init__.py", own)
    exports = [module.use(Symbol("._service_base", name)) for name in SERVICE_EXPORTS]
    classes, handles = [], {}
    for service in services:
        writer, spelled = Methods(module, names, service), method_names(service)
        for call in service.calls:
            if isinstance(call.action, Paging) and call.action.handle:
                handles[call.action.handle] = writer.listing(call.action, "protocol")
        base = module.use(Symbol("typing", "Protocol"))
        with module.in_class(spelled):
            pairs = zip(service.calls, spelled)
            methods = [
                m for call, name in pairs for m in writer.of(call, name, "protocol")
            ]
            name = names.interfaces[service.name]
            classes.append(_class(module, service, name, base, methods))
    return module.write(
        templates,
        "python/services/__init__.py.jinja",
        exports=literal(
            in_export_order([*exports, *handles, *names.interfaces.values()])
        ),
        handles=sorted(handles.items()),
        classes=classes,
        TypeAlias=Symbol("typing", "TypeAlias"),
    )


def render_service(
    schema: ir.Schema, service: ServicePlan, names: Names, templates: Templates
) -> str:
    spelled, classes = method_names(service), _class_names(service)
    taken = [*classes.values(), *map(operation_name, spelled)]
    module = Module(schema, f"client/{names.module(service.name)}.py", taken)
    writer, data = Methods(module, names, service), Operations(module)
    pairs = list(zip(service.calls, spelled))
    operations = [
        Definition(
            operation_name(name),
            subscript(
                module.use(runtime("_operations", "Operation")), writer.read_as(call)
            ),
            data.operation(service, call),
        )
        for call, name in pairs
    ]
    bases = [
        module.use(runtime("_calls", name)) for name in ("Service", "AsyncService")
    ]
    plain, wrapped = [], []
    with module.in_class(spelled):
        both = [list(writer.of(call, name, "sync", "async")) for call, name in pairs]
        for is_async, base in zip((False, True), bases):
            own, methods = classes[is_async, False], [each[is_async] for each in both]
            plain.append(_class(module, service, own, base, methods))
            if service.is_root:
                found = [(name, writer.wrapper(call, is_async)) for call, name in pairs]
                wrappers = [
                    (n, invoke(function, f"{own}.{n}"))
                    for n, function in found
                    if function
                ]
                wrapped.append(Wrapped(classes[is_async, True], own, wrappers))
    return module.write(
        templates,
        "python/client/service.py.jinja",
        operations=operations,
        classes=plain,
        wrapped=wrapped,
        cache=Symbol("functools", "cache"),
        WithResponse=runtime("_calls", "WithResponse"),
    )


def render_client(
    schema: ir.Schema,
    services: Sequence[ServicePlan],
    names: Names,
    templates: Templates,
) -> str:
    module = Module(
        schema, "client/__init__.py", [*_CLIENTS, *names.factories.values()]
    )
    direct = [service for service in services if service.is_root]
    written = {s.name: Operations(module).connection(s) for s in direct or services}
    (usual, _), *_ = Counter(written.values()).most_common()
    constants = {usual: "_CONNECTION"}
    roots = []
    for service in direct:
        own, name = names.module(service.name), service.name
        constant = f"_{names.attributes[name].upper()}_CONNECTION"
        roots.append(
            Root(
                names.attributes[name],
                names.factories[name],
                own,
                import_statements([Symbol(".", own)])[0],
                constants.setdefault(written[name], constant),
                {key: f"{own}.{each}" for key, each in _class_names(service).items()},
                docstring(service.doc.partition("\n\n")[0], 8),
            )
        )
    exports = [*map(module.use, _CLIENT_EXPORTS), *_CLIENTS, *names.factories.values()]
    return module.write(
        templates,
        "python/client/__init__.py.jinja",
        typing_imports=import_statements(Symbol(".", root.module) for root in roots),
        exports=literal(in_export_order(exports)),
        connections=[(name, value) for value, name in constants.items()],
        roots=roots,
        BaseAsyncClient=runtime("_clients", "BaseAsyncClient"),
        BaseClient=runtime("_clients", "BaseClient"),
        Mapping=Symbol("collections.abc", "Mapping"),
        TYPE_CHECKING=Symbol("typing", "TYPE_CHECKING"),
        cached_property=Symbol("functools", "cached_property"),
        own_transport=runtime("_clients", "own_transport"),
    )


def _class_names(service: ServicePlan) -> dict[tuple[bool, bool], str]:
    ways = product((False, True), (False, True))
    return {way: class_name(service.name, *way) for way in ways}


def _class(
    module: Module, service: ServicePlan, name: str, base: str, methods: list[Method]
) -> Class:
    doc = notes(ir.Declared(doc=service.doc, deprecated=service.service.deprecated))
    overload = module.use(_OVERLOAD) if any(each.overloads for each in methods) else ""
    doc = docstring(doc or f"The methods of {service.name}.", 4)
    return Class(name, base, doc, methods, overload)
