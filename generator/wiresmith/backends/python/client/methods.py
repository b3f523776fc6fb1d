"""client/_clients.py: the code of each method, on httpx."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from .... import ir
from ....ir.messages import Body, Parameter
from ....ir.patterns import Bind, Download, Pages, Poll, Source, Upload
from ....ir.services import Method, Service
from ....plan import calls
from ....support import names
from ...emit.templating import Templates
from ..imports import Imports
from ..layout import tidy
from ..naming import codec_name
from ..shapes import ShapeWriter
from ..text import literal
from .brackets import bracketed
from .signatures import Argument, Signatures, has_plain_default

_UNSET = ("None", "ABSENT")


class Function(NamedTuple):
    overloads: list[str]
    decorator: str
    heading: str
    statements: list[str]


class Class(NamedTuple):
    heading: str
    functions: list[Function]


def render_clients(schema: ir.Schema, templates: Templates) -> tuple[str, bool]:
    """The module, and whether it needs the runtime of the native scalars."""
    module = _Module(schema)
    classes = [module.client(service) for service in calls.services(schema)]
    text = templates.render(
        "python/client/_clients.py.jinja",
        imports=tidy(str(module.needs)),
        classes=classes,
    )
    return text, module.shapes.has_natives


def extension_module(service: Service) -> str:
    return f"_{names.snake_case(service.name)}_extension"


class _Shapes(ShapeWriter):
    """Shapes as they are written outside `_shapes.py`."""

    def __init__(self, schema: ir.Schema, needs: Imports) -> None:
        super().__init__(schema)
        self.needs, self.has_natives = needs, False

    def write(self, type_: ir.Type) -> str:
        text = super().write(type_)
        if isinstance(type_, ir.Ref):
            return f"{self.needs.add('..', '_shapes', 'shapes')}.{text}"
        if text.startswith("natives."):
            self.has_natives = True
            self.needs.add(".._runtime", "natives")
        elif text.startswith("rt."):
            self.needs.add("..", "_runtime", "rt")
        return text


class _Module(Signatures):
    def __init__(self, schema: ir.Schema) -> None:
        super().__init__(schema, is_client=True)
        self.shapes = _Shapes(schema, self.needs)

    def client(self, service: Service) -> Class:
        methods, _ = calls.offered(service, "python")
        self.enter(methods)
        bases = [
            self.needs.add("._calls", "Client"),
            self.own(self.interfaces[service.name]),
        ]
        return Class(
            bracketed(f"class Http{service.name}(", bases, "):", 0),
            [self._function(service, method) for method in methods],
        )

    def _function(self, service: Service, method: Method) -> Function:
        signature = self.signature(method)
        overloads = self.overloads(method, signature)
        statements = self._statements(service, method, signature.arguments)
        return Function(
            [self.heading(method, each, " ...") for each in overloads],
            self.helper("typing", "overload") if overloads else "",
            self.heading(method, signature),
            [bracketed(f"{head}(", items, ")", 2) for head, *items in statements],
        )

    def _statements(
        self, service: Service, method: Method, arguments: list[Argument]
    ) -> Iterator[list[str]]:
        """Each is what is called, then the arguments of that call."""
        verb = method.route.verb if method.route else ""
        yield ["call = self._call", literal(verb), literal(method.path)]
        by_part = {id(argument.gives): argument for argument in arguments}
        for parameter in method.parameters:
            yield self._parameter(service, method, parameter, by_part[id(parameter)])
        if body := calls.body_of(method):
            yield from self._body(body, arguments)
        if media := calls.accepted(method):
            yield ["call.accept", literal(media)]
        if method.result:
            extension = self.needs.add(".", extension_module(service))
            given = ", ".join(
                ["answer", *(by_part[id(p)].name for p in method.parameters)]
            )
            function = f"{extension}.{self.method_names[method.name]}({given})"
            yield [
                "return await call.convert",
                self._reader(method),
                f"lambda answer: {function}",
            ]
        else:
            yield self._finish(method, arguments)

    def _parameter(
        self, service: Service, method: Method, parameter: Parameter, argument: Argument
    ) -> list[str]:
        value = argument.name
        if parameter.fallback and not has_plain_default(self.schema, parameter):
            value = (
                f"{literal(parameter.fallback.data)} if {value} is None else {value}"
            )
        items = [literal(parameter.key), value, self.shapes.of(parameter.type)]
        if parameter.place == "path":
            rivals = calls.rivals(service, method, parameter)
            items += [literal(rivals)] * bool(rivals)
        elif parameter.place == "query" and not parameter.style.explode:
            items.append(literal(calls.query_style(parameter.style)))
        if parameter.place != "path" and not parameter.optional:
            items.append("required=True")
        return [f"call.{parameter.place}", *items]

    def _body(self, body: Body, arguments: list[Argument]) -> Iterator[list[str]]:
        value = next((a.name for a in arguments if a.gives is body), "call.fields")
        for argument in arguments:
            if isinstance(field := argument.gives, ir.Field):
                # A plain field's default is a value like any other, and is sent.
                is_sent = not field.optional and argument.default not in _UNSET
                unsaid = [argument.default] * bool(argument.default and not is_sent)
                unsaid += ["[]"] * (field.optional and field.default == ir.Value([]))
                unless = [f"unless=[{', '.join(unsaid)}]"] * bool(unsaid)
                yield ["call.field", literal(field.key), argument.name, *unless]
        function, type_, settings = calls.sending(body)
        shape = [self.shapes.of(type_)] if type_ else []
        optional = ["optional=True"] * body.optional
        yield [f"call.{function}", value, *shape, *map(literal, settings), *optional]

    def _finish(self, method: Method, arguments: list[Argument]) -> list[str]:
        match pattern := method.pattern:
            case None:
                return ["return await call.send", self._reader(method)]
            case Bind():
                return [
                    f"return Http{pattern.service}",
                    "self._transport",
                    "call.location()",
                ]
            case Pages():
                return [
                    f"return {self.needs.add('._calls', 'Listing')}",
                    "call",
                    self._reader(method),
                    f"lambda page: page{self._items(method, pattern)}",
                    literal(pattern.next),
                    literal(pattern.cursor),
                ]
            case Poll():
                return [
                    "return await call.poll",
                    self._reader(method),
                    f"key={literal(pattern.key)}",
                    f"final={literal([value.data for value in pattern.final])}",
                    f"progress={literal(list(pattern.progress))}",
                    "on_progress=on_progress",
                    "interval_s=poll_interval_s",
                    f"max_interval_s={literal(pattern.max_interval)}",
                    "timeout_s=timeout_s",
                ]
            case Upload():
                sources = (
                    f"({', '.join(map(literal, (a.name, s.kind, s.part)))}, {a.name})"
                    for a in arguments
                    if isinstance(s := a.gives, Source)
                )
                return [
                    f"return await {self.needs.add('.', '_uploads')}.upload",
                    "call",
                    self._reader(method),
                    *(f"_uploads.Source{source}" for source in sources),
                    f"body_part={literal(pattern.body_part)}",
                    f"skip={literal(list(pattern.skip))}",
                    "on_progress=on_upload_progress",
                ]
            case Download():
                head = f"return await {self.needs.add('.', '_downloads')}.download"
                digest = [literal(pattern.sha256_header)] * bool(pattern.sha256_header)
                if pattern.ranges:
                    return [f"{head}_range", "call", "start", "end", "suffix", *digest]
                return [head, "call", "to", literal(pattern.filename), *digest]
        assert_never(pattern)

    def _items(self, method: Method, pages: Pages) -> str:
        record = self.schema.record(calls.results(method)[0].type or ir.ANY)
        if record and record.typed_dict:
            return f".get({literal(pages.items)})"
        field = calls.page_items(self.schema, method, pages)
        return f".{self.schema.python_name(field)}"

    def _reader(self, method: Method) -> str:
        readers = {s: self._answer(r) for s, r in calls.readings(method).items()}
        if len(readers) == 1:
            return readers.popitem()[1]
        entries = ", ".join(f"{literal(s)}: {reader}" for s, reader in readers.items())
        return f"{self.needs.add('._answers', 'ByStatus')}({{{entries}}})"

    def _answer(self, reading: calls.Reading) -> str:
        reader = self.needs.add("._answers", reading.function.capitalize())
        return f"{reader}({self._codec(reading.type)})" if reading.type else reader

    def _codec(self, type_: ir.Type) -> str:
        if not isinstance(type_, ir.Ref):
            runtime = self.needs.add("..", "_runtime", "rt")
            return f"{runtime}.Codec({self.shapes.of(type_)})"
        codecs, name = self.needs.add("..", "codecs"), codec_name(
            self.schema, type_.name
        )
        arguments = ", ".join(map(self._codec, type_.args))
        return f"{codecs}.{name}({arguments})" if arguments else f"{codecs}.{name}"
