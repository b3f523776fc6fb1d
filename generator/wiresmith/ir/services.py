"""Services: methods with their HTTP routes, and the servers that have them."""

import re
import typing
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .definitions import Declared
from .messages import Body, Change, Parameter, Response
from .patterns import Bind, Pages, Pattern
from .security import Security
from .types import Type

# {id} is one segment of a path; {path*} is any number of them.
PLACEHOLDER = re.compile(r"\{([^{}]+?)\*?\}")

_ABSOLUTE = re.compile(r"https?://[^/{}\s][^{}\s]*")

Language = typing.Literal["python", "typescript"]
ErrorPart = typing.Literal[
    "code", "message", "param", "details", "retry_after_sec", "request_id"
]


@dataclass(frozen=True, slots=True)
class Route:
    verb: str
    path: str
    """Empty for a webhook. For a callback, the expression that gives its address."""


@dataclass(frozen=True, slots=True)
class Overload:
    when: tuple[tuple[str, Type], ...]
    """Keys of required parameters, each with a narrower type."""
    result: Type


@dataclass(frozen=True, slots=True)
class Method(Declared):
    """Also a webhook or a callback, whose request the API sends and its user answers."""

    name: str
    """In snake_case; each target spells it its own way."""
    route: Route | None = None
    """Only a method that binds has none."""
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    responses: tuple[Response, ...] = ()
    security: Security | None = None
    """If it differs from the connection's; `Service.security_of` has it for all."""
    callbacks: tuple["Method", ...] = ()
    pattern: Pattern | None = None
    result: Type | None = None
    """What callers get, if the service's extension makes that from the response."""
    overloads: tuple[Overload, ...] = ()
    options: str | None = None
    """A name for the type of TypeScript's options object."""
    operation_id: str | None = None
    """Its id in OpenAPI."""
    event: str | None = None
    """What OpenAPI lists a webhook or a callback under, if not its name."""
    tags: tuple[str, ...] = ()
    """Its tags in OpenAPI, if they are not just its service's name."""

    @property
    def path(self) -> str:
        if isinstance(self.pattern, Bind):
            return self.pattern.path
        return self.route.path if self.route else ""

    @property
    def type_names(self) -> list[str]:
        """The names that it gives to types of its own."""
        handle = self.pattern.handle if isinstance(self.pattern, Pages) else None
        return [name for name in (self.options, handle) if name]

    def sent(self) -> Iterator[Type]:
        """The types in its request."""
        yield from (parameter.type for parameter in self.parameters)
        yield from (type_ for each in self.overloads for _, type_ in each.when)
        if self.body:
            yield from self.body.types()

    def received(self) -> Iterator[Type]:
        """The types in its responses and results."""
        yield from (type_ for response in self.responses for type_ in response.types())
        yield from (overload.result for overload in self.overloads)
        if self.result:
            yield self.result

    def types(self) -> Iterator[Type]:
        yield from self.sent()
        yield from self.received()
        yield from (type_ for callback in self.callbacks for type_ in callback.types())

    def map_types(self, change: Change) -> "Method":
        return replace(
            self,
            parameters=tuple(each.map_types(change) for each in self.parameters),
            body=self.body and self.body.map_types(change),
            responses=tuple(each.map_types(change) for each in self.responses),
            callbacks=tuple(each.map_types(change) for each in self.callbacks),
            result=self.result and change(self.result),
            overloads=tuple(
                Overload(tuple((k, change(t)) for k, t in o.when), change(o.result))
                for o in self.overloads
            ),
        )


@dataclass(frozen=True, slots=True)
class ServerVariable:
    name: str
    default: str
    values: tuple[str, ...] = ()
    """Empty if any value will do."""
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    """It may be relative, and may hold its variables as placeholders."""
    name: str | None = None
    variables: tuple[ServerVariable, ...] = ()
    doc: str = ""

    @property
    def address(self) -> str:
        """With each variable's default in its place."""
        defaults = {variable.name: variable.default for variable in self.variables}
        return PLACEHOLDER.sub(lambda found: defaults.get(found[1], found[0]), self.url)

    @property
    def is_absolute(self) -> bool:
        return bool(_ABSOLUTE.fullmatch(self.address))


@dataclass(frozen=True, slots=True)
class Connection:
    """How a client finds its server, proves itself and reads a failure."""

    servers: tuple[Server, ...] = ()
    base_url_env: str | None = None
    security: Security | None = None
    """None if nothing is said: a key that callers give then goes with every request."""
    api_key_env: str | None = None
    """Where the key is looked for. With it, a client cannot be made without a key."""
    api_key_header: str | None = None
    """Without `security`: the header for the bare key, in place of a bearer token."""
    errors: tuple[tuple[ErrorPart, tuple[str, ...]], ...] = ()
    """For each part of an error, the dotted paths in a body that may hold it."""

    @property
    def base_url(self) -> str | None:
        """Where a client goes unless it is told otherwise."""
        return next((s.address for s in self.servers if s.is_absolute), None)

    def settings(self) -> dict[str, Any]:
        """What a client is set up with, as plain data."""
        names = ("base_url", "base_url_env", "api_key_env", "api_key_header")
        errors = {part: list(paths) for part, paths in self.errors}
        settings = {name: getattr(self, name) for name in names} | {"errors": errors}
        return {name: value for name, value in settings.items() if value}


@dataclass(frozen=True, slots=True)
class Service(Declared):
    name: str
    """In PascalCase, like a type."""
    methods: tuple[Method, ...] = ()
    connection: Connection = Connection()
    extension: tuple[tuple[Language, str], ...] = ()
    """Hand-written source, which is copied into the output and never run."""

    def types(self) -> Iterator[Type]:
        return (type_ for method in self.methods for type_ in method.types())

    def security_of(self, method: Method) -> Security | None:
        return self.connection.security if method.security is None else method.security

    def bound(self) -> list[str]:
        """The services that its methods give clients of."""
        return [m.pattern.service for m in self.methods if isinstance(m.pattern, Bind)]

    def map_types(self, change: Change) -> "Service":
        return replace(self, methods=tuple(m.map_types(change) for m in self.methods))
