"""A body in each of its media types: its type, its encodings, and a stream's items."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ... import ir
from ...ir.media import FORM_MEDIA, JSON_MEDIA, MULTIPART_MEDIA, essence, framing
from ...ir.messages import Content, Encoding
from ...support.documents import Node
from ..importer.naming import type_name
from .description import entries, items, mapping, text_at
from .parameters import Parameters
from .streams import Streams
from .styles import STYLE_FIELDS, style_of

_SHORT_NAMES = {
    "x-www-form-urlencoded": "Form",
    "form-data": "Multipart",
    "event-stream": "Stream",
}


def by_preference(offered: Iterable[str]) -> list[str]:
    """First come the media types that suit models best: JSON, and then forms."""

    def rank(media: str) -> tuple[bool, bool, bool, str]:
        bare = essence(media)
        is_json = bare.endswith(("/json", "+json", "*/*"))
        is_form = bare in (MULTIPART_MEDIA, FORM_MEDIA)
        return bare != JSON_MEDIA, not is_json, not is_form, media

    return sorted({media or JSON_MEDIA for media in offered}, key=rank)


class Contents:
    """Of one body or response. The preferred content's type is named by the label."""

    def __init__(self, parameters: Parameters, label: str, is_named: bool) -> None:
        """`is_named` asks for a definition even where the type is no record."""
        self.parameters, self.description = parameters, parameters.description
        self.label, self.is_named = label, is_named
        self.streams = Streams(self.description)
        self._types: list[tuple[Node, ir.Type]] = []

    def listed(self, content: Node | None) -> tuple[Content, ...]:
        found = {media or JSON_MEDIA: node for media, node in entries(content)}
        return tuple(self._media_type(m, found[m]) for m in by_preference(found))

    def of_one_schema(
        self, schema: Node, offered: list[str], examples: Node | None
    ) -> tuple[Content, ...]:
        """As Swagger has it, where the examples are by media type."""
        shown = {m: (ir.Value(n.value),) for m, n in mapping(examples)}
        return tuple(
            replace(self._content(media, schema), examples=shown.get(media, ()))
            for media in offered
        )

    def _media_type(self, media: str, reference: Node) -> Content:
        if type(reference.value) is not dict:
            return self._content(media, None)
        node = self.description.open("media type", reference)
        if item := node.get("itemSchema"):
            self.description.omissions.fields("stream", node, ["schema"])
            content = self._sequence(media, item, is_event=True)
        else:
            content = self._content(media, node.get("schema"))
        encodings: tuple[Encoding, ...] = ()
        if essence(media).startswith((FORM_MEDIA, "multipart/")):
            with self.description.dispensable("every encoding here"):
                encodings = tuple(self._encodings(node))
        examples = self.description.examples(node)
        return replace(content, encodings=encodings, examples=examples)

    def _content(self, media: str, schema: Node | None) -> Content:
        kind = framing(media)
        if kind and not schema:
            return Content(ir.ANY, media, stream=True)
        if kind and schema and (item := self.streams.item_of(schema)):
            return self._sequence(media, item, self.streams.is_event(item))
        if kind == "events":
            return Content(ir.STRING, media, stream=True)
        return Content(self._type(schema, media), media)

    def _sequence(self, media: str, item: Node, is_event: bool) -> Content:
        """`is_event` says that an event stream's item is a whole event, not its data."""
        if not framing(media):
            return Content(ir.ListOf(self._type(item, media, "Item")), media)
        if framing(media) != "events" or not is_event:
            return Content(self._type(item, media), media, stream=True)
        event = None
        if not self.streams.only_wraps_data(item):
            event = self._type(item, media, "Event")
        role = "Data" if event else ""
        data = [self._type(node, media, role) for node in self.streams.data_of(item)]
        return Content(ir.union(data or [ir.ANY]), media, stream=True, event=event)

    def _type(self, schema: Node | None, media: str, role: str = "") -> ir.Type:
        """A schema that is repeated for another media type is the same type."""
        if not schema:
            return ir.ANY
        for earlier, type_ in self._types:
            if earlier.document is schema.document and earlier.value == schema.value:
                return type_
        subtype = essence(media).partition("/")[2] if self._types and not role else ""
        label = f"{self.label} {role or _SHORT_NAMES.get(subtype, subtype)}"
        if self.is_named and not (self._types or schema.get("$ref")):
            sub = self.description.reader.start(schema)
            sub.named, sub.label = True, type_name(label)
        type_ = self.parameters.schemas.type_of(schema, label)
        self._types.append((schema, type_))
        return type_

    def _encodings(self, media_type: Node) -> Iterator[Encoding]:
        listed = entries(media_type.get("encoding"))
        by_position = enumerate(items(media_type.get("prefixEncoding")))
        listed += ((str(index), node) for index, node in by_position)
        if rest := media_type.get("itemEncoding"):
            listed.append(("*", rest))
        for key, reference in dict(listed).items():
            node = self.description.open("encoding", reference)
            has_style = any(map(node.get, STYLE_FIELDS))
            encoding = Encoding(
                key,
                text_at(node, "contentType") or None,
                style_of(self.description, node, "query") if has_style else None,
                self.parameters.headers(node, f"{self.label} {key}"),
            )
            if encoding != Encoding(key):
                yield encoding
