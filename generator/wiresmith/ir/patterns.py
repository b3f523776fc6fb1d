"""What a method can do in place of a plain call."""

import typing
from dataclasses import dataclass
from typing import TypeAlias

from .values import Value

SourceKind = typing.Literal["directory", "file", "text"]


@dataclass(frozen=True, slots=True)
class Pages:
    """A handle that is awaited for one page, or iterated for every item."""

    items: str
    """The response's key that holds the items."""
    next: str
    """The response's key that holds the next page's cursor."""
    cursor: str
    """The query parameter that takes it."""
    handle: str | None = None
    """A name for the handle's type."""


@dataclass(frozen=True, slots=True)
class Poll:
    """The request is repeated until a key of its response has a final value."""

    key: str
    final: tuple[Value, ...]
    progress: tuple[str, ...] = ()
    """Dotted paths in the response whose change is progress; else any change is."""
    interval: float = 2.0
    max_interval: float = 30.0


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    kind: SourceKind
    part: str


@dataclass(frozen=True, slots=True)
class Upload:
    """A multipart request: the body as one JSON part, then exactly one source."""

    sources: tuple[Source, ...]
    body_part: str = "body"
    skip: tuple[str, ...] = ()
    """Names that are left out of a directory, at any depth."""


@dataclass(frozen=True, slots=True)
class Download:
    """The response is a file, to hold in memory or to save."""

    filename: str = "download"
    """For when the server names none. It may hold the route's placeholders."""
    sha256_header: str | None = None
    ranges: bool = False
    """Whether callers can ask for a part of the file."""


@dataclass(frozen=True, slots=True)
class Bind:
    """No request: a client of another service, whose routes hang off a path."""

    service: str
    path: str


Pattern: TypeAlias = Pages | Poll | Upload | Download | Bind
