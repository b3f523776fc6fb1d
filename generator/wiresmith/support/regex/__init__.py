"""ECMA-262 patterns, respelled so that Python and JavaScript match the same strings."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import assert_never

from .charsets import LAST, Ranges, complement
from .parser import Backreference, Chars, PatternError, Syntax, Token, parse

__all__ = ["PatternError", "to_javascript", "to_python"]

_PYTHON_SYNTAX = {"$": r"\Z", r"\b": r"(?a:\b)", r"\B": r"(?!(?a:\b))"}
_CONTROLS = {"\t": r"\t", "\n": r"\n", "\r": r"\r"}


@lru_cache(maxsize=4096)
def to_python(pattern: str) -> str:
    """For `re.search`. Raises PatternError if it is faulty or Python cannot run it."""
    tokens, ignore_case = parse(pattern)
    source = ("(?i)" if ignore_case else "") + "".join(map(_python, tokens))
    try:
        re.compile(source)
    except (re.error, OverflowError) as error:
        raise PatternError(getattr(error, "msg", str(error))) from None
    return source


def to_javascript(pattern: str) -> tuple[str, str]:
    """The source and the flags of a RegExp; the source is safe between slashes."""
    tokens, ignore_case = parse(pattern)
    return "".join(map(_javascript, tokens)) or "(?:)", "iu" if ignore_case else "u"


def _python(token: Token) -> str:
    match token:
        case Syntax(text):
            return _PYTHON_SYNTAX.get(text, text)
        case Backreference(group):
            # In ECMA-262, a group that took no part has matched the empty string.
            return rf"(?({group})\{group})"
        case Chars(ranges):
            return _chars(ranges, lambda n: rf"\U{n:08x}" if n >> 16 else rf"\u{n:04x}")
    assert_never(token)


def _javascript(token: Token) -> str:
    match token:
        case Syntax(text):
            return text
        case Backreference(group):
            return rf"(?:\{group})"
        case Chars(ranges):
            return _chars(ranges, lambda n: rf"\u{{{n:x}}}")
    assert_never(token)


def _chars(ranges: Ranges, escape: Callable[[int], str]) -> str:
    def spell(code: int, special: str) -> str:
        if not 32 <= code < 127:
            return _CONTROLS.get(chr(code)) or escape(code)
        return f"\\{chr(code)}" if chr(code) in special else chr(code)

    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return spell(ranges[0][0], r"^$\.*+?()[]{}|/")
    if ranges in ((), ((0, LAST),)):
        return r"[\s\S]" if ranges else r"[^\s\S]"
    negated = ranges[-1][1] == LAST
    spans = (
        "-".join(spell(code, r"^\[]-/") for code in dict.fromkeys(span))
        for span in (complement(ranges) if negated else ranges)
    )
    return f"[{'^' * negated}{''.join(spans)}]"
