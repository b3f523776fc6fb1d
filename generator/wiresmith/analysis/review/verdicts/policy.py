"""What a project lets through: its own rules for the changes to its schemas."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ..changes import Change
from .table import VERDICTS, Break

Step = Literal["none", "patch", "minor", "major"]

BREAKS: tuple[Break, ...] = get_args(Break)
CAN_FAIL = (*BREAKS, "behaviour", *VERDICTS)
"""The words that `fail_on` takes."""

_STEPS: tuple[Step, ...] = get_args(Step)
_SEMANTIC = re.compile(r"v?([0-9]{1,18})(?:\.([0-9]{1,18}))?(?:\.([0-9]{1,18}))?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}")


@dataclass(frozen=True)
class Policy:
    fail_on: Collection[str] = BREAKS
    ignore: Collection[str] = ()
    """Kinds of change that never fail."""
    lenient_readers: bool = False
    deprecate_first: bool = False
    check_version: bool = False

    def fails(self, change: Change) -> bool:
        if change.waived is not None or change.kind in self.ignore:
            return False
        words = [change.kind, *change.breaks]
        if change.changes_behaviour:
            words.append("behaviour")
        return change.objection is not None or any(w in self.fail_on for w in words)

    def apply(
        self, changes: Iterable[Change], versions: tuple[str, str]
    ) -> list[Change]:
        """The changes as this policy sees them. `versions` are the old one and the new."""
        judged = list(changes)
        if self.lenient_readers:
            judged = list(map(_for_lenient_readers, judged))
        if self.deprecate_first:
            judged = list(map(_after_deprecation, judged))
        if self.check_version and (change := _version_change(judged, *versions)):
            judged.append(change)
        return judged


def step_for(changes: Iterable[Change]) -> Step:
    """The step in a semantic version that the changes call for, waived or not."""
    steps: set[Step] = {
        "major" if change.breaks else "patch" if change.is_prose else "minor"
        for change in changes
        if change.kind != "version_too_low"
    }
    return max(steps, key=_STEPS.index, default="none")


def _for_lenient_readers(change: Change) -> Change:
    if not change.spares_lenient_readers:
        return change
    return replace(
        change,
        breaks=[word for word in change.breaks if word != "readers"],
        unproven=[party for party in change.unproven if party != "readers"],
        witnesses={p: w for p, w in change.witnesses.items() if p != "readers"},
    )


def _after_deprecation(change: Change) -> Change:
    if change.was_deprecated is None:
        return change
    if change.was_deprecated:
        return replace(change, waived="It was deprecated.")
    return replace(change, objection="it must be deprecated before it is removed")


def _version_change(changes: list[Change], old: str, new: str) -> Change | None:
    needed = step_for(changes)
    if _STEPS.index(_step_taken(old, new)) >= _STEPS.index(needed):
        return None
    message = f"goes from {old or 'unset'} to {new or 'unset'}"
    if old == new:
        message = f"stays {old or 'unset'}"
    return Change(
        "version_too_low",
        "version",
        message,
        f"version_too_low:{old}:{new}:{needed}",
        objection=f"the changes call for a {needed} version",
    )


def _step_taken(old: str, new: str) -> Step:
    """Below 1.0.0 each part counts as the one before it. A later date counts as major."""
    before, after = _SEMANTIC.match(old), _SEMANTIC.match(new)
    if _DATE.match(old) and _DATE.match(new):
        return "major" if new > old else "none"
    if not (before and after):
        return "major" if new and new != old else "none"
    was, now = ([int(part or 0) for part in each.groups()] for each in (before, after))
    if now == was:
        # A pre-release promises nothing, so any later one may break it.
        return "major" if old[before.end() :].startswith("-") and new != old else "none"
    if now < was:
        return "none"
    index = next(index for index in range(3) if now[index] != was[index])
    steps: tuple[Step, ...] = ("major", "minor", "patch")
    return steps[max(0, index - 1) if was[0] == 0 else index]
