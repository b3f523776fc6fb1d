"""client.ts: each service over HTTP, on fetch."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from .... import ir
from ....ir.messages import Body, Parameter
from ....ir.patterns import Bind, Download, Pages, Poll, Upload
from ....ir.services import Connection, Method, Service
from ....plan import calls
from ....support import names
from ...emit.templating import Templates
from ..imports import with_imports
from ..naming import identifier
from ..shapes import Shapes
from ..text import access, literal, object_of
from .signatures import Inputs, Signatures, method_name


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


def render_clients(schema: ir.Schema, templates: Templates) -> str:
    module = _Module(schema)
    interfaces, roots = module.signatures.interfaces, calls.roots(schema)
    clients = [
        Client(service.name, interfaces[service.name], list(module.functions(service)))
        for service in calls.services(schema)
    ]
    wishes = (identifier(service.name) for service in roots)
    taken = set(map(identifier, schema.functions))
    connections: dict[str, str] = {}
    factories = []
    for service, name in zip(roots, calls.distinct(wishes, taken)):
        own = f"CONNECTION_{service.name}" if connections else "CONNECTION"
        connection = connections.setdefault(_connection(service.connection), own)
        interface = interfaces[service.name]
        factories.append(Factory(name, service.name, interface, connection))
    return with_imports(
        templates.render(
            "typescript/client.ts.jinja",
            imports=sorted(module.imports.items(), key=lambda entry: entry[1]),
            has_calls=any(client.functions for client in clients),
            connections=connections,
            factories=factories,
            clients=clients,
        )
    )


def extension_module(service: Service) -> str:
    return f"client/{names.snake_case(service.name)}_extension"


def _connection(connection: Connection) -> str:
    return literal({names.camel_case(k): v for k, v in connection.settings().items()})


class _Module:
    """Its own names start with a capital, and so stay clear of the schema's."""

    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.signatures = Signatures(schema, "Services.")
        self.shape = Shapes(schema, "shapes.").of
        self.imports: dict[str, str] = {}

    def _use(self, name: str, module: str) -> str:
        self.imports[name] = module
        return name

    def functions(self, service: Service) -> Iterator[Function]:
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
            parameter: inputs.positional.get(parameter)
            or self._option(inputs, parameter)
            for parameter in method.parameters
        }
        for parameter, value in values.items():
            yield self._parameter(service, method, parameter, value)
        if body := calls.body_of(method):
            yield self._body(body, inputs)
        if media := calls.accepted(method):
            yield f"call.accept({literal(media)})"
        if method.result:
            extension = self._use(f"{service.name}Extension", extension_module(service))
            given = ", ".join(["answer", *values.values()])
            function = f"{extension}.{identifier(method.name)}({given})"
            yield f"return call.convert({self._reader(method)}, (answer) => {function})"
        else:
            yield f"return {self._finish(method)}"

    def _option(self, inputs: Inputs, parameter: Parameter) -> str:
        value = access(inputs.last or "", inputs.optional[parameter])
        if not parameter.fallback:
            return value
        fallback = literal(parameter.fallback.data)
        if self.schema.nullable(parameter.type):
            return f"{value} === undefined ? {fallback} : {value}"
        return f"{value} ?? {fallback}"

    def _parameter(
        self, service: Service, method: Method, parameter: Parameter, value: str
    ) -> str:
        items = [literal(parameter.key), value, self.shape(parameter.type)]
        manner = {
            "style": parameter.place == "query"
            and not parameter.style.explode
            and calls.query_style(parameter.style),
            "required": not parameter.optional,
        }
        more = (
            calls.rivals(service, method, parameter)
            if parameter.place == "path"
            else {name: said for name, said in manner.items() if said}
        )
        items += [literal(more)] * bool(more)
        return f"call.{parameter.place}({', '.join(items)})"

    def _body(self, body: Body, inputs: Inputs) -> str:
        value = inputs.body
        if not value:
            others = ["source", *inputs.own, *inputs.optional.values()]
            value = f"{self._use('Uploads', 'client/uploads')}.without(input, {literal(others)})"
        function, type_, settings = calls.sending(body)
        shape = [self.shape(type_)] if type_ else []
        items = [value, *shape, *map(literal, settings)]
        statement = f"call.{function}({', '.join(items)})"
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
        readings = calls.readings(method)
        readers = {s: self._answer(method, each) for s, each in readings.items()}
        if len(readers) == 1:
            return readers.popitem()[1]
        return f"Answers.byStatus({object_of(readers.items())})"

    def _answer(self, method: Method, reading: calls.Reading) -> str:
        reader = f"{self._use('Answers', 'client/answers')}.{reading.function}"
        if not reading.type:
            return reader
        # The interface gives the type, except where an extension stands between.
        typed = f"<{self.signatures.of(reading.type)}>" * bool(method.result)
        return f"{reader}{typed}({self.shape(reading.type)})"


def _with_default(parameter: str) -> str:
    is_options = parameter.startswith("options?:")
    return f"{parameter.replace('?', '', 1)} = {{}}" if is_options else parameter
