"""The type of some clauses that leave no choice to make: one member for each kind."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from ... import ir
from ...ir import Type, Value
from . import containers
from .assertions import (
    BARE,
    Arguments,
    Assertions,
    concerning,
    conjoin,
    constrain,
    type_names,
    with_null,
)
from .drafts import Drafts, Origin
from .notes import Notes, examples, is_shown_elsewhere, notes
from .subschema import (
    EVERY_KIND,
    ONLY_NULL,
    Clause,
    Kinds,
    Subschema,
    common_values,
    flatten_inline,
    kind_of,
    own,
)

_NATIVE = {
    "date-time": "datetime",
    "date": "date",
    "uuid": "uuid",
    "decimal": "decimal",
    "byte": "bytes",
}


class Context(Protocol):
    drafts: Drafts
    assertions: Assertions
    native_formats: bool

    def refer(self, sub: Subschema) -> ir.Ref: ...

    def below(self, origin: Origin, subs: Sequence[Subschema], label: str) -> Type: ...


class ByKind:
    def __init__(
        self, context: Context, clauses: Sequence[Clause], origin: Origin
    ) -> None:
        self.context, self.clauses, self.origin = context, clauses, origin
        self.subs = own(clauses)
        self.arguments = context.assertions.of_all(clauses)
        self.values = common_values(self.subs)

    def type_of(self, kinds: Kinds) -> Type:
        if self.values is not None:
            self.values = [value for value in self.values if kind_of(value) in kinds]
            kinds = frozenset(map(kind_of, self.values)) | (kinds & ONLY_NULL)
        elif kinds == EVERY_KIND and not any(sub.has_shape for sub in self.subs):
            required = ({"required": s.required} for s in self.subs if s.required)
            return constrain(ir.ANY, conjoin([self.arguments, *required]), kinds)
        general = concerning(None, self.arguments)
        members, names = [], list(type_names(kinds - ONLY_NULL))
        if "object" in names and containers.is_record(self.subs):
            names.remove("object")
            members.append(self._record(self._limits("object") | general))
        if names:
            others = ir.union(map(self._member, names))
            members.append(constrain(others, general, kinds - ONLY_NULL))
        return with_null(ir.union(members), kinds)

    def _listed(self, kind: str) -> list[Value]:
        return [value for value in self.values or () if value.kind == kind]

    def _known_values(self) -> list[str]:
        return list(dict.fromkeys(v for sub in self.subs for v in sub.known_values))

    def _limits(self, kind: str) -> dict[str, Any]:
        limits = concerning(kind, self.arguments)
        if self.values and kind in ("array", "object"):
            limits["enum"] = tuple(self._listed(kind))
        elif self.values:
            limits.pop("format", None)
        return limits

    def _member(self, name: str) -> Type:
        kind = "number" if name == "integer" else name
        limits = self._limits(kind)
        if kind in ("array", "object"):
            make = containers.array if kind == "array" else containers.mapping
            return make(self.subs, limits, partial(self.context.below, self.origin))
        base, listed = BARE[name], [value.data for value in self._listed(kind)]
        if listed and kind == "string":
            low, high = limits.pop("min_length", 0), limits.pop("max_length", math.inf)
            base = self._vocabulary(
                [text for text in listed if low <= len(text) <= high]
            )
        elif kind == "string" and (known := self._known_values()):
            base = self._vocabulary(known, is_open=True)
        elif listed and (kind == "number" or len(listed) == 1):
            base = ir.literal(*listed)
        elif (
            kind == "string"
            and self.context.native_formats
            and limits.get("format") in _NATIVE
        ):
            base = ir.Scalar(_NATIVE[limits.pop("format")])
        return base if base == ir.NEVER else ir.constrain(base, limits)

    def _record(self, limits: Arguments) -> Type:
        context, owner = self.context, self.origin.owner

        def make() -> ir.Definition:
            lower = partial(context.below, Origin(owner, self.origin.labels))
            record = containers.record(self.subs, limits, lower)
            is_own = self._stands_at_owner() and not owner.named
            shown = examples(owner.notes) if is_own else ()
            return replace(record, examples=shown, **self._notes())

        draft = context.drafts.get((owner, *self.clauses), self.origin, "Object", make)
        if owner.parts and self._stands_at_owner():
            parts = flatten_inline([owner], opened=owner)[1]
            draft.base = next((context.refer(p) for p in parts if p.has_own_name), None)
        return draft.ref

    def _vocabulary(self, values: list[str], is_open: bool = False) -> Type:
        owner = self.origin.owner
        needs_name = is_open or (owner.named and owner.values)
        if not values or (len(values) == 1 and not needs_name):
            return ir.literal(*values)

        def make() -> ir.Definition:
            said = {v: n for sub in self.subs for v, n in sub.value_notes.items()}
            terms = (ir.Term(v, **notes(said.get(v, {}), owner.node)) for v in values)
            return ir.Vocabulary("", tuple(terms), open=is_open, **self._notes())

        key = owner, tuple(values), is_open
        return self.context.drafts.get(key, self.origin, "Value", make).ref

    def _stands_at_owner(self) -> bool:
        return (
            self.origin.labels
            == self.context.drafts.origin_of(self.origin.owner).labels
        )

    def _notes(self) -> Notes:
        owner = self.origin.owner
        is_own = self._stands_at_owner() and not is_shown_elsewhere(owner)
        return notes(owner.notes if is_own else {}, owner.node)
