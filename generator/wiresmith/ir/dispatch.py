"""How the members of a union are told apart. Every target follows this one plan.

A value's JSON kind picks a branch, and a tag may narrow it further. Of the candidates
that remain, those that declare more of the value's keys are tried first, and the first
that fits wins. If none fits, the problems of the first are reported.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .schema import Schema, remembered
from .types import Constrained, Type, Union, walk
from .values import JSON_KINDS, JsonKind, Value

_SHALLOW = 8  # Unions that nest no deeper than this are always seen through.


@dataclass(frozen=True, slots=True)
class Branch:
    candidates: tuple[Type, ...]
    """With a tag: those left when the key is missing or its value is in no case."""
    tag: str | None = None
    cases: Mapping[Value, tuple[Type, ...]] = field(default_factory=dict)


class Member(NamedTuple):
    type: Type
    kinds: list[JsonKind]
    """The branches that have it among their `candidates`."""
    tags: list[Value]
    """The cases that have it."""


@dataclass(frozen=True, slots=True)
class Dispatch:
    types: tuple[Type, ...]
    branches: Mapping[JsonKind, Branch]
    exclusive: bool
    """Whether a value that fits two candidates is invalid."""

    @property
    def tag(self) -> str | None:
        return self.branches["object"].tag if "object" in self.branches else None

    def members(self) -> list[Member]:
        """The same plan by member, so that each is written once."""
        found = {type_: Member(type_, [], []) for type_ in self.types}
        for kind, branch in self.branches.items():
            for type_ in dict.fromkeys(branch.candidates):
                found[type_].kinds.append(kind)
            for value, candidates in branch.cases.items():
                for type_ in dict.fromkeys(candidates):
                    found[type_].tags.append(value)
        return [found[type_] for type_ in self.types]


@dataclass(frozen=True, slots=True)
class Tag:
    values: tuple[Value, ...]
    required: bool


@remembered
def dispatch(schema: Schema, union: Union) -> Dispatch:
    members = members_of(schema, union)
    branches: dict[JsonKind, Branch] = {}
    for kind in JSON_KINDS:
        candidates = tuple(m for m in members if kind in schema.kinds(m))
        if kind == "object" and candidates and (union.tag or len(candidates) > 1):
            branches[kind] = _by_tag(schema, candidates, union)
        elif candidates:
            branches[kind] = Branch(candidates)
    return Dispatch(members, branches, union.exclusive)


def members_of(schema: Schema, union: Union) -> tuple[Type, ...]:
    """The members, with those of plain named unions in their place.

    One that holds further unions stays whole, since they may lead back to it.

    In a long chain of named unions, each opens the links down to the depth that is its
    own less its lowest bit, as in a Fenwick tree. All plans together then have n log n
    members, and a value passes through log n of them.
    """
    if union.exclusive:
        return union.members
    depth = schema.union_depth(union)
    stops_at = depth & (depth - 1)
    members: list[Type] = []
    pending, seen = list(reversed(union.members)), set()
    while pending:
        if (member := pending.pop()) in seen:
            continue
        seen.add(member)
        inner = schema.resolve(member)
        is_far = _SHALLOW < schema.union_depth(inner) <= stops_at
        if isinstance(inner, Union) and _is_plain(inner) and not is_far:
            pending += reversed(inner.members)
        else:
            members.append(member)
    return tuple(members)


@remembered
def tags_of(schema: Schema, member: Type) -> Mapping[str, Tag]:
    """The keys under which each object of a type holds one of a few values."""
    by_shape = []
    for shape in schema.alternatives(member):
        if "object" in schema.kinds(shape):
            record = schema.record(shape)
            fields = record.fields if record else ()
            by_shape.append(
                {
                    field_.key: Tag(values, field_.required)
                    for field_ in fields
                    if (values := schema.values(field_.type)) is not None
                }
            )
    tags = by_shape[0] if len(by_shape) == 1 else _common(by_shape)
    if isinstance(narrowed := schema.resolve(member), Constrained):
        required = narrowed.constraints.get("required", ())
        for key, type_ in narrowed.constraints.get("properties", ()):
            if key in required and (values := schema.values(type_)) is not None:
                tags[key] = Tag(values, True)
    return tags


def _is_plain(union: Union) -> bool:
    holds_unions = any(isinstance(t, Union) for t in walk(*union.members))
    return not (union.exclusive or union.tag or holds_unions)


def _common(by_shape: list[dict[str, Tag]]) -> dict[str, Tag]:
    """The tags that every shape has, each with the values of all."""
    return {
        key: Tag(
            tuple(value for own in by_shape for value in own[key].values),
            all(own[key].required for own in by_shape),
        )
        for key in (by_shape[0] if by_shape else ())
        if all(key in own for own in by_shape)
    }


def _by_tag(schema: Schema, members: tuple[Type, ...], union: Union) -> Branch:
    def is_rest_of_chain(member: Type) -> bool:
        """It is tried for every tag, or else each link would list the tags of all."""
        return not union.exclusive and schema.union_depth(member) > _SHALLOW

    tags = [{} if is_rest_of_chain(m) else tags_of(schema, m) for m in members]
    key = union.tag or _best_key(tags)
    if key is None:
        return Branch(members)
    anywhere = [i for i, own in enumerate(tags) if key not in own]
    cases: dict[Value, set[int]] = {}
    for index, own in enumerate(tags):
        for value in own[key].values if key in own else ():
            cases.setdefault(value, set(anywhere)).add(index)
    return Branch(
        tuple(
            m
            for m, own in zip(members, tags)
            if key not in own or not own[key].required
        ),
        key,
        {v: tuple(members[i] for i in sorted(found)) for v, found in cases.items()},
    )


def _best_key(tags: list[Mapping[str, Tag]]) -> str | None:
    """The key that leaves the fewest candidates at worst, if any rules one out."""
    uses: dict[str, Counter[Value]] = {}
    holders: Counter[str] = Counter()
    for own in tags:
        for key, tag in own.items():
            uses.setdefault(key, Counter()).update(dict.fromkeys(tag.values, 1))
            holders[key] += 1
    scores = [
        (len(tags) - holders[key] + max(counts.values()), -len(counts), key)
        for key, counts in uses.items()
        if counts and min(counts.values()) < holders[key]
    ]
    return min(scores)[-1] if scores else None
