"""Finding an example that shows a break.

`payloads` searches for a value that one schema's validator accepts and the other's
refuses. If that value is a parameter, a header or a form, `messages` writes out the whole
request or response around it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from .... import ir
from ....ir import directions
from ..facts import Fact, Party
from ..verdicts.propagation import PayloadPath
from .messages import show_message, types_shown
from .payloads import EFFORT, Evidence, Search
from .sides import Side

__all__ = ["Claim", "Evidence", "Lead", "find_witnesses"]

_PATHS = 3
# Most searches need few values, and those that find nothing would take most of a large
# review's time. So all share a number of parts, and only a few claims get a second lead.
_SHARED_EFFORT = 10_000
_MOST_RETRIED = 100


class Claim(NamedTuple):
    """That the change with this key breaks that party."""

    key: str
    party: Party


class Lead(NamedTuple):
    """A fact, and the payloads in which it may show."""

    fact: Fact
    paths: Iterable[PayloadPath]
    problem: str = ""
    """Set if no validator sees the break, so that any message with this part shows it."""


class _Try(NamedTuple):
    lead: Lead
    path: PayloadPath


def find_witnesses(
    old: ir.Schema, new: ir.Schema, claims: Mapping[Claim, Sequence[Lead]]
) -> dict[Claim, Evidence]:
    """The best lead mostly does. Only where it fails are validators built for others."""
    found: dict[Claim, Evidence] = {}
    tries = {claim: _ranked(leads) for claim, leads in claims.items()}
    if not (count := sum(map(bool, tries.values()))):
        return found
    schemas = directions.split(old), directions.split(new)
    patience = min(EFFORT, _SHARED_EFFORT // count)
    rounds = [slice(1), slice(1, 1 + _PATHS)] if count <= _MOST_RETRIED else [slice(1)]
    for part in rounds:
        tasks = [(c, each) for c in tries if c not in found for each in tries[c][part]]
        sides = [
            Side(schema, _needed(tasks, index)) for index, schema in enumerate(schemas)
        ]
        for claim, (lead, path) in tasks:
            if claim in found:
                continue
            sender = sides[claim.party == "readers"].of(claim.party)
            receiver = sides[claim.party == "writers"].of(claim.party)
            evidence = None
            if not lead.problem:
                evidence = Search(sender, receiver, lead.fact, path, patience).run()
            if path.sent and (evidence or lead.problem):
                evidence = show_message(sender, path.sent, lead.fact, evidence)
            if evidence:
                found[claim] = evidence
    return found


def _needed(
    tasks: list[tuple[Claim, _Try]], side: int
) -> Iterable[tuple[Party, ir.Type]]:
    """The types that the old schema, or the new one, must have validators for."""
    for claim, (lead, path) in tasks:
        if not lead.problem:
            yield claim.party, path.types[side]
        if path.sent and side == (claim.party == "readers"):
            yield from ((claim.party, type_) for type_ in types_shown(path.sent))


def _ranked(leads: Iterable[Lead]) -> list[_Try]:
    """First a whole message, then a type that has one plain name in both schemas."""

    def rank(each: _Try) -> tuple[bool, bool, bool]:
        old, new = each.path.types
        is_named = old == new and isinstance(old, ir.Ref) and not old.args
        return bool(each.lead.problem), not each.path.sent, not is_named

    tries = []
    for lead in leads:
        nearest = [_Try(lead, path) for path in islice(lead.paths, 3 * _PATHS)]
        usable = (each for each in nearest if each.path.sent or not lead.problem)
        tries += sorted(usable, key=rank)[: 1 if lead.problem else _PATHS]
    return sorted(tries, key=rank)
