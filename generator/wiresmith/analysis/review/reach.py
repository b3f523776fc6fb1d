"""Following an effect outwards, from where it is made to the methods that feel it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ...ir import graph
from .facts import ANY_KEY, Fact, Pair, Place, Site, Step, Turn
from .verdicts import BOTH, HURT_BY, NARROWS, VERDICTS, WIDENS, Effect, Victim


class Route(NamedTuple):
    """The way from a whole payload down to a site."""

    types: Pair
    steps: tuple[Step, ...]


class _Wave(NamedTuple):
    place: Place
    victim: Victim
    effect: Effect
    hidden_key: str | None
    """Set while the effect only concerns values that hold this key undeclared."""

    @property
    def hurts(self) -> bool:
        return self.hidden_key is None and self.effect is HURT_BY[self.victim]


class Reach:
    """Methods are given by name, and as "" for a type that no method reaches."""

    def __init__(self) -> None:
        self._felt: dict[_Wave, frozenset[str]] = {}

    def hurt(self, fact: Fact, victim: Victim) -> set[str]:
        return set().union(*map(self._feel, self._waves(fact, victim)))

    def reached(self, place: Place) -> set[str]:
        waves = (_Wave(place, v, effect, None) for v in HURT_BY for effect in BOTH)
        return set().union(*map(self._feel, waves))

    def routes(self, fact: Fact, victim: Victim) -> Iterator[Route]:
        """The types in which the break shows, nearest first."""
        pending = deque((wave, fact.site.steps) for wave in self._waves(fact, victim))
        seen = set()
        while pending:
            wave, steps = pending.popleft()
            if wave not in seen and self._feel(wave):
                seen.add(wave)
                if wave.hurts and wave.place.types:
                    yield Route(wave.place.types, steps)
                pending += ((on, site.steps + steps) for on, site in _spread(wave))

    def _waves(self, fact: Fact, victim: Victim) -> Iterator[_Wave]:
        for kind in fact.kinds:
            verdict = VERDICTS[kind]
            for effect in verdict.effect:
                yield _Wave(fact.site.place, victim, effect, None)
            for effect in verdict.hidden:
                wave = _Wave(fact.site.place, victim, effect, ANY_KEY)
                # Mostly no key at all is exposed, and that answer is shared.
                if self._feel(wave):
                    yield from (wave._replace(hidden_key=key) for key in fact.keys)

    def _feel(self, start: _Wave) -> frozenset[str]:
        def unknown(wave: _Wave) -> Iterator[_Wave]:
            return (on for on, _ in _spread(wave) if on not in self._felt)

        for group in graph.components([start] * (start not in self._felt), unknown):
            parts = {frozenset(method for wave in group for method in _felt_here(wave))}
            onward = (on for wave in group for on, _ in _spread(wave))
            parts.update(self._felt[on] for on in onward if on in self._felt)
            largest = max(parts, key=len)
            felt = largest.union(*parts)
            shared = largest if len(felt) == len(largest) else felt
            self._felt.update(dict.fromkeys(group, shared))
        return self._felt[start]


def _felt_here(wave: _Wave) -> list[str]:
    flows = wave.place.flows if wave.hurts else ()
    return [method for victim, method in flows if victim == wave.victim]


def _spread(wave: _Wave) -> Iterator[tuple[_Wave, Site]]:
    _, victim, effect, hidden_key = wave
    opposite = WIDENS if effect is NARROWS else NARROWS
    for site, lens in wave.place.uses:
        if victim not in lens.victims:
            continue
        key = None if hidden_key is None or lens.exposes(hidden_key) else hidden_key
        turn = lens.turn()
        if turn is not Turn.OPPOSITE:
            yield _Wave(site.place, victim, effect, key), site
        if turn is Turn.SAME_IF_DECLARED:
            yield _Wave(site.place, victim, opposite, ANY_KEY), site
        elif turn is not Turn.SAME:
            yield _Wave(site.place, victim, opposite, key), site
