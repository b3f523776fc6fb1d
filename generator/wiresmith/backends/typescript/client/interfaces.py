"""services.ts: an interface for each service, with the docs that an editor shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .... import ir
from ....ir.patterns import Upload
from ....plan.calls.model import Call, Paging, ServicePlan
from ...emit.code import chain
from ...emit.templating import Templates
from ..annotations import either
from ..module import Module
from ..text import comment, doc_block, key
from .names import SHARED_TYPES, Arguments, Names, arguments, method_name
from .signatures import Signatures

_OWN_OPTIONS = {
    "pollIntervalMs": ("number", "The first wait between two requests."),
    "signal": ("AbortSignal", ""),
    "onUploadProgress": ("((sentBytes: number, totalBytes: number) => void)", ""),
    "includeFiles": (
        "readonly string[]",
        "Links and likely secrets to send, as globs.",
    ),
    "excludeFiles": ("readonly string[]", "Files and folders to leave out, as globs."),
    "start": ("number", "The first byte to read."),
    "end": ("number", "The last byte to read."),
    "suffix": ("number", "How many bytes to read from the end."),
    "to": ("string", "A folder to save the file in."),
    "stream": ("boolean", ""),
}


class Member(NamedTuple):
    name: str
    optional: bool
    annotation: str
    comment: str = ""


class Options(NamedTuple):
    name: str
    members: list[Member]
    body: str | None
    """An upload takes the keys of its body beside the options."""


class Method(NamedTuple):
    name: str
    parameters: list[str]
    returns: str
    comment: str


class Interface(NamedTuple):
    name: str
    methods: list[Method]
    options: list[Options]
    handles: dict[str, str]
    comment: str


def render_services(
    schema: ir.Schema, services: list[ServicePlan], names: Names, templates: Templates
) -> str:
    module = Module(schema, "services")
    signatures = Signatures(module, names)
    return module.write(
        templates,
        error=names.export("ApiError"),
        shared=list(map(names.export, SHARED_TYPES)),
        services=[_interface(signatures, service) for service in services],
    )


def _interface(signatures: Signatures, service: ServicePlan) -> Interface:
    methods: list[Method] = []
    options, handles = {}, {}
    for call in service.calls:
        given = arguments(signatures.module.schema, call)
        docs = comment(replace(call.method, doc=call.doc), 2, _tags(call, given))
        methods += (
            Method(method_name(call), each.parameters, each.returns, docs)
            for each in signatures.overloads(service.name, call, given)
        )
        if given.last:
            name, body = signatures.options(service.name, call), None
            if call.payload and isinstance(call.action, Upload):
                body = signatures.annotations.of(call.payload.type)
            options[name] = Options(name, list(_members(signatures, call, given)), body)
        if isinstance(call.action, Paging) and call.action.handle:
            handles[call.action.handle] = signatures.pages(call.action)
    docs = comment(replace(service.service, doc=service.doc))
    name = signatures.interface(service.name)
    return Interface(name, methods, list(options.values()), handles, docs)


def _tags(call: Call, given: Arguments) -> Iterator[str]:
    for each, name in given.positional.items():
        doc, deprecated = each.parameter.doc, each.parameter.deprecated
        if deprecated is not None:
            doc = f"{doc}\nDeprecated. {deprecated}".strip()
        if doc:
            yield f"param {name} {doc}"
    if given.body and call.payload and call.payload.doc:
        yield f"param {given.body} {call.payload.doc}"
    statuses: dict[ir.Type, list[str]] = {}
    for error in call.errors:
        if error.type:
            statuses.setdefault(error.type, []).append(error.status)
    for type_, found in statuses.items():
        yield f"throws ApiError, whose `data` for {', '.join(found)} is `{ir.spell(type_)}`."


def _members(signatures: Signatures, call: Call, given: Arguments) -> Iterator[Member]:
    if isinstance(call.action, Upload):
        sources = (f"{{ {key(each.name)}: string }}" for each in call.action.sources)
        yield Member("source", False, either(sources))
    for each, name in given.optional.items():
        parameter = each.parameter
        tags = [f"default {parameter.default}"] if parameter.default else []
        annotation = chain(" | ", [signatures.sent(parameter.type), "undefined"])
        yield Member(key(name), True, annotation, comment(parameter, 2, tags))
    for name in given.own:
        if name == "onProgress":
            callback = f"((response: {signatures.data(call)}) => void)"
            yield Member(name, True, either([callback, "undefined"]))
        elif name != "source":
            annotation, doc = _OWN_OPTIONS[name]
            yield Member(
                name, True, either([annotation, "undefined"]), doc_block(doc, 2)
            )
