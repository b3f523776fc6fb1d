"""From subschemas to types.

The one step is to find the type of the values that meet several subschemas at once.
A lone definition is referred to. Otherwise their clauses are pooled: a choice among
them becomes a union, and what remains is split by kind. Whatever has no say in the
shape is asserted beside it.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from .. import ir
from ..diagnostics import fault
from ..ir import Type
from . import containers, scalars
from .assertions import (
    Arguments,
    Assertions,
    concerning,
    conjoin,
    constrain,
    type_names,
    with_null,
)
from .drafts import Draft, Site
from .notes import notes, said_of
from .subschema import (
    EVERY_KIND,
    ONLY_NULL,
    Choice,
    Clause,
    Kinds,
    Subschema,
    common_values,
    flatten,
    kind_of,
    own,
    peel,
)

MAX_MERGES = 1_000_000
_MAX_EXPANSIONS = 2  # Deeper ones get an alias, which also ends recursion.
_MAX_COPIES = 64  # Past this, a further choice is asserted.


class Lowering:
    def __init__(self, native_formats: bool) -> None:
        self.native_formats = native_formats
        self.drafts: dict[Hashable, Draft] = {}
        self.assertions = Assertions(self.refer)
        self._pending: deque[tuple[Draft, Callable[[], ir.Definition]]] = deque()
        self._plain: dict[Hashable, Type] = {}
        self._homes: dict[Subschema, Site] = {}
        self._merges = 0

    def refer(self, sub: Subschema) -> ir.Ref:
        """The definition of a named subschema."""
        if sub not in self.drafts:
            self._draft(sub, self._home(sub), "Type", partial(self._define, sub))
            self.drafts[sub].source = sub
        return self.drafts[sub].ref

    def type_of(self, sub: Subschema) -> Type:
        return self._below(self._home(sub), [sub], "")

    def finish(self) -> Iterator[Draft]:
        """Make the definitions that are referred to. A queue, as chains can be long."""
        while self._pending:
            draft, make = self._pending.popleft()
            draft.definition = make()
            yield draft

    def _draft(
        self, key: Hashable, site: Site, suffix: str, make: Callable[[], ir.Definition]
    ) -> Draft:
        if key not in self.drafts:
            self.drafts[key] = Draft(ir.Ref(str(len(self.drafts))), site, suffix)
            self._pending.append((self.drafts[key], make))
        return self.drafts[key]

    def _home(self, sub: Subschema) -> Site:
        if sub not in self._homes:
            trail = self._home(sub.parent).trail if sub.parent else ("",)
            self._homes[sub] = (
                Site(sub, trail).below(sub.label)
                if sub.parent
                else Site(sub, (sub.label,))
            )
        return self._homes[sub]

    def _define(self, sub: Subschema) -> ir.Definition:
        type_ = self._meet([sub], EVERY_KIND, self._home(sub), opened=sub)
        return ir.Alias("", type_, **notes(said_of([sub]), sub.node))

    def _below(self, site: Site, subs: Sequence[Subschema], label: str) -> Type:
        """The type of a field or an item."""
        if len(subs) == 1 and subs[0].plain and not subs[0].named:
            key = subs[0].kinds, *subs[0].limits.items()
            if key not in self._plain:
                self._plain[key] = self._by_kind(subs, subs[0].kinds, site)
            return self._plain[key]
        return self._meet(subs, EVERY_KIND, site.below(label))

    def _meet(
        self,
        subs: Sequence[Subschema],
        kinds: Kinds,
        site: Site,
        opened: Subschema | None = None,
    ) -> Type:
        """The type of the values, among these kinds, that meet every subschema."""
        kinds = kinds.intersection(*(sub.kinds for sub in subs))
        if kinds <= ONLY_NULL:
            return ir.NULL if kinds else ir.NEVER
        if len(subs) > 1:
            subs = [s for s in subs if not s.vacuous] or [s for s in subs if s.parts][
                :1
            ]
        clauses, named = peel(subs, opened)
        if len(named) == 1 and not any(map(_shapes, clauses)):
            target = _behind_aliases(named[0], kinds)
            if target.kinds <= kinds:
                ref: Type = self.refer(target)
                ref = ref if "null" in target.kinds else with_null(ref, kinds)
                return constrain(ref, self._asserted(clauses), kinds)
            subs = subs if clauses else [target]
        if len(subs) == 1:
            site = self._home(subs[0])._replace(expansions=site.expansions)
        if named:
            return self._expand(flatten(subs), kinds, site)
        return self._pool(clauses, kinds, site)

    def _expand(self, clauses: list[Clause], kinds: Kinds, site: Site) -> Type:
        """The type of clauses that were taken out of definitions."""
        self._spend(len(clauses), site)
        key = site.owner, tuple(clauses), kinds
        if site.expansions < _MAX_EXPANSIONS and key not in self.drafts:
            return self._pool(
                clauses, kinds, site._replace(expansions=site.expansions + 1)
            )

        def make() -> ir.Definition:
            type_ = self._pool(
                clauses, kinds, site._replace(expansions=_MAX_EXPANSIONS)
            )
            return ir.Alias("", type_, at=site.owner.node)

        return self._draft(key, site, "Type", make).ref

    def _pool(self, clauses: list[Clause], kinds: Kinds, site: Site) -> Type:
        choices = (clause for clause in clauses if isinstance(clause, Choice))
        for choice in sorted(choices, key=lambda c: (not c.tag, not c.has_shape)):
            others = [clause for clause in clauses if clause is not choice]
            if not any(map(_shapes, others)):
                members = [self._member(m, kinds, site) for m in choice.members]
                union = _union(members, choice, kinds)
                return constrain(union, self._asserted(others), kinds)
            copies = site.copies * len(choice.members)
            if (site.copies == 1 or copies <= _MAX_COPIES) and _adds(choice, others):
                return self._distribute(
                    choice, others, kinds, site._replace(copies=copies)
                )
        return self._by_kind(clauses, kinds, site)

    def _member(self, member: Subschema, kinds: Kinds, site: Site) -> Type:
        return self._meet([member], kinds, site.below(member.label))

    def _distribute(
        self, choice: Choice, others: list[Clause], kinds: Kinds, site: Site
    ) -> Type:
        """A union, each of whose members takes in the clauses beside the choice."""
        members = []
        for member in choice.members:
            clauses = list(dict.fromkeys(others + flatten([member])))
            narrowed = (kinds & member.kinds) - ONLY_NULL
            if narrowed:
                members.append(
                    self._expand(clauses, narrowed, site.below(member.label))
                )
        return _union(members, choice, kinds)

    def _by_kind(self, clauses: Sequence[Clause], kinds: Kinds, site: Site) -> Type:
        subs = own(clauses)
        arguments = self._asserted(clauses)
        values = common_values(subs)
        if values is not None:
            values = [value for value in values if kind_of(value) in kinds]
            kinds = frozenset(map(kind_of, values)) | (kinds & ONLY_NULL)
        elif kinds == EVERY_KIND and not any(sub.has_shape for sub in subs):
            required = ({"required": sub.required} for sub in subs if sub.required)
            return constrain(ir.ANY, conjoin([arguments, *required]), kinds)
        record: Type = ir.NEVER
        members = []
        for name in type_names(kinds - ONLY_NULL):
            kind = "number" if name == "integer" else name
            limits = concerning(kind, arguments)
            listed = values and [value for value in values if value.kind == kind]
            if listed and kind in ("array", "object"):
                limits["enum"] = tuple(listed)
            if kind == "object" and containers.is_record(subs):
                limits = conjoin([limits, concerning(None, arguments)])
                record = self._record(clauses, limits, site)
            elif kind in ("array", "object"):
                make = containers.array if kind == "array" else containers.mapping
                members.append(make(subs, limits, partial(self._below, site)))
            elif listed:
                name_it = partial(self._vocabulary, subs, site)
                members.append(scalars.enumerated(listed, limits, name_it))
            else:
                members.append(scalars.scalar(name, limits, self.native_formats))
        others = ir.union(members) if len(members) != 1 else members[0]
        if general := concerning(None, arguments):
            others = constrain(others, general, kinds - ONLY_NULL)
        return with_null(
            others if record is ir.NEVER else ir.union([record, others]), kinds
        )

    def _record(self, clauses: Sequence[Clause], limits: Arguments, site: Site) -> Type:
        def make() -> ir.Definition:
            lower = partial(self._below, Site(site.owner, site.trail))
            record = containers.record(own(clauses), limits, lower)
            self._spend(len(record.fields) * (len(clauses) > 1), site)
            return self._described(record, site)

        draft = self._draft((site.owner, *clauses), site, "Object", make)
        if site.owner.parts and site.trail == self._home(site.owner).trail:
            bases = peel([site.owner], opened=site.owner)[1]
            draft.base = self.drafts[self._base(bases[0])] if bases else None
        return draft.ref

    def _base(self, sub: Subschema) -> Subschema:
        self.refer(sub)
        return sub

    def _vocabulary(self, subs: list[Subschema], site: Site, values: list[str]) -> Type:
        if len(values) == 1 and not (site.owner.named and site.owner.values):
            return ir.literal(*values)

        def make() -> ir.Definition:
            docs = {value: doc for sub in subs for value, doc in sub.value_docs.items()}
            at = site.owner.node
            terms = (ir.Term(value, doc=docs.get(value, ""), at=at) for value in values)
            return self._described(ir.Vocabulary("", tuple(terms)), site)

        return self._draft((site.owner, tuple(values)), site, "Value", make).ref

    def _described(self, definition: ir.Definition, site: Site) -> ir.Definition:
        """A class takes its description unless a field or an alias shows it."""
        sub, parent = site.owner, site.owner.parent
        shown = parent and (parent.properties or {}).get(sub.label) is sub
        wrapped = parent and said_of([parent]).get("description")
        if (
            shown
            or sub.named
            or site.trail != self._home(sub).trail
            or wrapped == sub.notes.get("description")
        ):
            return replace(definition, at=sub.node)
        return replace(definition, **notes(sub.notes, sub.node))

    def _asserted(self, clauses: Sequence[Clause]) -> Arguments:
        groups = [self.assertions.of(clause) for clause in clauses]
        return groups[0] if len(groups) == 1 else conjoin(groups)

    def _spend(self, merges: int, site: Site) -> None:
        self._merges += merges
        if self._merges > MAX_MERGES:
            message = f"combining schemas takes over the limit of {MAX_MERGES:,} steps"
            raise fault(message, site.owner.node)


def _shapes(clause: Clause) -> bool:
    """Whether a clause changes what a model holds, or which of its fields are optional."""
    return clause.has_shape or (isinstance(clause, Subschema) and bool(clause.required))


def _adds(choice: Choice, others: list[Clause]) -> bool:
    """Whether a union would type more than the clauses beside the choice do alone."""
    subs = own(others)
    if not choice.has_shape or any(sub.values is not None for sub in subs):
        return False
    declared = {key for sub in subs for key in sub.properties or ()}
    return bool(choice.tag or not declared) or any(
        (
            clause.has_shape
            if isinstance(clause, Choice)
            else not declared.issuperset(clause.properties or ())
        )
        for clause in flatten(choice.members)
    )


def _behind_aliases(sub: Subschema, kinds: Kinds) -> Subschema:
    """The first definition, along a chain of mere references, that has no other kinds."""
    while not sub.kinds <= kinds and not (sub.has_keywords or sub.choices):
        clauses, named = peel([sub], opened=sub)
        if clauses or len(named) != 1:
            break
        sub = named[0]
    return sub


def _union(members: list[Type], choice: Choice, kinds: Kinds) -> Type:
    """Null stands outside, so that it counts for no member of a oneOf."""
    kept = [_without_null(member) for member in members]
    kept = [member for member in kept if member != ir.NEVER]
    return with_null(
        ir.union(kept, choice.tag if kept[1:] else None, choice.exclusive), kinds
    )


def _without_null(type_: Type) -> Type:
    if isinstance(type_, ir.Union) and not (type_.exclusive or type_.tag):
        return ir.union(member for member in type_.members if member != ir.NULL)
    return ir.NEVER if type_ == ir.NULL else type_
