"""How a value's open choices are made."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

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


PLEASANT = Style(depth=3, chance=0)
LEAN = Style(depth=0, chance=0)
VARIED = Style(depth=3, chance=1)


class Spot(NamedTuple):
    """The place for which a value is wanted."""

    random: Random
    style: Style
    depth: int = 0
    name: str = ""
    hints: tuple[Any, ...] = ()
    """Scalars to try first."""
    serial: int = 0
    """Set where the usual values have been used up."""

    @property
    def is_roomy(self) -> bool:
        return self.depth < self.style.depth

    def strays(self) -> bool:
        return self.random.random() < self.style.chance

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise NoValue("its conditions contradict each other")
        return self.random.choice(options) if self.strays() else options[0]

    def inside(self, name: str, hints: tuple[Any, ...] = ()) -> "Spot":
        return Spot(self.random, self.style, self.depth + 1, name, hints)

    def looser(self, chance: float) -> "Spot":
        chance = max(self.style.chance, chance)
        return self._replace(style=self.style._replace(chance=chance))
