"""Definitions in the making. Their names are settled once all of them are known."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ... import ir
from ...support import names
from ..importer.naming import assign_names, digest, type_name
from .subschema import Subschema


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

    def candidates(self) -> Iterator[str]:
        first, *rest = self.origin.labels
        name = first + "".join(map(names.pascal_case, rest))
        yield (name := name if names.is_type_name(name) else type_name(name))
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


def name_drafts(drafts: list[Draft]) -> dict[str, str]:
    """The final name for each temporary one."""
    absorbed = _absorb(drafts)
    roots = {
        d: d.origin.labels[0]
        for d in drafts
        if d.is_named and not d.origin.owner.parent
    }
    others = [d for d in drafts if d not in roots and d not in absorbed]
    others.sort(
        key=lambda d: (not d.is_named, len(d.origin.labels), d.origin.labels, d.suffix)
    )
    candidates = {draft: draft.candidates() for draft in others}
    assigned = roots | assign_names(candidates, roots.values(), str.lower)
    return {draft.ref.name: assigned[absorbed.get(draft, draft)] for draft in drafts}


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
