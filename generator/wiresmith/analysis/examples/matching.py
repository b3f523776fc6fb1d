"""A string that a pattern is likely to match. Lookarounds are left to luck."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import inf

from ...support.regex.charsets import Ranges
from ...support.regex.parser import Backreference, Chars, Token, parse
from .choices import Context, NoValue

MAX_LENGTH = 2**20

_READABLE = string.ascii_letters + "1234567890-_./:@ " + string.punctuation
_SHORTHANDS = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}


@dataclass
class _Group:
    number: int | None
    branches: list[list["_Repeat"]]


@dataclass
class _Repeat:
    atom: _Group | Chars | Backreference
    least: int = 1
    most: float = 1


def matching(pattern: str, context: Context, stretch: int) -> str:
    """`stretch` is how often to repeat what may be repeated."""
    groups: dict[int | None, str] = {}
    turn = count()

    def write(atom: _Group | Chars | Backreference) -> str:
        if isinstance(atom, Backreference):
            return groups.get(atom.group, "")
        if isinstance(atom, Chars):
            if (index := next(turn)) > MAX_LENGTH:
                raise NoValue("its strings are too long")
            options = _characters(atom.ranges)
            return (
                context.pick(options)
                if context.by_chance()
                else _in_turn(options, index)
            )
        parts = (write(r.atom) for r in context.pick(atom.branches) for _ in times(r))
        groups[atom.number] = "".join(parts)
        return groups[atom.number]

    def times(repeat: _Repeat) -> range:
        is_nested = isinstance(repeat.atom, _Group) and next(turn) > stretch
        wanted = context.pick([1 if is_nested else stretch, 0, 1, 2])
        return range(int(max(repeat.least, min(wanted, repeat.most))))

    return write(_tree(pattern))


def _in_turn(options: str, index: int) -> str:
    """`abc` reads better than `aaa`."""
    alike = options[:6] if options[:6].isalnum() else options[:1]
    if not alike:
        raise NoValue("its pattern matches nothing")
    return alike[index % len(alike)]


@lru_cache(maxsize=1024)
def _characters(ranges: Ranges) -> str:
    readable = (c for c in _READABLE if any(a <= ord(c) <= b for a, b in ranges))
    return "".join(readable) or "".join(
        chr(low) for low, _ in ranges if not 0xD800 <= low <= 0xDFFF
    )


@lru_cache(maxsize=1024)
def _tree(pattern: str) -> _Group:
    return _group(iter(parse(pattern)[0]), 0, count(1))


def _group(
    tokens: Iterator[Token], number: int | None, numbers: Iterator[int]
) -> _Group:
    branches: list[list[_Repeat]] = [[]]
    for token in tokens:
        if isinstance(token, Chars | Backreference):
            branches[-1].append(_Repeat(token))
        elif token.text == ")":
            break
        elif token.text == "|":
            branches.append([])
        elif token.text.startswith("("):
            inner = next(numbers) if token.text == "(" else None
            group = _group(tokens, inner, numbers)
            if token.text in ("(", "(?:"):
                branches[-1].append(_Repeat(group))
        elif bounds := re.match(
            r"\{(\d+)(,?)(\d*)", _SHORTHANDS.get(token.text[0], token.text)
        ):
            repeat = branches[-1][-1]
            repeat.least = int(bounds[1])
            repeat.most = float(bounds[3] or inf) if bounds[2] else repeat.least
    return _Group(number, branches)
