"""From facts to changes: one for each cause, with its verdict and its witnesses."""

from collections.abc import Iterable, Mapping

from ... import ir
from .changes import Change, Witness
from .facts import Fact, Party
from .verdicts.propagation import Propagation
from .verdicts.table import BROKEN_BY, VERDICTS, Break
from .witnesses.payloads import Claim, find_witnesses

_FACTS_TRIED = 3  # One edit gives a fact for each subtype, or use of a generic type.


def judge(old: ir.Schema, new: ir.Schema, facts: Iterable[Fact]) -> list[Change]:
    propagation = Propagation()
    causes: dict[str, list[Fact]] = {}
    for fact in facts:
        causes.setdefault(fact.key, []).append(fact)
    payload_paths = {
        Claim(key, party): [
            (fact, propagation.payload_paths(fact, party))
            for fact in own
            if _is_in_payload(fact) and propagation.broken_methods(fact, party)
        ][:_FACTS_TRIED]
        for key, own in causes.items()
        for party in BROKEN_BY
    }
    witnesses = find_witnesses(old, new, payload_paths)
    changes = (_change(own, propagation, witnesses) for own in causes.values())
    return sorted(changes, key=_order)


def _change(
    facts: list[Fact], propagation: Propagation, witnesses: Mapping[Claim, Witness]
) -> Change:
    first = facts[0]
    breaking = {
        v: [fact for fact in facts if propagation.broken_methods(fact, v)]
        for v in BROKEN_BY
    }
    parties: list[Party] = [party for party in BROKEN_BY if breaking[party]]
    methods = {
        m
        for v in parties
        for fact in breaking[v]
        for m in propagation.broken_methods(fact, v)
    }
    if not parties:
        methods = {m for fact in facts for m in propagation.reached(fact.where.node)}
    claims = (Claim(first.key, party) for party in parties)
    shown = {claim.party: witnesses[claim] for claim in claims if claim in witnesses}
    breaks: list[Break] = list(parties)
    if any(map(_breaks_code, facts)):
        breaks.append("code")
    return Change(
        *first.cause,
        key=first.key,
        breaks=breaks,
        witnesses=shown,
        unproven=[
            v
            for v in parties
            if v not in shown and all(map(_is_in_payload, breaking[v]))
        ],
        methods=sorted(methods - {""}),
        location=first.where.at.locate() if first.where.at else None,
    )


def _order(change: Change) -> tuple[bool, bool, bool, str, str]:
    is_only_code = change.breaks == ["code"]
    return not change.breaks, is_only_code, change.is_prose, change.path, change.key


def _is_in_payload(fact: Fact) -> bool:
    return all(VERDICTS[kind].in_payload for kind in fact.kinds)


def _breaks_code(fact: Fact) -> bool:
    kinds = fact.cause.kind, *fact.kinds
    return fact.where.in_code and any(VERDICTS[kind].code for kind in kinds)
