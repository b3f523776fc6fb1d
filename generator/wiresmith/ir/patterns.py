"""What a method can do in place of a plain call."""

import typing
from dataclasses import dataclass
from typing import TypeAlias

from .values import Value

SourceKind = typing.Literal["directory", "file", "text"]
PagingKind = typing.Literal["cursor", "offset", "page", "next_url", "link"]


@dataclass(frozen=True, slots=True)
class Pages:
    """A list that comes in pages. Places in the response are dotted paths."""

    items: str = ""
    """Where the items are. If empty: the response itself, or else its only list."""
    next: str = ""
    """Where the next page's cursor is. Through a list, it leads to the last item's."""
    cursor: str = ""
    """The query parameter that takes the cursor."""
    handle: str | None = None
    """A name for the type of what a call returns."""
    offset: str = ""
    """The query parameter that says how many items to skip."""
    page: str = ""
    """The query parameter that takes a page's number."""
    next_url: str = ""
    """Where the next page's address is."""
    link: bool = False
    """Whether the `Link` header has that address."""
    more: str = ""
    """Where a boolean says whether another page follows."""
    total: str = ""
    """Where the number of items on all pages is."""

    @property
    def kinds(self) -> list[PagingKind]:
        """The ways to the next page that it names. A checked schema has just one."""
        return [kind for kind in typing.get_args(PagingKind) if getattr(self, kind)]

    @property
    def kind(self) -> PagingKind:
        return self.kinds[0]

    @property
    def parameter(self) -> str:
        """The query parameter that changes from page to page, if any does."""
        return self.cursor or self.offset or self.page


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
