"""An ECMA-262 pattern as a flat list of tokens.

It is read by code points, as with the `u` flag. Where that flag would refuse it, the
looser forms that real schemas hold are taken: a needless or an octal escape, a bare brace,
`(?P<name>`, `\\A`, `\\z` and a leading `(?i)` or `(?s)`.
"""

import re
from dataclasses import dataclass
from typing import TypeAlias

from . import charsets
from .charsets import Ranges

MAX_GROUP_DEPTH = 100


class PatternError(ValueError):
    pass


@dataclass(frozen=True)
class Syntax:
    """An anchor, a bracket, a bar or a quantifier."""

    text: str


@dataclass(frozen=True)
class Chars:
    ranges: Ranges


@dataclass(frozen=True)
class Backreference:
    group: int


Token: TypeAlias = Syntax | Chars | Backreference

_ANCHORS = {r"\A": "^", r"\z": "$", r"\Z": "$"}
_CONTROLS = {"t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "b": 8}


def parse(pattern: str) -> tuple[list[Token], bool]:
    """The tokens, and whether case is ignored."""
    parser = _Parser(pattern)
    start: list[Token] = [Syntax("^")] if parser.take(r"\^(?=\(\?[is]+\))") else []
    flags = found[1] if (found := parser.take(r"\(\?([is]+)\)")) else ""
    if "s" in flags:
        parser.dot = charsets.complement(())
    return start + parser.tokens(), "i" in flags


class _Parser:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.offset = 0
        self.dot = charsets.DOT
        self.groups = 0
        self.named: dict[str, int] = {}
        self.open: list[int | None] = []

    def take(self, expected: str) -> re.Match[str] | None:
        if found := re.compile(expected, re.DOTALL).match(self.pattern, self.offset):
            self.offset = found.end()
        return found

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        repeatable = False
        while self.offset < len(self.pattern):
            if quantifier := self.take(r"([*+?]|\{[0-9]+(,[0-9]*)?\})\??"):
                if not repeatable:
                    raise PatternError(f"nothing to repeat before {quantifier[0]}")
                tokens.append(Syntax(quantifier[0]))
                repeatable = False
            elif self.take(r"\)"):
                if not self.open:
                    raise PatternError("a ) closes no group")
                tokens.append(Syntax(")"))
                repeatable = self.open.pop() is not None
            else:
                tokens.append(self.term())
                repeatable = not isinstance(tokens[-1], Syntax)
        if self.open:
            raise PatternError("a ( is not closed")
        return tokens

    def term(self) -> Token:
        if anchor := self.take(r"[|^$]|\\[bBAzZ]"):
            return Syntax(_ANCHORS.get(anchor[0], anchor[0]))
        if self.take(r"\("):
            return self.group()
        if self.take(r"\."):
            return Chars(self.dot)
        if bracket := self.take(r"\[(\^?)"):
            ranges = self.character_class()
            return Chars(charsets.complement(ranges) if bracket[1] else ranges)
        if reference := self.take(r"\\([1-9][0-9]?)|\\k<([\w$]+)>"):
            group = int(reference[1] or self.named.get(reference[2], 0))
            if not 0 < group <= self.groups or group in self.open:
                raise PatternError(f"{reference[0]} follows no such group")
            return Backreference(group)
        return Chars(self.characters())

    def group(self) -> Syntax:
        if len(self.open) == MAX_GROUP_DEPTH:
            raise PatternError(f"groups nest deeper than {MAX_GROUP_DEPTH} levels")
        if kind := self.take(r"\?(:|<?[=!])"):
            self.open.append(0 if kind[1] == ":" else None)
            return Syntax(f"({kind[0]}")
        self.groups += 1
        self.open.append(self.groups)
        if name := self.take(r"\?P?<([\w$]+)>"):
            self.named[name[1]] = self.groups
        elif unknown := self.take(r"\?.?"):
            raise PatternError(f"ECMA-262 has no group that starts ({unknown[0]}")
        return Syntax("(")

    def character_class(self) -> Ranges:
        ranges: list[tuple[int, int]] = []
        while not self.take(r"\]"):
            low = self.characters()
            if not (_is_one(low) and self.take(r"-(?!\])")):
                ranges += low
            elif not _is_one(high := self.characters()):
                ranges += (*low, *charsets.of("-"), *high)
            elif low > high:
                raise PatternError("a range of characters runs backwards")
            else:
                ranges.append((low[0][0], high[0][0]))
        return charsets.merge(ranges)

    def characters(self) -> Ranges:
        if shorthand := self.take(r"\\([dDwWsS])"):
            return charsets.CLASSES[shorthand[1]]
        if named := self.take(r"\\([pP])\{([A-Za-z0-9_=]+)\}"):
            if (ranges := charsets.with_property(named[2])) is None:
                raise PatternError(f"Unicode has no property {named[2]}")
            return ranges if named[1] == "p" else charsets.complement(ranges)
        code = self.character()
        return ((code, code),)

    def character(self) -> int:
        if pair := self.take(
            r"\\u((?i:d[89ab][0-9a-f]{2}))\\u((?i:d[c-f][0-9a-f]{2}))"
        ):
            return ord(bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"))
        digit = "[0-9a-fA-F]"
        if code := self.take(rf"\\(x{digit}{{2}}|u{digit}{{4}}|u\{{{digit}{{1,6}}\}})"):
            if (number := int(code[1].strip("xu{}"), 16)) > charsets.LAST:
                raise PatternError(f"{code[0]} is past the end of Unicode")
            return number
        if control := self.take(r"\\c([A-Za-z])"):
            return ord(control[1]) % 32
        if octal := self.take(r"\\(0[0-7]{0,2})"):
            return int(octal[1], 8)
        if control := self.take(r"\\([tnvfrb])"):
            return _CONTROLS[control[1]]
        if plain := self.take(r"[^\\]|\\[^A-Za-z0-9]"):
            return ord(plain[0][-1])
        if unknown := self.take(r"\\.?"):
            raise PatternError(f"ECMA-262 has no escape {unknown[0]}")
        raise PatternError("a [ is not closed")


def _is_one(ranges: Ranges) -> bool:
    return len(ranges) == 1 and ranges[0][0] == ranges[0][1]
