"""Planned calls as the data that the runtime carries out: `client/_operations.py`."""

from collections.abc import Iterable

from .... import ir
from ....ir.media import JSON_MEDIA
from ....ir.messages import SUCCESS, Style, usual_style
from ....ir.results import item_of
from ....plan.calls.model import (
    Alternatives,
    Call,
    Input,
    Paging,
    Part,
    Payload,
    Reading,
    ServicePlan,
    Stream,
)
from ...emit.code import call as invoke
from ...emit.code import code
from ..module import Module
from ..text import dict_of, keyword, list_of, literal
from .naming import runtime
from .signatures import BYTES, default_of, has_plain_default

_NOTHING = Reading(SUCCESS, "*/*", "nothing")


class Operations:
    def __init__(self, module: Module) -> None:
        self._module, self._schema = module, module.schema

    def connection(self, service: ServicePlan) -> str:
        connection = service.service.connection
        credentials = [
            (literal(name), self._new("Credential", *map(literal, words)))
            for name, each in service.credentials.items()
            for words in [filter(None, (each.place, each.key, each.prefix))]
        ]
        return self._new(
            "Connection",
            base_url=_if_any(connection.base_url),
            base_url_env=_if_any(connection.base_url_env),
            api_key_env=_if_any(connection.api_key_env),
            credentials=dict_of(credentials) if credentials else "",
            security=_security(service.security) if service.security else "",
            errors=_if_any({part: list(paths) for part, paths in connection.errors}),
        )

    def operation(self, service: ServicePlan, call: Call) -> str:
        results = call.results
        if isinstance(call.action, Stream) and call.action.type:
            results = (Reading(SUCCESS, JSON_MEDIA, "json", call.action.type),)
        return self._new(
            "Operation",
            literal(call.verb),
            literal(call.path),
            parameters=_list_if_any(map(self._parameter, call.inputs)),
            body=self._body(call.payload) if call.payload else "",
            results="" if results == (_NOTHING,) else self._readings(results),
            errors=code("lambda: ", self._readings(call.errors)) if call.errors else "",
            accept=_if_any(call.accept),
            security=(
                "" if call.security == service.security else _security(call.security)
            ),
        )

    def paging(self, paging: Paging) -> str:
        items, next_, more, total = (
            [field.key for field in path]
            for path in (paging.items, paging.next, paging.more, paging.total)
        )
        required = [next_] if paging.next_required else []
        if items and all(field.required for field in paging.items):
            required.append(items)
        attributes = [self._schema.python_name(field) for field in paging.items]
        return _instance(
            self._module.use(runtime("_pages", "Paging")),
            literal(paging.kind),
            items=_if_any(items),
            attributes="" if attributes == items else literal(attributes),
            next=_if_any(next_),
            more=_if_any(more),
            total=_if_any(total),
            required=_if_any(required),
            next_optional_depth=_if_any(paging.next_optional_depth),
            parameter=_if_any(paging.parameter),
            first=_if_any(paging.first),
        )

    def _parameter(self, given: Input) -> str:
        parameter = given.parameter
        is_usual = parameter.style == usual_style(parameter.place)
        # A default that the signature shows has been filled in already.
        is_shown = has_plain_default(self._schema, parameter)
        fallback = None if is_shown else parameter.fallback
        return self._new(
            "Parameter",
            literal(parameter.place),
            literal(parameter.key),
            self._module.shape(parameter.type),
            "" if is_usual else self._style(parameter.style),
            required=_if_any(not parameter.optional and parameter.place != "path"),
            fallback=literal(fallback.data) if fallback else "",
            media=_if_any(parameter.media),
            rivals=_if_any(list(given.rivals)),
            is_secret=_if_any(given.is_secret),
        )

    def _style(self, style: Style | None) -> str:
        if not style:
            return ""
        return self._new(
            "Style",
            literal(style.name),
            explode=_if_any(style.explode),
            allow_reserved=_if_any(style.allow_reserved),
        )

    def _body(self, payload: Payload) -> str:
        record = payload.spread and self._schema.record(payload.type)
        parts = [(literal(part.key), self._part(part)) for part in payload.parts]
        return self._new(
            "Body",
            literal(payload.format),
            self._module.shape(ir.ANY if payload.format == "binary" else payload.type),
            "" if payload.media == JSON_MEDIA else literal(payload.media),
            optional=_if_any(payload.optional),
            fields=dict_of(map(self._unsaid, record.fields)) if record else "",
            parts=dict_of(parts) if parts else "",
            style=self._style(payload.style),
            other_media=_if_any(list(payload.other_media)),
            base64=_if_any(
                payload.format == "multipart" and self._base64(payload.type)
            ),
            secret_keys=_if_any(list(payload.secret_keys)),
        )

    def _unsaid(self, field: ir.Field) -> tuple[str, str]:
        """The values of an argument that mean the same as no key."""
        default = default_of(self._module, field)
        # A plain field's default is a value like any other, and is sent.
        is_sent = not field.optional and has_plain_default(self._schema, field)
        is_sent = is_sent and not self._schema.nullable(field.type)
        values = [default] if default and not is_sent else []
        if field.optional and field.default == ir.Value([]):
            values.append("[]")
        return literal(field.key), list_of(values)

    def _part(self, part: Part) -> str:
        return self._new(
            "Part",
            media=_if_any(part.media),
            style=self._style(part.style),
            is_file=_if_any(part.is_file),
        )

    def _base64(self, body: ir.Type) -> list[str]:
        schema, names = self._schema, set[str]()
        for record in filter(None, map(schema.record, schema.alternatives(body))):
            for field in record.fields:
                types = (field.type, item_of(schema, field.type))
                if any(BYTES in schema.alternatives(type_) for type_ in types):
                    names |= {field.key, schema.python_name(field)}
        return sorted(names)

    def _readings(self, readings: tuple[Reading, ...]) -> str:
        return _list_if_any(
            self._new(
                "Reading",
                literal(each.status),
                literal(each.format),
                self._module.shape(each.type) if each.type else "",
                media=literal(each.media) if _needs_media(each, readings) else "",
                if_asked=_if_any(each.if_asked),
            )
            for each in readings
        )

    def _new(self, kind: str, /, *arguments: str, **keywords: str) -> str:
        name = self._module.use(runtime("_operations", kind))
        return _instance(name, *arguments, **keywords)


def _instance(name: str, /, *arguments: str, **keywords: str) -> str:
    """An empty argument is left out."""
    named = (keyword(key, value) for key, value in keywords.items() if value)
    return invoke(name, *filter(None, arguments), *named)


def _needs_media(reading: Reading, readings: tuple[Reading, ...]) -> bool:
    """It matters only where a status has several."""
    has_rival = sum(each.status == reading.status for each in readings) > 1
    return has_rival and reading.media != JSON_MEDIA


def _security(alternatives: Alternatives) -> str:
    return literal([list(names) for names in alternatives])


def _if_any(data: object) -> str:
    return literal(data) if data else ""


def _list_if_any(items: Iterable[str]) -> str:
    return list_of(found) if (found := list(items)) else ""
