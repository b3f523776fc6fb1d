"""What the parts of a client are called. The schema's own names always come first."""

from typing import NamedTuple

from .... import ir
from ....ir.patterns import Download, Poll, Upload
from ....plan.calls.model import Call, Input, ServicePlan
from ....plan.calls.planning import interface_names
from ....support.names import Namespace, camel_case, pascal_case
from ..naming import PUBLIC, exported, identifier
from ..text import INHERITED

SHARED_TYPES = (
    "ApiResponse",
    "ClientOptions",
    "EventStream",
    "FileContent",
    "Pages",
    "ServerEvent",
    "Stream",
)

_GLOBALS = ("AbortSignal", "Promise", "ReadableStream", "Uint8Array")
# What the code of a client's method means by these names.
_LOCALS = ("body", "data", "input", "options", "request", "session")
# `then` would make a client a promise.
_CLIENT_MEMBERS = ("constructor", "then", "withOptions", "withResponse")


class Names:
    def __init__(self, schema: ir.Schema, services: list[ServicePlan]) -> None:
        methods = [(s.name, m) for s in services for m in s.service.methods]
        self._types = Namespace(
            [
                *PUBLIC,
                *_GLOBALS,
                *(
                    exported(schema, n)
                    for n in (*schema.definitions, *schema.constants)
                ),
                *(vocabulary.list_name for vocabulary in schema.vocabularies),
                *(name for _, method in methods for name in method.type_names),
            ]
        )
        shared = ("ApiError", "Client", "ClientOptions", "Pages")
        self._shared = {name: self._types.claim(name) for name in shared}
        self.interfaces = interface_names(services, self._types)
        self.options = {
            (service, method.name): method.options
            or self._types.claim(f"{service}{pascal_case(method.name)}Options")
            for service, method in methods
        }
        roots = [service.name for service in services if service.is_root]
        functions = Namespace(map(identifier, schema.functions))
        self.factories = {name: functions.claim(identifier(name)) for name in roots}
        members = Namespace(_CLIENT_MEMBERS)
        self.attributes = {name: members.claim(camel_case(name)) for name in roots}

    def export(self, name: str) -> str:
        """One of the runtime's names in a list of exports: `Pages`, or `Pages as Pages_`."""
        if name not in self._shared:
            self._shared[name] = self._types.claim(name)
        return name if self._shared[name] == name else f"{name} as {self._shared[name]}"


class Arguments(NamedTuple):
    """How callers give a method its parameters and its body."""

    positional: dict[Input, str]
    body: str | None
    optional: dict[Input, str]
    """Each with its key in the last argument."""
    own: tuple[str, ...]
    """The other keys of that argument."""
    last: str | None


def arguments(schema: ir.Schema, call: Call) -> Arguments:
    own, is_upload = _own_options(call), isinstance(call.action, Upload)
    taken, body = [*own, *INHERITED], None
    if call.payload and not is_upload:
        body = "request" if call.payload.spread else "body"
    elif call.payload and (record := schema.record(call.payload.type)):
        taken += (field.key for field in record.fields)
    positions, keys = Namespace(_LOCALS), Namespace(taken)
    positional, optional = {}, {}
    for each in call.inputs:
        if each.parameter.required:
            positional[each] = positions.claim(identifier(each.name))
        else:
            is_renamed = each.parameter.argument is not None
            optional[each] = keys.claim(
                camel_case(each.name) if is_renamed else each.name
            )
    last = "input" if is_upload else "options" if optional or own else None
    return Arguments(positional, body, optional, own, last)


def method_name(call: Call) -> str:
    # The first would declare a constructor; the second would make a client a promise.
    name = camel_case(call.name)
    return {"new": '"new"', "then": "then_"}.get(name, name)


def _own_options(call: Call) -> tuple[str, ...]:
    match call.action:
        case Poll():
            return "onProgress", "pollIntervalMs", "signal"
        case Upload(sources) if any(source.kind == "directory" for source in sources):
            return "source", "onUploadProgress", "includeFiles", "excludeFiles"
        case Upload():
            return "source", "onUploadProgress"
        case Download(ranges=True):
            return "start", "end", "suffix"
        case Download():
            return "to", "stream"
        case _:
            return ()
