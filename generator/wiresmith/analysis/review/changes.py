"""What a diff gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...support.diagnostics import Location
from .facts import Party
from .verdicts.table import VERDICTS, Break


@dataclass(frozen=True)
class Witness:
    """A value that its sender's schema accepts and its receiver's refuses."""

    type: str
    value: Any
    problem: str
    """What the receiver says."""
    read_as: str
    """The receiver's type, which is spelled as the sender's unless that was replaced."""


@dataclass(frozen=True)
class Change:
    kind: str
    path: str
    message: str
    key: str
    """Names the change in a waiver. No line number or other change affects it."""
    breaks: list[Break] = field(default_factory=list)
    witnesses: Mapping[Party, Witness] = field(default_factory=dict)
    unproven: list[Party] = field(default_factory=list)
    """The breaks that could be neither shown nor ruled out."""
    methods: list[str] = field(default_factory=list)
    """Those that it breaks, or if it breaks none, those that it reaches."""
    location: Location | None = None
    waived: str | None = None
    """The reason for which its breaks are accepted."""

    @property
    def witness(self) -> Witness | None:
        return next(iter(self.witnesses.values()), None)

    @property
    def is_prose(self) -> bool:
        return VERDICTS[self.kind].is_prose
