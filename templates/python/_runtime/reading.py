"""The careful way to read a value: it finds every problem, and knows every mode."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from .problems import Mismatch, Path, Problem, describe, pointer

# Carries what `Run.attempt` remembers across the fast path, which has no `Run`.
_attempts: ContextVar[dict[tuple[Shape, int, bool, bool], Run]] = ContextVar("attempts")


class Shape:
    """A type of the schema, able to read a raw value into its model."""

    def __init__(self, name: str) -> None:
        self.name = name
        # Generated straight-line code that reads valid values faster, or gives up.
        self.decoder: Callable[[Any], Any] | None = None

    def read(self, value: Any, at: Path, run: Run) -> Any:
        """The model, which means nothing if a fault was added to `run`."""
        raise NotImplementedError

    def declared(self) -> frozenset[str]:
        """The keys of the records that this may be."""
        return frozenset()

    def refuses(self, value: Any) -> bool:
        """Whether a glance shows that the value is invalid."""
        return False

    def set_decoder(self, decoder: Callable[[Any], Any]) -> None:
        self.decoder = decoder

    def decode(self, value: Any) -> Any:
        """For the fast path, where it has no code of its own for a type."""
        run = Run(fast=True)
        run.attempts = _attempts.get(run.attempts)
        token = _attempts.set(run.attempts)
        try:
            model = self.read(value, None, run)
        finally:
            _attempts.reset(token)
        if run.faults:
            raise Mismatch
        return model


class Run:
    """One reading of one value."""

    def __init__(
        self,
        *,
        fast: bool = False,
        lenient: bool = False,
        expects: bool = False,
        undeclared: bool = False,
        judging: bool = False,
    ) -> None:
        self.fast = fast
        self.lenient = lenient
        self.expects = expects
        self.undeclared = undeclared
        # For an assertion, whose value another reading copies and proves to be JSON.
        self.judging = judging
        self.faults: list[Problem] = []
        # Problems that only `validate` reports.
        self.findings: list[Problem] = []
        self.model: Any = None
        self.attempts: dict[tuple[Shape, int, bool, bool], Run] = {}

    def fail(self, at: Path, message: str) -> None:
        self.faults.append(Problem(pointer(at), message))

    def mismatch(self, at: Path, expected: str, value: Any) -> None:
        self.fail(at, f"expected {expected}, got {describe(value)}")

    def note(self, at: Path, message: str) -> None:
        self.findings.append(Problem(pointer(at), message))

    def attempt(
        self, shape: Shape, value: Any, lenient: bool = False, judging: bool = False
    ) -> Run:
        """Read on the side. Remembered, or nested unions would take exponential time."""
        judging = judging or self.judging
        key = shape, id(value), lenient, judging
        trial = self.attempts.get(key)
        if trial is None:
            trial = Run(fast=self.fast, lenient=lenient, judging=judging)
            if not judging:
                trial.expects, trial.undeclared = self.expects, self.undeclared
            trial.attempts = self.attempts
            trial.model = shape.read(value, None, trial)
            self.attempts[key] = trial
        return trial

    def fits(self, shape: Shape, value: Any) -> bool:
        if shape.refuses(value):
            return False
        return not self.attempt(shape, value, judging=True).faults

    def require(self, shape: Shape, value: Any, at: Path) -> None:
        """Take on the faults of an assertion."""
        if faults := self.attempt(shape, value, judging=True).faults:
            self.faults += _moved(faults, at)

    def adopt(self, trial: Run, at: Path) -> Any:
        if trial.faults or trial.findings:
            self.faults += _moved(trial.faults, at)
            self.findings += _moved(trial.findings, at)
        return trial.model


def _moved(problems: list[Problem], at: Path) -> list[Problem]:
    prefix = pointer(at)
    return [Problem(prefix + p.pointer, p.message) for p in dict.fromkeys(problems)]
