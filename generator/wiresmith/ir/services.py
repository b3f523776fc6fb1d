"""Services: methods with their parameters, answers and HTTP routes."""

import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .definitions import Declared
from .types import Type
from .values import Value

JSON_MEDIA = "application/json"

Place = typing.Literal["path", "query", "header", "cookie"]
Style = typing.Literal["repeat", "comma", "space", "pipe", "deep"]


@dataclass(frozen=True, slots=True)
class Parameter(Declared):
    key: str
    type: Type
    place: Place
    optional: bool = False
    default: Value | None = None
    """What the server assumes; never sent."""
    style: Style = "repeat"
    """How a list or a map is written in a query."""


@dataclass(frozen=True, slots=True)
class Body(Declared):
    type: Type
    media: str = JSON_MEDIA
    optional: bool = False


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
class Method(Declared):
    name: str
    """In snake_case; each target spells it its own way."""
    route: Route | None = None
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    answers: tuple[Answer, ...] = ()

    def sent(self) -> Iterator[Type]:
        """The types that a client writes."""
        yield from (parameter.type for parameter in self.parameters)
        if self.body:
            yield self.body.type

    def received(self) -> Iterator[Type]:
        """The types that a client reads."""
        yield from (answer.type for answer in self.answers if answer.type)


@dataclass(frozen=True, slots=True)
class Service(Declared):
    name: str
    """In PascalCase, like a type."""
    methods: tuple[Method, ...] = ()

    def types(self) -> Iterator[Type]:
        for method in self.methods:
            yield from method.sent()
            yield from method.received()

    def map_types(self, change: Callable[[Type], Type]) -> "Service":
        methods = (
            replace(
                method,
                parameters=tuple(
                    replace(p, type=change(p.type)) for p in method.parameters
                ),
                body=method.body
                and replace(method.body, type=change(method.body.type)),
                answers=tuple(
                    replace(a, type=a.type and change(a.type)) for a in method.answers
                ),
            )
            for method in self.methods
        )
        return replace(self, methods=tuple(methods))
