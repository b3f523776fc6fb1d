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
    """Empty where the fault lies in no one value, as with a missing parameter."""
    value: Any
    problem: str
    """What the receiver says."""
    read_as: str
    """The receiver's type, which is spelled as the sender's unless that was replaced."""
    http: str = ""
    """The whole request or response, if the break is in a parameter, header or form."""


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
    reaches: frozenset[str] = frozenset()
    """Every method, callback and webhook whose messages it concerns, broken or not."""
    location: Location | None = None
    waived: str | None = None
    """The reason for which its breaks are accepted."""
    changes_behaviour: bool = False
    """Whether a valid message may now have another result, as with a new default."""
    spares_lenient_readers: bool = False
    was_deprecated: bool | None = None
    """Set if it removes something."""
    objection: str | None = None
    """What the project's policy has against it."""
    schema: str | None = None
    """Its schema's name, in a review of several."""

    @property
    def witness(self) -> Witness | None:
        return next(iter(self.witnesses.values()), None)

    @property
    def is_prose(self) -> bool:
        return VERDICTS[self.kind].topic == "prose"

    @property
    def breaks_the_wire(self) -> bool:
        return "readers" in self.breaks or "writers" in self.breaks
