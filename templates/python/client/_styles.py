"""Values as text, in the styles of OpenAPI and RFC 6570.

Data is escaped and separators are not, so ["a", "b,c"] becomes `a,b%2Cc`.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NoReturn, TypeAlias
from urllib.parse import quote

from .._runtime import Problem, ValidationError
from .._runtime.problems import pointer
from ._operations import Part, Style

Pair: TypeAlias = tuple[str, str]
Escape: TypeAlias = Callable[[str], str]

SIMPLE = Style("simple")
FORM = Style("form", explode=True)

_DELIMITERS = {"space": " ", "pipe": "|", "tab": "\t"}
# What is reserved, but for the characters that would end a value or change it.
_RESERVED = {"path": ":/@!$&'()*+,;=%", "query": ":/?@!$'()*,;=%"}
_BARE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")

escape: Escape = partial(quote, safe="")
unescaped: Escape = str
to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def refuse(key: str, message: str) -> NoReturn:
    raise ValidationError("The request", [Problem(pointer((None, key)), message)])


def escaper(style: Style, place: str) -> Escape:
    if not style.allow_reserved:
        return escape
    return lambda data: quote(_BARE_PERCENT.sub("%25", data), safe=_RESERVED[place])


def text(data: Any) -> str:
    """A list or an object inside another has no style, and is written as JSON."""
    if isinstance(data, str):
        return data
    return to_json(int(data) if isinstance(data, float) and data.is_integer() else data)


def in_media(data: Any, media: str) -> str:
    return to_json(data) if is_json(media) else text(data)


def is_json(media: str) -> bool:
    return essence(media).endswith(("/json", "+json"))


def essence(media: str) -> str:
    return media.partition(";")[0].strip().lower()


def charset(media: str) -> str:
    found = re.search(r';\s*charset="?([\w.:-]+)', media, re.IGNORECASE)
    return found[1] if found else ""


def single(key: str, data: Any, style: Style, escape: Escape) -> str:
    """As one piece of text, for a path or a header."""
    if style.name == "matrix":
        entries = pairs(key, data, style, escape)
        return "".join(f";{k}={value}" if value else f";{k}" for k, value in entries)
    if style.name == "label":
        return "." + _joined(key, data, style, escape, "." if style.explode else ",")
    return _joined(key, data, style, escape)


def pairs(key: str, data: Any, style: Style, escape: Escape) -> Iterator[Pair]:
    """As names with values. Null has none, and nor has an empty list or object."""
    name = _name(key, escape)
    if not isinstance(data, (list, dict)):
        if data is not None:
            yield name, escape(text(data))
    elif style.name == "deep":
        for inner, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from pairs(f"{key}[{inner}]", item, style, escape)
    elif not style.explode:
        if data:
            yield name, _joined(key, data, style, escape)
    elif isinstance(data, list):
        yield from ((name, escape(text(item))) for item in data if item is not None)
    else:
        for inner, item in data.items():
            yield from pairs(inner, each_of(item), style, escape)


def form(data: Any, parts: Mapping[str, Part], usual: Style | None) -> Iterator[Pair]:
    """The fields of a form. One without a style is text, or JSON if it is an object."""
    for key, value in data.items():
        media, style, _ = parts.get(key) or Part(style=usual)
        if style:
            yield from pairs(key, value, style, escaper(style, "query"))
        else:
            items = (item for item in each_of(value) if item is not None)
            yield from ((escape(key), escape(in_media(item, media))) for item in items)


def query(entries: Iterator[Pair]) -> str:
    return "&".join([f"{name}={value}" for name, value in entries])


def each_of(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [data]


def _name(key: str, escape_value: Escape) -> str:
    """`allow_reserved` is about values alone."""
    return key if escape_value is unescaped else escape(key)


def _joined(key: str, data: Any, style: Style, escape: Escape, comma: str = ",") -> str:
    if not isinstance(data, (list, dict)):
        return "" if data is None else escape(text(data))
    values = data.values() if isinstance(data, dict) else data
    is_bare = escape is unescaped and style.name not in _DELIMITERS
    if is_bare and any(isinstance(each, str) and comma in each for each in values):
        refuse(key, "an item holds a comma, which separates the items")
    if isinstance(data, dict):
        entries = [(k, text(v)) for k, v in data.items() if v is not None]
        if style.explode:
            return comma.join(f"{escape(k)}={escape(v)}" for k, v in entries)
        items = [each for entry in entries for each in entry]
    else:
        items = [text(item) for item in data if item is not None]
    if not (delimiter := _DELIMITERS.get(style.name)):
        return comma.join(map(escape, items))
    # An address cannot hold these bare, so escaping would not tell data from them.
    if any(delimiter in item for item in items):
        refuse(key, f"an item holds a {style.name}, which separates the items")
    return escape(delimiter.join(items))
