"""Strings and numbers that meet a goal, everyday ones or edge cases."""

import operator
import re
from collections.abc import Iterator
from fractions import Fraction
from math import floor, lcm
from typing import Any

from ... import ir
from ...support import regex
from . import everyday
from .choices import Context, NoValue
from .goals import Goal
from .matching import MAX_LENGTH, matching

_NATIVES = {
    "datetime": (
        "2025-01-15T09:30:00Z",
        "2025-01-15T09:45:00Z",
        "1999-12-31T23:59:59.5+01:00",
    ),
    "date": ("2025-01-15", "2025-02-01", "2024-02-29"),
    "uuid": (
        "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b",
        "0A1B2C3D-0000-4000-8000-00000000000F",
    ),
    "decimal": ("12.50", "0", "-3"),
    "bytes": ("aGVsbG8=", "", "AAAA"),
}
_SERIALS = {
    "datetime": "{}-01-15T09:30:00Z",
    "date": "{}-01-15",
    "uuid": "{:08x}-5d4a-4e6f-9a7b-1c2d3e4f5a6b",
    "decimal": "{}.50",
    "bytes": "{:08}",
}

_ODD_TEXTS = (
    "",
    "a",
    "b",
    "A",
    "0",
    "x-1",
    "two words",
    "Zo\u00eb",
    "z" * 12,
    "?" * 40,
)
_ODD_NUMBERS = (0, 1, 2, 3, -1, 7, 100, -100, 0.5, 2.25, -0.5, 10**6)

_BOUNDS = {
    "minimum": operator.ge,
    "exclusive_minimum": operator.gt,
    "maximum": operator.le,
    "exclusive_maximum": operator.lt,
}


def string(goal: Goal, context: Context) -> str:
    for text in _strings(goal, context):
        if admits(goal, text):
            return text
    raise NoValue("no string that was tried meets its constraints")


def number(goal: Goal, context: Context) -> float:
    hinted: list[float] = [hint for hint in context.hints if type(hint) in (int, float)]
    usual: list[float] = [0] if context.style.zeroes else []
    others = [*_near_bounds(goal), *_ODD_NUMBERS]
    if context.style.believable:
        usual += everyday.numbers(context)
    else:
        usual, others = [], [*usual, 1.5, 0.5, 1, *others]
    if context.by_chance():
        context.random.shuffle(hinted)
        context.random.shuffle(others)
    for candidate in hinted + usual + others:
        if admits(goal, candidate):
            return candidate
    raise NoValue("no number that was tried meets its constraints")


def admits(goal: Goal, value: Any) -> bool:
    """A first sieve for scalars. The validator has the last word."""
    if type(value) is str:
        least, most = goal.span("length")
        return least <= len(value) <= most and all(
            re.search(regex.to_python(p), value) for p in goal.arguments("pattern")
        )
    if type(value) in (int, float):
        if value % 1 and ir.INTEGER in goal.passed:
            return False
        steps = goal.arguments("multiple_of")
        return not any(_exact(value) % _exact(step) for step in steps) and all(
            holds(value, bound)
            for keyword, holds in _BOUNDS.items()
            for bound in goal.arguments(keyword)
        )
    return True


def _strings(goal: Goal, context: Context) -> Iterator[str]:
    is_everyday = context.style.believable or not context.by_chance()
    for name, texts in _NATIVES.items():
        if ir.Scalar(name) in goal.passed:
            if context.serial:
                yield _SERIALS[name].format(2000 + context.serial)
            yield everyday.text([name], context) if is_everyday else context.pick(texts)
            yield from texts
            return
    if hinted := [hint for hint in context.hints if type(hint) is str]:
        yield context.pick(hinted)
    if goal.known and (is_everyday or context.random.random() < 0.7):
        yield context.pick(goal.known)
    least, most = goal.span("length")
    if least > MAX_LENGTH:
        raise NoValue("its strings are too long")
    formats = goal.arguments("format")
    if is_everyday or context.random.random() < (0.7 if formats else 0.1):
        text = everyday.text(formats, context)
    else:
        text = context.pick((*_ODD_TEXTS, "m" * int(min(most, 300))))
    yield text.ljust(least, "x")[: int(min(most, MAX_LENGTH))]
    for attempt in range(40):
        for pattern in goal.arguments("pattern"):
            stretch = (max(3, least), 1, least // 2, max(0, least - attempt // 4))
            loose = context.looser(0.5 * (attempt > 7))
            text = matching(pattern, loose, stretch[attempt % 4])
            if (
                context.by_chance()
            ):  # Where the pattern has no anchor, anything may follow.
                yield f"{text}{context.random.randrange(1000)}"
            yield from (text, text.ljust(least, "x"))


def _near_bounds(goal: Goal) -> Iterator[float]:
    bounds = [_exact(b) for keyword in _BOUNDS for b in goal.arguments(keyword)]
    if not (bounds or goal.arguments("multiple_of")):
        return
    steps = _steps(goal)
    scale = lcm(*(step.denominator for step in steps))
    unit = Fraction(lcm(*(int(step * scale) for step in steps)), scale)
    near = [unit, *bounds]
    for bound in bounds:
        near += ((floor(bound / unit) + offset) * unit for offset in (0, 1, -1))
        near += (bound + Fraction(1, 2), bound - Fraction(1, 2))
        near += ((bound + other) / 2 for other in bounds)
    for n in near:
        yield int(n) if n.denominator == 1 or abs(n) > 2**53 else float(n)


def _steps(goal: Goal) -> list[Fraction]:
    whole = [1] if ir.INTEGER in goal.passed else []
    return [_exact(step) for step in goal.arguments("multiple_of") + whole]


def _exact(value: float) -> Fraction:
    return Fraction(str(value) if isinstance(value, float) else value)
