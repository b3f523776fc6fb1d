"""From facts to changes: one for each cause, with its verdict and its witnesses."""

from collections.abc import Iterable, Mapping

from ... import ir
from .changes import Change, Witness
from .facts import Fact
from .reach import Reach
from .verdicts import HURT_BY, VERDICTS, Break, Victim
from .witnesses import Claim, find_witnesses

_FACTS_TRIED = 3  # Of one cause, seen through heirs or through a generic type's uses.


def judge(old: ir.Schema, new: ir.Schema, facts: Iterable[Fact]) -> list[Change]:
    reach = Reach()
    causes: dict[str, list[Fact]] = {}
    for fact in facts:
        causes.setdefault(fact.key, []).append(fact)
    routes = {
        Claim(key, victim): [
            (fact, reach.routes(fact, victim))
            for fact in own
            if _is_in_payload(fact) and reach.hurt(fact, victim)
        ][:_FACTS_TRIED]
        for key, own in causes.items()
        for victim in HURT_BY
    }
    witnesses = find_witnesses(old, new, routes)
    changes = (_change(own, reach, witnesses) for own in causes.values())
    return sorted(changes, key=_order)


def _change(
    facts: list[Fact], reach: Reach, witnesses: Mapping[Claim, Witness]
) -> Change:
    first = facts[0]
    hurting = {v: [fact for fact in facts if reach.hurt(fact, v)] for v in HURT_BY}
    victims: list[Victim] = [victim for victim in HURT_BY if hurting[victim]]
    methods = {m for v in victims for fact in hurting[v] for m in reach.hurt(fact, v)}
    if not victims:
        methods = {m for fact in facts for m in reach.reached(fact.site.place)}
    claims = (Claim(first.key, victim) for victim in victims)
    shown = {claim.victim: witnesses[claim] for claim in claims if claim in witnesses}
    breaks: list[Break] = list(victims)
    if any(map(_breaks_code, facts)):
        breaks.append("code")
    return Change(
        *first.cause,
        key=first.key,
        breaks=breaks,
        witnesses=shown,
        unproven=[
            v
            for v in victims
            if v not in shown and all(map(_is_in_payload, hurting[v]))
        ],
        methods=sorted(methods - {""}),
        location=first.site.at.locate() if first.site.at else None,
    )


def _order(change: Change) -> tuple[bool, bool, bool, str, str]:
    is_only_code = change.breaks == ["code"]
    return not change.breaks, is_only_code, change.is_prose, change.path, change.key


def _is_in_payload(fact: Fact) -> bool:
    return all(VERDICTS[kind].in_payload for kind in fact.kinds)


def _breaks_code(fact: Fact) -> bool:
    kinds = fact.cause.kind, *fact.kinds
    return fact.site.in_code and any(VERDICTS[kind].code for kind in kinds)
