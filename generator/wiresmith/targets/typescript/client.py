"""client.ts: each service over HTTP, on fetch."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from ... import ir, names
from ...ir import calls
from ...ir.services import (
    JSON_MEDIA,
    Answer,
    Bind,
    Body,
    Connection,
    Download,
    Method,
    Pages,
    Parameter,
    Poll,
    Service,
    Upload,
)
from ...templating import Templates
from .imports import with_imports
from .layout import tidy
from .naming import identifier
from .services import Inputs, Signatures, method_name, render_services
from .shapes import Shapes
from .text import access, literal, object_of

_RUNTIME = ("answers", "base", "calls", "requests", "transport")
_ON_DEMAND = {Download: ("downloads", "node"), Upload: ("archives", "node", "uploads")}


class Function(NamedTuple):
    heading: str
    statements: list[str]


class Client(NamedTuple):
    name: str
    interface: str
    functions: list[Function]


class Factory(NamedTuple):
    name: str
    service: str
    interface: str
    connection: str


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    """services.ts, client.ts and what they need, laid out already."""
    if not schema.services:
        return {}
    services = [service for _, service in sorted(schema.services.items())]
    patterns = {type(m.pattern) for service in services for m in service.methods}
    extras = (
        name for kind, each in _ON_DEMAND.items() if kind in patterns for name in each
    )
    return {
        "services.ts": tidy(render_services(schema, templates)),
        "client.ts": tidy(_Module(schema).render(services, templates)),
        **{
            f"client/{name}.ts": templates.source(f"typescript/client/{name}.ts")
            for name in (*_RUNTIME, *extras)
        },
        **{
            f"client/{_extension(service)}.ts": f"{source}\n"
            for service in services
            if (source := dict(service.extension).get("typescript"))
        },
    }


def _extension(service: Service) -> str:
    return f"{names.snake_case(service.name)}_extension"


def _connection(connection: Connection) -> str:
    return literal({names.camel_case(k): v for k, v in connection.settings().items()})


class _Module:
    """Its own names start with a capital, and so stay clear of the schema's."""

    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.signatures = Signatures(schema, "Services.")
        self.shape = Shapes(schema, "shapes.").of
        self.imports: dict[str, str] = {}

    def render(self, services: list[Service], templates: Templates) -> str:
        interfaces, roots = self.signatures.interfaces, calls.roots(self.schema)
        clients = [
            Client(s.name, interfaces[s.name], list(self._functions(s)))
            for s in services
        ]
        taken = set(map(identifier, self.schema.functions))
        connections: dict[str, str] = {}
        factories = []
        for service, name in zip(
            roots, calls.distinct((identifier(s.name) for s in roots), taken)
        ):
            own = f"CONNECTION_{service.name}" if connections else "CONNECTION"
            connection = connections.setdefault(_connection(service.connection), own)
            factories.append(
                Factory(name, service.name, interfaces[service.name], connection)
            )
        return with_imports(
            templates.render(
                "typescript/client.ts.jinja",
                imports=sorted(self.imports.items(), key=lambda entry: entry[1]),
                has_calls=any(client.functions for client in clients),
                connections=connections,
                factories=factories,
                clients=clients,
            )
        )

    def _use(self, name: str, module: str) -> str:
        self.imports[name] = module
        return name

    def _functions(self, service: Service) -> Iterator[Function]:
        for method in calls.offered(service, "typescript")[0]:
            inputs = self.signatures.inputs(method)
            given = [*inputs.positional.values(), *filter(None, [inputs.body])]
            if inputs.last:
                given.append(inputs.last + " = {}" * (inputs.last == "options"))
            result = ""
            *narrower, (general, _) = self.signatures.forms(method)
            if narrower:  # The interface gives each form its types.
                given = [_with_default(parameter) for parameter in general]
                result = ": Promise<any>"
            is_async = not isinstance(method.pattern, Pages | Bind)
            yield Function(
                f"{'async ' * is_async}{method_name(method)}({', '.join(given)}){result}",
                list(self._statements(service, method, inputs)),
            )

    def _statements(
        self, service: Service, method: Method, inputs: Inputs
    ) -> Iterator[str]:
        verb = literal(method.route.verb if method.route else "")
        yield f"const call = new Call(transport, {verb}, prefix, {literal(method.path)})"
        values = {
            parameter: inputs.positional.get(parameter) or _option(inputs, parameter)
            for parameter in method.parameters
        }
        for parameter, value in values.items():
            yield self._parameter(service, method, parameter, value)
        if body := calls.body_of(method):
            yield self._body(body, inputs)
        if media := calls.accepted(method):
            yield f"call.accept({literal(media)})"
        if method.result:
            extension = self._use(
                f"{service.name}Extension", f"client/{_extension(service)}"
            )
            given = ", ".join(["answer", *values.values()])
            function = f"{extension}.{identifier(method.name)}({given})"
            yield f"return call.convert({self._reader(method)}, (answer) => {function})"
        else:
            yield f"return {self._finish(method)}"

    def _parameter(
        self, service: Service, method: Method, parameter: Parameter, value: str
    ) -> str:
        items = [literal(parameter.key), value, self.shape(parameter.type)]
        manner = {
            "style": parameter.style != "repeat" and parameter.style,
            "required": not parameter.optional,
        }
        more = (
            calls.rivals(service, method, parameter)
            if parameter.place == "path"
            else {name: said for name, said in manner.items() if said}
        )
        return (
            f"call.{parameter.place}({', '.join(items + [literal(more)] * bool(more))})"
        )

    def _body(self, body: Body, inputs: Inputs) -> str:
        value, encoding = inputs.body, calls.encoding_of(body)
        if not value:
            others = ["source", *inputs.own, *inputs.optional.values()]
            value = f"{self._use('Uploads', 'client/uploads')}.without(input, {literal(others)})"
        if encoding in ("json", "form"):
            items = [value, self.shape(body.type)]
            items += [literal(body.style)] * (encoding == "form")
            items += [literal(body.media)] * (
                encoding == "json" and body.media != JSON_MEDIA
            )
            statement = f"call.{encoding}({', '.join(items)})"
        else:
            statement = f"call.content({value}, {literal(body.media)})"
        is_optional = body.optional and inputs.body
        return f"if ({value} !== undefined) {statement}" if is_optional else statement

    def _finish(self, method: Method) -> str:
        match pattern := method.pattern:
            case None:
                return f"call.send({self._reader(method)})"
            case Bind():
                return f"Http{pattern.service}(transport, call.location())"
            case Pages():
                items = f"(page) => {access('page', pattern.items)}"
                keys = f"{literal(pattern.next)}, {literal(pattern.cursor)}"
                return f"call.pages({self._reader(method)}, {items}, {keys})"
            case Poll():
                polling = {
                    "key": pattern.key,
                    "final": [value.data for value in pattern.final],
                    "progress": list(pattern.progress),
                    "intervalMs": round(pattern.interval * 1000),
                    "maxIntervalMs": round(pattern.max_interval * 1000),
                }
                return f"call.poll({self._reader(method)}, options, {literal(polling)})"
            case Upload():
                uploading = {
                    "sources": [[s.name, s.kind, s.part] for s in pattern.sources],
                    "bodyPart": pattern.body_part,
                    "skip": list(pattern.skip),
                }
                head = f"{self._use('Uploads', 'client/uploads')}.upload"
                return (
                    f"{head}(call, {self._reader(method)}, input, {literal(uploading)})"
                )
            case Download():
                head = f"{self._use('Downloads', 'client/downloads')}.download"
                given = [
                    "call",
                    "options",
                    *[literal(pattern.filename)] * (not pattern.ranges),
                ]
                given += [literal(pattern.sha256_header)] * bool(pattern.sha256_header)
                return f"{head}{'Range' * pattern.ranges}({', '.join(given)})"
        assert_never(pattern)

    def _reader(self, method: Method) -> str:
        readers = {a.status: self._answer(method, a) for a in calls.results(method)}
        if len(set(readers.values())) == 1:
            return readers.popitem()[1]
        return f"Answers.byStatus({object_of(readers.items())})"

    def _answer(self, method: Method, answer: Answer) -> str:
        module = self._use("Answers", "client/answers")
        if answer.type is None:
            return f"{module}.nothing"
        if (encoding := calls.encoding_of(answer)) != "json":
            return f"{module}.{'text' if encoding == 'text' else 'bytes'}"
        # The interface gives the type, except where an extension stands between.
        typed = f"<{self.signatures.of(answer.type)}>" * bool(method.result)
        return f"{module}.json{typed}({self.shape(answer.type)})"


def _option(inputs: Inputs, parameter: Parameter) -> str:
    value = access(inputs.last or "", inputs.optional[parameter])
    if parameter.default and not parameter.optional:
        value += f" ?? {literal(parameter.default.data)}"
    return value


def _with_default(parameter: str) -> str:
    is_options = parameter.startswith("options?:")
    return f"{parameter.replace('?', '', 1)} = {{}}" if is_options else parameter
