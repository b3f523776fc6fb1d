"""A call as the data that the runtime takes: an `Operation` of `client/operations.ts`."""

from collections.abc import Iterator, Sequence
from typing import Any, assert_never

from .... import ir
from ....ir.messages import Style, usual_style
from ....ir.patterns import Bind, Download, Poll, Upload
from ....plan.calls.model import (
    Call,
    Convert,
    Input,
    Paging,
    Payload,
    Reading,
    Send,
    ServicePlan,
    Stream,
)
from ....support.names import camel_case, snake_case
from ...emit import code
from ..module import namespace
from ..naming import identifier
from ..shapes import Shapes
from ..text import access, array, literal, object_of
from .names import Arguments
from .signatures import Signatures

# By the kind of call. The names start with a capital, unlike those of parameters.
_RUNNERS = {
    "bind": (namespace("client/calls", "Calls"), "bind"),
    "convert": (namespace("client/calls", "Calls"), "send"),
    "download": (namespace("client/downloads", "Downloads"), "download"),
    "paging": (namespace("client/pages", "Pages"), "pages"),
    "poll": (namespace("client/polling", "Polling"), "poll"),
    "send": (namespace("client/calls", "Calls"), "send"),
    "stream": (namespace("client/streams", "Streams"), "stream"),
    "upload": (namespace("client/uploads", "Uploads"), "upload"),
}


def extension_path(service: ServicePlan) -> str:
    return f"client/{snake_case(service.name)}_extension"


def connection(service: ServicePlan) -> str:
    stated = service.service.connection
    credentials = (
        (name, _object(place=each.place, key=each.key, prefix=each.prefix))
        for name, each in service.credentials.items()
    )
    return _object(
        base_url=stated.base_url,
        base_url_env=stated.base_url_env,
        api_key_env=stated.api_key_env,
        credentials=object_of(credentials),
        security=literal(service.security),
        errors=dict(stated.errors),
    )


