"""What one operation sends and gets back: its parameters, its body and its answers."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from ... import ir
from ...ir.media import FORM_MEDIA, JSON_MEDIA, essence
from ...ir.messages import (
    FORM,
    SIMPLE,
    Body,
    Content,
    Parameter,
    Place,
    Response,
    Style,
    StyleName,
    usual_style,
)
from ...ir.services import PLACEHOLDER
from ...support.diagnostics import fault, quote
from ...support.documents import Node
from ..jsonschema.keywords import expect
from ..jsonschema.naming import file_name, type_name
from ..jsonschema.notes import notes, text, value_of
from ..jsonschema.reader import Reader
from ..jsonschema.subschema import KINDS_OF_TYPE, Subschema

_MULTIPART = "multipart/form-data"
_STYLES: Mapping[str, StyleName] = {
    "deepObject": "deep",
    "spaceDelimited": "space",
    "pipeDelimited": "pipe",
    "ssv": "space",
    "pipes": "pipe",
}
_STATUS = re.compile(r"[1-5]([0-9]{2}|[xX]{2})|default")
_PLACES = (*get_args(Place), "body", "formData")
_PATH_PREFIXES = {"label": ".", "matrix": ";{}="}
# OpenAPI 3 says these with media types and security schemes, and voids such parameters.
_RESERVED_HEADERS = ("accept", "content-type", "authorization")


class Messages:
    def __init__(
        self,
        node: Node,
        path_items: list[Node],
        name: str,
        reader: Reader,
        note: Callable[[Subschema], ir.Type],
    ) -> None:
        """`name` starts the names of inline types; `note` gives a schema's stand-in."""
        self.node, self.name, self.reader, self.note = node, name, reader, note
        self.root, self.follow = reader.references.root, reader.references.follow
        self.is_swagger = bool(self.root.get("swagger"))
        self.declared: dict[str, dict[str, Node]] = {place: {} for place in _PLACES}
        for holder in (*reversed(path_items), node):
            for parameter in map(self.follow, items(holder.get("parameters"))):
                place = text(expect(parameter, dict).get("in"))
                key = parameter.value.get("name")
                if place not in _PLACES or type(key) is not str:
                    hint = f"{quote('in')} is one of {', '.join(_PLACES)}"
                    raise fault("a parameter needs a name and a place", parameter, hint)
                is_reserved = place == "header" and key.lower() in _RESERVED_HEADERS
                if self.is_swagger or not is_reserved:
                    self.declared[place][key] = parameter

    def route(self, path: str) -> str:
        """The path, with what each parameter's style puts before its value."""
        path = path.partition("#")[0]  # It only keeps two operations' keys apart.
        for key, node in self.declared["path"].items():
            prefix = _PATH_PREFIXES.get(text(node.value.get("style")), "").format(key)
            path = path.replace(f"{{{key}}}", f"{prefix}{{{key}}}")
        return f"/{path.removeprefix('/')}"

    def parameters(self, path: str) -> Iterator[Parameter]:
        """The route says what is in the path, as sources often disagree with it."""
        for key in dict.fromkeys(PLACEHOLDER.findall(self.route(path))):
            node = self.declared["path"].get(key)
            undeclared = Parameter(key, ir.STRING, "path", SIMPLE, at=self.node)
            yield self._parameter(node, key, "path") if node else undeclared
        for place in get_args(Place):
            for key, node in sorted(self.declared[place].items()):
                if place != "path":
                    yield self._parameter(node, key, place)

    def body(self) -> Body | None:
        if self.declared["formData"]:
            return self._form(self.declared["formData"])
        if not (node := self._request()):
            return None
        said = expect(node, dict)
        media, schema = self._content(node, "consumes")
        type_ = self._type(schema, node, "Request")
        encoding = schema.parent.get("encoding") if schema and schema.parent else None
        styles = (entry.get("style") for _, entry in entries(encoding))
        is_deep = media == FORM_MEDIA and any(
            s and s.value == "deepObject" for s in styles
        )
        optional = said.get("required") is not True
        style = Style("deep") if is_deep else None
        return Body(
            (Content(type_, media, style=style),), optional, **notes(said, node)
        )

    def answers(self) -> Iterator[Response]:
        listed = self.reader.references.merged(self.node.get("responses"))
        responses = sorted(e for e in listed.items() if _STATUS.fullmatch(e[0]))
        usual = next((status for status, _ in responses if status[:1] == "2"), None)
        for status, node in responses:
            said = expect(node := self.follow(node), dict)
            media, schema = self._content(node, "produces")
            detail = "" if status == usual else f"Response {status}"
            has_body = schema or said.get("content")
            type_ = self._type(schema, node, "Response", detail) if has_body else None
            status = status if status == "default" else status.upper()
            yield Response(
                status, (Content(type_, media),) if type_ else (), **notes(said, node)
            )

    def keep_payload(self) -> None:
        """What a server sends unasked is no method, but its type is kept."""
        request = self._request()
        if request and (schema := self._content(request)[1]):
            sub = self.reader.start(schema)
            if not schema.get("$ref"):
                sub.named, sub.label = True, self._label(request, "Request", "Payload")

    def _request(self) -> Node | None:
        node = self.node.get("requestBody")
        return (
            self.follow(node)
            if node
            else next(iter(self.declared["body"].values()), None)
        )

    def _parameter(self, node: Node, key: str, place: Place) -> Parameter:
        said = node.value
        media, schema = ("", node) if self.is_swagger else self._content(node)
        optional = place != "path" and said.get("required") is not True
        is_json = "content" in said and "json" in media
        if is_json or said.get("collectionFormat") == "tsv":
            message = f"{quote(key)} is a string, which the caller must write as"
            self.reader.warn(f"{message} {'JSON' if is_json else 'TSV'}", node["name"])
            return Parameter(
                key, ir.STRING, place, usual_style(place), optional, **notes(said, node)
            )
        default = schema.get("default") if schema and optional else None
        return Parameter(
            key,
            self._type(schema, node, "Parameter", key),
            place,
            _style(said, self.is_swagger) if place == "query" else usual_style(place),
            optional,
            value_of(default.value) if default else None,
            **notes(said, node),
        )

    def _form(self, fields: Mapping[str, Node]) -> Body:
        """Swagger lists a form's fields as parameters."""
        form = self.reader.blank(self.node)
        form.label, form.plain = type_name(f"{self.name} Request"), False
        form.kinds = KINDS_OF_TYPE["object"]
        form.properties = {key: self.reader.start(node) for key, node in fields.items()}
        form.required = tuple(k for k in fields if fields[k].value.get("required"))
        for key, sub in form.properties.items():
            if self._shared_name(sub.node):
                sub.label = self._label(sub.node, "Parameter")
            else:
                sub.parent, sub.label = form, key
        has_file = any(node.value.get("type") == "file" for node in fields.values())
        is_multipart = has_file or _MULTIPART in self._offered("consumes")
        media = _MULTIPART if is_multipart else FORM_MEDIA
        return Body((Content(self.note(form), media),), not form.required, at=self.node)

    def _offered(self, key: str) -> list[str]:
        """Swagger's media types."""
        return [expect(m, str) for m in items(self.node.get(key) or self.root.get(key))]

    def _content(self, holder: Node, offer: str = "") -> tuple[str, Node | None]:
        """The media type that suits models best, and its schema."""
        content = dict(entries(holder.get("content")))
        media = min(content or self._offered(offer) or [JSON_MEDIA], key=_media_rank)
        schema = content.get(media, holder).get("schema")
        if schema and (type_ := schema.get("type")) and type_.value == "file":
            others = (m for m in self._offered(offer) if "json" not in m)
            media = min(others, default="application/octet-stream")
        return JSON_MEDIA if media in ("*/*", "") else media, schema

    def _type(
        self, schema: Node | None, holder: Node, role: str, detail: str = ""
    ) -> ir.Type:
        if not schema:
            return ir.ANY
        sub = self.reader.start(schema)
        sub.label = sub.label or self._label(holder, role, detail)
        return self.note(sub)

    def _label(self, holder: Node, role: str, detail: str = "") -> str:
        """A shared parameter, body or response is named for itself, not for one user."""
        if shared := self._shared_name(holder):
            return type_name(f"{shared} {role}")
        return type_name(f"{self.name} {detail or role}")

    def _shared_name(self, holder: Node) -> str:
        """The key or the file of what stands apart from the operation."""
        if not holder.parent:
            return file_name(holder).partition(".")[0]
        is_own = any(n is self.node for n in (holder.parent, holder.parent.parent))
        return "" if is_own or type(holder.key) is int else str(holder.key)


def _style(said: Mapping[str, Any], is_swagger: bool) -> Style:
    if is_swagger:
        style, explode = text(said.get("collectionFormat")), said.get("type") != "array"
    else:
        style = text(said.get("style")) or "form"
        explode = said.get("explode", style == "form") and style != "deepObject"
    return FORM if explode or style == "multi" else Style(_STYLES.get(style, "form"))


def entries(node: Node | None) -> list[tuple[str, Node]]:
    """A mapping's entries in a fixed order, without extensions."""
    keys = sorted(expect(node, dict)) if node and node.value is not None else []
    return [(key, node[key]) for key in keys if node and not key.startswith("x-")]


def items(node: Node | None) -> list[Node]:
    return list(node) if node and node.value is not None and expect(node, list) else []


def _media_rank(media: str) -> tuple[bool, bool, bool, str]:
    bare = essence(media)
    is_json = bare.endswith(("/json", "+json", "*/*"))
    return bare != JSON_MEDIA, not is_json, bare not in (FORM_MEDIA, _MULTIPART), media
