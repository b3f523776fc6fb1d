"""The signature of each method, which its Protocol and its client share."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

from .... import ir
from ....ir.messages import Body, Parameter, Response
from ....ir.patterns import Bind, Download, Pages, Poll, Source, Upload
from ....ir.services import Method
from ....plan import calls
from ....support import names
from ..annotations import Annotations
from ..naming import exported
from ..text import literal
from .brackets import bracketed

RUNTIME_NAMES = ("ApiError", "ApiTimeoutError", "Pages")

# What the code of a client's class, and of its methods, means by these names.
_IN_A_CLASS = frozenset({*keyword.kwlist, "models", "services"})
_IN_A_METHOD = frozenset(
    {"answer", "call", "codecs", "natives", "rt", "self", "shapes"}
)
_CONTENTS = {"text": ir.STRING, "binary": ir.Scalar("bytes")}


@dataclass(frozen=True)
class Argument:
    name: str
    annotation: str
    default: str = ""
    is_positional: bool = False
    gives: Parameter | Body | ir.Field | Source | None = None
    """What it stands for in the request; None for an option of the method's pattern."""

    def __str__(self) -> str:
        default = f" = {self.default}" if self.default else ""
        return f"{self.name}: {self.annotation}{default}"


class Signature(NamedTuple):
    arguments: list[Argument]
    returns: str


