"""The operations of OpenAPI 3 and Swagger 2, as services."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from ... import ir
from ...ir.services import Method, Route, Service
from ...support import names
from ...support.diagnostics import SchemaError
from ...support.documents import Node
from ..jsonschema.dialects import is_api
from ..jsonschema.keywords import expect
from ..jsonschema.naming import digest, settle, type_name
from ..jsonschema.notes import notes, text
from ..jsonschema.reader import Reader
from ..jsonschema.subschema import Subschema
from .connection import connection, server_of
from .messages import Messages, entries, items
from .terms import terms

_VERBS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_PREFIX = re.compile(r"api|v\d.*|\{.*")


class Operations:
    """Schemas are noted as they are met, and lowered once all of them are read."""

    def __init__(self, root: Node, reader: Reader) -> None:
        self.root, self.reader = root, reader
        self._merged = reader.references.merged
        self._stand_ins: dict[Subschema, ir.Type] = {}
        self._methods: dict[tuple[str, str], list[Method]] = defaultdict(list)
        """By service and server, since a client sends its key to one host."""

    def read(self) -> None:
        for section in ("paths", "webhooks", "x-webhooks") if is_api(self.root) else ():
            read_item = self._path if section == "paths" else self._hook
            for name, item in self._merged(self.root.get(section)).items():
                try:
                    if not name.startswith("x-"):
                        read_item(name, item)
                except SchemaError as error:
                    self.reader.diagnostics += error.diagnostics

    def services(self, lower: Callable[[Subschema], ir.Type]) -> dict[str, Service]:
        types = {stand_in: lower(sub) for sub, stand_in in self._stand_ins.items()}
        docs = {
            type_name(text(tag.value.get("name"))): text(tag.value.get("description"))
            for tag in (items(self.root.get("tags")) if self._methods else ())
            if tag.get("name")
        }
        services = {}
        for (group, server), name in self._service_names().items():
            methods = self._methods[group, server]
            services[name] = Service(
                name,
                _named_apart(methods),
                connection(self.root, server),
                doc=docs.get(group, ""),
                at=methods[0].at,
            ).map_types(lambda type_: types.get(type_, type_))
        return services

    def _service_names(self) -> dict[tuple[str, str], str]:
        """Operations on a server of their own add its address to their service's name."""
        usual = server_of(self.root) if self._methods else ""
        servers = Counter(group for group, _ in self._methods)
        wishes = {}
        for group, server in sorted(self._methods, key=lambda k: (k[1] != usual, k)):
            is_usual = server == usual or (not usual and servers[group] == 1)
            suffix = "" if is_usual else names.pascal_case(server.rpartition("://")[2])
            wishes[group, server] = (group + suffix, f"{group}_{digest(server)}")
        return settle(wishes)

    def _path(self, path: str, item: Node) -> None:
        holders = self.reader.references.chain(item)
        for verb, node in self._operations(item).items():
            name = text(node.value.get("operationId"))
            if not re.search("[A-Za-z0-9]", name):  # A method's name is ASCII.
                name = f"{verb} {path.replace('{', ' by ')}"
            service = _service_name(node, path)
            messages = Messages(node, holders, name, self.reader, self._note)
            doc = dict.fromkeys(
                text(node.value.get(k)) for k in ("summary", "description")
            )
            server = server_of(node, *holders, self.root)
            method = Method(
                _method_name(name, service),
                Route(verb.upper(), messages.route(path)),
                tuple(messages.parameters(path)),
                messages.body(),
                tuple(messages.answers()),
                terms=terms(node, server, self.reader.references),
                **notes({**node.value, "description": "\n\n".join(doc)}, node.at_key()),
            )
            self._methods[service, server].append(method)
            for event, callback in entries(node.get("callbacks")):
                for _, inner in entries(self.reader.references.follow(callback)):
                    self._hook(f"{name} {event}", inner)

    def _hook(self, name: str, item: Node) -> None:
        holders = self.reader.references.chain(item)
        operations = self._operations(item)
        for verb, node in operations.items():
            label = f"{name} {verb}" if len(operations) > 1 else name
            Messages(node, holders, label, self.reader, self._note).keep_payload()

    def _operations(self, item: Node) -> dict[str, Node]:
        follow = self.reader.references.follow
        found = {k: follow(n) for k, n in self._merged(item).items() if k in _VERBS}
        for node in found.values():
            expect(node, dict)
        return found

    def _note(self, sub: Subschema) -> ir.Type:
        return self._stand_ins.setdefault(sub, ir.Ref(str(len(self._stand_ins))))


def _service_name(operation: Node, path: str) -> str:
    tags = [text(tag.value) for tag in items(operation.get("tags"))]
    segments = [s for s in re.split("[/#]", path) if not _PREFIX.fullmatch(s)]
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
