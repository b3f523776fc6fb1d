"""From facts to changes: one for each cause, with its verdict and its witnesses."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ... import ir
from .changes import Change, Witness
from .facts import PARTIES, Fact, Party
from .verdicts.causes import by_cause
from .verdicts.propagation import Propagation
from .verdicts.table import VERDICTS, Break, Proof
from .witnesses import Claim, Evidence, Lead, find_witnesses

_FACTS_TRIED = 3  # One edit gives a fact for each subtype, or use of a generic type.


class _Reason(NamedTuple):
    """One way in which a change breaks a party."""

    fact: Fact
    kind: str
    methods: frozenset[str]


def judge(old: ir.Schema, new: ir.Schema, facts: Iterable[Fact]) -> list[Change]:
    propagation = Propagation()
    causes = by_cause(facts)
    reasons = {
        Claim(key, party): found
        for key, own in causes.items()
        for party in PARTIES
        if (found := _reasons(own, party, propagation))
    }
    leads = {
        claim: _leads(found, claim.party, propagation)
        for claim, found in reasons.items()
    }
    evidence = find_witnesses(old, new, leads)
    changes = (
        _change(key, own, reasons, evidence, propagation) for key, own in causes.items()
    )
    return sorted(changes, key=_order)


def _reasons(
    facts: list[Fact], party: Party, propagation: Propagation
) -> list[_Reason]:
    return [
        _Reason(fact, kind, methods)
        for fact in facts
        for kind in fact.kinds
        if (methods := propagation.broken_methods(fact, kind, party))
    ]


def _leads(
    reasons: list[_Reason], party: Party, propagation: Propagation
) -> list[Lead]:
    """Where to look for a witness: in a payload, or else in a whole message."""
    in_payloads = [r for r in reasons if VERDICTS[r.kind].proof is Proof.WITNESS]
    leads = [
        Lead(fact, propagation.payload_paths(fact, kind, party))
        for fact, kind, _ in in_payloads[:_FACTS_TRIED]
    ]
    # A fact's problem with a field that has moved is worded for a server.
    others = (r for r in reasons if r not in in_payloads and r.kind != "output_moved")
    in_messages = [reason for reason in others if reason.fact.problem]
    return leads + [
        Lead(fact, propagation.payload_paths(fact, kind, party), fact.problem)
        for fact, kind, _ in in_messages[:1]
    ]


def _change(
    key: str,
    facts: list[Fact],
    reasons: Mapping[Claim, list[_Reason]],
    evidence: Mapping[Claim, Evidence],
    propagation: Propagation,
) -> Change:
    broken = {p: reasons[Claim(key, p)] for p in PARTIES if Claim(key, p) in reasons}
    shown = {p: evidence[Claim(key, p)] for p in broken if Claim(key, p) in evidence}
    witnesses: dict[Party, Witness] = {p: each.witness for p, each in shown.items()}
    methods = [reason.methods for found in broken.values() for reason in found]
    reached = [propagation.reached(fact.where.node) for fact in facts]
    breaks: list[Break] = list(broken)
    if any(map(_breaks_code, facts)):
        breaks.append("code")
    cause, removed = facts[0].cause, facts[0].before
    return Change(
        cause.kind,
        cause.path,
        cause.message,
        key,
        breaks,
        witnesses,
        unproven=[p for p in broken if p not in shown and not _is_evident(broken[p])],
        methods=sorted(frozenset().union(*methods or reached) - {""}),
        reaches=frozenset().union(*methods, *reached) - {""},
        location=cause.at.locate() if cause.at else None,
        changes_behaviour=any(_changes_behaviour(f, propagation) for f in facts),
        spares_lenient_readers=_is_survived(
            broken.get("readers"), shown.get("readers")
        ),
        was_deprecated=removed.deprecated is not None if removed else None,
    )


def _order(change: Change) -> tuple[bool, bool, bool, str, str]:
    is_only_code = change.breaks == ["code"]
    return not change.breaks, is_only_code, change.is_prose, change.path, change.key


def _is_evident(reasons: list[_Reason]) -> bool:
    return any(VERDICTS[reason.kind].proof is Proof.NOTHING for reason in reasons)


def _is_survived(reasons: list[_Reason] | None, evidence: Evidence | None) -> bool:
    """Whether lenient reading skips all that breaks. A witness can show that it does not."""
    if not reasons or (evidence and not evidence.is_read_leniently):
        return False
    return all(VERDICTS[r.kind].lenient or r.fact.is_read_leniently for r in reasons)


def _breaks_code(fact: Fact) -> bool:
    kinds = fact.cause.kind, *fact.kinds
    return fact.where.in_code and any(VERDICTS[kind].code for kind in kinds)


def _changes_behaviour(fact: Fact, propagation: Propagation) -> bool:
    verdicts = (VERDICTS[kind] for kind in fact.kinds)
    node = fact.where.node
    return any(v.behaviour and propagation.reached(node, v.parties) for v in verdicts)