class Signatures(Annotations):
    """Writes the signatures of one module of the `services` or the `client` package."""

    def __init__(self, schema: ir.Schema, is_client: bool) -> None:
        super().__init__(schema, "models.")
        self.is_client = is_client
        self.interfaces = calls.interface_names(
            schema, (*RUNTIME_NAMES, *keyword.kwlist)
        )
        self.method_names: dict[str, str] = {}
        self.taken = {*self.interfaces.values(), *calls.all_type_names(schema)}
        self.needs.add("__future__", "annotations")

    def name(self, name: str) -> str:
        return f"{self.needs.add('..', 'models')}.{exported(self.schema, name)}"

    def helper(self, module: str, name: str) -> str:
        return super().helper("." * module.startswith("._runtime") + module, name)

    def own(self, name: str) -> str:
        """A name that the `services` package defines."""
        return f"{self.needs.add('..', 'services')}.{name}" if self.is_client else name

    def enter(self, methods: list[Method]) -> None:
        """Start a class: its methods' names hide any others."""
        wishes = [method.name for method in methods]
        self.method_names = dict(zip(wishes, calls.distinct(wishes, _IN_A_CLASS)))
        self.shadowed = frozenset(self.method_names.values())

    def heading(self, method: Method, signature: Signature, tail: str = "") -> str:
        items = ["self", *(str(a) for a in signature.arguments if a.is_positional)]
        if keywords := [str(a) for a in signature.arguments if not a.is_positional]:
            items += ["*", *keywords]
        is_async = not isinstance(method.pattern, Pages | Bind)
        head = f"{'async ' * is_async}def {self.method_names[method.name]}("
        return bracketed(head, items, f") -> {signature.returns}:{tail}", 1)

    def signature(self, method: Method) -> Signature:
        options = list(self._options(method))
        given = list(self._given(method))
        taken = _IN_A_METHOD | {option.name for option in options}
        renamed = zip(given, calls.distinct((a.name for a in given), taken))
        arguments = [a if a.name == n else replace(a, name=n) for a, n in renamed]
        arguments.sort(
            key=lambda a: (not a.is_positional, a.is_positional and bool(a.default))
        )
        return Signature(arguments + options, self._returns(method))

    def overloads(self, method: Method, general: Signature) -> list[Signature]:
        arguments = general.arguments
        if isinstance(method.pattern, Download) and not method.pattern.ranges:
            *others, to = arguments
            saved = replace(to, annotation=self._path(), default="")
            return [
                Signature([*others, replace(to, annotation="None")], self._bytes()),
                Signature([*others, saved], self.of(ir.STRING)),
            ]
        found = []
        for overload in method.overloads:
            when = dict(overload.when)
            narrowed = [
                (
                    replace(a, annotation=self.of(when[a.gives.key]))
                    if isinstance(a.gives, Parameter) and a.gives.key in when
                    else a
                )
                for a in arguments
            ]
            found.append(Signature(narrowed, self.of(overload.result)))
        return [*found, general] if found else []

    def listing(self, method: Method, pages: Pages) -> str:
        page, item = self._result(method), calls.page_item(self.schema, method, pages)
        return f"{self.own('Pages')}[{page}, {self.of(item)}]"

    def _given(self, method: Method) -> Iterator[Argument]:
        for parameter in method.parameters:
            name = names.attribute_name(parameter.argument or parameter.key)
            yield self._named(name, parameter)
        is_upload = isinstance(method.pattern, Upload)
        if isinstance(method.pattern, Upload):
            for index, source in enumerate(method.pattern.sources):
                kind = self.of(ir.STRING) if source.kind == "text" else self._path()
                name = names.attribute_name(source.name)
                yield Argument(name, f"{kind} | None", "None", index == 0, source)
        if not (body := calls.body_of(method)):
            return
        if record := (body.spread or is_upload) and self.schema.record(body.type):
            for field in record.fields:
                argument = self._named(self.schema.python_name(field), field)
                yield replace(argument, is_positional=field.required and not is_upload)
        else:
            type_ = ir.union([_content(body), *[ir.NULL] * body.optional])
            yield Argument("body", self.of(type_), "None" * body.optional, True, body)

    def _named(self, name: str, thing: Parameter | ir.Field) -> Argument:
        type_, default = thing.type, thing.default.data if thing.default else None
        is_field = isinstance(thing, ir.Field)
        if thing.required:
            return Argument(name, self.of(type_), "", True, thing)
        if is_field and self.schema.nullable(type_):
            annotation = f"{self.of(type_)} | {self.helper('._runtime', 'Absent')}"
            return Argument(
                name, annotation, self.helper("._runtime", "ABSENT"), False, thing
            )
        if has_plain_default(self.schema, thing):
            return Argument(name, self.of(type_), literal(default), False, thing)
        return Argument(name, self.of(ir.union([type_, ir.NULL])), "None", False, thing)

    def _options(self, method: Method) -> Iterator[Argument]:
        def callback(*takes: str) -> str:
            head = self.helper("collections.abc", "Callable")
            return f"{head}[[{', '.join(takes)}], {self.helper('builtins', 'object')}] | None"

        match method.pattern:
            case Poll(interval=interval):
                seconds = self.of(ir.NUMBER)
                yield Argument("on_progress", callback(self._result(method)), "None")
                yield Argument("poll_interval_s", seconds, literal(interval))
                yield Argument("timeout_s", f"{seconds} | None", "None")
            case Upload():
                count = self.of(ir.INTEGER)
                yield Argument("on_upload_progress", callback(count, count), "None")
            case Download(ranges=True):
                for name in ("start", "end", "suffix"):
                    yield Argument(name, f"{self.of(ir.INTEGER)} | None", "None")
            case Download():
                yield Argument("to", f"{self._path()} | None", "None")

    def _returns(self, method: Method) -> str:
        match pattern := method.pattern:
            case Bind():
                return self.own(self.interfaces[pattern.service])
            case Pages(handle=str(handle)):
                return self.own(handle)
            case Pages():
                return self.listing(method, pattern)
            case Download(ranges=ranges):
                return self._bytes() + f" | {self.of(ir.STRING)}" * (not ranges)
            case Poll() | Upload() | None:
                return self._result(method)
        assert_never(pattern)

    def _result(self, method: Method) -> str:
        return self.of(method.result or ir.union(map(_content, calls.results(method))))

    def _bytes(self) -> str:
        return self.helper("builtins", "bytes")

    def _path(self) -> str:
        text = self.of(ir.STRING)
        return f"{text} | {self.helper('os', 'PathLike')}[{text}]"


def has_plain_default(schema: ir.Schema, thing: Parameter | ir.Field) -> bool:
    """Whether a signature shows the default. What a server assumes stays its business."""
    if not thing.default or thing.default.kind in ("array", "object", "null"):
        return False
    if thing.optional:
        return isinstance(thing, ir.Field) and thing.default.data is False
    shapes = schema.alternatives(thing.type)
    return not any(ir.Scalar(name) in shapes for name in ir.NATIVE_SCALARS)


def _content(content: Body | Response) -> ir.Type:
    if content.type is None:
        return ir.NULL
    return _CONTENTS.get(calls.encoding_of(content), content.type)
