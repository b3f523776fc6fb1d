"""`unevaluatedProperties` and `unevaluatedItems`, said with other keywords.

Each subschema that judges the same value evaluates some keys or items, provided that
the branches which lead to it hold. If none is under a branch, the keyword is a plain
`additionalProperties` or `items`, and shapes the model.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from ...support.diagnostics import SchemaError
from ...support.documents import Node
from .reader import refusal
from .subschema import Choice, Subschema, derive

_MAX_SUBSCHEMAS = 2000
_MAX_KEYS_BESIDE_BROAD = 40  # Each is spelled out with all the others.
_MAX_BROAD_BRANCHES = 6  # Every subset of them is spelled out.


@dataclass(slots=True)
class Evaluated:
    conditions: tuple[Subschema, ...]
    keys: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    leading: int = 0
    contained: list[Subschema] = field(default_factory=list)
    everything: bool = False

    @property
    def is_broad(self) -> bool:
        """Whether it evaluates more than keys by name."""
        return bool(self.patterns or self.leading or self.contained or self.everything)


def spell_out(subschemas: Iterable[Subschema]) -> list[Subschema]:
    """Add subschemas with the same meaning, and list them."""
    found = [
        (sub, _Rewrite(sub, keyword))
        for sub in subschemas
        for keyword in sorted(sub.unevaluated)
    ]
    for sub, rewrite in found:
        if rewrite.branched or any(
            evaluated.contained for evaluated in rewrite.certain
        ):
            for condition in rewrite.shared:
                condition.named |= not condition.vacuous
        if rewrite.branched:
            sub.asserted += (rewrite.by_branch(),)
        else:
            sub.parts += (rewrite.closure(rewrite.certain),)
    return [sub for _, rewrite in found for sub in rewrite.made]


class _Rewrite:
    def __init__(self, sub: Subschema, keyword: str) -> None:
        self.keyword = keyword
        self.node: Node = sub.node[keyword]
        self.made: list[Subschema] = []
        self.rest = sub.unevaluated[keyword]
        self.anything = self.make()
        self.shared: list[Subschema] = []
        """Conditions to refer to by name: a copy might contain itself, or multiply."""
        evaluations = list(self.all_evaluated(sub))
        self.certain = [e for e in evaluations if not e.conditions]
        known = {key for evaluated in self.certain for key in evaluated.keys}
        self.branched = [e for e in evaluations if e.conditions]
        for evaluated in self.branched:
            evaluated.keys = [key for key in evaluated.keys if key not in known]
        self.branched = [e for e in self.branched if e.keys or e.is_broad]

    def all_evaluated(self, top: Subschema) -> Iterator[Evaluated]:
        pending: list[tuple[Subschema, tuple[Subschema, ...], bool]] = [
            (top, (), False)
        ]
        seen = set()
        for sub, conditions, is_elsewhere in pending:
            if (sub, conditions) in seen:
                continue
            seen.add((sub, conditions))
            if len(seen) > _MAX_SUBSCHEMAS:
                raise self.too_branched()
            is_elsewhere |= sub.named and sub is not top
            yield self.evaluated_by(sub, conditions, sub is not top)
            pending += ((part, conditions, is_elsewhere) for part in sub.parts)
            pending += (
                (s, (*conditions, c), is_elsewhere) for s, c in self.branches(sub)
            )
            tests = filter(None, map(sub.tests.get, ("if", "contains")))
            members = (member for choice in sub.choices for member in choice.members)
            for condition in (*members, *tests):
                if is_elsewhere or not all(s.named for s in condition.in_place()):
                    self.shared.append(condition)

    def branches(self, sub: Subschema) -> Iterator[tuple[Subschema, Subschema]]:
        """Each subschema that may count, and when it does."""
        yield from ((m, m) for choice in sub.choices for m in choice.members)
        for key, dependent in sub.dependents.items():
            yield dependent, self.make(kinds=frozenset({"object"}), required=(key,))
        if test := sub.tests.get("if"):
            yield test, test
            if "then" in sub.tests:
                yield sub.tests["then"], test
            if "else" in sub.tests:
                yield sub.tests["else"], self.make(tests={"not": test})

    def evaluated_by(
        self, sub: Subschema, conditions: tuple[Subschema, ...], is_inner: bool
    ) -> Evaluated:
        evaluated = Evaluated(conditions)
        if self.keyword == "unevaluatedProperties":
            evaluated.keys = list(sub.properties or ())
            evaluated.patterns = list(sub.patterns)
            evaluated.everything = bool(sub.additional)
        else:
            evaluated.leading = len(sub.prefix)
            evaluated.contained = (
                [sub.tests["contains"]] if "contains" in sub.tests else []
            )
            evaluated.everything = bool(sub.items)
        evaluated.everything |= is_inner and self.keyword in sub.unevaluated
        return evaluated

    def by_branch(self) -> Subschema:
        total = [self.make(parts=e.conditions) for e in self.branched if e.everything]
        broad = [e for e in self.branched if e.is_broad and not e.everything]
        keys = {key for evaluated in self.branched for key in evaluated.keys}
        is_mixed = broad or any(evaluated.is_broad for evaluated in self.certain)
        if len(broad) > _MAX_BROAD_BRANCHES or (
            is_mixed and len(keys) > _MAX_KEYS_BESIDE_BROAD
        ):
            raise self.too_branched()
        subsets = (s for n in range(len(broad) + 1) for s in combinations(broad, n))
        return self.either([*(self.given(list(subset)) for subset in subsets), *total])

    def given(self, broad: list[Evaluated]) -> Subschema:
        """Holds if these branches do, and nothing is left over."""
        granted = self.certain + broad
        by_key: dict[str, list[Subschema]] = {}
        for evaluated in self.branched:
            for key in evaluated.keys:
                by_key.setdefault(key, []).append(self.make(parts=evaluated.conditions))
        parts = [condition for evaluated in broad for condition in evaluated.conditions]
        parts.append(self.closure([*granted, Evaluated((), list(by_key))]))
        for key in sorted(by_key):
            if any(evaluated.is_broad for evaluated in granted):
                others = Evaluated((), [other for other in by_key if other != key])
                unevaluated = self.closure([*granted, others])
            else:
                unevaluated = self.make(properties={key: self.rest})
            parts.append(self.either([unevaluated, *by_key[key]]))
        return self.make(parts=tuple(parts))

    def closure(self, evaluations: list[Evaluated]) -> Subschema:
        """Holds the keys or items that are not evaluated to the keyword's schema."""
        if any(evaluated.everything for evaluated in evaluations):
            return self.anything
        if self.keyword == "unevaluatedProperties":
            return self.make(
                properties={k: self.anything for e in evaluations for k in e.keys}
                or None,
                patterns={p: self.anything for e in evaluations for p in e.patterns},
                additional=self.rest,
            )
        contained = [sub for evaluated in evaluations for sub in evaluated.contained]
        prefix = (self.anything,) * max(evaluated.leading for evaluated in evaluations)
        if contained:
            items = self.make(asserted=(self.either([self.rest, *contained]),))
            return self.make(prefix=prefix, items=items)
        return self.make(prefix=prefix, items=self.rest)

    def either(self, members: Iterable[Subschema]) -> Subschema:
        first, *others = members
        return self.make(choices=(Choice((first, *others)),)) if others else first

    def make(self, **attributes: Any) -> Subschema:
        self.made.append(derive(self.node, **attributes))
        return self.made[-1]

    def too_branched(self) -> SchemaError:
        message = f"{self.keyword} depends on too many branches to be expressed"
        return SchemaError([refusal(message, self.node)])
