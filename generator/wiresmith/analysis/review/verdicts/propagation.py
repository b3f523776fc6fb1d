"""Following a narrowing or a widening outwards, to the methods that it affects."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....ir import graph
from ..facts import (
    ANY_KEY,
    PARTIES,
    Context,
    Fact,
    Message,
    Node,
    Pair,
    Party,
    Sent,
    Step,
    Variance,
)
from .table import BOTH, BROKEN_BY, NARROWS, VERDICTS, WIDENS, Effect


class PayloadPath(NamedTuple):
    """The way from a whole payload down to a fact."""

    types: Pair
    steps: tuple[Step, ...]
    sent: Sent | None = None
    """Set if the payload is a parameter, a header or a form."""
    is_text: bool = False


class _Impact(NamedTuple):
    """A node is narrowed or widened, in the messages of one party."""

    node: Node
    party: Party
    effect: Effect
    undeclared_key: str | None = None
    """Set while the effect only concerns values that hold this key undeclared."""
    text_depth: int | None = None
    """Set while the effect vanishes in text: how many objects deep the scalar lies."""

    @property
    def is_breaking(self) -> bool:
        return self.undeclared_key is None and self.effect is BROKEN_BY[self.party]

    def broken_messages(self) -> list[Message]:
        return [
            message
            for message in self.node.messages
            if self.is_breaking and message.party == self.party
            if not (message.is_text and self.text_depth is not None)
        ]


class Propagation:
    """Methods are given by name, and as "" for a type that no method reaches."""

    def __init__(self) -> None:
        self._known: dict[_Impact, frozenset[str]] = {}

    def broken_methods(self, fact: Fact, kind: str, party: Party) -> frozenset[str]:
        """Those in which one of a fact's kinds breaks the party."""
        return self._affected_by_any(self._impacts(fact, kind, party))

    def reached(self, node: Node, parties: Iterable[Party] = PARTIES) -> frozenset[str]:
        """The methods that use a node."""
        return self._affected_by_any(
            _Impact(node, party, effect) for party in parties for effect in BOTH
        )

    def payload_paths(
        self, fact: Fact, kind: str, party: Party
    ) -> Iterator[PayloadPath]:
        """The types in which the break shows, nearest first."""
        impacts = self._impacts(fact, kind, party)
        pending = deque((impact, fact.where.steps) for impact in impacts)
        seen = set()
        while pending:
            impact, steps = pending.popleft()
            if impact not in seen and self._affected(impact):
                seen.add(impact)
                if impact.is_breaking and impact.node.types:
                    first = next(iter(impact.broken_messages()), Message(party))
                    yield PayloadPath(
                        impact.node.types, steps, first.sent, first.is_text
                    )
                pending += ((on, where.steps + steps) for on, where in _spread(impact))

    def _impacts(self, fact: Fact, kind: str, party: Party) -> Iterator[_Impact]:
        verdict, node = VERDICTS[kind], fact.where.node
        if party not in verdict.parties:
            return
        depth = _deeper(0 if party in fact.safe_as_text else None, fact.where)
        for effect in verdict.effect:
            is_spared = effect is BROKEN_BY[party]
            yield _Impact(node, party, effect, None, depth if is_spared else None)
        for effect in verdict.if_undeclared:
            # Mostly no key at all is exposed, and that answer is shared.
            if self._affected(_Impact(node, party, effect, ANY_KEY)):
                yield from (_Impact(node, party, effect, key) for key in fact.keys)

    def _affected_by_any(self, impacts: Iterable[_Impact]) -> frozenset[str]:
        return _union(map(self._affected, impacts))

    def _affected(self, start: _Impact) -> frozenset[str]:
        if start in self._known:
            return self._known[start]

        def unknown(impact: _Impact) -> Iterator[_Impact]:
            return (on for on, _ in _spread(impact) if on not in self._known)

        for group in graph.components([start], unknown):
            here = frozenset(m.method for each in group for m in each.broken_messages())
            onward = (on for impact in group for on, _ in _spread(impact))
            beyond = (self._known[on] for on in onward if on in self._known)
            self._known.update(dict.fromkeys(group, _union([here, *beyond])))
        return self._known[start]


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    """One of the sets itself if it holds the others, so that long chains share it."""
    parts = set(sets)
    largest = max(parts, key=len, default=frozenset())
    whole = largest.union(*parts - {largest})
    return largest if len(whole) == len(largest) else whole


def _spread(impact: _Impact) -> Iterator[tuple[_Impact, Context]]:
    """The impact on each node that uses this one, and where it is used."""
    node, party, effect, undeclared_key, text_depth = impact
    opposite = WIDENS if effect is NARROWS else NARROWS
    for where, usage in node.uses:
        if party not in usage.parties:
            continue
        is_exposed = undeclared_key is None or usage.exposes(undeclared_key)
        key = None if is_exposed else undeclared_key
        variance = usage.variance()
        if variance is not Variance.CONTRAVARIANT:
            depth = _deeper(text_depth, where)
            yield _Impact(where.node, party, effect, key, depth), where
        if variance is Variance.COVARIANT_IF_DECLARED:
            yield _Impact(where.node, party, opposite, ANY_KEY), where
        elif variance is not Variance.COVARIANT:
            yield _Impact(where.node, party, opposite, key), where


def _deeper(text_depth: int | None, where: Context) -> int | None:
    """A form's own fields are text, but an object inside it may be written as JSON."""
    if text_depth is None:
        return None
    text_depth += sum(step.is_into_object for step in where.steps)
    return text_depth if text_depth <= 1 else None
