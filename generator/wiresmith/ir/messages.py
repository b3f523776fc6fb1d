"""The parts of a request and of a response."""

import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .definitions import Declared
from .media import JSON_MEDIA
from .types import Type
from .values import Value

SUCCESS = "2XX"

# A `querystring` parameter is the whole query, written as its media type says.
Place = typing.Literal["path", "query", "querystring", "header", "cookie"]
StyleName = typing.Literal[
    "simple", "label", "matrix", "form", "space", "pipe", "tab", "deep", "cookie"
]
Change = Callable[[Type], Type]


@dataclass(frozen=True, slots=True)
class Style:
    """How a value is written as text. OpenAPI defines all but `tab`, Swagger's `tsv`."""

    name: StyleName
    explode: bool = False
    """Whether each item or entry stands alone. `deep` is never marked so."""
    allow_reserved: bool = False
    """Whether RFC 3986's reserved characters pass unescaped."""


SIMPLE = Style("simple")
FORM = Style("form", explode=True)

STYLES: dict[Place, tuple[StyleName, ...]] = {
    "path": ("simple", "label", "matrix", "space", "pipe", "tab"),
    "query": ("form", "space", "pipe", "tab", "deep"),
    "querystring": ("form",),
    "header": ("simple", "space", "pipe", "tab"),
    "cookie": ("form", "cookie"),
}
"""The styles that each place allows. A form's fields are as a query's."""


def usual_style(place: Place) -> Style:
    return SIMPLE if place in ("path", "header") else FORM


@dataclass(frozen=True, slots=True)
class Parameter(Declared):
    """Also a header of a response, or of one part of a multipart body."""

    key: str
    type: Type
    place: Place
    style: Style
    optional: bool = False
    default: Value | None = None
    """Sent for a plain parameter; for an optional one, only what the server assumes."""
    media: str | None = None
    """If set, the value is written as this media type, and its style has no say."""
    allow_empty: bool = False
    """Whether the server reads an empty value in a query as no value."""
    argument: str | None = None
    """What callers call it, if not its key."""
    examples: tuple[Value, ...] = ()

    @property
    def required(self) -> bool:
        """Whether callers must give it, which they then do by position."""
        return not self.optional and self.default is None

    @property
    def fallback(self) -> Value | None:
        """What is sent when callers give nothing."""
        return None if self.optional else self.default

    def map_types(self, change: Change) -> "Parameter":
        type_ = change(self.type)
        return self if type_ is self.type else replace(self, type=type_)


@dataclass(frozen=True, slots=True)
class Encoding:
    """How one field of a form, or one part of a multipart body, is written."""

    key: str
    """Where the parts are a list's items: an index, or `*` for all that follow."""
    media: str | None = None
    """A media type, a range, or several with commas between them."""
    style: Style | None = None
    """If set, it decides in place of the media type."""
    headers: tuple[Parameter, ...] = ()

    def map_types(self, change: Change) -> "Encoding":
        return replace(self, headers=tuple(h.map_types(change) for h in self.headers))


@dataclass(frozen=True, slots=True)
class Content:
    """A body in one media type. In a form, a file is a `string(format="binary")`."""

    type: Type
    """Of a stream, the type of each item: a line, or the data of an event."""
    media: str = JSON_MEDIA
    """It may be a range, such as `image/*`."""
    stream: bool = False
    event: Type | None = None
    """The type of a whole server-sent event, with its `event`, `data` and `id`."""
    style: Style | None = None
    """For each field of a form that has no encoding of its own."""
    encodings: tuple[Encoding, ...] = ()
    examples: tuple[Value, ...] = ()

    def types(self) -> Iterator[Type]:
        yield self.type
        if self.event:
            yield self.event
        yield from (h.type for encoding in self.encodings for h in encoding.headers)

    def map_types(self, change: Change) -> "Content":
        type_ = change(self.type)
        if type_ is self.type and not (self.event or self.encodings):
            return self
        return replace(
            self,
            type=type_,
            event=self.event and change(self.event),
            encodings=tuple(each.map_types(change) for each in self.encodings),
        )


@dataclass(frozen=True, slots=True)
class Body(Declared):
    contents: tuple[Content, ...]
    """At least one. The first is the one that clients prefer."""
    optional: bool = False
    spread: bool = False
    """Whether Python takes the record's fields as arguments."""

    @property
    def type(self) -> Type:
        return self.contents[0].type

    @property
    def media(self) -> str:
        return self.contents[0].media

    def types(self) -> Iterator[Type]:
        return (type_ for content in self.contents for type_ in content.types())

    def map_types(self, change: Change) -> "Body":
        return replace(self, contents=tuple(c.map_types(change) for c in self.contents))


@dataclass(frozen=True, slots=True)
class Response(Declared):
    status: str
    """A code, a range such as 4XX, or `default`."""
    contents: tuple[Content, ...] = ()
    """None if it has no body. The first is the one that clients prefer."""
    headers: tuple[Parameter, ...] = ()

    @property
    def type(self) -> Type | None:
        return self.contents[0].type if self.contents else None

    @property
    def media(self) -> str:
        return self.contents[0].media if self.contents else JSON_MEDIA

    def types(self) -> Iterator[Type]:
        yield from (type_ for content in self.contents for type_ in content.types())
        yield from (header.type for header in self.headers)

    def map_types(self, change: Change) -> "Response":
        if not (self.contents or self.headers):
            return self
        return replace(
            self,
            contents=tuple(content.map_types(change) for content in self.contents),
            headers=tuple(header.map_types(change) for header in self.headers),
        )
