"""The arguments of each method, which its Protocol and both its clients share."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .... import ir
from ....ir.messages import Parameter
from ....ir.patterns import Download, Poll, Source, Upload
from ....plan.calls.model import Call, Payload, Reading
from ....support import names
from ....support.names import Namespace
from ...emit.code import chain, code
from ...emit.symbols import Symbol
from ..module import Module
from ..scope import ABSENT, CALLABLE
from ..text import docstring, list_of, literal, notes, subscript

BYTES = ir.Scalar("bytes")

# Arguments are public, so this list cannot change without breaking callers.
_RESERVED = ("answer", "call", "codecs", "natives", "rt", "self", "shapes")
_MODULES = ("_calls", "_downloads", "_polling", "_uploads")
_FILE_CONTENT = Symbol("._runtime.files", "FileContent")
_READ_AS = {"text": ir.STRING, "bytes": BYTES, "nothing": ir.NULL}
_DOC_WIDTH = 70


class Argument(NamedTuple):
    name: str
    annotation: str
    default: str = ""
    is_positional: bool = False
    gives: Parameter | Payload | ir.Field | Source | None = None
    """What it stands for in the request; None for an option of the method's pattern."""
    doc: str = ""


class Signatures:
    def __init__(self, module: Module) -> None:
        self._module, self._schema = module, module.schema
        self._of = module.annotation
        self._originals = {name: own for own, name in module.schema.inputs.items()}
        self._annotations: dict[tuple[ir.Type, bool], str] = {}

    def arguments(self, call: Call) -> list[Argument]:
        """In the plan's order: the parameters, any sources, the body, then options."""
        options = list(self._options(call))
        namespace = Namespace(
            (*_RESERVED, *_MODULES, *(option.name for option in options))
        )
        given = [a._replace(name=namespace.claim(a.name)) for a in self._given(call)]
        return given + options

    def path(self) -> str:
        text = self._of(ir.STRING)
        path = subscript(self._module.use(Symbol("os", "PathLike")), text)
        return chain(" | ", [text, path])

    def _given(self, call: Call) -> Iterator[Argument]:
        for each in call.inputs:
            yield self._named(names.attribute_name(each.name), each.parameter)
        sources = call.action.sources if isinstance(call.action, Upload) else ()
        for source in sources:
            kind = self._of(ir.STRING) if source.kind == "text" else self.path()
            name, is_first = names.attribute_name(source.name), source is sources[0]
            yield Argument(name, _or_none(kind), "None", is_first, source)
        if not (payload := call.payload):
            return
        if record := payload.spread and self._schema.record(payload.type):
            for field in record.fields:
                argument = self._named(self._schema.python_name(field), field)
                yield argument._replace(is_positional=field.required and not sources)
        elif payload.format == "binary":
            file = self._module.use(_FILE_CONTENT)
            annotation, default = (
                (_or_none(file), "None") if payload.optional else (file, "")
            )
            yield Argument("body", annotation, default, True, payload, payload.doc)
        else:
            annotation = self._sent(payload.type, payload.optional)
            default = "None" if payload.optional else ""
            yield Argument("body", annotation, default, True, payload, payload.doc)

    def _named(self, name: str, thing: Parameter | ir.Field) -> Argument:
        default = default_of(self._module, thing)
        annotation = self._sent(thing.type, default == "None")
        if _may_be_absent(self._schema, thing):
            absent = self._module.use(Symbol("._runtime", "Absent"))
            annotation = chain(" | ", [annotation, absent])
        return Argument(name, annotation, default, thing.required, thing, notes(thing))

    def _sent(self, type_: ir.Type, may_be_none: bool) -> str:
        """What was read can be sent back, so a RecipeInput may also be a Recipe."""
        if known := self._annotations.get((type_, may_be_none)):
            return known
        members = [type_]
        if self._originals:
            members.append(ir.rewrite(type_, self._as_read))
        if may_be_none:
            members.append(ir.NULL)
        annotation = self._annotations[type_, may_be_none] = self._of(ir.union(members))
        return annotation

    def _as_read(self, type_: ir.Type) -> ir.Type:
        if isinstance(type_, ir.Ref) and type_.name in self._originals:
            return replace(type_, name=self._originals[type_.name])
        return type_

    def _options(self, call: Call) -> Iterator[Argument]:
        def option(name: str, type_: ir.Type, doc: str) -> Argument:
            return Argument(name, self._of(ir.union([type_, ir.NULL])), "None", doc=doc)

        def callback(name: str, takes: list[ir.Type], doc: str) -> Argument:
            use, parameters = self._module.use, list_of(map(self._of, takes))
            returns = use(Symbol("builtins", "object"))
            annotation = subscript(use(CALLABLE), parameters, returns)
            return Argument(name, _or_none(annotation), "None", doc=doc)

        match call.action:
            case Poll(interval=interval):
                yield callback("on_progress", [result_type(call)], "Hears of changes.")
                seconds, doc = self._of(ir.NUMBER), "The first wait between requests."
                yield Argument("poll_interval_s", seconds, literal(interval), doc=doc)
                yield option("timeout_s", ir.NUMBER, "How long to wait in all.")
            case Upload(sources=sources):
                doc = "Hears how many bytes have been sent, and of how many."
                yield callback("on_upload_progress", [ir.INTEGER, ir.INTEGER], doc)
                if any(source.kind == "directory" for source in sources):
                    globs = ir.ListOf(ir.STRING)
                    doc = "Globs of links and of files such as `.env` that may be sent."
                    yield option("include_files", globs, doc)
                    yield option("exclude_files", globs, "Globs of what to leave out.")
            case Download(ranges=True):
                yield option("start", ir.INTEGER, "The first byte to read.")
                yield option("end", ir.INTEGER, "The last byte to read.")
                yield option("suffix", ir.INTEGER, "How many bytes to read at the end.")
            case Download():
                doc = "A folder to save the file in. The result is then its path."
                yield Argument("to", _or_none(self.path()), "None", doc=doc)


