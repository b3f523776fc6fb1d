"""A JSON Schema with its references resolved and its dialect's spelling gone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, TypeAlias

from ...ir import Value
from ...support.documents import Node

Kinds: TypeAlias = frozenset[str]
"""JSON kinds, with numbers split into `integer` and `fraction`."""

KINDS_OF_TYPE: Mapping[str, Kinds] = {
    "string": frozenset({"string"}),
    "integer": frozenset({"integer"}),
    "number": frozenset({"integer", "fraction"}),
    "boolean": frozenset({"boolean"}),
    "array": frozenset({"array"}),
    "object": frozenset({"object"}),
    "null": frozenset({"null"}),
}
NO_KIND: Kinds = frozenset()
EVERY_KIND = NO_KIND.union(*KINDS_OF_TYPE.values())
ONLY_NULL = KINDS_OF_TYPE["null"]

Place: TypeAlias = tuple[str | int, ...]
"""A file's name, then the keys that lead to a value in it."""

_EMPTY: Mapping[str, Any] = MappingProxyType({})


class Subschema:
    """Most set only two or three attributes, so the rest default on the class."""

    # What it is called.
    parent: Subschema | None = None
    label: str = ""
    """What it adds to its parent's name, or else its whole name."""
    named = False
    """Whether it becomes a definition, to which other types refer."""
    has_own_name = False
    """Whether the source names it, and does not just point into something else."""

    # What it says itself.
    kinds = EVERY_KIND
    """Once linked, this is exact about null and leaves out no other kind."""
    implied = NO_KIND
    """Its kinds, if neither it nor its parts and choices state any."""
    nullable = False
    values: tuple[Value, ...] | None = None
    known_values: tuple[str, ...] = ()
    """Those of an open enum, which asserts nothing."""
    value_notes: Mapping[str, Mapping[str, Any]] = _EMPTY
    limits: Mapping[str, Any] = _EMPTY
    """The constraints that take no type, by their names in the IR."""
    tests: Mapping[str, Subschema] = _EMPTY
    """The constraints that take one type."""
    dependents: Mapping[str, Subschema] = _EMPTY
    properties: Mapping[str, Subschema] | None = None
    required: tuple[str, ...] = ()
    patterns: Mapping[str, Subschema] = _EMPTY
    additional: Subschema | None = None
    prefix: tuple[Subschema, ...] = ()
    items: Subschema | None = None
    unevaluated: Mapping[str, Subschema] = _EMPTY

    # What else its values must meet.
    parts: tuple[Subschema, ...] = ()
    """The target of its $ref, and its allOf."""
    choices: tuple[Choice, ...] = ()
    asserted: tuple[Subschema, ...] = ()
    """Like parts, but with no say in the model's shape."""

    # Worked out by linking, over its parts and choices too.
    plain = True
    """Whether kinds and limits are all that it has."""
    shaped = False
    """Whether it, a part or a member of a choice says what a model holds."""
    vacuous = False
    """Whether it asserts nothing but its kinds."""
    access: Mapping[str, bool] = _EMPTY
    """Its readOnly and writeOnly."""

    def __init__(self, node: Node, notes: Mapping[str, Any] = _EMPTY) -> None:
        self.node = node
        self.notes = notes
        """The source's own mapping, for descriptions and the like."""

    @property
    def has_shape(self) -> bool:
        """Whether its own keywords say what a model of it holds."""
        return bool(
            self.properties is not None
            or self.values is not None
            or (self.patterns or self.additional or self.prefix or self.items)
            or self.known_values
        )

    @property
    def has_keywords(self) -> bool:
        return self.has_shape or bool(
            (self.limits or self.required)
            or (self.tests or self.dependents or self.asserted)
        )

    @property
    def target(self) -> Subschema | None:
        """The definition that it only refers to."""
        is_reference = len(self.parts) == 1 and not self.has_shape
        return self.parts[0] if is_reference and self.parts[0].named else None

    def in_place(self) -> Iterator[Subschema]:
        """The subschemas that judge the same value as this one."""
        yield from self.parts
        yield from self.asserted
        yield from self.dependents.values()
        for choice in self.choices:
            yield from choice.members
        for name in ("not", "if", "then", "else"):
            if name in self.tests:
                yield self.tests[name]

    def children(self) -> Iterator[Subschema]:
        """All subschemas that it holds or refers to."""
        yield from self.in_place()
        for by_key in (self.properties, self.patterns, self.tests, self.unevaluated):
            yield from (by_key or _EMPTY).values()
        yield from filter(None, (*self.prefix, self.items, self.additional))


@dataclass(eq=False, slots=True)
class Choice:
    """An anyOf or a oneOf."""

    members: tuple[Subschema, ...]
    exclusive: bool = False
    tag: str | None = None
    mapping: Mapping[str, Subschema] | None = None
    """What each value under the tag picks, unless the members' own enums say so."""

    @property
    def has_shape(self) -> bool:
        return any(member.shaped for member in self.members)


Clause: TypeAlias = Subschema | Choice
"""One of the things that a value must meet: a choice, or a subschema's own keywords.

Clauses say nothing of kinds, null included, which are passed around beside them.
"""


def derive(node: Node, **attributes: Any) -> Subschema:
    """A subschema that the source implies at a node, but does not spell out."""
    sub = Subschema(node)
    vars(sub).update(attributes, plain=not attributes, vacuous=not attributes)
    return sub


def kind_of(value: Value) -> str:
    if value.kind != "number":
        return value.kind
    return "integer" if value.data == int(value.data) else "fraction"


def flatten(subschemas: Iterable[Subschema]) -> list[Clause]:
    """The clauses of some subschemas and of all their parts, each part first."""
    return _gather(subschemas, lambda _: True)[0]


def flatten_inline(
    subschemas: Iterable[Subschema], opened: Subschema | None = None
) -> tuple[list[Clause], list[Subschema]]:
    """Like `flatten`, but named subschemas other than `opened` are listed apart."""
    return _gather(subschemas, lambda sub: sub is opened or not sub.named)


def _gather(
    subschemas: Iterable[Subschema], opens: Callable[[Subschema], bool]
) -> tuple[list[Clause], list[Subschema]]:
    clauses: list[Clause] = []
    closed = []
    seen = set()
    pending = [(sub, False) for sub in subschemas][::-1]
    while pending:
        sub, parts_done = pending.pop()
        if parts_done:
            clauses += (sub, *sub.choices) if sub.has_keywords else sub.choices
        elif sub not in seen:
            seen.add(sub)
            if opens(sub):
                pending.append((sub, True))
                pending += ((part, False) for part in reversed(sub.parts))
            else:
                closed.append(sub)
    return clauses, closed


def own(clauses: Iterable[Clause]) -> list[Subschema]:
    """The clauses that are not choices."""
    return [clause for clause in clauses if isinstance(clause, Subschema)]


def common_values(subschemas: Iterable[Subschema]) -> list[Value] | None:
    """The values that every enum and const allows, if there is one."""
    enums = [sub.values for sub in subschemas if sub.values is not None]
    if not enums:
        return None
    allowed = set(enums[0]).intersection(*enums[1:])
    return [value for value in enums[-1] if value in allowed]
