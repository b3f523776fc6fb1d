"""Following an effect outwards, from where it is made to the methods that feel it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..ir import graph
from .facts import ANY_KEY, Fact, Place, Turn
from .verdicts import BOTH, HURT_BY, NARROWS, VERDICTS, WIDENS, Effect, Victim


class _Wave(NamedTuple):
    place: Place
    victim: Victim
    effect: Effect
    hidden_key: str | None
    """Set while the effect only concerns values that hold this key undeclared."""


class Reach:
    """Methods are given by name, and as "" for a type that no method reaches."""

    def __init__(self) -> None:
        self._felt: dict[_Wave, frozenset[str]] = {}

    def hurt(self, fact: Fact, victim: Victim) -> set[str]:
        methods: set[str] = set()
        for kind in (fact.kind, *fact.also):
            verdict = VERDICTS[kind]
            for effect in verdict.effect:
                methods |= self._feel(_Wave(fact.site.place, victim, effect, None))
            for effect in verdict.hidden:
                wave = _Wave(fact.site.place, victim, effect, ANY_KEY)
                # Mostly no key at all is exposed, and that answer is shared.
                for key in fact.keys if self._feel(wave) else ():
                    methods |= self._feel(wave._replace(hidden_key=key))
        return methods

    def reached(self, place: Place) -> set[str]:
        waves = (_Wave(place, v, effect, None) for v in HURT_BY for effect in BOTH)
        return set().union(*map(self._feel, waves))

    def _feel(self, start: _Wave) -> frozenset[str]:
        def unknown(wave: _Wave) -> Iterator[_Wave]:
            return (onward for onward in _spread(wave) if onward not in self._felt)

        for group in graph.components({start}.difference(self._felt), unknown):
            parts = {frozenset(method for wave in group for method in _felt_here(wave))}
            parts |= {self._felt.get(o, frozenset()) for w in group for o in _spread(w)}
            largest = max(parts, key=len)
            felt = largest.union(*parts)
            shared = largest if len(felt) == len(largest) else felt
            self._felt.update(dict.fromkeys(group, shared))
        return self._felt[start]


def _felt_here(wave: _Wave) -> Iterator[str]:
    if wave.hidden_key is None and wave.effect is HURT_BY[wave.victim]:
        yield from (
            method for victim, method in wave.place.flows if victim == wave.victim
        )


def _spread(wave: _Wave) -> Iterator[_Wave]:
    _, victim, effect, hidden_key = wave
    opposite = WIDENS if effect is NARROWS else NARROWS
    for site, lens in wave.place.uses:
        if victim not in lens.victims:
            continue
        key = None if hidden_key is None or lens.exposes(hidden_key) else hidden_key
        turn = lens.turn()
        if turn is not Turn.OPPOSITE:
            yield _Wave(site.place, victim, effect, key)
        if turn is Turn.SAME_IF_DECLARED:
            yield _Wave(site.place, victim, opposite, ANY_KEY)
        elif turn is not Turn.SAME:
            yield _Wave(site.place, victim, opposite, key)
