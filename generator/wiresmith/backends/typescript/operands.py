"""Expressions that know when they need parentheses."""

from enum import IntEnum, auto
from typing import NamedTuple

from ..emit.code import code


class Precedence(IntEnum):
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()
    ATOM = auto()


class Operand(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM

    def at(self, least: int) -> str:
        return self.text if self.precedence >= least else code("(", self.text, ")")
