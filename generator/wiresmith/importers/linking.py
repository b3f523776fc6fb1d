"""What follows for each subschema from those that judge the same value."""

from collections.abc import Iterable
from copy import copy

from ..diagnostics import Diagnostic, SchemaError
from ..ir import Value
from ..ir.graph import components
from .subschema import NO_KIND, ONLY_NULL, Choice, Subschema, kind_of
from .unevaluated import spell_out


def link(subschemas: Iterable[Subschema]) -> None:
    """Fill in `kinds`, `shaped` and `vacuous`. Raises for loops that judge nothing."""
    compound = []
    for sub in subschemas:
        if sub.plain:
            _summarise(sub)
        else:
            compound.append(sub)
            _fold_constants(sub)
    for sub in compound:
        _free_heirs(sub)
    order = _inner_first(compound)
    if spell_out(order):
        order = _inner_first(order)
    for sub in order:
        _summarise(sub)


def _inner_first(subschemas: list[Subschema]) -> list[Subschema]:
    groups = list(components(subschemas, Subschema.in_place))
    loops = [g for g in groups if len(g) > 1 or g[0] in g[0].in_place()]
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


def _kinds(sub: Subschema) -> frozenset[str]:
    kinds = sub.kinds
    if sub.values is not None:
        kinds = kinds.intersection(map(kind_of, sub.values))
    for part in sub.parts:
        kinds &= part.kinds
    for choice in sub.choices:
        kinds &= NO_KIND.union(*(member.kinds for member in choice.members))
        if choice.exclusive and sum(map(_takes_null, choice.members)) > 1:
            kinds -= ONLY_NULL
    tests = sub.tests
    if "not" in tests and _takes_null(tests["not"]):
        kinds -= ONLY_NULL
    if "if" in tests:
        branch = tests.get("then" if _takes_null(tests["if"]) else "else")
        if branch and not _takes_null(branch):
            kinds -= ONLY_NULL
        if "then" in tests and "else" in tests:
            kinds &= tests["then"].kinds | tests["else"].kinds
    return kinds


def _takes_null(sub: Subschema) -> bool:
    return "null" in sub.kinds


def _fold_constants(sub: Subschema) -> None:
    """A choice among described strings is how JSON Schema documents an enum."""
    if len(sub.choices) != 1 or sub.values is not None:
        return
    members = sub.choices[0].members
    if not members or not all(map(_is_string_enum, members)):
        return
    docs = {v: m.notes.get("description") for m in members for v in m.values or ()}
    if len(docs) == sum(len(member.values or ()) for member in members):
        sub.choices, sub.values = (), tuple(docs)
        sub.value_docs = {v.data: d.strip() for v, d in docs.items() if type(d) is str}


def _is_string_enum(sub: Subschema) -> bool:
    keywords = {"type", "enum", "const", "title", "description"}
    values: tuple[Value, ...] = sub.values or ()
    return (
        bool(values)
        and all(value.kind == "string" for value in values)
        and "string" in sub.kinds
        and all(key in keywords or key.startswith("x-") for key in sub.notes)
    )


def _free_heirs(base: Subschema) -> None:
    """OpenAPI's `Pet: oneOf [Cat]` with `Cat: allOf [Pet]` means Pet's common part."""
    tagged: list[Choice] = [choice for choice in base.choices if choice.tag]
    heirs = (h for choice in tagged for m in choice.members for h in m.parts)
    refs = [ref for heir in heirs for ref in heir.parts if ref.parts == (base,)]
    if refs:
        common = copy(base)
        common.named, common.choices = False, ()
        for ref in refs:
            ref.parts = (common,)
