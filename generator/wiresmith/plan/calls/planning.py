"""The calls of each service."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...ir.patterns import Pages
from ...ir.schema import Schema
from ...ir.services import Language, Method, Service
from ...support.names import Namespace
from . import credentials, requests, responses
from .model import Action, Alternatives, Call, Convert, Send, ServicePlan
from .paging import paging
from .secrets import SecretKeys


def plan(schema: Schema, language: Language) -> list[ServicePlan]:
    """By name. The schema is one that `directions.split` has made."""
    services = [service for _, service in sorted(schema.services.items())]
    bound = {name for s in services for name in s.bound() if name != s.name}
    secrets = SecretKeys(schema)
    return [
        _service(schema, s, language, s.name not in bound, secrets) for s in services
    ]


def interface_names(
    services: Iterable[ServicePlan], namespace: Namespace
) -> dict[str, str]:
    """By service: OrdersClient for Orders, and a bound service's own name."""
    return {
        each.name: namespace.claim(f"{each.name}Client" if each.is_root else each.name)
        for each in services
    }


def _service(
    schema: Schema,
    service: Service,
    language: Language,
    is_root: bool,
    secrets: SecretKeys,
) -> ServicePlan:
    methods, doc = list(service.methods), service.doc
    lacking = [method.name for method in methods if method.result]
    if lacking and language not in dict(service.extension):
        methods = [method for method in methods if not method.result]
        note = f"Left out, for want of a {language} extension: {', '.join(lacking)}."
        doc = f"{doc}\n\n{note}".strip()
    routes = requests.Routes(service)
    names = Namespace(method.name for method in service.methods)
    security = credentials.usual_security(schema, service.connection)
    calls = (_calls(schema, m, routes, security, names, secrets) for m in methods)
    return ServicePlan(
        service,
        doc,
        is_root,
        credentials.credentials(schema, service.connection),
        security,
        tuple(call for each in calls for call in each),
    )


def _calls(
    schema: Schema,
    method: Method,
    routes: requests.Routes,
    security: Alternatives,
    names: Namespace,
    secrets: SecretKeys,
) -> Iterator[Call]:
    if method.security is not None:
        security = credentials.alternatives(schema, method.security)
    verb = method.route.verb if method.route else ""
    whole = responses.whole(schema, method)
    call = Call(
        name=method.name,
        method=method,
        action=_action(schema, method),
        verb=verb,
        path=requests.path_of(method),
        doc=method.doc or f"{verb} {method.path}".strip(),
        inputs=requests.inputs(schema, method, routes),
        payload=requests.payload(schema, method, secrets),
        security=security,
        errors=responses.errors(schema, method),
        **whole._asdict(),
    )
    if call.action != Send():
        yield call
        return
    ways = [call]
    if payload := requests.payload_with_files(schema, method, secrets):
        name = names.claim(f"{method.name}_multipart")
        ways.append(replace(call, name=name, payload=payload))
    streamed = responses.streamed(schema, method, whole)
    for each in ways:
        name = each.name
        if responses.has_whole(method):
            yield each
            name = names.claim(f"{name}_stream") if streamed else name
        if streamed:
            stream, outcome = streamed
            yield replace(each, name=name, action=stream, **outcome._asdict())


def _action(schema: Schema, method: Method) -> Action:
    if isinstance(method.pattern, Pages):
        return paging(schema, method, method.pattern)
    return method.pattern or (Convert(method.result) if method.result else Send())
