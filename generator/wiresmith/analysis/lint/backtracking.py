"""Patterns on which a backtracking matcher can take exponential time.

A pattern is turned into its position automaton, with a state for each character that it
names. The matcher tries every path through that. If a state can come back to itself by
two paths that read the same text, as in `(a+)+$`, each repeat doubles their number.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...frontend.checks.shapes import written_types
from ...ir import graph
from ...support.diagnostics import quote
from ...support.regex.charsets import Ranges
from ...support.regex.parser import Chars, Syntax, Token, parse
from .findings import Findings, warning

_MOST_COPIES = 8  # A counted repeat is written out up to here, and is a loop beyond.
_MOST_ATOMS = 1_000
_QUANTIFIER = re.compile(r"(?:([*+?])|\{([0-9]+)(,?)([0-9]*)\})\??")
_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


def backtracking_patterns(schema: ir.Schema) -> Findings:
    for type_, at in written_types(schema):
        given = (
            type_.constraints if isinstance(type_, ir.Constrained) else ir.UNCONSTRAINED
        )
        patterns = list(dict(given.get("pattern_properties", ())))
        if "pattern" in given:
            patterns.append(given["pattern"])
        for pattern in filter(is_exponential, patterns):
            message = f"the pattern {quote(pattern)} can backtrack without end"
            yield warning(message, at, "let each repeat match a text in just one way")


def is_exponential(pattern: str) -> bool:
    automaton = _Automaton(parse(pattern)[0])
    try:
        whole = automaton.alternatives()
    except _TooLarge:
        return False
    return any(
        automaton.is_ambiguous(set(loop))
        for loop in graph.cycles(
            range(len(automaton.chars)), automaton.follow.__getitem__
        )
        # Where the match may end at every turn, the first path succeeds.
        if not whole.last.keys() >= set(loop)
    )


class _TooLarge(Exception):
    pass


class _Part(NamedTuple):
    """A part of a pattern. Each count is a number of ways."""

    empty: int
    first: Counter[int]
    last: Counter[int]


_NOTHING = _Part(1, Counter(), Counter())


class _Automaton:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = [*tokens, Syntax(")")]
        self._next = 0
        self._atoms = 0
        self.chars: list[Ranges] = []
        self.follow: list[Counter[int]] = []
        """For each state, in how many ways each other one can come next."""

    def alternatives(self) -> _Part:
        """Read up to the bracket that closes the group."""
        options = [_NOTHING]
        while (token := self._tokens[self._next]) != Syntax(")"):
            if token == Syntax("|"):
                self._next += 1
                options.append(_NOTHING)
            else:
                options[-1] = self._then(options[-1], self._repeated())
        self._next += 1
        return _Part(
            sum(option.empty for option in options),
            sum((option.first for option in options), Counter()),
            sum((option.last for option in options), Counter()),
        )

    def is_ambiguous(self, loop: set[int]) -> bool:
        """Whether two paths can part and meet again while they read the same text."""
        if any(
            self.follow[a][b] > 1 for a in loop for b in loop & self.follow[a].keys()
        ):
            return True

        def onward(pair: tuple[int, int]) -> Iterator[tuple[int, int]]:
            ones, others = (loop & self.follow[state].keys() for state in pair)
            return ((a, b) for a in ones for b in others if self._overlap(a, b))

        groups = graph.components([(state, state) for state in loop], onward)
        return any(len({a == b for a, b in group}) == 2 for group in groups)

    def _overlap(self, one: int, other: int) -> bool:
        ranges = self.chars[other]
        return any(a <= d and c <= b for a, b in self.chars[one] for c, d in ranges)

    def _repeated(self) -> _Part:
        start = self._next
        copies = [self._atom()]
        token = self._tokens[self._next]
        if not (
            isinstance(token, Syntax) and (found := _QUANTIFIER.fullmatch(token.text))
        ):
            return copies[0]
        least, most = _COUNTS[found[1]] if found[1] else _counts(*found.groups()[1:])
        while len(copies) < (least if most is None else most):
            self._next = start
            copies.append(self._atom())
        self._next += 1
        if most is None:
            self._then(copies[-1], copies[-1])
        whole = _NOTHING
        for index, copy in reversed(list(enumerate(copies))):
            whole = self._then(copy, whole)
            if index >= least:
                whole = whole._replace(empty=1)
        return whole

    def _atom(self) -> _Part:
        token = self._tokens[self._next]
        self._next += 1
        self._atoms += 1
        if self._atoms > _MOST_ATOMS:
            raise _TooLarge
        if isinstance(token, Chars):
            return self._state(token.ranges)
        if token == Syntax("$"):
            return self._state(
                ()
            )  # No character follows, and the match is not yet over.
        if isinstance(token, Syntax) and token.text.startswith("("):
            inner = self.alternatives()
            if token.text in ("(", "(?:"):
                return inner
        return _NOTHING

    def _state(self, ranges: Ranges) -> _Part:
        only = Counter([len(self.chars)])
        self.chars.append(ranges)
        self.follow.append(Counter())
        return _Part(0, only, only)

    def _then(self, one: _Part, other: _Part) -> _Part:
        for state, ways in one.last.items():
            self.follow[state] += _times(other.first, ways)
        return _Part(
            one.empty * other.empty,
            one.first + _times(other.first, one.empty),
            other.last + _times(one.last, other.empty),
        )


def _counts(least: str, comma: str, most: str) -> tuple[int, int | None]:
    low = min(int(least), _MOST_COPIES)
    if not comma or most == least:
        return low, low
    return low, int(most) if most and int(most) <= _MOST_COPIES else None


def _times(ways: Counter[int], factor: int) -> Counter[int]:
    return Counter({state: count * factor for state, count in ways.items() if factor})
