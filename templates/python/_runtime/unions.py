"""Unions: a value's kind picks a branch, a tag narrows it, and the rest are tried."""

from collections.abc import Sequence
from typing import Any

from .problems import Path, listing, show
from .reading import Run, Shape
from .shapes import ANY
from .values import identity, kind_of

_EXPECTED = {"null": "null", "array": "an array", "object": "an object"}


class Member:
    """A candidate for values of these kinds, and for objects with these tags."""

    def __init__(self, shape: Shape, *kinds: str, tags: Sequence[Any] = ()) -> None:
        self.shape = shape
        self.kinds = kinds
        self.tags = tags


class Union(Shape):
    def __init__(
        self, members: list[Member], *, tag: str | None = None, exclusive: bool = False
    ) -> None:
        super().__init__("union")
        self.shapes = [member.shape for member in members]
        self.tag = tag
        self.tags = {identity(tag): tag for member in members for tag in member.tags}
        self.exclusive = exclusive
        self.keys: frozenset[str] | None = None
        self.branches: dict[str, list[Shape]] = {} if tag is None else {"object": []}
        self.cases: dict[object, list[Shape]] = {}
        for member in members:
            for kind in member.kinds:
                self.branches.setdefault(kind, []).append(member.shape)
            for value in member.tags:
                self.cases.setdefault(identity(value), []).append(member.shape)

    def declared(self) -> frozenset[str]:
        if self.keys is None:
            self.keys = frozenset(k for shape in self.shapes for k in shape.declared())
        return self.keys

    def read(self, value: Any, at: Path, run: Run) -> Any:
        kind = kind_of(value)
        if kind is None or kind not in self.branches:
            expected = (_EXPECTED.get(name, f"a {name}") for name in self.branches)
            return run.mismatch(at, " or ".join(expected) or "nothing here", value)
        candidates = self.branches[kind]
        if kind == "object" and self.tag is not None:
            if self.tag not in value:
                if not candidates:
                    return run.fail(at, f"the key {show(self.tag)} is missing")
            elif case := self.cases.get(identity(value[self.tag])):
                candidates = case
            elif run.lenient and not any(run.fits(c, value) for c in candidates):
                return ANY.read(value, at, run)
            elif not candidates:
                expected_tag = f"one of {listing(map(show, self.tags.values()))}"
                return run.mismatch((at, self.tag), expected_tag, value[self.tag])
        if len(candidates) == 1:
            return candidates[0].read(value, at, run)
        return self.choose(candidates, value, at, run)

    def decode(self, value: Any) -> Any:
        # A glance at an object mostly leaves one candidate, and nothing to try.
        if type(value) is dict:
            left = self.branches["object"]
            if self.tag in value:
                left = self.cases.get(identity(value[self.tag]), left)
            left = [candidate for candidate in left if not candidate.refuses(value)]
            if len(left) == 1 and left[0].decoder:
                return left[0].decoder(value)
        return super().decode(value)

    def choose(self, candidates: list[Shape], value: Any, at: Path, run: Run) -> Any:
        for lenient in (False, True) if run.lenient else (False,):
            left = _ranked(
                [c for c in candidates if lenient or not c.refuses(value)], value
            )
            for index, candidate in enumerate(left):
                trial = run.attempt(candidate, value, lenient)
                if trial.faults:
                    continue
                if self.exclusive and not run.lenient:
                    self.rule_out(left[index + 1 :], value, at, run)
                return run.adopt(trial, at)
        closest = _ranked(candidates, value)[0]
        return run.adopt(run.attempt(closest, value, run.lenient), at)

    def rule_out(self, others: list[Shape], value: Any, at: Path, run: Run) -> None:
        if any(run.fits(other, value) for other in others):
            run.fail(at, "fits several alternatives, but must fit exactly one")


def _ranked(candidates: list[Shape], value: Any) -> list[Shape]:
    """First those that declare more of the value's keys."""
    if len(candidates) < 2 or not isinstance(value, dict):
        return candidates
    return sorted(candidates, key=lambda c: -len(c.declared().intersection(value)))
