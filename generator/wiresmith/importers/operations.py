"""The operations of OpenAPI 3 and Swagger 2, as services."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from .. import ir, names
from ..diagnostics import fault
from ..documents import Node

from ..ir.services import (
    JSON_MEDIA,
    Answer,
    Body,
    Method,
    Parameter,
    Place,
    Route,
    Service,
    Style,
)
from .keywords import expect
from .naming import digest, settle, type_name
from .notes import notes, text
from .reader import Reader
from .subschema import KINDS_OF_TYPE, Subschema

_VERBS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_FORM, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
_STYLES: Mapping[str, Style] = {
    "deepObject": "deep",
    "spaceDelimited": "space",
    "pipeDelimited": "pipe",
    "multi": "repeat",
    "ssv": "space",
    "pipes": "pipe",
}
_PREFIX = re.compile(r"api|v\d.*|\{.*")


@dataclass(frozen=True, slots=True)
class _Operation:
    node: Node
    item: Node
    name: str
    """In full, as its inline types start with it."""


class Operations:
    """Schemas are noted as they are met, and stand in the services as references."""

    def __init__(self, root: Node, reader: Reader) -> None:
        self.root, self.reader = root, reader
        self.follow = reader.references.follow
        self.is_swagger = bool(root.get("swagger"))
        self.subschemas: list[Subschema] = []
        self.methods: dict[str, list[Method]] = defaultdict(list)

    def read(self) -> None:
        for path, item in self._entries(self.root, "paths"):
            for operation in self._operations(item, path):
                service = _service_name(operation.node, path)
                self.methods[service].append(self._method(operation, service, path))
                for name, callback in self._entries(operation.node, "callbacks"):
                    for _, inner in _mapping(callback):
                        self._payloads(self.follow(inner), f"{operation.name} {name}")
        for section in ("webhooks", "x-webhooks"):
            for name, item in self._entries(self.root, section):
                self._payloads(item, name)

    def services(self, lower: Callable[[Subschema], ir.Type]) -> dict[str, Service]:
        def resolve(type_: ir.Type) -> ir.Type:
            is_noted = isinstance(type_, ir.Ref)
            return types[type_] if is_noted else type_

        types: dict[ir.Type, ir.Type] = {
            ir.Ref(str(index)): lower(sub) for index, sub in enumerate(self.subschemas)
        }
        tags = self.root.value.get("tags")
        docs = {
            type_name(text(tag.get("name"))): text(tag.get("description"))
            for tag in (tags if type(tags) is list else ())
            if type(tag) is dict
        }
        return {
            name: Service(
                name, _named_apart(methods), doc=docs.get(name, ""), at=methods[0].at
            ).map_types(resolve)
            for name, methods in sorted(self.methods.items())
        }

    def _entries(self, node: Node, key: str) -> Iterator[tuple[str, Node]]:
        return ((name, self.follow(entry)) for name, entry in _mapping(node.get(key)))

    def _operations(self, item: Node, path: str) -> Iterator[_Operation]:
        for verb, node in _mapping(item):
            if verb in _VERBS:
                stated = text(expect(node, dict).get("operationId"))
                route = f"{verb} {path.replace('{', ' by ')}"
                yield _Operation(node, item, stated if names.words(stated) else route)

    def _payloads(self, item: Node, name: str) -> None:
        """What a server sends unasked is no method, but its types are kept."""
        operations = list(self._operations(item, name))
        for operation in operations:
            label = f"{name} {operation.node.key}" if operations[1:] else name
            body = operation.node.get("requestBody")
            schema = body and self._content(self.follow(body))[1]
            if schema and not schema.get("$ref"):
                sub = self.reader.start(schema)
                sub.named, sub.label = True, _owner(schema, f"{label} Payload")
            elif schema:
                self.reader.start(schema)

    def _method(self, operation: _Operation, service: str, path: str) -> Method:
        node = operation.node
        declared = {
            (text(p.value.get("in")), text(p.value.get("name"))): p
            for holder in (operation.item, node)
            for p in map(self.follow, _items(holder.get("parameters")))
            if expect(p, dict) is not None
        }
        parameters = (
            self._parameter(operation, declared[place, key], key, place)
            for place in get_args(Place)
            for key in sorted(
                (key for where, key in declared if where == place),
                key=lambda key: (path.find(f"{{{key}}}"), key),
            )
        )
        said = node.value
        doc = dict.fromkeys([text(said.get("summary")), text(said.get("description"))])
        return Method(
            _method_name(operation.name, service),
            Route(str(node.key).upper(), path),
            tuple(parameters),
            self._body(operation, declared),
            tuple(self._answers(operation)),
            **notes({**said, "description": "\n\n".join(doc)}, node.at_key()),
        )

    def _parameter(
        self, operation: _Operation, node: Node, key: str, place: Any
    ) -> Parameter:
        if not key:
            raise fault("a parameter needs a name", node)
        said = node.value
        schema = (
            node if self.is_swagger else node.get("schema") or self._content(node)[1]
        )
        optional = place != "path" and said.get("required") is not True
        default = schema.get("default") if schema and optional else None
        return Parameter(
            key,
            self._type(schema, f"{operation.name} {key}") or ir.ANY,
            place,
            optional,
            ir.Value(default.value) if default else None,
            self._style(said) if place == "query" else "repeat",
            **notes(said, node),
        )

    def _style(self, said: Mapping[str, Any]) -> Style:
        if self.is_swagger:
            is_list = said.get("type") == "array"
            style = text(said.get("collectionFormat"))
            return _STYLES.get(style, "comma") if is_list else "repeat"
        style = text(said.get("style")) or "form"
        explode = said.get("explode", style == "form") is True
        return (
            "repeat"
            if explode and style != "deepObject"
            else _STYLES.get(style, "comma")
        )

    def _body(
        self, operation: _Operation, parameters: Mapping[tuple[str, str], Node]
    ) -> Body | None:
        label = f"{operation.name} Request"
        form = {key: p for (place, key), p in parameters.items() if place == "formData"}
        if form:
            return self._form(operation, form, label)
        bodies = (p for (place, _), p in parameters.items() if place == "body")
        if not (node := operation.node.get("requestBody") or next(bodies, None)):
            return None
        said = expect(node := self.follow(node), dict)
        media, schema = self._content(node, self._offered(operation, "consumes"))
        type_ = self._type(schema, label) or ir.ANY
        return Body(type_, media, said.get("required") is not True, **notes(said, node))

    def _form(
        self, operation: _Operation, fields: Mapping[str, Node], label: str
    ) -> Body:
        """Swagger lists a form's fields as parameters."""
        form = self.reader.blank(operation.node)
        form.label, form.plain = type_name(label), False
        form.kinds = KINDS_OF_TYPE["object"]
        form.properties = {key: self.reader.start(node) for key, node in fields.items()}
        form.required = tuple(
            k for k, n in fields.items() if n.value.get("required") is True
        )
        for key, sub in form.properties.items():
            shared = fields[key].path[0] == "parameters"
            sub.parent, sub.label = (
                (None, _owner(sub.node, key)) if shared else (form, key)
            )
        has_file = any(node.value.get("type") == "file" for node in fields.values())
        consumes = self._offered(operation, "consumes")
        media = _MULTIPART if has_file or _MULTIPART in consumes else _FORM
        return Body(self._note(form), media, not form.required, at=operation.node)

    def _answers(self, operation: _Operation) -> Iterator[Answer]:
        responses = list(self._entries(operation.node, "responses"))
        usual = next((status for status, _ in responses if status[:1] == "2"), None)
        for status, node in responses:
            said = expect(node, dict)
            media, schema = self._content(node, self._offered(operation, "produces"))
            label = f"{operation.name} Response {'' if status == usual else status}"
            type_ = self._type(schema, label) or (
                ir.ANY if said.get("content") else None
            )
            status = status if status == "default" else status.upper()
            yield Answer(
                status, type_, media if type_ else JSON_MEDIA, **notes(said, node)
            )

    def _offered(self, operation: _Operation, key: str) -> list[str]:
        listed = operation.node.get(key) or self.root.get(key)
        return [expect(media, str) for media in _items(listed)]

    def _content(
        self, holder: Node, offered: Sequence[str] = ()
    ) -> tuple[str, Node | None]:
        """The media type that suits models best, and its schema."""
        content = dict(_mapping(holder.get("content")))
        media = min(content or offered or [JSON_MEDIA], key=_media_rank)
        schema = content.get(media, holder).get("schema")
        return JSON_MEDIA if media == "*/*" else media, schema

    def _type(self, schema: Node | None, label: str) -> ir.Type | None:
        if not schema:
            return None
        sub = self.reader.start(schema)
        sub.label = sub.label or _owner(schema, label)
        return self._note(sub)

    def _note(self, sub: Subschema) -> ir.Type:
        self.subschemas.append(sub)
        return ir.Ref(str(len(self.subschemas) - 1))


