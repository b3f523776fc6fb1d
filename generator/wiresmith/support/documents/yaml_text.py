"""YAML by the core rules of version 1.2, built from the parser's events.

PyYAML's own loader follows 1.1, where `no` is false and `12:30` is 750, and it lets a
duplicate key win.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from ..diagnostics import Diagnostic, Location, fault, quote
from .json_text import finite
from .node import MAX_DEPTH, Document, Extent, Offsets, Text
from .syntax_hints import likely_cause

MAX_ALIASED_VALUES = 1_000_000

_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|(?P<float>[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))"
)
_READ_NUMBER: dict[str | None, Callable[[str], float]] = {
    "decimal": int,
    "based": lambda text: int(str(int(text, 0))),  # str() refuses what is too long.
    "float": finite,
}
_TAG = "tag:yaml.org,2002:"
# What a value can be under each tag. JSON keeps times and bytes as text.
_TAGS: dict[str, tuple[type, ...]] = {
    "!": (str, list, dict),
    f"{_TAG}str": (str,),
    f"{_TAG}timestamp": (str,),
    f"{_TAG}binary": (str,),
    f"{_TAG}null": (type(None),),
    f"{_TAG}bool": (bool,),
    f"{_TAG}int": (int,),
    f"{_TAG}float": (int, float),
    f"{_TAG}seq": (list,),
    f"{_TAG}map": (dict,),
}
# These end a line in YAML 1.1 only, so the parser is shown noncharacters instead.
_OLD_BREAKS, _STAND_INS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"


def parse_yaml(content: str, name: str) -> list[Document]:
    text = Text(name, content)
    events = _events(content)
    try:
        documents = [
            _Builder(text, events).document()
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        at, hint = text.location(offset), likely_cause(text, offset) or error.context
        raise fault(f"invalid YAML: {error.problem}", at, hint or "") from None
    except yaml.reader.ReaderError as error:
        before = _utf8(content)[: error.position].decode(errors="ignore")
        raise fault(
            f"invalid YAML: {error.reason}", text.location(len(before))
        ) from None
    written = [d for d in documents if d.extent.start != d.extent.end]
    return written or [Document(text, None, Extent(0, 0, 0), lambda *_: {})]


def plain_value(text: str) -> Any:
    """What an unquoted scalar means. Raises ValueError for a number that JSON lacks."""
    if text in _WORDS:
        return _WORDS[text]
    number = not text[0].isalpha() and _NUMBER.fullmatch(text)
    return _READ_NUMBER[number.lastgroup](text) if number else text


def _events(content: str) -> Iterator[Any]:
    if any(old in content for old in _OLD_BREAKS):
        return _restored(
            _events(content.translate(str.maketrans(_OLD_BREAKS, _STAND_INS)))
        )
    return iter(yaml.CSafeLoader(_utf8(content)).get_event, None)


def _restored(events: Iterator[Any]) -> Iterator[Any]:
    restore = str.maketrans(_STAND_INS, _OLD_BREAKS)
    for event in events:
        if type(event) is yaml.ScalarEvent:
            event.value = event.value.translate(restore)
        yield event


def _utf8(content: str) -> bytes:
    return content.encode(errors="surrogatepass")


class _Builder:
    def __init__(self, text: Text, events: Iterator[Any]) -> None:
        self.text = text
        self.events = events
        self.faults: list[Diagnostic] = []
        self.extents: dict[int, dict[str | int, Offsets]] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.origins: dict[str, Any] = {}
        self.values = self.aliased = self.deepest = 0

    def document(self) -> Document:
        event = next(self.events)
        value = self.build(event, 0)
        extents, start = self.extents, event.start_mark.index
        return Document(
            self.text,
            value,
            Extent(start, start, max(event.end_mark.index, start + bool(value))),
            lambda container, _: extents.get(id(container), {}),
            self.faults,
        )

    def build(self, event: Any, depth: int) -> Any:
        if type(event) is yaml.ScalarEvent and not (event.tag or event.anchor):
            self.values += 1
            return self.scalar(event)
        if type(event) is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag and event.tag not in _TAGS:
            raise fault(f"unknown YAML tag {quote(event.tag)}", self.at(event))
        values_before, deepest_before = self.values, self.deepest
        self.values += 1
        self.deepest = depth
        if type(event) is yaml.ScalarEvent:
            value = self.scalar(event)
        else:
            self.descend(event, depth + 1)
            is_mapping = type(event) is yaml.MappingStartEvent
            value = self.mapping(depth + 1) if is_mapping else self.sequence(depth + 1)
        if event.tag and type(value) not in _TAGS[event.tag]:
            message = f"this value does not suit its tag {quote(event.tag)}"
            raise fault(message, self.at(event))
        if event.anchor:
            size, height = self.values - values_before, self.deepest - depth
            self.anchors[event.anchor] = value, size, height
            self.origins[event.anchor] = event
        self.deepest = max(self.deepest, deepest_before)
        return value

    def scalar(self, event: Any) -> Any:
        if str in _TAGS[event.tag] if event.tag else event.style:
            return event.value
        try:
            return plain_value(event.value)
        except ValueError:
            message = "this number is not finite, or too long"
            raise fault(message, self.at(event), "quote it if it is text") from None

    def sequence(self, depth: int) -> list[Any]:
        items: list[Any] = []
        extents = self.extents[id(items)] = {}
        while type(event := next(self.events)) is not yaml.SequenceEndEvent:
            items.append(self.build(event, depth))
            extents[len(items) - 1] = self.extent(event, event)
        return items

    def mapping(self, depth: int) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        extents = self.extents[id(entries)] = {}
        merged: list[dict[str, Any]] = []
        while type(key_event := next(self.events)) is not yaml.MappingEndEvent:
            key = self.key(key_event, depth)
            event = next(self.events)
            value = self.build(event, depth)
            if key == "<<" and not (key_event.style or key_event.tag):
                merged += self.merge(entries, value, event)
                continue
            if key in extents:
                first = self.text.location(extents[key][0])
                message = f"duplicate key {quote(key)}"
                hint = f"first on line {first.line}"
                self.faults.append(Diagnostic(message, self.at(key_event), hint))
            entries[key] = value
            extents[key] = self.extent(key_event, event)
        for source in merged:
            for key in [key for key in source if key not in extents]:
                extents[key] = self.extents[id(source)][key]
        return entries

    def extent(self, key: Any, value: Any) -> Offsets:
        """An alias's value is where its anchor is."""
        if type(value) is yaml.AliasEvent:
            value = self.origins[str(value.anchor)]
        return key.start_mark.index, value.start_mark.index, value.end_mark.index

    def key(self, event: Any, depth: int) -> str:
        """JSON keys are text, so `200` and `true` stay as they are written."""
        if type(event) is not yaml.ScalarEvent:
            raise fault("a key must be plain text", self.at(event))
        if event.anchor:
            self.build(event, depth)
        return str(event.value)

    def merge(self, entries: dict[str, Any], value: Any, event: Any) -> list[Any]:
        sources = value if type(value) is list else [value]
        for source in sources:
            if type(source) is not dict:
                raise fault("<< merges mappings only", self.at(event))
            for key, entry in source.items():
                entries.setdefault(key, entry)
        return sources

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            message = f"no anchor {quote(event.anchor)} is complete before this alias"
            raise fault(message, self.at(event), "quote it if it is text")
        value, size, height = self.anchors[event.anchor]
        self.descend(event, depth + height)
        self.values += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_VALUES:
            message = f"aliases expand past the limit of {MAX_ALIASED_VALUES:,} values"
            raise fault(message, self.at(event))
        return value

    def descend(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            message = f"nested deeper than the limit of {MAX_DEPTH} levels"
            raise fault(message, self.at(event))

    def at(self, event: Any) -> Location:
        start = event.start_mark.index
        return self.text.location(start, event.end_mark.index - start)
