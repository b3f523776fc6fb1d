"""From subschemas to types.

The one step is to find the type of the values that meet several subschemas at once.
A lone definition is referred to. Otherwise their clauses are pooled: a choice among
them becomes a union, and what remains is split by kind. Whatever has no say in the
shape is asserted beside it.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from ... import ir
from ...ir import Type
from ...support.diagnostics import fault
from .assertions import Assertions, constrain, with_null, without_null
from .by_kind import ByKind
from .discriminators import discriminated
from .drafts import Drafts, Origin
from .notes import examples, notes, said_of
from .subschema import (
    EVERY_KIND,
    ONLY_NULL,
    Choice,
    Clause,
    Kinds,
    Subschema,
    flatten,
    flatten_inline,
    own,
)

MAX_MERGES = 1_000_000
_MAX_EXPANSIONS = 2  # Deeper ones get an alias, which also ends recursion.
_MAX_COPIES = 64  # Past this, a further choice is asserted.


class Lowering:
    def __init__(self, native_formats: bool) -> None:
        self.native_formats = native_formats
        self.drafts = Drafts()
        self.assertions = Assertions(self.refer)
        self._plain: dict[Hashable, Type] = {}
        self._refs: dict[Subschema, ir.Ref] = {}
        self._merges = 0

    def refer(self, sub: Subschema) -> ir.Ref:
        """The definition of a named subschema."""
        if sub not in self._refs:
            define = partial(self._define, sub)
            draft = self.drafts.get(sub, self.drafts.origin_of(sub), "Type", define)
            draft.is_named, self._refs[sub] = True, draft.ref
        return self._refs[sub]

    def type_of(self, sub: Subschema) -> Type:
        return self.below(self.drafts.origin_of(sub), [sub], "")

    def _define(self, sub: Subschema) -> ir.Definition:
        type_ = self._meet([sub], EVERY_KIND, self.drafts.origin_of(sub), opened=sub)
        said = said_of([sub])
        return ir.Alias("", type_, examples=examples(said), **notes(said, sub.node))

    def below(self, origin: Origin, subs: Sequence[Subschema], label: str) -> Type:
        """The type of a field or an item."""
        if len(subs) == 1 and subs[0].plain and not subs[0].named:
            key = subs[0].kinds, tuple(subs[0].limits.items())
            if key not in self._plain:
                self._plain[key] = ByKind(self, subs, origin).type_of(subs[0].kinds)
            return self._plain[key]
        if len(subs) == 1 and (target := _bare_reference(subs[0])):
            return self.refer(target)
        return self._meet(subs, EVERY_KIND, origin.below(label))

    def _meet(
        self,
        subs: Sequence[Subschema],
        kinds: Kinds,
        origin: Origin,
        opened: Subschema | None = None,
    ) -> Type:
        """The type of the values, among these kinds, that meet every subschema."""
        kinds = kinds.intersection(*(sub.kinds for sub in subs))
        if kinds <= ONLY_NULL:
            return ir.NULL if kinds else ir.NEVER
        if len(subs) > 1:
            # Of those that add only kinds, a reference still gives the type a name.
            references = [sub for sub in subs if sub.parts]
            subs = [sub for sub in subs if not sub.vacuous] or references[:1]
        clauses, named = flatten_inline(subs, opened)
        if len(named) == 1 and not any(map(_shapes, clauses)):
            target = _behind_aliases(named[0], kinds)
            if target.kinds <= kinds:
                ref: Type = self.refer(target)
                ref = ref if "null" in target.kinds else with_null(ref, kinds)
                return constrain(ref, self.assertions.of_all(clauses), kinds)
            subs = subs if clauses else [target]
        if len(subs) == 1:
            origin = self.drafts.origin_of(subs[0])._replace(
                expansions=origin.expansions
            )
        if named:
            return self._expand(flatten(subs), kinds, origin)
        return self._pool(clauses, kinds, origin)

    def _expand(self, clauses: list[Clause], kinds: Kinds, origin: Origin) -> Type:
        """The type of clauses that were taken out of definitions."""
        self._spend(len(clauses), origin)
        key = origin.owner, tuple(clauses), kinds
        deeper = origin._replace(expansions=min(origin.expansions + 1, _MAX_EXPANSIONS))
        if origin.expansions < _MAX_EXPANSIONS and key not in self.drafts:
            return self._pool(clauses, kinds, deeper)

        def make() -> ir.Definition:
            type_ = self._pool(clauses, kinds, deeper)
            return ir.Alias("", type_, at=origin.owner.node)

        return self.drafts.get(key, origin, "Type", make).ref

    def _pool(self, clauses: list[Clause], kinds: Kinds, origin: Origin) -> Type:
        choices = (clause for clause in clauses if isinstance(clause, Choice))
        for choice in sorted(choices, key=lambda c: (not c.tag, not c.has_shape)):
            others = [clause for clause in clauses if clause is not choice]
            if not any(map(_shapes, others)):
                members = {m: self._member(m, kinds, origin) for m in choice.members}
                union = self._union(members, choice, kinds)
                return constrain(union, self.assertions.of_all(others), kinds)
            copies = origin.copies * len(choice.members)
            if (origin.copies == 1 or copies <= _MAX_COPIES) and _adds(choice, others):
                origin = origin._replace(copies=copies)
                return self._distribute(choice, others, kinds, origin)
        return ByKind(self, clauses, origin).type_of(kinds)

    def _member(self, member: Subschema, kinds: Kinds, origin: Origin) -> Type:
        return self._meet([member], kinds, origin.below(member.label))

    def _distribute(
        self, choice: Choice, others: list[Clause], kinds: Kinds, origin: Origin
    ) -> Type:
        """A union, each of whose members takes in the clauses beside the choice."""
        members = {}
        for member in choice.members:
            inner = flatten([member])
            narrowed = (kinds & member.kinds) - ONLY_NULL
            if set(inner).issuperset(others):
                members[member] = self._member(member, narrowed, origin)
            elif narrowed:
                clauses = list(dict.fromkeys(others + inner))
                below = origin.below(member.label)
                members[member] = self._expand(clauses, narrowed, below)
        return self._union(members, choice, kinds)

    def _union(
        self, members: Mapping[Subschema, Type], choice: Choice, kinds: Kinds
    ) -> Type:
        """Null stands outside, so that it counts for no member of a oneOf."""
        kept = [m for m in map(without_null, members.values()) if m != ir.NEVER]
        if len(kept) < 2:
            return with_null(ir.union(kept), kinds)
        union = ir.union(kept, choice.tag, choice.exclusive)
        if choice.tag and choice.mapping is not None:
            mapping = {
                value: _model(members[sub]) if sub in members else self.refer(sub)
                for value, sub in choice.mapping.items()
                if sub in members or sub not in choice.members
            }
            union = discriminated(union, choice.tag, mapping)
        return with_null(union, kinds)

    def _spend(self, merges: int, origin: Origin) -> None:
        self._merges += merges
        if self._merges > MAX_MERGES:
            message = f"combining schemas takes over the limit of {MAX_MERGES:,} steps"
            raise fault(message, origin.owner.node)


def _bare_reference(sub: Subschema) -> Subschema | None:
    """The definition that it refers to and adds nothing to, which is the usual case."""
    if len(sub.parts) != 1 or sub.named or sub.choices or sub.has_keywords:
        return None
    [target] = sub.parts
    is_same = target.named and target.kinds == sub.kinds and not sub.kinds <= ONLY_NULL
    return target if is_same else None


def _shapes(clause: Clause) -> bool:
    """Whether a clause changes what a model holds, or which of its fields are optional."""
    return clause.has_shape or (isinstance(clause, Subschema) and bool(clause.required))


def _adds(choice: Choice, others: list[Clause]) -> bool:
    """Whether a union would type more than the clauses beside the choice do alone."""
    subs = own(others)
    if not choice.has_shape or any(sub.values is not None for sub in subs):
        return False
    declared = {key for sub in subs for key in sub.properties or ()}
    if choice.tag or not declared:
        return True
    inner = flatten(choice.members)
    keys = {key for sub in own(inner) for key in sub.properties or ()}
    nested = (clause for clause in inner if isinstance(clause, Choice))
    return not keys <= declared or any(choice.has_shape for choice in nested)


def _behind_aliases(sub: Subschema, kinds: Kinds) -> Subschema:
    """The first definition, along a chain of mere references, that has no other kinds."""
    while not sub.kinds <= kinds and not (sub.has_keywords or sub.choices):
        clauses, named = flatten_inline([sub], opened=sub)
        if clauses or len(named) != 1:
            break
        sub = named[0]
    return sub


def _model(member: Type) -> Type:
    """A union's member as a mapping names it."""
    member = without_null(member)
    return _model(member.base) if isinstance(member, ir.Constrained) else member
