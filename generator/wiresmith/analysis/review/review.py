"""A diff as a reviewer takes it: the verdict, and the changes in their sections."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ...support.diagnostics import Diagnostic
from .changes import Change, Witness
from .verdicts.table import Break
from .wording import shortened

ALL_BREAKS: tuple[Break, ...] = get_args(Break)

MEANINGS: dict[Break, str] = {
    "readers": "old clients can fail on what a new server sends",
    "writers": "a new server can refuse what old clients send",
    "code": "programs that use the generated names must change",
}

_METHODS_SHOWN = 4


@dataclass(frozen=True)
class Review:
    changes: Sequence[Change]
    fail_on: Collection[Break] = ALL_BREAKS
    unused_waivers: Sequence[Diagnostic] = ()

    @property
    def breaking(self) -> list[Change]:
        return [c for c in self.changes if c.breaks and c.waived is None]

    @property
    def fails(self) -> bool:
        return any(map(self.is_failing, self.changes))

    @property
    def version_step(self) -> Literal["major", "minor", "patch", "none"]:
        if any(change.breaks for change in self.changes):  # Waived or not.
            return "major"
        if not all(change.is_prose for change in self.changes):
            return "minor"
        return "patch" if self.changes else "none"

    @property
    def verdict(self) -> str:
        if not self.changes:
            return "No changes."
        counts = {b: sum(b in c.breaks for c in self.breaking) for b in ALL_BREAKS}
        tally = ", ".join(f"{name}: {n}" for name, n in counts.items() if n)
        count = len(self.breaking)
        found = f"{count:,} breaking {'changes' if count > 1 else 'change'} ({tally})"
        if not count:
            is_waived = any(change.waived for change in self.changes)
            found = "Every break is waived" if is_waived else "No breaking changes"
        return f"{found}. This calls for a {self.version_step} version."

    def is_failing(self, change: Change) -> bool:
        return change.waived is None and any(b in self.fail_on for b in change.breaks)

    def sections(self) -> Iterator[tuple[str, list[Change]]]:
        others = [change for change in self.changes if not change.breaks]
        for title, changes in {
            "Breaking": self.breaking,
            "Waived": [change for change in self.changes if change.waived],
            "Compatible": [change for change in others if not change.is_prose],
            "Descriptions": [change for change in others if change.is_prose],
        }.items():
            if changes:
                yield title, changes


def breaks_of(change: Change) -> str:
    return ", ".join(
        f"{word} (unproven)" if word in change.unproven else word
        for word in change.breaks
    )


def key_of(change: Change) -> str:
    """As it can be pasted into a file of waivers."""
    is_plain = change.key.isprintable() and not re.search(r": | #|[: ]$", change.key)
    return change.key if is_plain else json.dumps(change.key)


def methods_of(change: Change) -> str:
    shown = ", ".join(change.methods[:_METHODS_SHOWN])
    more = len(change.methods) - _METHODS_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown


def payload_of(witness: Witness, length: int) -> str:
    return shortened(json.dumps(witness.value, ensure_ascii=False), length)