def _mapping(node: Node | None) -> list[tuple[str, Node]]:
    """A mapping's entries in a fixed order, without extensions."""
    keys = sorted(expect(node, dict)) if node and node.value is not None else []
    return [(key, node[key]) for key in keys if node and not key.startswith("x-")]


def _items(node: Node | None) -> list[Node]:
    return list(node) if node and node.value is not None and expect(node, list) else []


def _owner(schema: Node, label: str) -> str:
    """A shared parameter, body or response is named for itself, not for one user."""
    match schema.path[schema.path[:1] == ("components",) :]:
        case "parameters", name, *_:
            label = f"{name} Parameter"
        case "requestBodies", name, *_:
            label = f"{name} Request"
        case "responses", name, *_:
            label = f"{name} Response"
    return type_name(label)


def _media_rank(media: str) -> tuple[bool, bool, bool, str]:
    essence = media.partition(";")[0].strip().lower()
    is_json = essence.endswith(("/json", "+json", "*/*"))
    return essence != JSON_MEDIA, not is_json, essence not in (_FORM, _MULTIPART), media


def _service_name(operation: Node, path: str) -> str:
    tags = [text(tag.value) for tag in _items(operation.get("tags"))]
    segments = [s for s in path.split("/") if not _PREFIX.fullmatch(s)]
    return type_name(next(filter(names.words, tags[:1] + segments), "Default"))


def _method_name(operation: str, service: str) -> str:
    """`issues/create` is `create` in the service Issues."""
    group, own = [*re.split(r"[/._:]", operation, maxsplit=1), ""][:2]
    is_prefixed = type_name(group) == service and own[:1].isalpha()
    name = re.sub(
        r"[^a-z0-9_]", "", names.snake_case(own if is_prefixed else operation)
    )
    return name if name[:1].isalpha() else f"call_{name.strip('_')}".rstrip("_")


def _named_apart(methods: list[Method]) -> tuple[Method, ...]:
    def wishes(method: Method) -> Iterator[str]:
        yield method.name
        yield f"{method.name}_{digest(method.route)}"

    granted = settle(dict(enumerate(map(wishes, methods))), fold=names.camel_case)
    renamed = (replace(method, name=granted[i]) for i, method in enumerate(methods))
    return tuple(sorted(renamed, key=lambda method: method.name))
