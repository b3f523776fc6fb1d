"""The `services` section as plain data, which reads back to equal services."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from .. import ir
from ..ir.services import (
    SUCCESS,
    Answer,
    Body,
    Connection,
    Method,
    Parameter,
    Pattern,
    Poll,
    Service,
    Upload,
)
from .layout import stated
from .services import PLACES


def write_services(schema: ir.Schema) -> dict[str, Any]:
    services = [service for _, service in sorted(schema.services.items())]
    connections = {service.connection for service in services}
    shared = connections.pop() if len(connections) == 1 else Connection()
    forms = {service.name: _service(service, shared) for service in services}
    return stated(connection=shared.settings()) | forms


def _service(service: Service, shared: Connection) -> dict[str, Any]:
    return _said(service, "name", "methods", "connection", "extension") | stated(
        connection=service.connection != shared and service.connection.settings(),
        extension={language: {"code": code} for language, code in service.extension},
        methods={method.name: _method(method) for method in service.methods},
    )


def _method(method: Method) -> dict[str, Any]:
    form = stated(route=method.route and f"{method.route.verb} {method.route.path}")
    apart = ("route", "parameters", "body", "answers", "pattern", "result", "overloads")
    form |= _said(method, "name", *apart)
    form |= stated(**{place: dict(_parameters(method, place)) for place in PLACES})
    if method.body:
        form["body"] = _typed(method.body)
    answers = {answer.status: _typed(answer, "status") for answer in method.answers}
    if next(iter(answers), None) == SUCCESS:
        form["returns"] = answers.pop(SUCCESS)
    form |= stated(answers=answers)
    if method.pattern:
        form[type(method.pattern).__name__.lower()] = _pattern(method.pattern)
    return form | stated(
        result=method.result and ir.spell(method.result),
        overloads=[
            {
                "when": {key: ir.spell(type_) for key, type_ in overload.when},
                "result": ir.spell(overload.result),
            }
            for overload in method.overloads
        ],
    )


def _parameters(method: Method, place: str) -> Iterator[tuple[str, Any]]:
    for parameter in method.parameters:
        key = parameter.key
        if parameter.place == place and parameter != Parameter(key, ir.STRING, "path"):
            name = key + "_" * key.endswith("?")
            apart = ("key",) * (name == key)
            form = _typed(parameter, "place", "optional", *apart)
            if name != key:
                form["wire"] = form.pop("key")
            yield name + "?" * parameter.optional, form


def _pattern(pattern: Pattern) -> dict[str, Any]:
    if isinstance(pattern, Poll):
        until = {pattern.key: [value.data for value in pattern.final]}
        return {"until": until} | _said(pattern, "key", "final")
    if isinstance(pattern, Upload):
        sources = {source.name: _said(source, "name") for source in pattern.sources}
        return {"sources": sources} | _said(pattern, "sources")
    return _said(pattern)


def _typed(thing: Parameter | Body | Answer, *apart: str) -> Any:
    """A type with what is said about it, on one line if that is all."""
    form = stated(type=thing.type and ir.spell(thing.type))
    form |= _said(thing, "type", *apart)
    return form["type"] if list(form) == ["type"] else form


def _said(thing: Any, *apart: str) -> dict[str, Any]:
    """The attributes that differ from their defaults. The language uses their names."""
    said = {}
    for field in fields(thing):
        value = getattr(thing, field.name)
        if field.compare and field.name not in apart and value != field.default:
            if isinstance(value, ir.Value):
                value = value.data
            elif type(value) is tuple:
                value = list(value)
            elif field.name == "deprecated":
                value = value or True
            said[field.name] = value
    return said
