"""Following $ref: pointers, anchors, embedded resources and other files."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias
from urllib.parse import unquote, urljoin, urlsplit

from ...support import documents, locations
from ...support.diagnostics import SchemaError, fault, quote, suggest
from ...support.documents import Document, Node
from .dialects import UNSTATED, Dialect, dialect_of
from .files import DanglingRef, Files, refuse_to_fetch, written_address
from .keywords import expect

__all__ = ["DanglingRef", "Fetch", "References", "pointer_to"]

Fetch: TypeAlias = Callable[[str, Node], Node]
"""Gives the root of the document at an address, which the $ref asks for, or raises."""

_DATA = frozenset({"const", "default", "enum", "example", "examples"})
_BY_NAME = frozenset(
    {"$defs", "definitions", "schemas", "responses", "properties", "patternProperties"}
    | {"dependencies", "dependentSchemas"}
)
_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")
_META_SCHEMA = re.compile(r"https?://json-schema\.org/draft-0[467]/schema")
_MAX_SUGGESTIONS = 20
_RECURSIVE = "$recursiveAnchor"


@dataclass(frozen=True, slots=True)
class Resource:
    """A document, or a schema with an $id: what a pointer starts from."""

    node: Node
    address: str
    dialect: Dialect
    path: Path | None
    """None in a fetched document."""


class References:
    def __init__(
        self, root: Node, path: Path, files: Files, fetch: Fetch | None = None
    ) -> None:
        self.files = files
        self.fetch = fetch or refuse_to_fetch
        self.root = root
        self._documents: dict[Document, Resource] = {}
        self._unindexed: list[Resource] = []
        self._addresses: dict[str, Node] = {}
        self._dynamic: dict[str, set[str]] = defaultdict(set)
        self._targets: dict[tuple[Document, str, str], Node] = {}
        self._roots: dict[Path | str, Node] = {}
        self._misses = 0
        self._add(root, root.document.address or path.resolve(), UNSTATED)

    def resource(self, node: Node) -> Resource:
        """The innermost resource that a node is part of."""
        resource = self._documents[node.document]
        if resource.dialect.id_keyword:
            for inner in reversed(list(_lineage(node))[:-1]):
                resource = _enter(resource, inner)
        return resource

    def resolve(self, ref: Node) -> Node:
        """What the value of a $ref points to."""
        if type(ref.value) is not str:
            raise fault(f"{ref.key} must be a string", ref)
        return self._find(ref, self.resource(ref))

    def locate(self, address: Node) -> Node:
        """What an address in another file, such as an overlay, means in the source."""
        return self._find(address, self.resource(self.root))

    def _find(self, ref: Node, resource: Resource) -> Node:
        key = resource.node.document, resource.address, ref.value
        if key not in self._targets:
            try:
                self._targets[key] = self._resolve(ref, resource)
            except (ValueError, OSError, RuntimeError):  # From urllib and pathlib.
                raise fault(f"{quote(ref.value)} is no usable address", ref) from None
        return self._targets[key]

    def follow(self, node: Node) -> Node:
        """An OpenAPI object, or the one that it refers to."""
        return self.chain(node)[-1]

    def merged(self, node: Node | None) -> dict[str, Node]:
        """The entries of an OpenAPI mapping, added to those of any that it refers to."""
        links = self.chain(node) if node and node.value is not None else []
        return {
            key: link[key]
            for link in reversed(links)
            for key in sorted(expect(link, dict))
            if key != "$ref" or link is links[-1]
        }

    def chain(self, node: Node) -> list[Node]:
        """An OpenAPI object, then each that a $ref leads on to."""
        seen = {id(node.value): node}
        while (ref := node.get("$ref")) and type(ref.value) is not dict:
            if id((node := self.resolve(ref)).value) in seen:
                raise fault("this $ref leads back to itself", ref)
            seen[id(node.value)] = node
        return list(seen.values())

    def recursion_target(self, ref: Node) -> Node:
        """Where a $recursiveRef starts to look. In OpenAPI that is a component."""
        start = self.resource(ref).node
        for node in _lineage(ref):
            if node.value is start.value or (
                type(node.value) is dict and node.value.get(_RECURSIVE) is True
            ):
                return node
        return start

    def is_dynamic(self, ref: Node, target: Node) -> bool:
        """Whether the path that a validator takes to a reference decides its target."""
        if ref.key == "$recursiveRef":
            name, anchor = _RECURSIVE, target.get(_RECURSIVE)
            anchored = anchor and anchor.value is True
        else:
            name, anchor = ref.value.partition("#")[2], target.get("$dynamicAnchor")
            anchored = anchor and anchor.value == name
        self._index()
        return bool(anchored) and len(self._dynamic[name]) > 1

    def _resolve(self, ref: Node, resource: Resource) -> Node:
        written, _, fragment = ref.value.partition("#")
        start = resource.node
        if written:
            self._index()
            address = urljoin(resource.address, written)
            start = self._addresses.get(address) or self._read(ref, address, resource)
        fragment = unquote(fragment)
        if not fragment or fragment.startswith("/"):
            return self._point(start, fragment, ref)
        self._index()
        anchor = f"{self.resource(start).address}#{fragment}"
        if anchor not in self._addresses:
            raise DanglingRef.at(ref, f"there is no anchor {quote(fragment)}")
        return self._addresses[anchor]

    def _point(self, node: Node, pointer: str, at: Node) -> Node:
        """What an RFC 6901 pointer leads to."""
        for token in pointer.split("/")[1:]:
            key = token.replace("~1", "/").replace("~0", "~")
            value = node.value
            if type(value) is dict and key in value:
                node = node[key]
            elif (
                type(value) is list and _INDEX.fullmatch(key) and int(key) < len(value)
            ):
                node = node[int(key)]
            elif pointer != "/":  # Unless there is an empty key, "#/" is meant as "#".
                self._misses += 1
                is_worth_it = type(value) is dict and self._misses <= _MAX_SUGGESTIONS
                hint = suggest(key, value) if is_worth_it else ""
                message = f"there is nothing at {quote('#' + pointer)}"
                raise DanglingRef.at(at, message, hint)
        return node

    def _read(self, ref: Node, address: str, referrer: Resource) -> Node:
        if _META_SCHEMA.fullmatch(address):
            return self._meta_schema(address)
        path = self.files.supplied(ref, address)
        if referrer.path and not path:
            path = self.files.find(ref, address, referrer.address, referrer.path)
        if (origin := path or address) not in self._roots:
            root = self._read_file(path) if path else self.fetch(address, ref)
            if root.document.faults:
                raise SchemaError(root.document.faults)
            if root.document not in self._documents:  # A redirect may lead to one.
                self._add(root, origin, referrer.dialect)
            self._roots[origin] = root
        return self._roots[origin]

    def _read_file(self, path: Path) -> Node:
        relative = os.path.relpath(path, self.files.home)
        return documents.read(path, locations.name_beside(self.root.file, relative))

    def _meta_schema(self, address: str) -> Node:
        """Schemas that hold schemas refer to their draft's own, which jsonschema ships."""
        from jsonschema.validators import validator_for

        published = {"$schema": address.replace("https:", "http:")}
        path = Path("/", urlsplit(address).path.split("/")[1], "json-schema.json")
        if path not in self._roots:
            text = json.dumps(validator_for(published).META_SCHEMA, indent=2)
            self._add(documents.parse(text, str(path), is_json=True)[0], path, UNSTATED)
        return self._roots[path]

    def _add(self, root: Node, origin: Path | str, dialect: Dialect) -> None:
        """`origin` is the document's file, or the address that it was fetched from."""
        if isinstance(origin, Path):
            address, path = origin.as_uri(), origin
        else:
            address, path = root.document.address or origin, None
        if root.get("openapi") and (own := root.get("$self")):
            address = _joined(address, own)
        resource = Resource(root, address, dialect_of(root, dialect), path)
        self._documents[root.document] = resource = _enter(resource, root)
        self._roots[origin] = root
        self._unindexed.append(resource)

    def _index(self) -> None:
        """Find each $id and anchor. Most sources never need this."""
        pending = [(resource.node, resource) for resource in self._unindexed]
        self._unindexed.clear()
        for node, resource in pending:
            if type(node.value) is list:
                pending += ((item, resource) for item in node)
            elif type(node.value) is dict:
                resource = _enter(resource, node) if node.parent else resource
                self._register(node, resource)
                for key, inner in node.items():
                    if key in _BY_NAME and type(inner.value) is dict:
                        pending += ((entry, resource) for _, entry in inner.items())
                    elif key not in _DATA and type(inner.value) in (dict, list):
                        pending.append((inner, resource))

    def _register(self, node: Node, resource: Resource) -> None:
        self._addresses.setdefault(resource.address, resource.node)
        said = node.value
        in_id = str(said.get(resource.dialect.id_keyword)).partition("#")[2]
        for anchor in (in_id, said.get("$anchor"), said.get("$dynamicAnchor")):
            if anchor and type(anchor) is str:
                self._addresses.setdefault(f"{resource.address}#{anchor}", node)
        if type(said.get("$dynamicAnchor")) is str:
            self._dynamic[said["$dynamicAnchor"]].add(resource.address)
        if said.get(_RECURSIVE) is True:
            self._dynamic[_RECURSIVE].add(resource.address)


def pointer_to(node: Node) -> str:
    tokens = (str(key).replace("~", "~0").replace("/", "~1") for key in node.path)
    return "/".join(["#", *tokens])


def _lineage(node: Node) -> Iterator[Node]:
    current: Node | None = node
    while current:
        yield current
        current = current.parent


def _enter(outer: Resource, node: Node) -> Resource:
    """The resource that starts at a node, or else the one around it."""
    dialect = outer.dialect
    if type(node.value) is not dict or not dialect.id_keyword:
        return outer
    identifier = node.value.get(dialect.id_keyword)
    if type(identifier) is not str or not identifier.partition("#")[0]:
        return outer
    if dialect.ref_stands_alone and "$ref" in node.value and node.parent:
        return outer
    address = _joined(outer.address, node[dialect.id_keyword])
    return Resource(node, address, dialect_of(node, dialect), outer.path)


def _joined(base: str, identifier: Node) -> str:
    try:
        return urljoin(base, written_address(identifier))
    except ValueError:
        message = f"{quote(identifier.value)} is no usable address"
        raise fault(message, identifier) from None
