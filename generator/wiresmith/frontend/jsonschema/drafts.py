"""Definitions in the making. Their names are settled once all of them are known."""

from collections import Counter, deque
from collections.abc import Callable, Container, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ... import ir
from ...support import names
from ..importer.naming import assign_names, digest, type_name
from .subschema import Subschema

MAX_NAME_LENGTH = 60
_VAGUE = ("Item", "Value")  # They say nothing without the label before them.


class Origin(NamedTuple):
    """Where a type is written, which is what a class made for it is named after."""

    owner: Subschema
    labels: tuple[str, ...]
    expansions: int = 0
    """How many definitions are spelled out around it, in the same expression."""
    copies: int = 1
    """How many times its clauses are repeated across the members of unions."""

    def below(self, label: str) -> "Origin":
        labels = (*self.labels, label) if label else self.labels
        return Origin(self.owner, labels, self.expansions, self.copies)


@dataclass(eq=False, slots=True)
class Draft:
    ref: ir.Ref
    """Under a temporary name."""
    origin: Origin
    suffix: str
    """What its name gains if that is taken."""
    definition: ir.Definition | None = None
    is_named: bool = False
    """Whether it defines its origin's owner, to which the source refers."""
    base: ir.Ref | None = None
    """The definition that it might extend."""

    @property
    def is_part(self) -> bool:
        """Whether it is one entry of an allOf, and so stands where the whole does."""
        owner = self.origin.owner
        return self.is_named and bool(owner.parent and owner in owner.parent.parts)

    def candidates(self, short_name: str | None) -> Iterator[str]:
        if short_name:
            yield short_name
        yield (name := _spelled(self.origin.labels))
        if self.is_part and (keys := self.origin.owner.properties):
            yield f"{name}With{names.pascal_case(min(keys))}"
        yield name + self.suffix
        yield f"{name}_{digest((self.origin.labels, self.suffix))}"


class Drafts:
    """Each is made once, and later: types refer to one another, in chains of any length."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, Draft] = {}
        self._pending: deque[tuple[Draft, Callable[[], ir.Definition]]] = deque()
        self._origins: dict[Subschema, Origin] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._by_key

    def __iter__(self) -> Iterator[Draft]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def get(
        self,
        key: Hashable,
        origin: Origin,
        suffix: str,
        make: Callable[[], ir.Definition],
    ) -> Draft:
        if key not in self._by_key:
            self._by_key[key] = Draft(ir.Ref(str(len(self))), origin, suffix)
            self._pending.append((self._by_key[key], make))
        return self._by_key[key]

    def finish(self) -> Iterator[Draft]:
        while self._pending:
            draft, make = self._pending.popleft()
            draft.definition = make()
            yield draft

    def origin_of(self, sub: Subschema) -> Origin:
        """Where a subschema stands in the source."""
        if sub not in self._origins:
            labels = self.origin_of(sub.parent).labels if sub.parent else ()
            adds = sub.label or not sub.parent
            self._origins[sub] = Origin(sub, (*labels, sub.label) if adds else labels)
        return self._origins[sub]


def name_drafts(drafts: list[Draft], pinned: Container[str]) -> dict[str, str]:
    """The final name for each temporary one. A `pinned` name is never shortened."""
    absorbed = _absorb(drafts)
    roots = {
        d: d.origin.labels[0]
        for d in drafts
        if d.is_named and not d.origin.owner.parent
    }
    others = [d for d in drafts if d not in roots and d not in absorbed]
    short = _short_names({d.origin.labels for d in others}, pinned)

    def rank(draft: Draft) -> tuple[Any, ...]:
        labels = draft.origin.labels
        lesser = labels in short, draft.is_part, not draft.is_named
        return *lesser, len(labels), labels, draft.suffix

    candidates = {
        draft: draft.candidates(short.get(draft.origin.labels))
        for draft in sorted(others, key=rank)
    }
    assigned = roots | assign_names(candidates, roots.values(), str.lower)
    return {draft.ref.name: assigned[absorbed.get(draft, draft)] for draft in drafts}


def _spelled(labels: tuple[str, ...]) -> str:
    name = labels[0] + "".join(map(names.pascal_case, labels[1:]))
    return name if names.is_type_name(name) else type_name(name)


def _short_names(
    paths: set[tuple[str, ...]], pinned: Container[str]
) -> dict[tuple[str, ...], str]:
    """A name that is too long keeps its start, and as much of its end as fits.

    If two would then be the same, neither is shortened, so that no name changes hands.
    """
    short = {}
    for labels in paths:
        if len(whole := _spelled(labels)) > MAX_NAME_LENGTH and whole not in pinned:
            starts = (i for i in range(2, len(labels)) if labels[i] not in _VAGUE)
            shorter = (_spelled((labels[0], *labels[i:])) for i in starts)
            if name := next((n for n in shorter if len(n) <= MAX_NAME_LENGTH), None):
                short[labels] = name
    uses = Counter(short.values())
    return {labels: name for labels, name in short.items() if uses[name] == 1}


def _absorb(drafts: list[Draft]) -> dict[Draft, Draft]:
    """A definition that is only an alias of its own class takes that class's place."""
    classes: dict[ir.Type, Draft] = {
        draft.ref: draft
        for draft in drafts
        if not isinstance(draft.definition, ir.Alias)
    }
    absorbed = {}
    for draft in drafts:
        if not isinstance(alias := draft.definition, ir.Alias):
            continue
        made = classes.get(alias.type)
        if made and made.definition and made.origin.labels == draft.origin.labels:
            absorbed[made], draft.base = draft, made.base
            doc = alias.doc or made.definition.doc
            draft.definition = replace(
                made.definition, doc=doc, deprecated=alias.deprecated, at=alias.at
            )
            if isinstance(draft.definition, ir.Record):
                draft.definition = replace(draft.definition, examples=alias.examples)
            made.definition = made.base = None
    return absorbed
