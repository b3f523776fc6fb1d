"""The types in each method's signature, which its interface and its client share."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, assert_never

from .... import ir
from ....ir.patterns import Bind, Download, Poll, Upload
from ....plan.calls.model import Call, Convert, Paging, Reading, Send, Stream
from ...emit.code import code
from ..annotations import Annotations, either
from ..module import Module, namespace
from .names import Arguments, Names

BASE = namespace("client/base", "base", only_types=True)
SERVICES = namespace("services", "Services", only_types=True)


class Overload(NamedTuple):
    parameters: list[str]
    returns: str


def is_overloaded(call: Call) -> bool:
    is_download = isinstance(call.action, Download) and not call.action.ranges
    return is_download or bool(call.method.overloads)


class Signatures:
    def __init__(self, module: Module, names: Names) -> None:
        self.module, self.names = module, names
        self.annotations = Annotations(module)
        self._origins = {form: name for name, form in module.schema.inputs.items()}

    def interface(self, service: str) -> str:
        return self.module.member(SERVICES, self.names.interfaces[service])

    def options(self, service: str, call: Call) -> str:
        return self.module.member(
            SERVICES, self.names.options[service, call.method.name]
        )

    def sent(self, type_: ir.Type) -> str:
        """Where a request takes `RecipeInput`, it also takes `Recipe`."""
        if self._origins:
            type_ = ir.rewrite(type_, self._or_origin)
        return self.annotations.of(type_)

    def leading(
        self, call: Call, given: Arguments, narrowed: Mapping[str, ir.Type] = {}
    ) -> Iterator[str]:
        """The parameters before the options."""
        for each, name in given.positional.items():
            type_ = narrowed.get(each.parameter.key, each.parameter.type)
            yield code(f"{name}: ", self.sent(type_))
        if given.body and (payload := call.payload):
            is_file = payload.format == "binary"
            annotation = (
                self._base("FileContent") if is_file else self.sent(payload.type)
            )
            yield code(given.body, "?: " if payload.optional else ": ", annotation)

    def overloads(
        self, service: str, call: Call, given: Arguments
    ) -> Iterator[Overload]:
        """The most general one comes last."""
        options = self.options(service, call)
        last = {"input": [f"input: {options}"], "options": [f"options?: {options}"]}
        tail = last.get(given.last or "", [])
        leading = list(self.leading(call, given))
        for each in call.method.overloads:
            narrowed = self.leading(call, given, dict(each.when))
            result = self.annotations.of(each.result)
            yield Overload([*narrowed, *tail], f"Promise<{result}>")
        if isinstance(call.action, Download) and is_overloaded(call):
            for parameter, result in self._downloads(options).items():
                yield Overload([*leading, parameter], f"Promise<{result}>")
        yield Overload([*leading, *tail], self._returns(call))

    def pages(self, paging: Paging) -> str:
        page, item = map(self.annotations.of, (paging.page, paging.item))
        return f"{self._base('Pages')}<{page}, {item}>"

    def data(self, call: Call) -> str:
        """What the body of a success is read as."""
        found = [each for reading in call.returns for each in self._members(reading)]
        return "void" if set(found) == {"undefined"} else either(found)

    def _returns(self, call: Call) -> str:
        match action := call.action:
            case Send() | Poll() | Upload():
                return f"Promise<{self.data(call)}>"
            case Convert():
                return f"Promise<{self.annotations.of(action.result)}>"
            case Download(ranges=True):
                return f"Promise<{self._base('Bytes')}>"
            case Download():
                return f"Promise<{either(self._downloads('').values())}>"
            case Paging():
                return action.handle or self.pages(action)
            case Stream(framing, _, type_):
                item = self.annotations.of(type_) if type_ else self._base("Bytes")
                kind = "EventStream" if framing == "events" else "Stream"
                return f"{self._base(kind)}<{item}>"
            case Bind():
                return self.interface(action.service)
        assert_never(action)

    def _downloads(self, options: str) -> dict[str, str]:
        """Each form of a download's last parameter, with the result that it gives."""
        plain = "{ to?: undefined; stream?: false | undefined }"
        return {
            f"options?: {options} & {plain}": self._base("Bytes"),
            f"options: {options} & {{ to: string }}": "string",
            f"options: {options} & {{ stream: true }}": "ReadableStream<Uint8Array>",
        }

    def _members(self, reading: Reading) -> list[str]:
        if reading.type:
            return self.annotations.members(reading.type)
        if reading.format == "bytes":
            return [self._base("Bytes")]
        return ["string" if reading.format == "text" else "undefined"]

    def _or_origin(self, type_: ir.Type) -> ir.Type:
        if isinstance(type_, ir.Ref) and type_.name in self._origins:
            return ir.union([type_, replace(type_, name=self._origins[type_.name])])
        return type_

    def _base(self, name: str) -> str:
        return self.module.member(BASE, name)
