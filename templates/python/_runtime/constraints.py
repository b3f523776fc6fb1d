"""Assertions on a raw value. Each means what its JSON Schema keyword means."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from .exact import Rounded, as_integer
from .problems import Path, listing, show
from .reading import Run, Shape
from .values import identity, kind_of


class Pattern:
    """A pattern as the schema wrote it, and as Python must run it."""

    def __init__(self, written: str, translated: str = "") -> None:
        self.written = written
        self.search = re.compile(translated or written).search


def is_multiple(value: Any, step: Any) -> bool:
    """Exact in decimal, as the numbers were written: 0.3 is a multiple of 0.1."""
    if type(value) is int and type(step) is int:
        return value % step == 0
    a, b = Decimal(str(value) if isinstance(value, float) else value).as_integer_ratio()
    c, d = Decimal(str(step)).as_integer_ratio()
    return (a * d) % (b * c) == 0


def is_unique(items: list[Any]) -> bool:
    try:
        if len(set(items)) == len(items):  # A set tells fewer apart: 1 is true there.
            return True
    except TypeError:
        pass
    return len({identity(item) for item in items}) == len(items)


# The kind that each applies to, when a value passes, and what is said when it does not.
_SIMPLE: dict[str, tuple[str, Callable[[Any, Any], Any], str]] = {
    "minimum": ("number", lambda v, n: v >= n, "must be at least {}"),
    "exclusive_minimum": ("number", lambda v, n: v > n, "must be above {}"),
    "maximum": ("number", lambda v, n: v <= n, "must be at most {}"),
    "exclusive_maximum": ("number", lambda v, n: v < n, "must be below {}"),
    "multiple_of": ("number", is_multiple, "must be a multiple of {}"),
    "min_length": ("string", lambda v, n: len(v) >= n, "length must be at least {}"),
    "max_length": ("string", lambda v, n: len(v) <= n, "length must be at most {}"),
    "pattern": ("string", lambda v, p: p.search(v), "must match {0.written!r}"),
    "min_items": ("array", lambda v, n: len(v) >= n, "must have {} or more items"),
    "max_items": ("array", lambda v, n: len(v) <= n, "must have {} or fewer items"),
    "unique_items": ("array", lambda v, _: is_unique(v), "must not repeat an item"),
    "min_properties": ("object", lambda v, n: len(v) >= n, "must have {} or more keys"),
    "max_properties": (
        "object",
        lambda v, n: len(v) <= n,
        "must have {} or fewer keys",
    ),
}


_OF_EVERY_KEY = ("pattern_properties", "additional_properties", "property_names")


class Constraints:
    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given
        self.simple = [(*_SIMPLE[n], given[n]) for n in given if n in _SIMPLE]
        self.checks_every_key = not given.keys().isdisjoint(_OF_EVERY_KEY)
        self.enum = {identity(value) for value in given.get("enum", ())}

    def check(self, value: Any, at: Path, run: Run) -> None:
        if isinstance(value, Rounded):
            value = as_integer(value) or value
        kind = kind_of(value)
        for applies_to, holds, message, argument in self.simple:
            if kind == applies_to and not holds(value, argument):
                run.fail(at, message.format(argument))
        if len(self.simple) < len(self.given):
            if kind == "array":
                self.check_items(value, at, run)
            elif kind == "object":
                self.check_keys(value, at, run)
            self.check_logic(value, at, run)

    def check_items(self, items: list[Any], at: Path, run: Run) -> None:
        given = self.given
        prefix = given.get("prefix_items", ())
        for index, item in enumerate(items):
            if shape := prefix[index] if index < len(prefix) else given.get("items"):
                run.require(shape, item, (at, index))
        if "contains" in given:
            found = sum(run.fits(given["contains"], item) for item in items)
            if found < (least := given.get("min_contains", 1)):
                run.fail(at, f"must have {least} or more items that fit `contains`")
            if found > (most := given.get("max_contains", found)):
                run.fail(at, f"must have {most} or fewer items that fit `contains`")

    def check_keys(self, entries: dict[Any, Any], at: Path, run: Run) -> None:
        given = self.given
        needed = list(given.get("required", ()))
        for key, others in given.get("dependent_required", {}).items():
            needed += others if key in entries else ()
        for key in needed:
            if key not in entries:
                run.fail(at, f"the key {show(key)} is missing")
        for key, shape in given.get("dependent_schemas", {}).items():
            if key in entries:
                run.require(shape, entries, at)
        declared = given.get("properties", {})
        patterns = given.get("pattern_properties", ())
        for key in entries if self.checks_every_key else declared:
            if key not in entries:
                continue
            item = entries[key]
            shapes = [shape for pattern, shape in patterns if pattern.search(str(key))]
            if key in declared:
                shapes.append(declared[key])
            if not shapes and "additional_properties" in given:
                shapes.append(given["additional_properties"])
            for shape in shapes:
                run.require(shape, item, (at, key))
            if "property_names" in given:
                run.require(given["property_names"], key, (at, key))

    def check_logic(self, value: Any, at: Path, run: Run) -> None:
        given = self.given
        if "enum" in given and identity(value) not in self.enum:
            run.mismatch(at, f"one of {listing(map(show, given['enum']))}", value)
        for shape in given.get("all_of", ()):
            run.require(shape, value, at)
        if "any_of" in given and not any(run.fits(s, value) for s in given["any_of"]):
            run.fail(at, "fits none of the alternatives")
        if "one_of" in given:
            count = sum(run.fits(shape, value) for shape in given["one_of"])
            if count != 1:
                run.fail(at, f"fits {count} alternatives, but must fit exactly one")
        if "not" in given and run.fits(given["not"], value):
            run.fail(at, f"{run.describe(value)} of this form is not allowed")
        if "if" in given:
            outcome = "then" if run.fits(given["if"], value) else "else"
            if outcome in given:
                run.require(given[outcome], value, at)


class Constrained(Shape):
    def __init__(self, base: Shape, constraints: dict[str, Any]) -> None:
        super().__init__(base.name)
        self.base = base
        self.constraints = Constraints(constraints)

    def read(self, value: Any, at: Path, run: Run) -> Any:
        model = self.base.read(value, at, run)
        if not run.lenient:
            self.constraints.check(value, at, run)
        return model

    def refuses(self, value: Any) -> bool:
        """Most conditions of an `if` ask for a key, or for a value under one."""
        if type(value) is dict:
            given = self.constraints.given
            for key in given.get("required", ()):
                if key not in value:
                    return True
            for key, shape in given.get("properties", {}).items():
                if type(value.get(key)) is str and shape.refuses(value[key]):
                    return True
        return self.base.refuses(value)

    def declared(self) -> frozenset[str]:
        return self.base.declared()


class Formatted(Shape):
    """A shape with a `format`, which is a note for readers and is never asserted."""

    def __init__(self, base: Shape, format: str) -> None:
        super().__init__(base.name)
        self.base = base
        self.format = format

    def read(self, value: Any, at: Path, run: Run) -> Any:
        return self.base.read(value, at, run)

    def refuses(self, value: Any) -> bool:
        return self.base.refuses(value)

    def declared(self) -> frozenset[str]:
        return self.base.declared()
