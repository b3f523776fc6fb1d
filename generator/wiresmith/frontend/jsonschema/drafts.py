"""Definitions in the making. Their names are settled once all of them are known."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ... import ir
from ...support import names
from .naming import digest, settle, type_name
from .subschema import Subschema


class Site(NamedTuple):
    """Where a type is written, which is what a class made for it is named after."""

    owner: Subschema
    trail: tuple[str, ...]
    expansions: int = 0
    """How many definitions are spelled out around it, in the same expression."""
    copies: int = 1
    """How many times its clauses are repeated across the members of unions."""

    def below(self, label: str) -> "Site":
        trail = (*self.trail, label) if label else self.trail
        return Site(self.owner, trail, self.expansions, self.copies)


@dataclass(eq=False, slots=True)
class Draft:
    ref: ir.Ref
    """Under a temporary name."""
    site: Site
    suffix: str
    """What its name gains if that is taken."""
    definition: ir.Definition | None = None
    is_named: bool = False
    """Whether it defines its site's owner, to which the source refers."""
    base: ir.Ref | None = None
    """The definition that it might extend."""

    def wishes(self) -> Iterator[str]:
        first, *rest = self.site.trail
        name = first + "".join(map(names.pascal_case, rest))
        yield (name := name if names.is_type_name(name) else type_name(name))
        yield name + self.suffix
        yield f"{name}_{digest((self.site.trail, self.suffix))}"


class Drafts:
    """Each is made once, and later: types refer to one another, in chains of any length."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, Draft] = {}
        self._pending: deque[tuple[Draft, Callable[[], ir.Definition]]] = deque()
        self._homes: dict[Subschema, Site] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._by_key

    def __iter__(self) -> Iterator[Draft]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def get(
        self, key: Hashable, site: Site, suffix: str, make: Callable[[], ir.Definition]
    ) -> Draft:
        if key not in self._by_key:
            self._by_key[key] = Draft(ir.Ref(str(len(self))), site, suffix)
            self._pending.append((self._by_key[key], make))
        return self._by_key[key]

    def finish(self) -> Iterator[Draft]:
        while self._pending:
            draft, make = self._pending.popleft()
            draft.definition = make()
            yield draft

    def home(self, sub: Subschema) -> Site:
        """The site where a subschema stands in the source."""
        if sub not in self._homes:
            trail = self.home(sub.parent).trail if sub.parent else ()
            adds = sub.label or not sub.parent
            self._homes[sub] = Site(sub, (*trail, sub.label) if adds else trail)
        return self._homes[sub]


def name_drafts(drafts: list[Draft]) -> dict[str, str]:
    """The final name for each temporary one."""
    absorbed = _absorb(drafts)
    roots = {
        d: d.site.trail[0] for d in drafts if d.is_named and not d.site.owner.parent
    }
    others = [d for d in drafts if d not in roots and d not in absorbed]
    others.sort(
        key=lambda d: (not d.is_named, len(d.site.trail), d.site.trail, d.suffix)
    )
    wishes = {draft: draft.wishes() for draft in others}
    granted = roots | settle(wishes, roots.values(), str.lower)
    return {draft.ref.name: granted[absorbed.get(draft, draft)] for draft in drafts}


def _absorb(drafts: list[Draft]) -> dict[Draft, Draft]:
    """An alias of just the class that was made for it becomes that class."""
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
        if made and made.definition and made.site.trail == draft.site.trail:
            absorbed[made], draft.base = draft, made.base
            doc = alias.doc or made.definition.doc
            draft.definition = replace(
                made.definition, doc=doc, deprecated=alias.deprecated, at=alias.at
            )
            if isinstance(draft.definition, ir.Record):
                draft.definition = replace(draft.definition, examples=alias.examples)
            made.definition = made.base = None
    return absorbed
