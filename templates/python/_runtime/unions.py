"""Unions: a value's kind picks a branch, a tag narrows it, and the rest are tried."""

from collections.abc import Sequence
from typing import Any

from .drift import RECEIVED_WORDS, drift_of, unknown_word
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

    def case_of(self, value: Any) -> list[Shape] | None:
        """The members that an object's tag names."""
        if self.tag is not None and isinstance(value, dict) and self.tag in value:
            return self.cases.get(identity(value[self.tag]))
        return None

    def candidates(self, value: Any) -> list[Shape]:
        return self.case_of(value) or self.branches.get(kind_of(value) or "", [])

    def read(self, value: Any, at: Path, run: Run) -> Any:
        kind = kind_of(value)
        if kind is None or kind not in self.branches:
            expected = (_EXPECTED.get(name, f"a {name}") for name in self.branches)
            return run.mismatch(at, " or ".join(expected) or "nothing here", value)
        case = self.case_of(value)
        candidates = case or self.branches[kind]
        if kind == "object" and self.tag is not None and not case:
            if self.stays_plain(candidates, value, run):
                return ANY.read(value, at, run)
            if not candidates and self.tag not in value:
                return run.fail(at, f"the key {show(self.tag)} is missing")
            if not candidates:
                expected_tag = f"one of {listing(map(show, self.tags.values()))}"
                return run.mismatch((at, self.tag), expected_tag, value[self.tag])
        if len(candidates) == 1:
            return candidates[0].read(value, at, run)
        return self.choose(candidates, value, at, run)

    def stays_plain(self, untagged: list[Shape], value: Any, run: Run) -> bool:
        """Whether an object whose tag names no member is kept as a dict."""
        tag = value.get(self.tag)
        if not run.lenient:
            return run.is_request and isinstance(tag, str) and tag in RECEIVED_WORDS
        if untagged and self.tag not in value:
            return False
        if any(run.fits(candidate, value) for candidate in untagged):
            return False
        if isinstance(tag, str):
            unknown_word(tag)
        return True

    def choose(self, candidates: list[Shape], value: Any, at: Path, run: Run) -> Any:
        left = ranked([c for c in candidates if not run.rules_out(c, value)], value)
        for index, candidate in enumerate(left):
            trial = run.attempt(candidate, value)
            if trial.faults:
                continue
            if run.lenient:  # A strict reading does not remember the defaults it used.
                trial = run.attempt(candidate, value, lenient=True)
            elif self.exclusive and any(run.fits(c, value) for c in left[index + 1 :]):
                run.fail(at, "fits several alternatives, but must fit exactly one")
            return run.adopt(trial, at)
        if run.lenient:
            return run.adopt(_closest_lenient(candidates, value, run), at)
        return run.adopt(run.attempt(ranked(candidates, value)[0], value), at)


def ranked(candidates: list[Shape], value: Any) -> list[Shape]:
    """First those that declare more of the value's keys."""
    if len(candidates) < 2 or not isinstance(value, dict):
        return candidates
    return sorted(candidates, key=lambda c: -len(c.declared().intersection(value)))


def _closest_lenient(candidates: list[Shape], value: Any, run: Run) -> Run:
    """Of those that read the value: most keys declared, and then fewest missing."""
    keys = value if isinstance(value, dict) else ()

    def distance(candidate: Shape) -> tuple[bool, int, int]:
        trial = run.attempt(candidate, value, lenient=True)
        declared = len(candidate.declared().intersection(keys))
        return bool(trial.faults), -declared, len(drift_of(trial.model).missing)

    return run.attempt(min(candidates, key=distance), value, lenient=True)
