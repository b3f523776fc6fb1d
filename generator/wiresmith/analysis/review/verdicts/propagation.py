"""Following a narrowing or a widening outwards, to the methods that it affects."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ....ir import graph
from ..facts import ANY_KEY, Context, Fact, Node, Pair, Party, Step, Variance
from .table import BOTH, BROKEN_BY, NARROWS, VERDICTS, WIDENS, Effect


class PayloadPath(NamedTuple):
    """The way from a whole payload down to a fact."""

    types: Pair
    steps: tuple[Step, ...]


class _Impact(NamedTuple):
    """A node is narrowed or widened, in the messages of one party."""

    node: Node
    party: Party
    effect: Effect
    undeclared_key: str | None
    """Set while the effect only concerns values that hold this key undeclared."""

    @property
    def is_breaking(self) -> bool:
        return self.undeclared_key is None and self.effect is BROKEN_BY[self.party]


class Propagation:
    """Methods are given by name, and as "" for a type that no method reaches."""

    def __init__(self) -> None:
        self._known: dict[_Impact, frozenset[str]] = {}

    def broken_methods(self, fact: Fact, party: Party) -> set[str]:
        return set().union(*map(self._affected, self._impacts(fact, party)))

    def reached(self, node: Node) -> set[str]:
        """The methods that use a node."""
        impacts = (_Impact(node, v, effect, None) for v in BROKEN_BY for effect in BOTH)
        return set().union(*map(self._affected, impacts))

    def payload_paths(self, fact: Fact, party: Party) -> Iterator[PayloadPath]:
        """The types in which the break shows, nearest first."""
        pending = deque(
            (impact, fact.where.steps) for impact in self._impacts(fact, party)
        )
        seen = set()
        while pending:
            impact, steps = pending.popleft()
            if impact not in seen and self._affected(impact):
                seen.add(impact)
                if impact.is_breaking and impact.node.types:
                    yield PayloadPath(impact.node.types, steps)
                pending += ((on, where.steps + steps) for on, where in _spread(impact))

    def _impacts(self, fact: Fact, party: Party) -> Iterator[_Impact]:
        for kind in fact.kinds:
            verdict = VERDICTS[kind]
            for effect in verdict.effect:
                yield _Impact(fact.where.node, party, effect, None)
            for effect in verdict.if_undeclared:
                impact = _Impact(fact.where.node, party, effect, ANY_KEY)
                # Mostly no key at all is exposed, and that answer is shared.
                if self._affected(impact):
                    yield from (
                        impact._replace(undeclared_key=key) for key in fact.keys
                    )

    def _affected(self, start: _Impact) -> frozenset[str]:
        if start in self._known:
            return self._known[start]

        def unknown(impact: _Impact) -> Iterator[_Impact]:
            return (on for on, _ in _spread(impact) if on not in self._known)

        for group in graph.components([start], unknown):
            parts = {
                frozenset(
                    method for impact in group for method in _affected_here(impact)
                )
            }
            onward = (on for impact in group for on, _ in _spread(impact))
            parts.update(self._known[on] for on in onward if on in self._known)
            largest = max(parts, key=len)
            affected = largest.union(*parts)
            shared = largest if len(affected) == len(largest) else affected
            self._known.update(dict.fromkeys(group, shared))
        return self._known[start]


def _affected_here(impact: _Impact) -> list[str]:
    messages = impact.node.messages if impact.is_breaking else ()
    return [method for party, method in messages if party == impact.party]


def _spread(impact: _Impact) -> Iterator[tuple[_Impact, Context]]:
    """The impact on each node that uses this one, and where it is used."""
    _, party, effect, undeclared_key = impact
    opposite = WIDENS if effect is NARROWS else NARROWS
    for where, usage in impact.node.uses:
        if party not in usage.parties:
            continue
        key = (
            None
            if undeclared_key is None or usage.exposes(undeclared_key)
            else undeclared_key
        )
        variance = usage.variance()
        if variance is not Variance.CONTRAVARIANT:
            yield _Impact(where.node, party, effect, key), where
        if variance is Variance.COVARIANT_IF_DECLARED:
            yield _Impact(where.node, party, opposite, ANY_KEY), where
        elif variance is not Variance.COVARIANT:
            yield _Impact(where.node, party, opposite, key), where
