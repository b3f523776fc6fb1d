"""How a value's open choices are made."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

T = TypeVar("T")


class NoValue(Exception):
    """The search found nothing. That does not prove that the type is empty."""


class Style(NamedTuple):
    depth: int
    """How many levels hold more than they must."""
    chance: float
    """How often a choice is left to chance, in place of taking the first option."""
    zeroes: bool = False
    """Whether numbers are zero where they can be, so that any sum comes out."""
    believable: bool = False
    """Whether chance picks among everyday values, or among edge cases."""


TYPICAL = Style(depth=3, chance=0, believable=True)
LIFELIKE = Style(depth=3, chance=1, believable=True)
LEAN = Style(depth=0, chance=0)
VARIED = Style(depth=3, chance=1)


class Stream:
    """Random numbers for one place in a value.

    Each place has its own, seeded by its path, so a new field changes no other's value.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @cached_property
    def random(self) -> Random:
        return Random(self.seed)

    def branch(self, label: object) -> "Stream":
        return Stream(crc32(f"{self.seed} {label!a}".encode()))


class Context(NamedTuple):
    """The place for which a value is wanted."""

    stream: Stream
    style: Style
    depth: int = 0
    name: str = ""
    """The key that it stands under, or else its type's name."""
    owner: str = ""
    """The name of the record that holds it."""
    hints: tuple[Any, ...] = ()
    """Values to try first."""
    serial: int = 0
    """Set where the usual values have been used up."""

    @property
    def random(self) -> Random:
        return self.stream.random

    @property
    def has_room(self) -> bool:
        return self.depth < self.style.depth

    def by_chance(self) -> bool:
        chance = self.style.chance
        return chance == 1 or (chance > 0 and self.random.random() < chance)

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise NoValue("its conditions contradict each other")
        if len(options) > 1 and self.by_chance():
            return self.random.choice(options)
        return options[0]

    def inside(self, name: str, label: object, owner: str = "") -> "Context":
        """`label` tells the place from the others in its container."""
        stream = self.stream.branch(label)
        return Context(stream, self.style, self.depth + 1, name, owner or self.owner)

    def again(self, label: object) -> "Context":
        return self._replace(stream=self.stream.branch(label))

    def styled(self, **changes: Any) -> "Context":
        return self._replace(style=self.style._replace(**changes))

    def looser(self, chance: float) -> "Context":
        return self.styled(chance=max(self.style.chance, chance))
