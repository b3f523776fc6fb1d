"""What is wrong with a value, and where."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from .exact import Rounded

# Linked from the leaf to the root, so that going down a level costs one tuple.
Path: TypeAlias = "tuple[Path, str | int] | None"

_SHOWN_PROBLEMS = 20
_SHOWN_CHARACTERS = 60
_as_is = json.JSONEncoder(ensure_ascii=False).encode


class _Pair(NamedTuple):
    pointer: str
    """An RFC 6901 pointer over wire keys; empty for the whole value."""
    message: str


class Problem(_Pair):
    rule: str = ""
    """The name of the rule or the expectation that is broken, if it is one."""

    def of_rule(self, name: str) -> "Problem":
        self.rule = name
        return self

    def under(self, prefix: str) -> "Problem":
        """The same problem, in a value that holds this one at `prefix`."""
        return Problem(prefix + self.pointer, self.message).of_rule(self.rule)

    def __str__(self) -> str:
        place = self.pointer if self.pointer.isprintable() else ascii(self.pointer)
        return f"{place or '(root)'}: {self.message}"


class ValidationError(ValueError):
    """A value does not fit its type. `problems` has every reason."""

    def __init__(self, name: str, problems: Iterable[Problem]) -> None:
        self.name = name
        self.problems = list(problems)
        super().__init__(name, self.problems)

    def under(self, prefix: str, name: str) -> "ValidationError":
        """The same error, of a value called `name` that holds this one at `prefix`."""
        return ValidationError(name, [each.under(prefix) for each in self.problems])

    def __str__(self) -> str:
        count = len(self.problems)
        lines = [f"{self.name} has {count} {'problem' if count == 1 else 'problems'}"]
        lines += map(str, self.problems[:_SHOWN_PROBLEMS])
        if count > _SHOWN_PROBLEMS:
            lines.append(f"and {count - _SHOWN_PROBLEMS} more")
        return "\n  ".join(lines)


class Mismatch(Exception):
    """A fast path gives up; the shapes then find out whether and why it had to."""


class Unwritable(Mismatch):
    """An encoder gives up, and its message says why the value has no JSON form."""


GIVING_UP = (
    Mismatch,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
TOO_DEEP = Problem("", "is nested too deeply")


def pointer(path: Path) -> str:
    text = ""
    link: Any = path
    while link:
        link, key = link
        text = f"/{str(key).replace('~', '~0').replace('/', '~1')}{text}"
    return text


def show(value: Any) -> str:
    """A scalar as JSON, cut short."""
    if isinstance(value, Rounded):
        return value.text[:_SHOWN_CHARACTERS]
    if isinstance(value, str) and len(value) > _SHOWN_CHARACTERS:
        value = f"{value[:_SHOWN_CHARACTERS]}..."
    if isinstance(value, int) and value.bit_length() > 3 * _SHOWN_CHARACTERS:
        return "of many digits"
    return _as_is(value) if str(value).isprintable() else json.dumps(value)


def describe(value: Any, *, secret: bool = False) -> str:
    if value is None or isinstance(value, bool):
        return show(value)
    if isinstance(value, str):
        return "a string" if secret else f"the string {show(value)}"
    if isinstance(value, (int, float)):
        return "a number" if secret else f"the number {show(value)}"
    if isinstance(value, (list, dict)):
        return "an array" if isinstance(value, list) else "an object"
    return f"a Python {type(value).__name__}"


def listing(values: Iterable[str], most: int = 12) -> str:
    items = list(values)
    return ", ".join([*items[:most], "..."] if len(items) > most else items)
