"""Services and webhooks as plain data, which reads back to equal ones."""

from collections import Counter
from typing import Any

from ... import ir
from ...ir.messages import SUCCESS
from ...ir.services import Connection, Method, Service
from .attributes import attributes
from .connections import write_connection, write_security
from .layout import stated
from .messages import PLACES
from .messages_writer import write_body, write_parameters, write_response
from .patterns import write_pattern

_STRUCTURED = (
    "name",
    "route",
    "parameters",
    "body",
    "responses",
    "security",
    "callbacks",
    "pattern",
    "result",
    "overloads",
)


def write_services(schema: ir.Schema) -> dict[str, Any]:
    services = [service for _, service in sorted(schema.services.items())]
    counts = Counter(service.connection for service in services)
    shared = max(counts, key=counts.__getitem__, default=Connection())
    forms = {service.name: _service(service, shared) for service in services}
    return stated(connection=write_connection(shared)) | forms


def _service(service: Service, shared: Connection) -> dict[str, Any]:
    form = attributes(service, "name", "methods", "connection", "extension")
    if service.connection != shared:
        form["connection"] = write_connection(service.connection)
    return form | stated(
        extension={language: {"code": code} for language, code in service.extension},
        methods={method.name: write_method(method) for method in service.methods},
    )


def write_method(method: Method) -> dict[str, Any]:
    form: dict[str, Any] = {}
    if route := method.route:
        form["route"] = f"{route.verb} {route.path}" if route.path else route.verb
    form |= attributes(method, *_STRUCTURED) | write_security(method.security)
    for place in PLACES:
        parameters = (each for each in method.parameters if each.place == place)
        form |= stated(**{place: write_parameters(parameters)})
    if method.body:
        form["body"] = write_body(method.body)
    responses = {each.status: write_response(each) for each in method.responses}
    if next(iter(responses), None) == SUCCESS:
        form["returns"] = responses.pop(SUCCESS)
    form |= stated(answers=responses)
    if method.pattern:
        form[type(method.pattern).__name__.lower()] = write_pattern(method.pattern)
    return form | stated(
        callbacks={each.name: write_method(each) for each in method.callbacks},
        result=method.result and ir.spell(method.result),
        overloads=[
            {
                "when": {key: ir.spell(type_) for key, type_ in overload.when},
                "result": ir.spell(overload.result),
            }
            for overload in method.overloads
        ],
    )
