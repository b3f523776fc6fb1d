"""The parameters of a request, and the headers of a response or of a part."""

import re
from collections.abc import Iterator
from typing import get_args
from urllib.parse import urlencode

from ... import ir
from ...ir.media import FORM_MEDIA
from ...ir.messages import SIMPLE, Parameter, Place, usual_style
from ...ir.services import PLACEHOLDER
from ...support.diagnostics import fault, quote
from ...support.documents import Node
from ..jsonschema.keywords import expect
from ..jsonschema.notes import examples, value_of
from ..jsonschema.subschema import KINDS_OF_TYPE
from .description import entries, flag_at, items, text_at
from .schemas import Schemas
from .styles import spans_segments, style_of

_PLACES = (*get_args(Place), "body", "formData")
# OpenAPI 3 says these with media types, and voids such parameters.
_NEGOTIATED = ("accept", "content-type")


class Parameters:
    def __init__(self, schemas: Schemas, path_items: list[Node]) -> None:
        """`path_items` are the operation's path item, and any that it refers to."""
        self.schemas, self.description = schemas, schemas.description
        self.declared: dict[str, dict[str, Node]] = {place: {} for place in _PLACES}
        """By place and key, as they are written: each may be a $ref."""
        self.fixed: dict[str, str] = {}
        """The query that is part of the route, as the `openapi` target marks it."""
        for holder in (*reversed(path_items), schemas.operation):
            for reference in items(holder.get("parameters")):
                self._declare(reference)

    def _declare(self, reference: Node) -> None:
        node = self.description.follow(reference)
        key, place = expect(node, dict).get("name"), text_at(node, "in")
        if place not in _PLACES or type(key) is not str:
            hint = f"{quote('in')} is one of {', '.join(_PLACES)}"
            raise fault("a parameter needs a name and a place", node, hint)
        value = text_at(node.get("schema"), "const")
        if place == "query" and value and flag_at(node, "x-fixed"):
            self.fixed[key] = value
            return
        declared = self.declared[place]
        if place == "header":
            if key.lower() in _NEGOTIATED and not self.description.is_swagger:
                message = "a parameter for Accept or Content-Type is not kept"
                return self.description.omissions.note(message, node)
            for other in [k for k in declared if k.lower() == key.lower()]:
                del declared[other]
        declared[key] = reference

    def path(self, written: str) -> str:
        """The route's path. A fragment only keeps two operations' keys apart."""
        path, _, query = written.partition("#")[0].partition("?")
        # Some authors spell out in the path what they also declare as query parameters.
        only_in_query = self.declared["query"].keys() - self.declared["path"].keys()
        repeats = {f"{key}={{{key}}}" for key in only_in_query}
        pairs = (*query.split("&"), urlencode(self.fixed))
        if query := "&".join(pair for pair in pairs if pair and pair not in repeats):
            path += f"?{query}"
        return "/" + PLACEHOLDER.sub(self._placeholder, path).removeprefix("/")

    def _placeholder(self, found: re.Match[str]) -> str:
        declared = self.declared["path"]
        if reference := declared.get(found[1]):
            node = self.description.follow(reference)
            schema = node.get("schema") or node
            spans = spans_segments(node, self.description.target(schema))
            return f"{{{found[1]}*}}" if spans else found[0]
        key = found[1].strip("+")  # RFC 6570 writes {+name}, and API gateways {name+}.
        return f"{{{key}*}}" if key in declared else found[0]

    def read(self, path: str) -> Iterator[Parameter]:
        """The route says what is in the path, as sources often disagree with it."""
        in_path = dict(self.declared["path"])
        for key in dict.fromkeys(PLACEHOLDER.findall(path)):
            if node := in_path.pop(key, None):
                yield self._parameter(node, key, "path")
            else:
                yield Parameter(
                    key, ir.STRING, "path", SIMPLE, at=self.schemas.operation
                )
        for node in in_path.values():
            message = "a path parameter that its path lacks is not kept"
            self.description.omissions.note(message, node, "stray-path-parameter")
        for place in get_args(Place):
            if place != "path":
                for key, node in sorted(self.declared[place].items()):
                    yield self._parameter(node, key, place)

    def headers(self, holder: Node, label: str) -> tuple[Parameter, ...]:
        """Those of a response or an encoding, whose media type is said elsewhere."""
        found = []
        if listed := holder.get("headers"):
            with self.description.dispensable("every header here"):
                for key, reference in self.description.merged(listed).items():
                    if key.lower() != "content-type":
                        with self.description.dispensable(f"the header {quote(key)}"):
                            found.append(self._header(reference, key, label))
        return tuple(found)

    def _header(self, reference: Node, key: str, label: str) -> Parameter:
        node = self._open("header", reference)
        if node is not reference:
            label = self.schemas.label(node, "Header", key)
        else:
            label = f"{label} {key}"
        return self._value(reference, node, key, "header", label)

    def _parameter(self, reference: Node, key: str, place: Place) -> Parameter:
        node = self._open("parameter", reference)
        label = self.schemas.label(node, "Parameter", key)
        return self._value(reference, node, key, place, label)

    def _open(self, kind: str, reference: Node) -> Node:
        expect(node := self.description.follow(reference), dict)
        if not self._is_schema(node):
            self.description.omissions.check(kind, node)
        elif not self.description.is_swagger:
            message = (
                f"a {kind}'s type belongs under `schema`, and is read as if it were"
            )
            self.description.omissions.note(message, node["type"], rule="")
        return node

    def _is_schema(self, node: Node) -> bool:
        """Whether a parameter's other fields are those of a schema, as in Swagger."""
        has_type = text_at(node, "type") in KINDS_OF_TYPE
        is_bare = has_type and not (node.get("schema") or node.get("content"))
        return self.description.is_swagger or is_bare

    def _value(
        self, reference: Node, node: Node, key: str, place: Place, label: str
    ) -> Parameter:
        description = self.description
        media = FORM_MEDIA if place == "querystring" else None
        schema = node.get("schema") or (node if self._is_schema(node) else None)
        shown = description.examples(node)
        for media, entry in entries(node.get("content"))[:1]:
            content = description.open("parameter's media type", entry)
            schema = content.get("schema")
            shown = shown or description.examples(content)
        optional = place != "path" and not description.flag(node, "required")
        default = None
        if schema and type(schema.value) is dict:
            shown = shown or examples(schema.value)
            default = schema.get("default") or description.target(schema).get("default")
        if default and not optional:
            # In the schema language it would mean that callers may leave the value out.
            message = "the default of a required parameter or header is not kept"
            description.omissions.note(message, default)
            default = None
        notes = description.notes(reference)
        notes["doc"] = notes["doc"] or text_at(schema, "description")
        return Parameter(
            key,
            self.schemas.type_of(schema, label),
            place,
            usual_style(place) if media else style_of(description, node, place),
            optional,
            value_of(default.value) if default else None,
            media,
            allow_empty=place == "query" and description.flag(node, "allowEmptyValue"),
            examples=shown,
            **notes,
        )