class Operations:
    def __init__(self, signatures: Signatures) -> None:
        self.signatures = signatures
        self._module = signatures.module
        self._shapes = Shapes(signatures.module)

    def runner(self, call: Call) -> str:
        owner, name = _RUNNERS[call.kind]
        is_range = isinstance(call.action, Download) and call.action.ranges
        return self._module.member(owner, "downloadRange" if is_range else name)

    def describe(
        self, service: ServicePlan, call: Call, given: Arguments
    ) -> Iterator[tuple[str, str]]:
        values = {each: self._value(each, given) for each in call.inputs}
        if call.verb:
            yield "verb", literal(call.verb)
        yield "path", literal(call.path)
        if values:
            yield "parameters", array(self._parameter(*each) for each in values.items())
        if isinstance(call.action, Bind):
            return
        if given.last == "options":
            keys = [*given.optional.values(), *given.own]
            yield "options", array(["options", *map(literal, keys)])
        if call.payload:
            yield "body", self._body(call.payload, given.body or "input")
        # A bound service runs on the connection of the service that it was reached by.
        if call.security != service.security or (
            call.method.security is not None and not service.is_root
        ):
            yield "security", literal(call.security)
        if call.accept:
            yield "accept", literal(call.accept)
        yield "results", array(map(self._reading, call.results))
        if call.errors:
            yield "errors", array(map(self._reading, call.errors))
        if isinstance(call.action, Convert):
            yield "convert", self._conversion(service, call, values)
        else:
            yield from self._action(call.action, given)

    def _value(self, each: Input, given: Arguments) -> str:
        if each in given.positional:
            return given.positional[each]
        value = access(given.last or "", given.optional[each])
        if not (fallback := each.parameter.fallback):
            return value
        if self._module.schema.nullable(each.parameter.type):
            return f"{value} === undefined ? {literal(fallback.data)} : {value}"
        return f"{value} ?? {literal(fallback.data)}"

    def _parameter(self, each: Input, value: str) -> str:
        parameter = each.parameter
        is_usual = parameter.media or parameter.style == usual_style(parameter.place)
        return _object(
            **{"in": parameter.place},
            key=code.code(literal(parameter.key)),
            value=code.code(value),
            shape=self._shape(parameter.type),
            required=not parameter.optional and parameter.place != "path",
            style=None if is_usual else _style(parameter.style),
            media=parameter.media,
            rivals=each.rivals,
            is_secret=each.is_secret,
        )

    def _body(self, payload: Payload, value: str) -> str:
        parts = [
            _object(key=p.key, media=p.media, style=_style(p.style), is_file=p.is_file)
            for p in payload.parts
        ]
        return _object(
            format=payload.format,
            media=payload.media,
            other_media=payload.other_media,
            value=code.code(value),
            shape=None if payload.format == "binary" else self._shape(payload.type),
            optional=payload.optional,
            parts=array(parts) if parts else None,
            style=_style(payload.style),
            secret_keys=payload.secret_keys,
        )

    def _reading(self, reading: Reading) -> str:
        how = self._shapes.of(reading.type) if reading.type else literal(reading.format)
        marks = [literal("if asked")] if reading.if_asked else []
        return array([literal(reading.status), literal(reading.media), how, *marks])

    def _conversion(
        self, service: ServicePlan, call: Call, values: dict[Input, str]
    ) -> str:
        """The extension takes the parameters in the order of their declaration."""
        owner = namespace(extension_path(service), f"{service.name}Extension")
        by_key = {(i.parameter.place, i.parameter.key): v for i, v in values.items()}
        given = (by_key[each.place, each.key] for each in call.method.parameters)
        function = self._module.member(owner, identifier(call.name))
        head = f"(data: {self.signatures.data(call)}) => "
        return code.code(head, code.call(function, "data", *given))

    def _action(
        self,
        action: Send | Stream | Paging | Poll | Upload | Download,
        given: Arguments,
    ) -> Iterator[tuple[str, str]]:
        match action:
            case Send():
                pass
            case Stream(framing, item, type_):
                shape = type_ and self._shape(type_)
                yield "streaming", _object(framing=framing, item=item, shape=shape)
            case Paging():
                yield "paging", _paging(action)
            case Poll():
                yield "polling", _object(
                    key=action.key,
                    final=[value.data for value in action.final],
                    progress=action.progress,
                    interval_ms=round(action.interval * 1000) or 1,
                    max_interval_ms=round(action.max_interval * 1000) or 1,
                )
            case Upload():
                yield "upload", _object(
                    sources=[(s.name, s.kind, s.part) for s in action.sources],
                    body_part=action.body_part,
                    skip=action.skip,
                    others=[*given.own, *given.optional.values()],
                )
            case Download():
                yield "download", _object(
                    filename=action.filename, sha256_header=action.sha256_header
                )
            case _:
                assert_never(action)

    def _shape(self, type_: ir.Type) -> str:
        return code.code(self._shapes.of(type_))


def _paging(paging: Paging) -> str:
    def keys(path: Sequence[ir.Field]) -> list[str]:
        return [field.key for field in path]

    required = []
    if paging.items and all(field.required for field in paging.items):
        required.append("items")
    if paging.next_required:
        required.append("next")
    return _object(
        kind=paging.kind,
        items=keys(paging.items),
        next=keys(paging.next),
        more=keys(paging.more),
        total=keys(paging.total),
        required=required,
        next_optional_depth=paging.next_optional_depth,
        parameter=paging.parameter,
        first=paging.first,
    )


def _style(style: Style | None) -> str | None:
    if not style:
        return None
    return _object(
        name=style.name, explode=style.explode, allow_reserved=style.allow_reserved
    )


def _object(**entries: Any) -> str:
    """The entries that say something, in camelCase. `Code` stays as it is written."""
    return object_of(
        (camel_case(name), value if isinstance(value, code.Code) else literal(value))
        for name, value in entries.items()
        if value
    )
