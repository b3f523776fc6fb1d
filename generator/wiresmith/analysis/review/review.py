"""A diff as a reviewer takes it: the verdict, and the changes in their sections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...support.diagnostics import Diagnostic
from .changes import Change
from .verdicts.policy import BREAKS, Policy, Step, step_for

_SECTIONS = (
    "Breaking",
    "Policy",
    "Behaviour",
    "Generated code",
    "Waived",
    "Compatible",
    "Descriptions",
)


@dataclass(frozen=True)
class Review:
    changes: Sequence[Change]
    policy: Policy = field(default_factory=Policy)
    unused_waivers: Sequence[Diagnostic] = ()
    routes: Mapping[tuple[str | None, str], str] = field(default_factory=dict)
    """By a change's `schema` and one of its `methods`: what customers know it as."""

    @property
    def breaking(self) -> list[Change]:
        return [c for c in self.changes if c.breaks and c.waived is None]

    @property
    def fails(self) -> bool:
        return any(map(self.policy.fails, self.changes))

    @property
    def version_step(self) -> Step:
        return step_for(self.changes)

    @property
    def verdict(self) -> str:
        if not self.changes:
            return "No changes."
        if breaking := self.breaking:
            counts = {word: sum(word in c.breaks for c in breaking) for word in BREAKS}
            tally = ", ".join(f"{word}: {n}" for word, n in counts.items() if n)
            found = [f"{_counted(len(breaking), 'breaking change')} ({tally})"]
        elif any(change.breaks for change in self.changes):
            found = ["Every break is waived"]
        else:
            found = ["No breaking changes"]
        open_ = [change for change in self.changes if change.waived is None]
        if count := sum(c.changes_behaviour and not c.breaks_the_wire for c in open_):
            found.append(f"{_counted(count, 'change')} of behaviour")
        if count := sum(map(self._is_against_policy, open_)):
            found.append(f"{_counted(count, 'change')} against the policy")
        return f"{', '.join(found)}. This calls for a {self.version_step} version."

    def needs_attention(self, change: Change) -> bool:
        """Whether a report gives its details, and not just a line."""
        if self._section(change) == "Generated code":
            return False
        return bool(change.breaks or change.waived) or self.policy.fails(change)

    def sections(self) -> Iterator[tuple[str, list[Change]]]:
        found: dict[str, list[Change]] = {title: [] for title in _SECTIONS}
        for change in self.changes:
            found[self._section(change)].append(change)
        return ((title, changes) for title, changes in found.items() if changes)

    def _section(self, change: Change) -> str:
        if change.waived is not None:
            return "Waived"
        if change.changes_behaviour and not change.breaks_the_wire:
            return "Behaviour"
        if change.breaks == ["code"] and not (
            "code" in self.policy.fail_on or self.policy.fails(change)
        ):
            return "Generated code"
        if change.breaks:
            return "Breaking"
        if self.policy.fails(change):
            return "Policy"
        return "Descriptions" if change.is_prose else "Compatible"

    def _is_against_policy(self, change: Change) -> bool:
        is_told = change.objection is None and (
            change.breaks or change.changes_behaviour
        )
        return self.policy.fails(change) and not is_told


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
