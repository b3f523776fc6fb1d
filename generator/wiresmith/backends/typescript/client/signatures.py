"""The signatures of each method, which its interface and its client share."""

from typing import NamedTuple, assert_never

from .... import ir
from ....ir.messages import Body, Parameter, Response
from ....ir.patterns import Bind, Download, Pages, Poll, Upload
from ....ir.services import Method
from ....plan import calls
from ....support import names
from ..annotations import Annotations
from ..naming import PUBLIC, exported, identifier
from ..text import INHERITED, comment, key, literal

_GLOBALS = ("AbortSignal", "Promise", "ReadableStream", "Uint8Array")
SHARED = ("ApiError", "ClientOptions", "Pages")
# What the code of a client's method means by these names.
_LOCALS = frozenset(
    {"answer", "body", "call", "input", "options", "prefix", "request", "transport"}
)
# The overloads of a download: the last parameter, what that holds, and the result.
_DOWNLOADS = (
    ("options?", "to?: undefined; stream?: false | undefined", "base.Bytes"),
    ("options", "to: string", "string"),
    ("options", "stream: true", "ReadableStream<Uint8Array>"),
)


class Member(NamedTuple):
    code: str
    doc: str = ""


class Inputs(NamedTuple):
    """How callers give a method its parameters and its body."""

    positional: dict[Parameter, str]
    body: str | None
    optional: dict[Parameter, str]
    """Each with its key in the last argument."""
    own: dict[str, str]
    """The other keys of that argument, with their types."""
    last: str | None


class Signatures:
    def __init__(self, schema: ir.Schema, prefix: str = "") -> None:
        self.schema, self.prefix = schema, prefix
        self.of = Annotations(schema, "models.").of
        self.exports = {
            *PUBLIC,
            *(
                exported(schema, name)
                for name in (*schema.definitions, *schema.constants)
            ),
            *(vocabulary.list_name for vocabulary in schema.vocabularies),
        }
        reserved = {*self.exports, *_GLOBALS, *SHARED}
        self.interfaces = calls.interface_names(schema, reserved)
        self.exports.update(calls.all_type_names(schema))
        methods = calls.methods(schema)
        wishes = (f"{s.name}{names.pascal_case(m.name)}Options" for s, m in methods)
        derived = calls.distinct(wishes, {*self.exports, *self.interfaces.values()})
        self._options = {id(m): m.options or n for (_, m), n in zip(methods, derived)}

    def options_name(self, method: Method) -> str:
        return self.prefix + self._options[id(method)]

    def inputs(self, method: Method) -> Inputs:
        required = [p for p in method.parameters if p.required]
        optional = [p for p in method.parameters if not p.required]
        is_upload, own = isinstance(method.pattern, Upload), self._own_options(method)
        body = calls.body_of(method)
        taken = {*own, *INHERITED, *(["source"] if is_upload else [])}
        if record := is_upload and body and self.schema.record(body.type):
            taken |= {field.key for field in record.fields}
        positions = (identifier(p.argument or p.key) for p in required)
        keys = (names.camel_case(p.argument) if p.argument else p.key for p in optional)
        return Inputs(
            dict(zip(required, calls.distinct(positions, _LOCALS))),
            None if is_upload or not body else "request" if body.spread else "body",
            dict(zip(optional, calls.distinct(keys, taken))),
            own,
            "input" if is_upload else "options" if optional or own else None,
        )

    def options(self, method: Method, inputs: Inputs) -> list[Member]:
        members = []
        if isinstance(method.pattern, Upload):
            sources = (f"{{ {key(s.name)}: string }}" for s in method.pattern.sources)
            members.append(Member(f"source: {' | '.join(sources)}"))
        for parameter, name in inputs.optional.items():
            default = [f"default {literal(d.data)}" for d in [parameter.default] if d]
            code = f"{key(name)}?: {self.of(parameter.type)} | undefined"
            members.append(Member(code, comment(parameter, 2, default)))
        return members + [
            Member(f"{n}?: {t} | undefined") for n, t in inputs.own.items()
        ]

    def forms(self, method: Method) -> list[tuple[list[str], str]]:
        """Each overload's parameters and result, with the most general one last."""
        inputs = self.inputs(method)
        general = self._parameters(method, inputs, {})
        pattern, result = method.pattern, self._result(method)
        match pattern:
            case Bind():
                return [(general, self.prefix + self.interfaces[pattern.service])]
            case Pages():
                return [(general, pattern.handle or self.listing(method, pattern))]
            case Download(ranges=True):
                return [(general, "Promise<base.Bytes>")]
            case Download():
                *first, _ = general
                given = self.options_name(method)
                narrower = [
                    ([*first, f"{name}: {given} & {{ {keys} }}"], f"Promise<{gives}>")
                    for name, keys, gives in _DOWNLOADS
                ]
                result = " | ".join(gives for _, _, gives in _DOWNLOADS)
            case Poll() | Upload() | None:
                narrower = [
                    (
                        self._parameters(method, inputs, dict(overload.when)),
                        f"Promise<{self.of(overload.result)}>",
                    )
                    for overload in method.overloads
                ]
            case _:
                assert_never(pattern)
        return [*narrower, (general, f"Promise<{result}>")]

    def listing(self, method: Method, pages: Pages) -> str:
        item = calls.page_item(self.schema, method, pages)
        return f"base.Pages<{self._result(method)}, {self.of(item)}>"

    def _parameters(
        self, method: Method, inputs: Inputs, narrowed: dict[str, ir.Type]
    ) -> list[str]:
        found = [
            f"{name}: {self.of(narrowed.get(p.key, p.type))}"
            for p, name in inputs.positional.items()
        ]
        if inputs.body and (body := calls.body_of(method)):
            mark = "?" * body.optional
            found.append(f"{inputs.body}{mark}: {self._content(body, 'Uint8Array')}")
        if inputs.last:
            mark = "?" * (inputs.last == "options")
            found.append(f"{inputs.last}{mark}: {self.options_name(method)}")
        return found

    def _own_options(self, method: Method) -> dict[str, str]:
        match method.pattern:
            case Poll():
                return {
                    "onProgress": f"((answer: {self._result(method)}) => void)",
                    "pollIntervalMs": "number",
                    "signal": "AbortSignal",
                }
            case Upload():
                return {
                    "onUploadProgress": "((sentBytes: number, totalBytes: number) => void)"
                }
            case Download(ranges=True):
                return dict.fromkeys(("start", "end", "suffix"), "number")
            case Download():
                return {"to": "string", "stream": "boolean"}
            case _:
                return {}

    def _result(self, method: Method) -> str:
        if method.result:
            return self.of(method.result)
        found = dict.fromkeys(
            self._content(a, "base.Bytes") for a in calls.results(method)
        )
        return "void" if list(found) == ["undefined"] else " | ".join(found)

    def _content(self, content: Body | Response, binary: str) -> str:
        if content.type is None:
            return "undefined"
        plain = {"text": "string", "binary": binary}.get(calls.encoding_of(content))
        return plain or self.of(content.type)


def method_name(method: Method) -> str:
    # The first would declare a constructor; the second would make a client a promise.
    name = names.camel_case(method.name)
    return {"new": '"new"', "then": "then_"}.get(name, name)
