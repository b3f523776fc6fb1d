"""What follows for each subschema from those that judge the same value."""

from collections.abc import Iterable
from functools import cache

from ...ir.graph import components
from ...support.diagnostics import Diagnostic, SchemaError
from .branches import fold_constants, split_common_part, split_conditions
from .open_enums import fold_any_string
from .subschema import EVERY_KIND, NO_KIND, ONLY_NULL, Subschema, kind_of
from .unevaluated import spell_out

_ACCESS = ("readOnly", "writeOnly")


def link(subschemas: Iterable[Subschema]) -> None:
    """Fill in `kinds`, `shaped`, `vacuous` and `access`. Raises for loops of $refs."""
    compound = []
    for sub in subschemas:
        if sub.plain:
            _summarise(sub)
        else:
            compound.append(sub)
            fold_constants(sub)
            fold_any_string(sub)
    for sub in compound:
        if sub.choices:
            split_common_part(sub)
    for sub in (order := _inner_first(compound)):
        _summarise(sub)
    # These add subschemas, and change no kinds.
    added = spell_out(order)
    split = [s for s in order if (s.tests or s.parts[1:]) and split_conditions(s)]
    if added or split:
        for sub in _inner_first(order + added):
            _summarise(sub)


def _inner_first(subschemas: list[Subschema]) -> list[Subschema]:
    inner = cache(lambda sub: () if sub.plain else tuple(sub.in_place()))
    groups = list(components(subschemas, inner))
    loops = [g for g in groups if len(g) > 1 or g[0] in inner(g[0])]
    if loops:
        raise SchemaError(
            Diagnostic(
                "this schema is defined by itself",
                next((sub for sub in loop if sub.named), loop[0]).node,
                "a $ref back to it must stand under a property or an item",
            )
            for loop in loops
        )
    return [group[0] for group in groups]


def _summarise(sub: Subschema) -> None:
    if sub.plain:
        sub.vacuous = not sub.limits
    else:
        sub.kinds = _kinds(sub)
        sub.vacuous = not (sub.has_keywords or sub.choices) and all(
            part.vacuous for part in sub.parts
        )
        sub.shaped = (
            sub.has_shape
            or any(part.shaped for part in sub.parts)
            or any(choice.has_shape for choice in sub.choices)
        )
    if sub.nullable:
        sub.kinds |= ONLY_NULL
    if sub.parts or sub.choices or not sub.notes.keys().isdisjoint(_ACCESS):
        sub.access = _access(sub)


def _access(sub: Subschema) -> dict[str, bool]:
    """What it says beats what its parts say. A choice counts if all its members agree."""
    found: dict[str, bool] = {}
    for choice in sub.choices:
        marks = [m.access for m in choice.members if m.kinds != ONLY_NULL]
        found |= {k: True for k in _ACCESS if marks and all(m.get(k) for m in marks)}
    for part in sub.parts:
        found |= part.access
    return found | {key: sub.notes[key] is True for key in _ACCESS if key in sub.notes}


def _kinds(sub: Subschema) -> frozenset[str]:
    kinds = sub.kinds
    if sub.values is not None:
        kinds = kinds.intersection(map(kind_of, sub.values))
    for part in sub.parts + sub.asserted:
        kinds &= part.kinds
    for choice in sub.choices:
        kinds &= NO_KIND.union(*(member.kinds for member in choice.members))
        if choice.exclusive and sum(map(_takes_null, choice.members)) > 1:
            kinds -= ONLY_NULL
    tests = sub.tests
    if "not" in tests and tests["not"].vacuous and tests["not"].kinds == EVERY_KIND:
        return NO_KIND
    if "not" in tests and _takes_null(tests["not"]):
        kinds -= ONLY_NULL
    if "if" in tests:
        branch = tests.get("then" if _takes_null(tests["if"]) else "else")
        if branch and not _takes_null(branch):
            kinds -= ONLY_NULL
        if "then" in tests and "else" in tests:
            kinds &= tests["then"].kinds | tests["else"].kinds
    return sub.implied if sub.implied and kinds == EVERY_KIND else kinds


def _takes_null(sub: Subschema) -> bool:
    return "null" in sub.kinds
