"""Idioms of JSON Schema that stand for an enum or a union, restated as one.

Each has the same values afterwards, and gives a better model.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any

from ...ir import Value
from .open_enums import is_string_enum
from .subschema import (
    ONLY_NULL,
    Choice,
    Subschema,
    common_values,
    derive,
    flatten,
    kind_of,
    own,
)

_MAX_CONDITIONS = 3  # In one allOf. Each that becomes a union doubles the records.
_STAYS_WITH_A_UNION = {"node", "notes", "parent", "label", "named"} | {
    "plain",
    "kinds",
    "nullable",
    "choices",
    "unevaluated",
}
_IN_A_CASE = {"type", "properties", "required", "title", "description", "$comment"}


def fold_constants(sub: Subschema) -> None:
    """A choice among described strings is an enum whose values have docs."""
    if len(sub.choices) != 1 or sub.values is not None:
        return
    members = sub.choices[0].members
    enums = list(filter(is_string_enum, members))
    nulls = [m for m in members if m.plain and m.kinds == ONLY_NULL]
    # One enum and null is a nullable field, whose notes are not those of each value.
    if len(enums) <= len(nulls) or len(enums) + len(nulls) < len(members):
        return
    values = [value for member in enums for value in member.values or ()]
    values += [Value(None)] * len(nulls)
    if len(set(values)) == len(values):
        sub.choices, sub.values = (), tuple(values)
        sub.value_notes = {v.data: m.notes for m in enums for v in m.values or ()}


def split_common_part(base: Subschema) -> None:
    """OpenAPI's `Pet: oneOf [Cat]` with `Cat: allOf [Pet]` means Pet's common part."""
    members = (m for choice in base.choices if choice.tag for m in choice.members)
    subtypes = (subtype for member in members for subtype in member.parts)
    refs = [ref for each in subtypes for ref in each.parts if ref.parts == (base,)]
    if not refs:
        return
    common = copy(base)
    common.named, common.choices, common.unevaluated = False, (), {}
    for attribute in vars(base).keys() - _STAYS_WITH_A_UNION:
        delattr(base, attribute)
    for ref in (base, *refs):
        ref.parts = (common,)


def split_conditions(sub: Subschema) -> bool:
    """Restate as a choice the conditions whose branches hold models. Tells if it did."""
    return _split_by_tag(sub) | _split_in_two(sub)


def _split_in_two(sub: Subschema) -> bool:
    tests = dict(sub.tests)
    test, then, else_ = (tests.pop(name, None) for name in ("if", "then", "else"))
    if not (test and then and else_ and _adds(then, sub) and _adds(else_, sub)):
        return False
    siblings = sub.parent.parts if sub.parent and sub in sub.parent.parts else ()
    if sum("else" in sibling.notes for sibling in siblings) > _MAX_CONDITIONS:
        return False
    members = (
        _member(sub, then, asserted=(test,)),
        _member(sub, else_, tests={"not": test}),
    )
    sub.tests, sub.choices = tests, (*sub.choices, Choice(members))
    return True


def _member(sub: Subschema, branch: Subschema, **condition: Any) -> Subschema:
    member = derive(branch.node, parent=sub, parts=(branch,), **condition)
    if not branch.named:
        branch.parent, branch.label = member, ""
    return member


def _adds(branch: Subschema, sub: Subschema) -> bool:
    """Whether a branch gives the model keys, or the only shape that it has."""
    keys = {key for inner in own(flatten([branch])) for key in inner.properties or ()}
    return not keys.issubset(sub.properties or ()) or (branch.shaped and not sub.shaped)


def _split_by_tag(sub: Subschema) -> bool:
    """An `if` and a `then` for each value of a required key make a tagged union."""
    cases = {part: case for part in sub.parts if (case := _case(part))}
    keys = {key for key, _ in cases.values()}
    if len(cases) < 2 or len(keys) > 1 or sub.kinds != {"object"}:
        return False
    [key] = keys
    declared = (sub.properties or {}).get(key)
    if not declared or key not in sub.required or "null" in declared.kinds:
        return False
    values = common_values(own(flatten([declared])))
    claimed = [value for _, listed in cases.values() for value in listed]
    unique = set(claimed)
    if values is None or len(unique) < len(claimed):
        return False

    def tagged(listed: Sequence[Value]) -> dict[str, Subschema]:
        kinds = frozenset(map(kind_of, listed))
        return {key: derive(sub.node, values=tuple(listed), kinds=kinds)}

    members = [
        _member(sub, part.tests["then"], properties=tagged(listed))
        for part, (_, listed) in cases.items()
    ]
    if others := [value for value in values if value not in unique]:
        members.append(derive(sub.node, parent=sub, properties=tagged(others)))
    sub.choices += (Choice(tuple(members), tag=key),)
    sub.parts = tuple(part for part in sub.parts if part not in cases)
    return True


def _case(part: Subschema) -> tuple[str, tuple[Value, ...]] | None:
    """The key and the values, if a subschema says only: if it holds these, then ..."""
    if (
        part.named
        or part.tests.keys() != {"if", "then"}
        or not part.tests["then"].shaped
    ):
        return None
    test = part.tests["if"]
    if not (
        part.notes.keys() <= {"if", "then", "title", "description", "$comment"}
        and test.notes.keys() <= _IN_A_CASE
        and "object" in test.kinds
        and len(test.properties or ()) == 1
    ):
        return None
    [(key, tag)] = (test.properties or {}).items()
    fits = is_string_enum(tag) and set(test.required) <= {key}
    return (key, tag.values or ()) if fits else None