def parameters(arguments: list[Argument]) -> list[str]:
    """As a `def` lists them."""
    positional = [each for each in arguments if each.is_positional]
    positional.sort(key=lambda each: bool(each.default))
    keywords = [_declared(each) for each in arguments if not each.is_positional]
    star = ["*"] if keywords else []
    return ["self", *map(_declared, positional), *star, *keywords]


def method_doc(call: Call, arguments: list[Argument]) -> str:
    text = notes(ir.Declared(doc=call.doc, deprecated=call.method.deprecated))
    if described := [_described(a.name, a.doc) for a in arguments if a.doc]:
        text = "\n".join([text, "", "Args:", *described])
    return docstring(text, 8)


def summary(call: Call) -> str:
    """The docstring in a Protocol, which leaves the details to the clients'."""
    first = call.doc.partition("\n\n")[0]
    return docstring(
        notes(ir.Declared(doc=first, deprecated=call.method.deprecated)), 8
    )


def result_type(call: Call) -> ir.Type:
    """What the whole response is read as."""
    return ir.union(map(_read_as, call.returns))


def default_of(module: Module, thing: Parameter | ir.Field) -> str:
    """As the signature has it; empty if the argument is required."""
    if thing.required:
        return ""
    if _may_be_absent(module.schema, thing):
        return module.use(ABSENT)
    if thing.default and has_plain_default(module.schema, thing):
        return literal(thing.default.data)
    return "None"


def _may_be_absent(schema: ir.Schema, thing: Parameter | ir.Field) -> bool:
    """Whether None is a value of its own, so that ABSENT has to mean no key."""
    is_field = isinstance(thing, ir.Field)
    return is_field and not thing.required and schema.nullable(thing.type)


def has_plain_default(schema: ir.Schema, thing: Parameter | ir.Field) -> bool:
    """Whether a signature shows the default. What a server assumes stays its business."""
    if not thing.default or thing.default.kind in ("array", "object", "null"):
        return False
    if thing.optional:
        return isinstance(thing, ir.Field) and thing.default.data is False
    shapes = schema.alternatives(thing.type)
    return not any(ir.Scalar(name) in shapes for name in ir.NATIVE_SCALARS)


def _read_as(reading: Reading) -> ir.Type:
    return reading.type or _READ_AS[reading.format]


def _or_none(annotation: str) -> str:
    return chain(" | ", [annotation, "None"])


def _declared(argument: Argument) -> str:
    default = (" = ", argument.default) if argument.default else ()
    return code(argument.name, ": ", argument.annotation, *default)


@lru_cache(maxsize=1 << 12)
def _described(name: str, doc: str) -> str:
    line = " ".join([f"{name}:", *doc.split()])
    lines = textwrap.wrap(
        line, _DOC_WIDTH - 4, break_long_words=False, break_on_hyphens=False
    )
    return "    " + "\n        ".join(lines)
