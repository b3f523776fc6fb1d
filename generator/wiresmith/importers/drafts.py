"""Definitions in the making. Their names are settled once all of them are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from .. import ir, names
from .naming import digest, settle, type_name
from .subschema import Subschema


class Site(NamedTuple):
    """Where a type is written, which is what a class made for it is named after."""

    owner: Subschema
    trail: tuple[str, ...]
    expansions: int = 0
    """How many definitions have been spelled out around it, in the same expression."""
    copies: int = 1
    """How many times its clauses are repeated across the members of unions."""

    def below(self, label: str) -> "Site":
        return self._replace(trail=(*self.trail, label)) if label else self


@dataclass(eq=False, slots=True)
class Draft:
    ref: ir.Ref
    """Under a temporary name."""
    site: Site
    suffix: str
    """What its name gains if that is taken."""
    definition: ir.Definition | None = None
    source: Subschema | None = None
    """The named subschema that it defines; None for what had no name."""
    base: "Draft | None" = None
    """The definition that it might extend."""

    @property
    def is_root(self) -> bool:
        return bool(self.source and not self.source.parent)

    def wishes(self) -> Iterator[str]:
        first, *rest = self.site.trail
        name = first + "".join(map(names.pascal_case, rest))
        yield (name := name if names.is_type_name(name) else type_name(name))
        yield name + self.suffix
        yield f"{name}_{digest((self.site.trail, self.suffix))}"


def name_drafts(drafts: list[Draft]) -> dict[str, str]:
    """The final name for each temporary one.

    A definition that is only the class made for it takes that class's place.
    """
    by_ref: dict[ir.Type, Draft] = {draft.ref: draft for draft in drafts}
    absorbed: dict[Draft, Draft] = {}
    for draft in drafts:
        alias = draft.definition
        inner = isinstance(alias, ir.Alias) and type(alias.type) is ir.Ref
        made = by_ref[alias.type] if inner and isinstance(alias, ir.Alias) else None
        if not (alias and made and made.definition) or made.source or made in absorbed:
            continue
        if made.site.trail == draft.site.trail:
            absorbed[made], draft.base = draft, made.base
            draft.definition = replace(
                made.definition,
                doc=alias.doc or made.definition.doc,
                deprecated=alias.deprecated,
                at=alias.at,
            )
    for made in absorbed:
        made.definition = None

    roots = {draft: draft.site.trail[0] for draft in drafts if draft.is_root}
    others = [d for d in drafts if d not in roots and d not in absorbed]
    others.sort(key=lambda d: (not d.source, len(d.site.trail), d.site.trail, d.suffix))
    wishes = {draft: draft.wishes() for draft in others}
    granted = roots | settle(wishes, roots.values(), str.lower)
    return {draft.ref.name: granted[absorbed.get(draft, draft)] for draft in drafts}
