"""Each planned call as a method: what it returns, and the one expression that it runs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, assert_never

from .... import ir
from ....ir.messages import Parameter
from ....ir.patterns import Bind, Download, Poll, Source, Upload
from ....plan.calls.model import Call, Convert, Paging, Send, ServicePlan, Stream
from ...emit.code import call as invoke
from ...emit.code import code
from ...emit.symbols import Symbol
from ..module import Module
from ..text import keyword, list_of, literal, subscript
from .naming import Names, class_name, runtime
from .operations import Operations
from .signatures import (
    BYTES,
    Argument,
    Signatures,
    method_doc,
    parameters,
    result_type,
    summary,
)

Flavour = Literal["sync", "async", "protocol"]


class Heading(NamedTuple):
    parameters: list[str]
    returns: str


class Method(NamedTuple):
    """A method, as the templates get it."""

    name: str
    is_async: bool
    overloads: list[Heading]
    heading: Heading
    doc: str
    value: str
    """What it returns. A Protocol's has none."""


class Methods:
    """Writes the methods of one service, inside `Module.in_class`."""

    def __init__(self, module: Module, names: Names, service: ServicePlan) -> None:
        self._module, self._names, self._service = module, names, service
        self._signatures, self._of = Signatures(module), module.annotation

    def of(self, call: Call, name: str, *flavours: Flavour) -> Iterator[Method]:
        arguments = self._signatures.arguments(call)
        declared = parameters(arguments)
        doc = summary(call) if "protocol" in flavours else method_doc(call, arguments)
        overloads = list(self._overloads(call, arguments))
        # These return a handle at once, which sends the requests.
        waits = not isinstance(call.action, Stream | Paging | Bind)
        for flavour in flavours:
            heading = Heading(declared, self.returns(call, flavour))
            value = ""
            if flavour != "protocol":
                value = self._value(call, name, arguments, flavour == "async")
            if waits and flavour == "async":
                value = code("await ", value)
            elif waits and value and call.action != Send():
                value = invoke("self._run", value)
            forms = [*overloads, heading] if overloads else []
            yield Method(name, waits and flavour != "sync", forms, heading, doc, value)

    def returns(self, call: Call, flavour: Flavour) -> str:
        match action := call.action:
            case Send() | Poll() | Upload():
                return self._of(result_type(call))
            case Convert():
                return self._of(action.result)
            case Download():
                return self._of(
                    BYTES if action.ranges else ir.union([BYTES, ir.STRING])
                )
            case Stream():
                head = self._handle("_streams", "Stream", flavour)
                return subscript(head, self._of(action.type or BYTES))
            case Paging():
                if action.handle and flavour == "protocol":
                    return action.handle
                return self.listing(action, flavour)
            case Bind():
                if flavour == "protocol":
                    return self._names.interfaces[action.service]
                return self._class(action.service, flavour == "async")
        assert_never(action)

    def listing(self, paging: Paging, flavour: Flavour) -> str:
        head = self._handle("_pages", "Pages", flavour)
        return subscript(head, self._of(paging.page), self._of(paging.item))

    def read_as(self, call: Call) -> str:
        """The type argument of its `Operation`."""
        if isinstance(call.action, Stream):
            return self._of(call.action.type or BYTES)
        if isinstance(call.action, Paging):
            return self._of(call.action.page)
        return self._of(result_type(call))

    def wrapper(self, call: Call, is_async: bool) -> str:
        """The function that makes a method return a `Response`. One that binds has none."""
        if isinstance(call.action, Bind):
            return ""
        if is_async:
            return self._module.use(runtime("_calls", "async_with_response"))
        if isinstance(call.action, Paging):
            return self._module.use(runtime("_pages", "page_with_response"))
        return self._module.use(runtime("_calls", "with_response"))

    def _overloads(self, call: Call, arguments: list[Argument]) -> Iterator[Heading]:
        """All but the general form."""
        if isinstance(call.action, Download) and not call.action.ranges:
            *others, to = arguments
            saved = to._replace(annotation=self._signatures.path(), default="")
            kept = to._replace(annotation="None")
            yield Heading(parameters([*others, kept]), self._of(BYTES))
            yield Heading(parameters([*others, saved]), self._of(ir.STRING))
        for overload in call.method.overloads:
            when = dict(overload.when)
            narrowed = [
                (
                    each._replace(annotation=self._of(when[each.gives.key]))
                    if isinstance(each.gives, Parameter) and each.gives.key in when
                    else each
                )
                for each in arguments
            ]
            yield Heading(parameters(narrowed), self._of(overload.result))

    def _value(
        self, call: Call, name: str, arguments: list[Argument], is_async: bool
    ) -> str:
        use, flavour = self._module.use, "async" if is_async else "sync"
        values = (
            a.name for a in arguments if a.gives and not isinstance(a.gives, Source)
        )
        started = operation_name(name), *values
        made = invoke("self._call", *started)
        match action := call.action:
            case Send():
                return invoke("self._send", *started)
            case Convert():
                return self._conversion(call, name, arguments, made)
            case Stream():
                head = self._handle("_streams", "Stream", flavour)
                return invoke(head, made, literal(action.framing), literal(action.item))
            case Paging():
                head = self._handle("_pages", "Pages", flavour)
                return invoke(head, made, Operations(self._module).paging(action))
            case Bind():
                return invoke("self._bind", self._class(action.service, is_async), made)
            case Poll():
                return invoke(
                    f"{use(runtime('_polling'))}.poll",
                    made,
                    keyword("key", literal(action.key)),
                    keyword("final", literal([value.data for value in action.final])),
                    keyword("progress", literal(list(action.progress))),
                    "on_progress=on_progress",
                    "interval_s=poll_interval_s",
                    keyword("max_interval_s", literal(action.max_interval)),
                    "timeout_s=timeout_s",
                )
            case Upload():
                return self._upload(action, arguments, made)
            case Download():
                head = f"{use(runtime('_downloads'))}.download"
                digest = [literal(action.sha256_header)] if action.sha256_header else []
                if action.ranges:
                    return invoke(
                        f"{head}_range", made, "start", "end", "suffix", *digest
                    )
                return invoke(head, made, "to", literal(action.filename), *digest)
        assert_never(action)

    def _conversion(
        self, call: Call, name: str, arguments: list[Argument], made: str
    ) -> str:
        """The extension's function takes the parameters in the order of the schema."""
        extension = self._module.use(runtime(self._names.extension(self._service.name)))
        by_key = {
            (each.gives.place, each.gives.key): each.name
            for each in arguments
            if isinstance(each.gives, Parameter)
        }
        given = (by_key[each.place, each.key] for each in call.method.parameters)
        function = invoke(f"{extension}.{name}", "answer", *given)
        return invoke(
            f"{self._module.use(runtime('_calls'))}.convert",
            made,
            code("lambda answer: ", function),
        )

    def _upload(self, upload: Upload, arguments: list[Argument], made: str) -> str:
        module = self._module.use(runtime("_uploads"))
        sources = (
            invoke(f"{module}.Source", *map(literal, (a.name, s.kind, s.part)), a.name)
            for a in arguments
            if isinstance(s := a.gives, Source)
        )
        directory = []
        if any(source.kind == "directory" for source in upload.sources):
            choices = literal(list(upload.skip)), "include_files", "exclude_files"
            directory.append(invoke(f"{module}.Selection", *choices))
        named = list_of(sources), literal(upload.body_part), "on_upload_progress"
        return invoke(f"{module}.upload", made, *named, *directory)

    def _handle(self, module: str, name: str, flavour: str) -> str:
        if flavour == "protocol":
            return self._module.use(Symbol("._service_base", name))
        own = f"Async{name}" if flavour == "async" else name
        return self._module.use(runtime(module, own))

    def _class(self, service: str, is_async: bool) -> str:
        name = class_name(service, is_async)
        if service == self._service.name:
            return name
        return f"{self._module.use(runtime(self._names.module(service)))}.{name}"


def operation_name(method: str) -> str:
    """No argument can be called this, and no module of the runtime."""
    return f"_{method.upper()}"
