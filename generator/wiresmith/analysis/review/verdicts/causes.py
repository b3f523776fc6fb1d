"""Grouping facts by the edit that caused them, and giving each edit its key."""

from collections.abc import Hashable, Iterable

from ..facts import Cause, Fact
from ..wording import digest
from .table import VERDICTS

_LONGEST_OUTCOME = 60


def by_cause(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    """The facts of each edit, under its key.

    An importer copies one property into each variant of a record, and one parameter into
    each method that refers to it. The copies count as one, under the shortest path.
    """
    by_key: dict[str, list[Fact]] = {}
    for fact in facts:
        by_key.setdefault(key_of(fact.cause), []).append(fact)
    first_keys: dict[Hashable, str] = {}
    for key in sorted(by_key, key=lambda key: (len(key), key)):
        edit = _edit(by_key[key][0]) or key
        if (first := first_keys.setdefault(edit, key)) != key:
            by_key[first] += by_key.pop(key)
    return by_key


def key_of(cause: Cause) -> str:
    """It names one change, and no line number or other change affects it."""
    outcome = cause.outcome
    if VERDICTS[cause.kind].recurs and not outcome:
        outcome = digest(cause.message)
    elif len(outcome) > _LONGEST_OUTCOME:
        outcome = digest(outcome)
    return ":".join(filter(None, (cause.kind, cause.path, cause.subject, outcome)))


def _edit(fact: Fact) -> Hashable:
    """What was done, and where in the source; None if the source is unknown."""
    cause = fact.cause
    at = fact.before.at if fact.before and not fact.where.cause else cause.at
    name = cause.path.rpartition(".")[2]
    return (cause.kind, name, cause.message, cause.outcome, at.locate()) if at else None
