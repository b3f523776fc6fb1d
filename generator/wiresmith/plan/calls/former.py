"""What a method means to a client, decided once for every target."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...ir.definitions import Field
from ...ir.media import FORM_MEDIA, JSON_MEDIA, essence, is_json
from ...ir.messages import FORM, SUCCESS, Body, Parameter, Response, Style
from ...ir.patterns import Pages, Pattern
from ...ir.results import fields_at, item_of, successes
from ...ir.schema import Schema
from ...ir.services import PLACEHOLDER, Language, Method, Service
from ...ir.types import ANY, Type

Encoding = Literal["json", "form", "text", "binary"]

_BODILESS = ("GET", "HEAD")


class Sending(NamedTuple):
    """The function of a client's runtime that takes a body, and what else it takes."""

    function: Literal["json", "form", "content"]
    type: Type | None
    settings: list[str]


class Reading(NamedTuple):
    """The function of a client's runtime that reads an answer, and as what type."""

    function: Literal["nothing", "json", "text", "bytes"]
    type: Type | None = None


def services(schema: Schema) -> list[Service]:
    return [service for _, service in sorted(schema.services.items())]


def methods(schema: Schema) -> list[tuple[Service, Method]]:
    return [(each, method) for each in services(schema) for method in each.methods]


def follows(schema: Schema, pattern: type[Pattern]) -> bool:
    """Whether any method follows a pattern, and so needs its part of the runtime."""
    return any(isinstance(method.pattern, pattern) for _, method in methods(schema))


def query_style(style: Style) -> str:
    """What the runtimes call it."""
    return (
        "repeat" if style.explode else "comma" if style.name == "form" else style.name
    )


def encoding_of(content: Body | Response) -> Encoding:
    if is_json(content.media):
        return "json"
    if essence(content.media) == FORM_MEDIA and isinstance(content, Body):
        return "form"
    return "text" if essence(content.media).startswith("text/") else "binary"


def body_of(method: Method) -> Body | None:
    """The body that a client sends. Some APIs declare one for a GET, and want none."""
    return None if method.route and method.route.verb in _BODILESS else method.body


def sending(body: Body) -> Sending:
    match encoding_of(body):
        case "json":
            return Sending("json", body.type, [body.media] * (body.media != JSON_MEDIA))
        case "form":
            return Sending(
                "form", body.type, [query_style(body.contents[0].style or FORM)]
            )
        case _:
            return Sending("content", None, [body.media])


def results(method: Method) -> list[Response]:
    """The successes as they are read: at least one, and without a body after HEAD."""
    is_head = method.route is not None and method.route.verb == "HEAD"
    return ([] if is_head else successes(method)) or [Response(SUCCESS)]


def readings(method: Method) -> dict[str, Reading]:
    """By status. There is just one if the status makes no difference."""
    found = {answer.status: _reading(answer) for answer in results(method)}
    kinds = set(found.values())
    return found if len(kinds) > 1 else {SUCCESS: kinds.pop()}


def _reading(answer: Response) -> Reading:
    if answer.type is None:
        return Reading("nothing")
    if is_json(answer.media):
        return Reading("json", answer.type)
    return Reading("text" if encoding_of(answer) == "text" else "bytes")


def accepted(method: Method) -> str | None:
    """The Accept header, where plain JSON is not all that may come."""
    media = dict.fromkeys(answer.media for answer in results(method) if answer.type)
    return ", ".join(media) if media.keys() - {JSON_MEDIA} else None


def obstacle(method: Method) -> str | None:
    """Why a method can have no generated client."""
    if not method.path.startswith("/"):
        return "its path does not start with /"
    declared = {p.key for p in method.parameters if p.place == "path"}
    if missing := set(PLACEHOLDER.findall(method.path)) - declared:
        return f"its parameter {min(missing)} is not declared"
    if body := method.body:
        if essence(body.media).startswith("multipart/"):
            return f"its body is {essence(body.media)}"
        if not (body.optional or body_of(method)):
            return "it needs a body, which a GET cannot carry"
    if any(essence(a.media) == "text/event-stream" for a in successes(method)):
        return "its answer is an event stream"
    return None


def left_out(schema: Schema) -> Iterator[tuple[Service, Method, str]]:
    """The methods that no client has, each with the reason."""
    for service, method in methods(schema):
        if reason := obstacle(method):
            yield service, method, reason


def offered(service: Service, language: Language) -> tuple[list[Method], str]:
    """The methods of one language's client, and its doc, which names the others."""
    kept, notes = [], []
    for method in service.methods:
        reason = obstacle(method)
        if method.result and language not in dict(service.extension):
            reason = f"the service has no {language} extension"
        if reason:
            notes.append(f"- {method.name}: {reason}")
        else:
            kept.append(method)
    lacking = "\n".join(["Left out:", *notes]) if notes else ""
    return kept, f"{service.doc}\n\n{lacking}".strip()


def roots(schema: Schema) -> list[Service]:
    """The services that are reached directly, not through another's method."""
    bound = {name for s in services(schema) for name in s.bound() if name != s.name}
    return [service for service in services(schema) if service.name not in bound]


def all_type_names(schema: Schema) -> list[str]:
    return [name for _, method in methods(schema) for name in method.type_names]


def interface_names(schema: Schema, reserved: Iterable[str]) -> dict[str, str]:
    """By service: OrdersClient for Orders, and a bound service's own name."""
    taken = {*reserved, *all_type_names(schema)}
    direct = {service.name for service in roots(schema)}
    wishes = {n: n + "Client" * (n in direct) for n in sorted(schema.services)}
    return dict(zip(wishes, distinct(wishes.values(), taken)))


def distinct(wishes: Iterable[str], taken: Container[str]) -> list[str]:
    """Each name with as many _ after it as keep it apart from the others."""
    granted: dict[str, None] = {}
    for name in wishes:
        while name in taken or name in granted:
            name += "_"
        granted[name] = None
    return list(granted)


def rivals(service: Service, method: Method, parameter: Parameter) -> list[str]:
    """The values of a path parameter that would spell another method's route."""
    before, found, _ = method.path.partition(f"{{{parameter.key}}}")
    if not (found and method.route):
        return []
    depth, words = before.count("/"), set[str]()
    ours = _segments(method.path)
    head, hole, tail = ours[:depth], ours[depth], ours[depth + 1 :]
    for route in (other.route for other in service.methods):
        if route and route.verb == method.route.verb and hole == "{}":
            theirs = _segments(route.path)
            if theirs[:depth] == head and theirs[depth + 1 :] == tail:
                words.update(theirs[depth : depth + 1])
    return sorted(word for word in words if "{" not in word)


@lru_cache(maxsize=1 << 14)
def _segments(path: str) -> tuple[str, ...]:
    return tuple(PLACEHOLDER.sub("{}", path).split("/"))


def page_items(schema: Schema, method: Method, pages: Pages) -> Field:
    return fields_at(schema, successes(method)[0].type or ANY, [pages.items])[0]


def page_item(schema: Schema, method: Method, pages: Pages) -> Type:
    return item_of(schema, page_items(schema, method, pages).type)
