"""What changed and where, before anything is said of whom it breaks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from ... import ir
from ...support.diagnostics import Position
from .verdicts import HURT_BY, Victim

Pair: TypeAlias = tuple[ir.Type, ir.Type]
"""The old type and the new."""

ANY_KEY = "\0"
"""Stands for whichever key a sender may not have declared."""


class Turn(Enum):
    """What a change to an inner type does to the type around it."""

    SAME = auto()
    OPPOSITE = auto()  # Under `not`.
    EITHER = auto()  # Under `if`, or among exclusive members that may overlap.
    SAME_IF_DECLARED = auto()  # Among exclusive members that only their keys set apart.


class Lens(NamedTuple):
    """How an inner type is used. Its questions are costly, and so asked on demand."""

    turn: Callable[[], Turn] = lambda: Turn.SAME
    exposes: Callable[[str], bool] = lambda key: False
    """Whether a value may hold the key though the inner type does not declare it."""
    victims: tuple[Victim, ...] = tuple(HURT_BY)


@dataclass(eq=False)
class Place:
    """Something that is compared once, however many sites use it."""

    types: Pair | None = None
    uses: list[tuple[Site, Lens]] = field(default_factory=list)
    flows: list[tuple[Victim, str]] = field(default_factory=list)
    """Who suffers from a change to it, and in which method, if any."""
    aims: list[ir.Type] = field(default_factory=list)
    """Of the rules that use it."""


class Within(Enum):
    ITEM = auto()
    VALUE = auto()
    KEY = auto()


class Step(NamedTuple):
    """From a container to a value in it."""

    container: Pair
    to: str | int | Within


class Cause(NamedTuple):
    kind: str
    path: str
    message: str


class Site(NamedTuple):
    place: Place
    path: str
    at: Position | None
    steps: tuple[Step, ...] = ()
    types: Pair | None = None
    origin: str | None = None
    """Where the walk left the definitions that both schemas share."""
    cause: Cause | None = None
    """Set where all that differs from here on comes of one edit."""
    in_code: bool = True
    """False where the types only judge a value, and give a program no name."""

    def into(self, container: Pair, to: str | int | Within, suffix: str) -> Site:
        steps = (*self.steps, Step(container, to))
        return self._replace(path=self.path + suffix, steps=steps)

    def through(self, lens: Lens) -> Site:
        return self._replace(place=Place(uses=[(self, lens)]), steps=())

    def because(self, kind: str, message: str) -> Site:
        return self._replace(cause=self.cause or Cause(kind, self.path, message))

    def on_the_wire(self) -> Site:
        return self._replace(in_code=False)

    def only_for(self, victims: Iterable[Victim]) -> Site:
        kept = tuple(victims)
        return self if len(kept) == len(HURT_BY) else self.through(Lens(victims=kept))


class Fact(NamedTuple):
    kind: str
    site: Site
    message: str
    subject: str = ""
    """Tells it from others of its kind at its path."""
    also: tuple[str, ...] = ()
    """Other kinds whose verdicts it shares: a new field may be `made_required`."""
    keys: tuple[str, ...] = (ANY_KEY,)
    """The keys that its hidden effect concerns."""
    aims: tuple[ir.Type, ...] = ()
    """A value at the site that is of one of these types may be a witness."""
    clue: tuple[str, ...] = ()
    """Words, one of which the receiver's problem with such a value would hold."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.kind, *self.also

    @property
    def cause(self) -> Cause:
        return self.site.cause or Cause(self.kind, self.site.path, self.message)

    @property
    def key(self) -> str:
        subject = "" if self.site.cause else self.subject
        return ":".join(filter(None, (self.cause.kind, self.cause.path, subject)))
