"""What the generated modules say of an API. The rest of the package carries it out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from .._runtime import Shape

T = TypeVar("T")

Alternatives: TypeAlias = Sequence[Sequence[str]]
"""Sets of credentials, by name. Any one set will do."""

SAFE_VERBS = ("GET", "HEAD", "QUERY")
"""They change nothing on the server, so a request can be repeated."""


class Credential(NamedTuple):
    """Where a secret goes."""

    place: Literal["header", "query", "cookie"]
    key: str
    prefix: str = ""


@dataclass(frozen=True, kw_only=True)
class Connection:
    base_url: str = ""
    base_url_env: str = ""
    api_key_env: str = ""
    credentials: Mapping[str, Credential] = field(default_factory=dict)
    security: Alternatives = ()
    errors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each part of an error, the dotted paths in a body that may hold it."""


class Style(NamedTuple):
    name: str
    explode: bool = False
    allow_reserved: bool = False


class Parameter(NamedTuple):
    place: Literal["path", "query", "querystring", "header", "cookie"]
    key: str
    shape: Shape
    style: Style | None = None
    """If it is not the usual one for its place."""
    required: bool = False
    """Whether None is a value. Otherwise it means that nothing is sent."""
    fallback: object = None
    """What is sent in place of None."""
    media: str = ""
    rivals: Sequence[str] = ()
    """The values that would make the path another method's."""
    is_secret: bool = False


class Part(NamedTuple):
    """How one field of a form or of a multipart body is written."""

    media: str = ""
    style: Style | None = None
    is_file: bool = False


class Body(NamedTuple):
    format: Literal["json", "form", "multipart", "lines", "json_seq", "text", "binary"]
    shape: Shape
    media: str = "application/json"
    optional: bool = False
    fields: Mapping[str, Sequence[object]] | None = None
    """If callers give it field by field: each key, with the values that mean no key."""
    parts: Mapping[str, Part] = {}
    style: Style | None = None
    """For the fields of a form that are not among its parts."""
    other_media: Sequence[str] = ()
    """What else a file may be."""
    base64: Sequence[str] = ()
    """The keys and attributes whose bytes are a value, and no file."""
    secret_keys: Sequence[str] = ()
    """No error may show the text under these keys, at any depth."""


class Reading(NamedTuple):
    status: str
    format: Literal["json", "text", "bytes", "nothing"]
    shape: Shape | None = None
    media: str = "application/json"
    if_asked: bool = False
    """Whether it applies only if the request's Accept header names the media type."""


@dataclass(frozen=True)
class Operation(Generic[T]):
    """T is what its response, or each item of its stream, is read as."""

    verb: str
    path: str
    parameters: Sequence[Parameter] = ()
    body: Body | None = None
    results: Sequence[Reading] = (Reading("2XX", "nothing"),)
    errors: Callable[[], Sequence[Reading]] = tuple
    """A function, so that their types are not loaded until a call fails."""
    accept: str = "application/json"
    security: Alternatives | None = None
    """If it differs from the connection's."""


AnyOperation: TypeAlias = Operation[Any]
