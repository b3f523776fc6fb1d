"""The plan of a client, as plain data."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ...ir.definitions import Field
from ...ir.media import Framing
from ...ir.messages import Parameter, Style
from ...ir.patterns import Bind, Download, PagingKind, Poll, Upload
from ...ir.security import KeyPlace
from ...ir.services import Method, Service
from ...ir.types import Type

PayloadFormat = typing.Literal[
    "json", "form", "multipart", "lines", "json_seq", "text", "binary"
]
ReadingFormat = typing.Literal["json", "text", "bytes", "nothing"]

Alternatives: TypeAlias = tuple[tuple[str, ...], ...]
"""Sets of credentials, by name. Any one set will do; without any, none is sent."""


@dataclass(frozen=True, slots=True)
class Credential:
    """Where a secret goes."""

    place: KeyPlace
    key: str
    prefix: str = ""
    """The word before it in an Authorization header. `Basic` also encodes it."""


@dataclass(frozen=True, slots=True)
class Input:
    """A parameter, as callers give it. Its place and its style are the IR's."""

    parameter: Parameter
    name: str
    """What callers call it, before a language spells that its own way."""
    rivals: tuple[str, ...] = ()
    """In a path: the values that would spell another method's route."""
    is_secret: bool = False
    """Whether its value is kept out of logs and errors."""


@dataclass(frozen=True, slots=True)
class Part:
    """A field of a form or of a multipart body that is not written the usual way.

    Usually a scalar is text, an object is JSON, and a list gives one entry for each item.
    """

    key: str
    media: str | None = None
    """One media type, never a range. With a JSON type, even a string is JSON."""
    style: Style | None = None
    """If set, the field is written as a query parameter of this style would be."""
    is_file: bool = False


@dataclass(frozen=True, slots=True)
class Payload:
    """How a request's body is written."""

    format: PayloadFormat
    media: str
    """Only for `binary` may it be a range, which a file's own media type then fills."""
    type: Type
    """For `lines` and `json_seq`, the list of items. `binary` takes a file, not this."""
    optional: bool = False
    spread: bool = False
    """Whether callers give the record's fields one by one, where a language does that."""
    parts: tuple[Part, ...] = ()
    style: Style | None = None
    """For each field of a form that is no `Part`."""
    doc: str = ""
    other_media: tuple[str, ...] = ()
    """For `binary`: the other media types and ranges that the file may have."""
    secret_keys: tuple[str, ...] = ()
    """No error may show the text under these keys, at any depth."""


@dataclass(frozen=True, slots=True)
class Reading:
    """How a response of one status and media type is read."""

    status: str
    """A code, a range such as 2XX, or `default`."""
    media: str
    """In lower case, with parameters only if they tell it from another. It may be a range."""
    format: ReadingFormat
    type: Type | None = None
    """Only `json` has one."""
    if_asked: bool = False
    """Whether it applies only if the caller's own Accept header names the media type."""


@dataclass(frozen=True, slots=True)
class Send:
    """One request, whose response is the result."""


@dataclass(frozen=True, slots=True)
class Convert:
    """The same, and the service's extension makes the result from the response."""

    result: Type


@dataclass(frozen=True, slots=True)
class Stream:
    """One request, whose response is read an item at a time."""

    framing: Framing | typing.Literal["bytes"]
    item: typing.Literal["json", "text", "event", "bytes"]
    """What each item is read as. An `event` is an object of `event`, `id` and `data`."""
    type: Type | None = None
    """Of each item, unless that is bytes. Data that is no JSON is tried as a string."""


@dataclass(frozen=True, slots=True)
class Paging:
    """A request for each page. Places in a page are the fields that lead there."""

    kind: PagingKind
    page: Type
    item: Type
    items: tuple[Field, ...]
    """Empty if the page is the list."""
    next: tuple[Field, ...] = ()
    """The next cursor or address. Through a list, it leads to the last item's."""
    next_required: bool = False
    """Whether a page without that key is faulty, and not just the last."""
    next_optional_depth: int = 0
    """A page may still lack this many keys at the start of `next`, and is then the last."""
    more: tuple[Field, ...] = ()
    total: tuple[Field, ...] = ()
    parameter: str = ""
    """The query key that takes the cursor, the offset or the page's number."""
    first: int = 0
    """The offset or the number of the first page, where callers give none."""
    handle: str | None = None


Action: TypeAlias = Send | Convert | Stream | Paging | Poll | Upload | Download | Bind


@dataclass(frozen=True, slots=True)
class Call:
    """One method of a client. An operation may also have `_stream` and `_multipart`."""

    name: str
    """In snake_case."""
    method: Method
    action: Action
    verb: str
    path: str
    """`{key*}` is a placeholder that keeps its slashes."""
    doc: str
    inputs: tuple[Input, ...]
    """The required ones come first, and are given by position, before the body."""
    payload: Payload | None
    security: Alternatives
    accept: str | None
    """The Accept header, where that is not plain JSON."""
    results: tuple[Reading, ...]
    """At least one. Any 2xx is a success, and so is each other code that is listed."""
    returns: tuple[Reading, ...]
    """The results that callers can expect, whose types make up the method's."""
    errors: tuple[Reading, ...]
    """The failures that have a model."""

    @property
    def kind(self) -> str:
        """The action's name in lower case, by which templates pick their code."""
        return type(self.action).__name__.lower()


@dataclass(frozen=True, slots=True)
class ServicePlan:
    service: Service
    doc: str
    is_root: bool
    """Whether it is reached directly, and not through another service's method."""
    credentials: Mapping[str, Credential]
    """Each that the API knows, by the name that callers give it under."""
    security: Alternatives
    """What its calls need, unless they say otherwise."""
    calls: tuple[Call, ...]

    @property
    def name(self) -> str:
        return self.service.name
