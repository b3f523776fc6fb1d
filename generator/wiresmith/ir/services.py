"""Services: methods with their parameters, answers and HTTP routes."""

import re
import typing
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeAlias

from .definitions import Declared
from .types import Type
from .values import Value

JSON_MEDIA = "application/json"
FORM_MEDIA = "application/x-www-form-urlencoded"
SUCCESS = "2XX"
# {id} is one segment of a path; {path*} is any number of them.
PLACEHOLDER = re.compile(r"\{([^{}]+?)\*?\}")

Place = typing.Literal["path", "query", "header", "cookie"]
Style = typing.Literal["repeat", "comma", "space", "pipe", "deep"]
SourceKind = typing.Literal["directory", "file", "text"]
Language = typing.Literal["python", "typescript"]
ErrorPart = typing.Literal[
    "code", "message", "param", "details", "retry_after_sec", "request_id"
]


def essence(media: str) -> str:
    """A media type without its parameters."""
    return media.partition(";")[0].strip().lower()


@dataclass(frozen=True, slots=True)
class Parameter(Declared):
    key: str
    type: Type
    place: Place
    optional: bool = False
    default: Value | None = None
    """Sent for a plain parameter; for an optional one, only what the server assumes."""
    style: Style = "repeat"
    """How a list or a map is written in a query."""
    argument: str | None = None
    """What callers call it, if not its key."""

    @property
    def required(self) -> bool:
        """Whether callers must give it, which they then do by position."""
        return not self.optional and self.default is None

    @property
    def fallback(self) -> Value | None:
        """What is sent when callers give nothing."""
        return None if self.optional else self.default


@dataclass(frozen=True, slots=True)
class Body(Declared):
    type: Type
    media: str = JSON_MEDIA
    optional: bool = False
    spread: bool = False
    """Whether Python takes the record's fields as arguments."""
    style: Style = "repeat"
    """How a list or a map is written in a form."""


@dataclass(frozen=True, slots=True)
class Answer(Declared):
    status: str
    """A code, a range such as 4XX, or `default`."""
    type: Type | None
    media: str = JSON_MEDIA


@dataclass(frozen=True, slots=True)
class Route:
    verb: str
    path: str


@dataclass(frozen=True, slots=True)
class Pages:
    """A handle that is awaited for one page, or iterated for every item."""

    items: str
    """The answer's key that holds the items."""
    next: str
    """The answer's key that holds the next page's cursor."""
    cursor: str
    """The query parameter that takes it."""
    handle: str | None = None
    """A name for the handle's type."""


@dataclass(frozen=True, slots=True)
class Poll:
    """The request is repeated until a key of its answer has a final value."""

    key: str
    final: tuple[Value, ...]
    progress: tuple[str, ...] = ()
    """Dotted paths in the answer whose change is progress; else any change is."""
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
    """The answer is a file, to hold in memory or to save."""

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


@dataclass(frozen=True, slots=True)
class Overload:
    when: tuple[tuple[str, Type], ...]
    """Keys of required parameters, each with a narrower type."""
    result: Type


@dataclass(frozen=True, slots=True)
class Terms:
    """What an OpenAPI operation says beyond its models. Only reviews read it."""

    server: str
    credentials: frozenset[frozenset[str]]
    """Any one of these sets will do. Without any, none are needed."""
    takes: frozenset[str]
    """The media types of its body."""
    gives: frozenset[tuple[str, str]]
    """Each status with each of its media types."""
    headers: frozenset[tuple[str, str]]
    """Each status with each header that it must have."""


@dataclass(frozen=True, slots=True)
class Method(Declared):
    name: str
    """In snake_case; each target spells it its own way."""
    route: Route | None = None
    """Only a method that binds has none."""
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    answers: tuple[Answer, ...] = ()
    pattern: Pattern | None = None
    result: Type | None = None
    """What callers get, if the service's extension makes that from the answer."""
    overloads: tuple[Overload, ...] = ()
    options: str | None = None
    """A name for the type of TypeScript's options object."""
    terms: Terms | None = field(default=None, compare=False, repr=False)

    @property
    def path(self) -> str:
        if isinstance(self.pattern, Bind):
            return self.pattern.path
        return self.route.path if self.route else ""

    def sent(self) -> Iterator[Type]:
        """The types that a client writes."""
        yield from (parameter.type for parameter in self.parameters)
        yield from (type_ for each in self.overloads for _, type_ in each.when)
        if self.body:
            yield self.body.type

    def received(self) -> Iterator[Type]:
        """The types that a client reads."""
        yield from (answer.type for answer in self.answers if answer.type)
        yield from (overload.result for overload in self.overloads)
        if self.result:
            yield self.result

    def map_types(self, change: Callable[[Type], Type]) -> "Method":
        return replace(
            self,
            parameters=tuple(replace(p, type=change(p.type)) for p in self.parameters),
            body=self.body and replace(self.body, type=change(self.body.type)),
            answers=tuple(
                replace(a, type=a.type and change(a.type)) for a in self.answers
            ),
            result=self.result and change(self.result),
            overloads=tuple(
                Overload(tuple((k, change(t)) for k, t in o.when), change(o.result))
                for o in self.overloads
            ),
        )


@dataclass(frozen=True, slots=True)
class Connection:
    """How a client finds its server, proves itself and reads a failure."""

    base_url: str | None = None
    base_url_env: str | None = None
    api_key_env: str | None = None
    """Where the key is looked for. With it, a client cannot be made without a key."""
    api_key_header: str | None = None
    """The header that holds the bare key, in place of `Authorization: Bearer`."""
    errors: tuple[tuple[ErrorPart, tuple[str, ...]], ...] = ()
    """For each part of an error, the dotted paths in a body that may hold it."""

    def settings(self) -> dict[str, Any]:
        """What has been set, as plain data."""
        errors = {part: list(paths) for part, paths in self.errors}
        return {key: v for key, v in (asdict(self) | {"errors": errors}).items() if v}


@dataclass(frozen=True, slots=True)
class Service(Declared):
    name: str
    """In PascalCase, like a type."""
    methods: tuple[Method, ...] = ()
    connection: Connection = Connection()
    extension: tuple[tuple[Language, str], ...] = ()
    """Hand-written source, which is copied into the output and never run."""

    def types(self) -> Iterator[Type]:
        for method in self.methods:
            yield from method.sent()
            yield from method.received()

    def bound(self) -> list[str]:
        """The services that its methods give clients of."""
        return [m.pattern.service for m in self.methods if isinstance(m.pattern, Bind)]

    def map_types(self, change: Callable[[Type], Type]) -> "Service":
        return replace(self, methods=tuple(m.map_types(change) for m in self.methods))
