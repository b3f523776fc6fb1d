"""The files of a schema, read into one namespace."""

from dataclasses import fields
from typing import Any, TypeVar, cast

from ... import ir
from ...support import names
from ...support.diagnostics import Diagnostic, quote, suggest
from ...support.documents import Node
from .connections import read_scheme
from .definitions import Place, TypeReader
from .form import NOTE_KEYS
from .services import read_hooks, read_services

FORMAT_VERSION = 1
HEADER_KEYS = ("wiresmith", "name", "version", "doc", "root", "about", "naming")
SECTION_KEYS = (
    "vocabularies",
    "constants",
    "types",
    "functions",
    "security",
    "services",
    "webhooks",
)
WIRE_CASES = ("snake_case", "camelCase", "any")

Named = TypeVar("Named", bound=ir.Declared)


def read_schema(roots: list[Node]) -> tuple[ir.Schema, list[Diagnostic]]:
    """As much as can be read, unchecked, and the faults met on the way."""
    reader = _SchemaReader()
    for root in roots:
        reader.read_file(root)
    return reader.schema(roots[0]), reader.diagnostics


class _SchemaReader(TypeReader):
    def __init__(self) -> None:
        super().__init__()
        self.header: dict[str, Node] = {}
        self.constants: dict[str, ir.Constant] = {}
        self.functions: dict[str, ir.Function] = {}
        self.services: dict[str, ir.services.Service] = {}
        self.webhooks: dict[str, ir.services.Method] = {}
        self.schemes: dict[str, ir.security.SecurityScheme] = {}

    def read_file(self, root: Node) -> None:
        self.diagnostics += root.document.faults
        self.allow(root, (*HEADER_KEYS, *SECTION_KEYS))
        for key in HEADER_KEYS:
            if entry := root.get(key):
                first = self.header.setdefault(key, entry)
                if first.value != entry.value:
                    message = f"{quote(key)} belongs in one file of a schema"
                    self.report(message, entry.at_key(), f"first in {first.file}")
        for name, node in self.entries(root.get("vocabularies")):
            self.read_vocabulary(name, node)
        for heading, node in self.entries(root.get("types")):
            self.read_definition(heading, node)
        for name, node in self.entries(root.get("constants")):
            self.add(self.constants, name, self.constant(name, node))
        for name, node in self.entries(root.get("functions")):
            self.add(self.functions, name, self.function(name, node))
        for service in read_services(self, root.get("services")):
            self.add(self.services, service.name, service)
        for webhook in read_hooks(self, root.get("webhooks"), Place()):
            self.add(self.webhooks, webhook.name, webhook)
        for name, node in self.entries(root.get("security")):
            self.add(self.schemes, name, read_scheme(self, name, node))

    def schema(self, first: Node) -> ir.Schema:
        header = self.header
        for key, example in {"wiresmith": FORMAT_VERSION, "name": "shop"}.items():
            if key not in header:
                hint = f"add a line such as `{key}: {example}`"
                self.report(f"the schema has no {quote(key)}", first, hint)
        version = header.get("wiresmith")
        if version and ir.Value(version.value) != ir.Value(FORMAT_VERSION):
            message = f"this release of wiresmith reads format {FORMAT_VERSION} only"
            self.report(message, version)
        return ir.Schema(
            name=self.text(header.get("name")),
            version=self.written(header.get("version")),
            doc=self.text(header.get("doc")).strip(),
            naming=self.naming(header["naming"]) if "naming" in header else ir.Naming(),
            definitions=self.definitions,
            constants=self.constants,
            functions=self.functions,
            services=self.services,
            root=self.root(),
            webhooks=self.webhooks,
            security_schemes=self.schemes,
            about=self.about(header["about"]) if "about" in header else ir.About(),
        )

    def root(self) -> str | None:
        name = self.text(node := self.header.get("root"))
        if name and name not in self.definitions:
            hint = suggest(name, self.definitions)
            self.report(f"unknown type {quote(name)}", node, hint)
        return name if name in self.definitions else None

    def about(self, node: Node) -> ir.About:
        keys = [field.name for field in fields(ir.About)]
        self.allow(node, keys)
        return ir.About(**{key: self.text(node.get(key)) for key in keys})

    def add(self, table: dict[str, Named], name: str, thing: Named) -> None:
        if table.setdefault(name, thing) is not thing:
            self.report(f"{name} is defined twice", thing.at)

    def naming(self, node: Node) -> ir.Naming:
        self.allow(node, ("wire", "exceptions"))
        exceptions = {}
        for key, entry in self.entries(node.get("exceptions")):
            exceptions[key] = self.text(entry)
            if not names.is_attribute_name(exceptions[key]):
                self.expected("a name that a Python field can have", entry)
                exceptions[key] = names.attribute_name(key)
        return ir.Naming(
            cast(Any, self.choice(node.get("wire"), WIRE_CASES, "any")),
            tuple(exceptions.items()),
            (node.get("exceptions") or node).at_key(),
        )

    def constant(self, name: str, node: Node) -> ir.Constant:
        value = self.noted_value(node)
        data = value.value if value else None
        items = data if type(data) is list else [data]
        if value and any(type(item) in (list, dict) for item in items):
            self.expected("a string, a number, a boolean or a list of them", value)
            data = None
        elif value and data is None and not value.locate().length:
            self.expected("a value", value)
        return ir.Constant(name, ir.Value(data), **self.notes(node))

    def function(self, name: str, node: Node) -> ir.Function:
        self.allow(node, ("params", "returns", "body", *NOTE_KEYS))
        params = self.entries(node.get("params"))
        returns, body = self.need(node, "returns"), self.need(node, "body")
        source = self.expression(body)
        return ir.Function(
            name,
            tuple((param, self.type(entry, Place())) for param, entry in params),
            self.type(returns, Place()) if returns and source else ir.FAULTY,
            source,
            body,
            **self.notes(node),
        )
