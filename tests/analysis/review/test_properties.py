import os
from functools import cache

import pytest

from support import CASES
from support.revisions import revisions
from wiresmith import diff, ir
from wiresmith.analysis.examples import NoValue, Sampler
from wiresmith.analysis.review.verdicts.table import (
    BOTH,
    NARROWS,
    NONE,
    VERDICTS,
    WIDENS,
)
from wiresmith.backends.python import live
from wiresmith.frontend.type_argument import read_type

SEEDS = range(int(os.environ.get("DIFF_SEEDS", "2")))
FAMILIES = 30

# Who is hurt, in which method, and whether it is the new schema that sends.
FLOWS = [("writers", "send", False), ("readers", "get", True)]


@cache
def reviewed(seed):
    old, new, roots = revisions(seed, FAMILIES)
    return old, new, roots, diff(old, new)


def is_broken(changes, party, method):
    return any(party in c.breaks and method in c.methods for c in changes)


def is_decoded(codec, value):
    try:
        codec.from_dict(value)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sampled_value_breaks_where_the_diff_says_safe(seed):
    old, new, roots, changes = reviewed(seed)
    samplers, tried = [Sampler(old, roots), Sampler(new, roots)], 0
    for number, root in enumerate(roots):
        for party, method, is_new in FLOWS:
            for _ in range(
                0 if is_broken(changes, party, f"Api{number}.{method}") else 25
            ):
                try:
                    value = samplers[is_new].sample(root)
                except NoValue:
                    break
                assert is_decoded(samplers[not is_new].codecs[root], value), root
                tried += 1
    assert tried > 10 * FAMILIES


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_a_change_breaks_the_other_side(seed):
    old, new, roots, there = reviewed(seed)
    back = diff(new, old)
    # A key that is renamed is lost to writers alone, whichever way it goes.
    renamed = [c for c in there if c.kind == "field_renamed"]
    for api in (f"Api{number}" for number in range(len(roots))):
        if is_broken(renamed, "writers", f"{api}.send"):
            continue
        for one, other in ((there, back), (back, there)):
            assert is_broken(one, "writers", f"{api}.send") == is_broken(
                other, "readers", f"{api}.get"
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_no_witness_is_false(seed):
    old, new, _, changes = reviewed(seed)
    shown = [(v, w) for change in changes for v, w in change.witnesses.items()]
    for party, _, is_new in FLOWS:
        sender, receiver = (new, old) if is_new else (old, new)
        cases = [
            (read_type(sender, w.type), read_type(receiver, w.read_as), w.value)
            for v, w in shown
            if v == party
        ]
        sent = live.codecs(sender, (own for own, _, _ in cases))
        received = live.codecs(receiver, (other for _, other, _ in cases))
        assert cases
        for own, other, value in cases:
            assert not sent[own].validate(value)
            assert not is_decoded(received[other], value)


def test_nearly_every_wire_break_has_a_witness():
    changes = [change for seed in SEEDS for change in reviewed(seed)[3]]
    breaking = [c for c in changes if c.witness or c.unproven]
    assert sum(c.witness is not None for c in breaking) >= 0.95 * len(breaking) > 0


OPPOSITES = [
    ("added", "removed"),
    ("narrowed", "widened"),
    ("tightened", "loosened"),
    ("required", "optional"),
    ("refused", "allowed"),
    ("exclusive", "inclusive"),
]
MIRRORED = {NONE: NONE, NARROWS: WIDENS, WIDENS: NARROWS, BOTH: BOTH}


@pytest.mark.parametrize("kind", VERDICTS)
def test_each_verdict_has_its_mirror_image(kind):
    stem, _, ending = kind.rpartition("_")
    opposite = {**dict(OPPOSITES), **{b: a for a, b in OPPOSITES}}.get(ending)
    verdict, mirror = (
        VERDICTS[kind],
        VERDICTS[f"{stem}_{opposite}" if opposite else kind],
    )
    assert (mirror.effect, mirror.if_undeclared) == (
        MIRRORED[verdict.effect],
        MIRRORED[verdict.if_undeclared],
    )


def test_a_schema_against_itself_has_no_change():
    for source in ["builtin:evolve", *(case / "schema.yaml" for case in CASES)]:
        assert diff(source, source) == []
    assert diff(ir.Schema("one"), ir.Schema("other")) == []
