"""Text that remembers where it may break.

Each class here is the `str` that it is on one line. Formatting or slicing it gives a
plain string, which means the same but can no longer be broken.
"""

from collections.abc import Iterable, Sequence
from itertools import chain as concatenate
from typing import Self


class Code(str):
    __slots__ = ()

    def __str__(self) -> Self:
        """Jinja prints through `str`, and the printer needs the structure after that."""
        return self


class Verbatim(Code):
    """A comment or a docstring: its lines stay as they are."""

    __slots__ = ()


class Joined(Code):
    __slots__ = ("parts",)
    parts: Sequence[str]


class Listed(Code):
    """What stands between two brackets, with commas."""

    __slots__ = ("items", "trailing_comma")
    items: Sequence[str]
    trailing_comma: bool
    """Whether a lone item may have one. Several items on their own lines always do."""


class Chain(Code):
    """Operands with operators of one precedence between them."""

    __slots__ = ("operands", "operators")
    operands: Sequence[str]
    operators: Sequence[str]


def code(*parts: str) -> str:
    text = Joined("".join(parts))
    text.parts = parts
    return text


def joined(parts: Iterable[str]) -> str:
    return code(*parts)


def listed(items: Iterable[str], trailing_comma: bool = True, pad: str = "") -> str:
    """`pad` stands inside both brackets while they are on one line."""
    if not (found := tuple(items)):
        return ""
    text = Listed(f"{pad}{', '.join(found)}{pad}")
    text.items, text.trailing_comma = found, trailing_comma
    return text


def call(function: str, *arguments: str) -> str:
    return code(function, "(", listed(arguments), ")")


def chain(operator: str | Sequence[str], operands: Iterable[str]) -> str:
    """`operator` is written with its spaces. A ternary gives its two in a list."""
    found = list(operands)
    if len(found) == 1:
        return found[0]
    if isinstance(operator, str):
        if Chain in map(type, found):
            found = [each for operand in found for each in _operands(operand, operator)]
        text = Chain(operator.join(found))
        text.operators = [operator] * (len(found) - 1)
    else:
        text = Chain("".join(concatenate(*zip(found, [*operator, ""]))))
        text.operators = operator
    text.operands = found
    return text


def flatten(parts: Iterable[str]) -> list[str]:
    """The same text, with the parts of each `Joined` in its place."""
    found: list[str] = []
    for part in parts:
        if type(part) is Joined:
            found += flatten(part.parts)
        elif part:
            found.append(part)
    return found


def _operands(operand: str, operator: str) -> Sequence[str]:
    if isinstance(operand, Chain) and operand.operators[0] == operator:
        return operand.operands
    return (operand,)
