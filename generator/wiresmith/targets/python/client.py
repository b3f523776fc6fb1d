"""The `client` package: each service over HTTP, on httpx."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from ... import ir, names
from ...ir import calls
from ...ir.services import (
    JSON_MEDIA,
    Answer,
    Bind,
    Body,
    Download,
    Method,
    Pages,
    Parameter,
    Poll,
    Service,
    Source,
    Upload,
)
from ...templating import Templates
from .client_factories import render_factories
from .client_layout import bracketed
from .imports import Imports
from .layout import tidy
from .naming import codec_name
from .services import Argument, Signatures, has_plain_default, render_services
from .shapes import ShapeWriter
from .text import literal

_RUNTIME = ("_answers", "_calls", "_requests", "_transport")
_ON_DEMAND = {"_downloads": Download, "_uploads": Upload}


class Function(NamedTuple):
    overloads: list[str]
    decorator: str
    heading: str
    statements: list[str]


class Class(NamedTuple):
    heading: str
    functions: list[Function]


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    """The `services` and `client` packages, laid out already."""
    if not schema.services:
        return {}
    services = [service for _, service in sorted(schema.services.items())]
    module = _Module(schema)
    classes = [module.client(service) for service in services]
    patterns = {type(m.pattern) for service in services for m in service.methods}
    runtime = [*_RUNTIME, *(n for n, kind in _ON_DEMAND.items() if kind in patterns)]
    copied = ["services/_base.py", *(f"client/{name}.py" for name in runtime)]
    copied += ["_runtime/natives.py"] * module.shapes.has_natives
    return {
        "services/__init__.py": render_services(schema, templates),
        "client/__init__.py": render_factories(schema, templates),
        "client/_clients.py": templates.render(
            "python/client/_clients.py.jinja",
            imports=tidy(str(module.needs)),
            classes=classes,
        ),
        **{path: templates.source(f"python/{path}") for path in copied},
        **{
            f"client/{_extension(service)}.py": f"{source}\n"
            for service in services
            if (source := dict(service.extension).get("python"))
        },
    }


def _extension(service: Service) -> str:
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
            extension = self.needs.add(".", _extension(service))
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
        is_filled = parameter.default and not parameter.optional
        if (
            parameter.default
            and is_filled
            and not has_plain_default(self.schema, parameter)
        ):
            value = f"{literal(parameter.default.data)} if {value} is None else {value}"
        items = [literal(parameter.key), value, self.shapes.of(parameter.type)]
        if parameter.place == "path":
            items += filter(
                "[]".__ne__, [literal(calls.rivals(service, method, parameter))]
            )
        elif parameter.place == "query" and parameter.style != "repeat":
            items.append(literal(parameter.style))
        if parameter.place != "path" and not parameter.optional:
            items.append("required=True")
        return [f"call.{parameter.place}", *items]

    def _body(self, body: Body, arguments: list[Argument]) -> Iterator[list[str]]:
        value = next((a.name for a in arguments if a.gives is body), "call.fields")
        for argument in arguments:
            if isinstance(field := argument.gives, ir.Field):
                unsaid = [argument.default] * bool(argument.default)
                unsaid += ["[]"] * (field.default == ir.Value([]))
                unless = [f"unless=[{', '.join(unsaid)}]"] * bool(unsaid)
                yield ["call.field", literal(field.key), argument.name, *unless]
        encoding = calls.encoding_of(body)
        if encoding in ("json", "form"):
            items = [f"call.{encoding}", value, self.shapes.of(body.type)]
            items += [literal(body.style)] * (encoding == "form")
            items += [literal(body.media)] * (
                encoding == "json" and body.media != JSON_MEDIA
            )
        else:
            items = ["call.content", value, literal(body.media)]
        yield items + ["optional=True"] * body.optional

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
        return (
            f".{self.schema.python_name(calls.page_items(self.schema, method, pages))}"
        )

    def _reader(self, method: Method) -> str:
        readers = {a.status: self._answer(a) for a in calls.results(method)}
        if len(set(readers.values())) == 1:
            return readers.popitem()[1]
        entries = ", ".join(f"{literal(s)}: {reader}" for s, reader in readers.items())
        return f"{self.needs.add('._answers', 'ByStatus')}({{{entries}}})"

    def _answer(self, answer: Answer) -> str:
        if answer.type is None:
            return self.needs.add("._answers", "Nothing")
        if (encoding := calls.encoding_of(answer)) != "json":
            return self.needs.add(
                "._answers", "Text" if encoding == "text" else "Bytes"
            )
        return f"{self.needs.add('._answers', 'Json')}({self._codec(answer.type)})"

    def _codec(self, type_: ir.Type) -> str:
        if not isinstance(type_, ir.Ref):
            return f"{self.needs.add('..', '_runtime', 'rt')}.Codec({self.shapes.of(type_)})"
        codec = (
            f"{self.needs.add('..', 'codecs')}.{codec_name(self.schema, type_.name)}"
        )
        return codec + f"({', '.join(map(self._codec, type_.args))})" * bool(type_.args)
