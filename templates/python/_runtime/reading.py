"""The careful way to read a value: it finds every problem, and knows every mode."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from .fast import STRICT, Decoder, Mode
from .problems import Mismatch, Path, Problem, describe, pointer

_S = TypeVar("_S", bound="Shape")

# Carries what `Run.attempt` remembers across the fast path, which has no `Run`.
_attempts: ContextVar[dict[tuple[Shape, int, bool, bool], Run]] = ContextVar("attempts")


class Shape:
    """A type of the schema, able to read a raw value into its model."""

    # For an instance of a generic type: the function that made it, and from what.
    generic: Callable[..., Shape] | None = None
    arguments: tuple[Shape, ...] = ()

    def __init__(self, name: str) -> None:
        self.name = name
        # Generated straight-line code that reads valid values faster, or gives up.
        self.decoder: Decoder | None = None

    def read(self, value: Any, at: Path, run: Run) -> Any:
        """The model, which means nothing if a fault was added to `run`."""
        raise NotImplementedError

    def declared(self) -> frozenset[str]:
        """The keys of the records that this may be."""
        return frozenset()

    def refuses(self, value: Any) -> bool:
        """Whether a quick test shows that the value is invalid."""
        return False

    def keywords(self) -> dict[str, Any]:
        """Its JSON Schema, if it holds no other shape."""
        return {}

    def decode(self, value: Any, mode: Mode = STRICT) -> Any:
        """For the fast path, where it has no code of its own for a type."""
        run = Run(lenient=mode.lenient)
        # One level, since a decoder may lead back here: more would be exponential.
        run.may_give_up, run.decoder_levels = True, 1
        run.attempts = _attempts.get(run.attempts)
        token = _attempts.set(run.attempts)
        try:
            model = self.read(value, None, run)
        finally:
            _attempts.reset(token)
        if run.faults:
            raise Mismatch
        return model


def generic(function: Callable[..., _S]) -> Callable[..., _S]:
    """Decorates the function that makes a generic type's shape from its arguments."""

    @cache
    def instance(*arguments: Shape) -> _S:
        shape = function(*arguments)
        shape.generic, shape.arguments = instance, arguments
        return shape

    return instance


class Run:
    """One reading of one value."""

    # Whether the fast path started this run, so that raising Mismatch is an answer.
    may_give_up = False
    # Records are first handed to their decoders, until this many nested ones gave up.
    decoder_levels = 0
    # Whether the value is only tested. Another reading copies it and proves it JSON.
    only_tests = False
    # Whether the value is a request's, which may send back the drift that came.
    is_request = False
    model: Any = None

    def __init__(
        self, *, lenient: bool = False, expects: bool = False, undeclared: bool = False
    ) -> None:
        self.lenient = lenient
        self.expects = expects
        self.undeclared = undeclared
        self.faults: list[Problem] = []
        # Problems that only `validate` reports.
        self.findings: list[Problem] = []
        self.attempts: dict[tuple[Shape, int, bool, bool], Run] = {}
        # The ids of the values that no message may show.
        self.secrets: set[int] = set()

    def fail(self, at: Path, message: str) -> None:
        self.faults.append(Problem(pointer(at), message))

    def mismatch(self, at: Path, expected: str, value: Any) -> None:
        self.fail(at, f"expected {expected}, got {self.describe(value)}")

    def note(self, at: Path, message: str) -> None:
        self.findings.append(Problem(pointer(at), message))

    def describe(self, value: Any) -> str:
        return describe(value, secret=id(value) in self.secrets)

    def hide(self, secret: Any) -> None:
        self.secrets.add(id(secret))
        if isinstance(secret, (list, dict)):
            for item in secret.values() if isinstance(secret, dict) else secret:
                self.hide(item)

    def attempt(
        self, shape: Shape, value: Any, lenient: bool = False, only_tests: bool = False
    ) -> Run:
        """Read in a run of its own, once: nested unions would take exponential time."""
        only_tests = only_tests or self.only_tests
        key = shape, id(value), lenient, only_tests
        trial = self.attempts.get(key)
        if trial is None:
            trial = Run(lenient=lenient)
            trial.may_give_up, trial.is_request = self.may_give_up, self.is_request
            trial.decoder_levels, trial.only_tests = self.decoder_levels, only_tests
            if not only_tests:
                trial.expects, trial.undeclared = self.expects, self.undeclared
            trial.attempts, trial.secrets = self.attempts, self.secrets
            trial.model = shape.read(value, None, trial)
            self.attempts[key] = trial
        return trial

    def rules_out(self, shape: Shape, value: Any) -> bool:
        """The quick test, which does not know the drift that a request may hold."""
        return not self.is_request and shape.refuses(value)

    def fits(self, shape: Shape, value: Any) -> bool:
        if self.rules_out(shape, value):
            return False
        return not self.attempt(shape, value, only_tests=True).faults

    def require(self, shape: Shape, value: Any, at: Path) -> None:
        """Take on the faults of an assertion."""
        if faults := self.attempt(shape, value, only_tests=True).faults:
            self.faults += _moved(faults, at)

    def adopt(self, trial: Run, at: Path) -> Any:
        if trial.faults or trial.findings:
            self.faults += _moved(trial.faults, at)
            self.findings += _moved(trial.findings, at)
        return trial.model


def _moved(problems: list[Problem], at: Path) -> list[Problem]:
    prefix = pointer(at)
    return [problem.under(prefix) for problem in dict.fromkeys(problems)]
