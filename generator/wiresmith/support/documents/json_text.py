"""JSON at the speed of the standard parser; offsets are found only when asked for."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from ..diagnostics import Diagnostic, fault, quote
from .node import MAX_DEPTH, Document, Extent, Text
from .syntax_hints import likely_cause

_GAP = re.compile(r"[\s,:]*")
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_TOKEN = re.compile(rf"({_STRING})(\s*:)?|[\[\]{{}}]|[-\w.+]+")
# The first group is what stays. It takes an unclosed string or comment to the end of the
# text, which the parser then refuses.
_COMMENT = re.compile(rf"//.*|/\*(?s:.*?)\*/|({_STRING}|(?:\"|/\*)(?s:.*))")
_TRAILING_COMMA = re.compile(rf"({_STRING}|\"(?s:.*)|[\[{{]\s*,)|,(?=\s*[\]}}])")
_CONTAINERS = (dict, list)
_scan = json.JSONDecoder().raw_decode


def parse_json(content: str, name: str, allows_comments: bool = False) -> Document:
    text = Text(name, content)
    if allows_comments:
        content = _blanked(_TRAILING_COMMA, _blanked(_COMMENT, content))
    suspect = False

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal suspect
        entries = dict(pairs)
        suspect |= len(entries) != len(pairs)
        return entries

    try:
        value = json.loads(
            content,
            object_pairs_hook=mapping,
            parse_float=finite,
            parse_constant=finite,
        )
    except json.JSONDecodeError as error:
        at, hint = text.location(error.pos), likely_cause(text, error.pos, is_json=True)
        raise fault(f"invalid JSON: {error.msg}", at, hint) from None
    except (RecursionError, ValueError):
        value, suspect = None, True
    if content.count("[") + content.count("{") > MAX_DEPTH:
        suspect |= _too_deep(value)
    faults = list(_faults(text, content)) if suspect else []
    known: dict[int, dict[str | int, Extent]] = {}

    def entries(container: Any, start: int) -> dict[str | int, Extent]:
        if start not in known:
            known[start] = dict(_entries(content, start))
        return known[start]

    start = _skip(content, 0)
    return Document(text, value, Extent(start, start, len(content)), entries, faults)


def _blanked(pattern: re.Pattern[str], content: str) -> str:
    """With spaces in place of what the pattern matches, so that no offset moves."""
    return pattern.sub(lambda found: found[1] or " " * len(found[0]), content)


def finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _too_deep(value: Any) -> bool:
    containers = [value] if type(value) in _CONTAINERS else []
    for _ in range(MAX_DEPTH):
        containers = [
            inner
            for outer in containers
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in _CONTAINERS
        ]
    return bool(containers)


def _faults(text: Text, content: str) -> Iterator[Diagnostic]:
    """Find what the parser met but does not place. Yields duplicates, raises the rest."""
    open_keys: list[set[str]] = []
    for token in _TOKEN.finditer(content):
        word = token[1] or token[0]
        if word in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                message = f"nested deeper than the limit of {MAX_DEPTH} levels"
                raise fault(message, text.location(token.start()))
        elif word in ("]", "}"):
            open_keys.pop()
        elif token[2]:
            if (key := json.loads(word)) in open_keys[-1]:
                at = text.location(token.start(), len(word))
                yield Diagnostic(f"duplicate key {quote(key)}", at)
            open_keys[-1].add(key)
        elif not token[1]:
            try:
                json.loads(word, parse_float=finite, parse_constant=finite)
            except ValueError:
                at = text.location(token.start(), len(word))
                raise fault("this number is not finite, or too long", at) from None


def _entries(content: str, start: int) -> Iterator[tuple[str | int, Extent]]:
    offset, index = _skip(content, start + 1), 0
    while content[offset] not in "]}":
        key, key_start = index, offset
        if content[start] == "{":
            key, offset = _scan(content, offset)
            offset = _skip(content, offset)
        _, end = _scan(content, offset)
        yield key, Extent(key_start, offset, end)
        offset, index = _skip(content, end), index + 1


def _skip(content: str, offset: int) -> int:
    gap = _GAP.match(content, offset)
    return gap.end() if gap else offset
