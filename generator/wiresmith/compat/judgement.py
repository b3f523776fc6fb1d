"""From facts to changes: one for each cause, with its verdict and its witnesses."""

from collections.abc import Mapping, Sequence

from .. import ir
from .changes import Change, Witness
from .facts import Fact
from .reach import Reach
from .verdicts import HURT_BY, VERDICTS, Break, Victim
from .witnesses import Claim, find_witnesses

_CLAIMS_TRIED = 3  # Of one cause, seen through heirs or through a generic type's uses.


def judge(old: ir.Schema, new: ir.Schema, facts: Sequence[Fact]) -> list[Change]:
    reach = Reach()
    causes: dict[str, list[int]] = {}
    hurt: dict[Claim, set[str]] = {}
    for index, fact in enumerate(facts):
        causes.setdefault(fact.key, []).append(index)
        for victim in HURT_BY:
            if methods := reach.hurt(fact, victim):
                hurt[index, victim] = methods
    claims = {
        (key, victim): [(i, victim) for i in indices if (i, victim) in hurt]
        for key, indices in causes.items()
        for victim in HURT_BY
    }
    to_show = (
        claim
        for found in claims.values()
        for claim in found[:_CLAIMS_TRIED]
        if _is_in_payload(facts[claim[0]])
    )
    witnesses = find_witnesses(old, new, facts, to_show, reach)
    changes = []
    for key, indices in causes.items():
        own = {victim: claims[key, victim] for victim in HURT_BY if claims[key, victim]}
        methods = set().union(
            *(hurt[claim] for found in own.values() for claim in found)
        )
        if not own:
            methods = methods.union(
                *(reach.reached(facts[i].site.place) for i in indices)
            )
        changes.append(
            _change(key, [facts[i] for i in indices], own, witnesses, methods)
        )
    return sorted(
        changes,
        key=lambda c: (not c.breaks, c.breaks == ["code"], c.is_prose, c.path, c.key),
    )


def _change(
    key: str,
    facts: list[Fact],
    claims: Mapping[Victim, list[Claim]],
    witnesses: Mapping[Claim, Witness],
    methods: set[str],
) -> Change:
    first = facts[0]
    shown = {
        victim: witnesses[claim]
        for victim, found in claims.items()
        for claim in reversed(found)
        if claim in witnesses
    }
    breaks: list[Break] = list(claims)
    kinds = {kind for fact in facts for kind in (fact.kind, *fact.also)}
    if any(
        VERDICTS[k].code for k in ([first.cause.kind] if first.site.cause else kinds)
    ):
        breaks.append("code")
    return Change(
        *first.cause,
        key,
        breaks,
        shown,
        [v for v in claims if v not in shown and any(map(_is_in_payload, facts))],
        sorted(methods - {""}),
        first.site.at.locate() if first.site.at else None,
    )


def _is_in_payload(fact: Fact) -> bool:
    return all(VERDICTS[kind].in_payload for kind in (fact.kind, *fact.also))
