"""Phrases that the messages of several changes share."""

from hashlib import sha256
from os.path import commonprefix

from ... import ir
from ...support.diagnostics import quote
from .facts import Pair

_EXCERPT_WORDS = 30
_SPELLING_LENGTH = 80


def replacement(types: Pair) -> str:
    return f"was {spelled(types[0])}, and is now {spelled(types[1])}"


def rewording(old: str, new: str) -> str:
    """Only the stretch that differs, and a word on each side."""
    before, after = old.split(), new.split()
    start = len(commonprefix([before, after]))
    end = len(commonprefix([before[start:][::-1], after[start:][::-1]]))
    start, end = max(0, start - 1), max(0, end - 1)
    lost, gained = (_excerpt(text[start : len(text) - end]) for text in (before, after))
    if lost and gained:
        return f"says {gained} in place of {lost}"
    return f"no longer says {lost}" if lost else f"now says {gained}"


def default_change(old: ir.Value | None, new: ir.Value | None) -> str:
    before, after = shortened(str(old)), shortened(str(new))
    if old and new:
        return f"has the default {after}, in place of {before}"
    return f"gains the default {after}" if new else f"loses the default {before}"


def spelled(type_: ir.Type) -> str:
    return shortened(ir.spell(type_))


def shortened(text: str, length: int = _SPELLING_LENGTH) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def digest(text: str) -> str:
    return sha256(ascii(text).encode()).hexdigest()[:8]


def _excerpt(words: list[str]) -> str:
    if len(words) > _EXCERPT_WORDS:
        words = [*words[:_EXCERPT_WORDS], "..."]
    return quote(shortened(" ".join(words), 400)) if words else ""
