"""From arguments to a request. Each is validated before anything is sent."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NoReturn
from urllib.parse import quote, urlencode

from .._runtime import Codec, Problem, Shape, ValidationError
from .._runtime.problems import pointer
from ._transport import Request, is_header_text

_PLACEHOLDER = re.compile(r"\{([^{}]+?)\*?\}")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_SEPARATORS = {"comma": ",", "space": " ", "pipe": "|"}

Pairs = Iterator[tuple[str, str]]


class Draft:
    """A request that is being put together."""

    def __init__(self, verb: str, prefix: str, route: str) -> None:
        self._verb, self._prefix, self._route = verb, prefix, route
        self._segments: dict[str, str] = {}
        self._query: dict[str, list[tuple[str, str]]] = {}
        self._headers: dict[str, str] = {}
        self._content: bytes | None = None
        self.fields: dict[str, object] = {}

    def path(
        self, key: str, value: object, shape: Shape, taken: Sequence[str] = ()
    ) -> None:
        """`taken` are the words that would make this the path of another method."""
        text = _joined(_checked(key, value, shape))
        is_nested = f"{{{key}*}}" in self._route
        segments = [s for s in text.split("/") if s] if is_nested else [text]
        if text in taken or {"", ".", ".."} & {*(segments or [""])}:
            refuse(key, f"{json.dumps(text)} would change the route")
        self._segments[key] = "/".join(quote(each, safe="") for each in segments)

    def query(
        self,
        key: str,
        value: object,
        shape: Shape,
        style: str = "repeat",
        *,
        required: bool = False,
    ) -> None:
        self._query[key] = []  # Keeps its place, should a cursor fill it later.
        if required or value is not None:
            self._query[key] += _pairs(key, _checked(key, value, shape), style)

    def header(
        self, key: str, value: object, shape: Shape, *, required: bool = False
    ) -> None:
        if required or value is not None:
            text = _joined(_checked(key, value, shape))
            if not is_header_text(text):
                refuse(key, "must be one line of ASCII")
            self._headers[key.lower()] = text

    def cookie(
        self, key: str, value: object, shape: Shape, *, required: bool = False
    ) -> None:
        if required or value is not None:
            pair = f"{key}={quote(_joined(_checked(key, value, shape)))}"
            earlier = self._headers.get("cookie")
            self._headers["cookie"] = f"{earlier}; {pair}" if earlier else pair

    def accept(self, media: str) -> None:
        self._headers["accept"] = media

    def field(self, key: str, value: object, unless: Sequence[object] = ()) -> None:
        """One key of a body. A value among `unless` means the same as no key."""
        if not any(type(value) is type(each) and value == each for each in unless):
            self.fields[key] = value

    def json(
        self,
        value: object,
        shape: Shape,
        media: str = "application/json",
        *,
        optional: bool = False,
    ) -> None:
        if not (optional and value is None):
            self.content(json.dumps(encoded(value, shape)), media)

    def form(
        self, value: object, shape: Shape, style: str, *, optional: bool = False
    ) -> None:
        if optional and value is None:
            return
        data = encoded(value, shape)
        if not isinstance(data, dict):
            refuse("body", "a form must be an object")
        pairs = [pair for key in data for pair in _pairs(key, data[key], style)]
        self.content(urlencode(pairs), "application/x-www-form-urlencoded")

    def content(self, value: object, media: str, *, optional: bool = False) -> None:
        if isinstance(value, (str, bytes)):
            self._content = value.encode() if isinstance(value, str) else value
            self._headers["content-type"] = media
        elif not (optional and value is None):
            refuse("body", "expected text or bytes")

    def fill(self, template: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self._segments[found[1]], template)

    def location(self) -> str:
        # Some descriptions tell routes apart by a fragment, which is never sent.
        return self._prefix + self.fill(self._route.partition("#")[0])

    def request(self, changed: Mapping[str, Any] | None = None) -> Request:
        """`changed` overrides parameters of the query."""
        entries = self._query | {
            k: [(k, _joined(v))] for k, v in (changed or {}).items()
        }
        target = self.location()
        if query := urlencode([pair for pairs in entries.values() for pair in pairs]):
            target += f"{'&' if '?' in target else '?'}{query}"
        return Request(self._verb, target, dict(self._headers), self._content)


def encoded(value: object, shape: Shape) -> Any:
    """The JSON value of a model, which must be valid."""
    codec = Codec[object](shape)
    data = codec.to_dict(value)
    codec.from_dict(data)
    return data


def refuse(key: str, message: str) -> NoReturn:
    raise ValidationError("The request", [Problem(pointer((None, key)), message)])


def _checked(key: str, value: object, shape: Shape) -> Any:
    try:
        data = encoded(value, shape)
    except ValidationError as error:
        prefix = pointer((None, key))
        problems = [Problem(prefix + at, why) for at, why in error.problems]
        raise ValidationError("The request", problems) from None
    if _SURROGATE.search(_joined(data)):
        refuse(key, "holds a lone surrogate, which UTF-8 cannot spell")
    return data


def _pairs(key: str, data: Any, style: str) -> Pairs:
    """A value in a query or a form, in one of OpenAPI's styles."""
    if not isinstance(data, (list, dict)):
        if data is not None:
            yield key, _text(data)
    elif style in _SEPARATORS:
        if data:
            yield key, _joined(data, _SEPARATORS[style])
    elif style == "deep":
        for inner, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _pairs(f"{key}[{inner}]", item, style)
    elif isinstance(data, dict):
        yield from ((k, _text(item)) for k, item in data.items() if item is not None)
    else:
        yield from ((key, _text(item)) for item in data)


def _joined(data: Any, separator: str = ",") -> str:
    if isinstance(data, dict):
        data = [each for entry in data.items() for each in entry]
    return separator.join(map(_text, data if isinstance(data, list) else [data]))


def _text(data: Any) -> str:
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    return (
        data
        if isinstance(data, str)
        else json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    )
