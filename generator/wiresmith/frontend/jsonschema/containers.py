"""The objects and the arrays that meet several subschemas at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from ... import ir
from ...ir import Type
from ..importer.naming import python_names
from .assertions import Arguments, conjoin
from .notes import default_of, examples, notes, said_of
from .subschema import EVERY_KIND, Subschema

Lower: TypeAlias = Callable[[Sequence[Subschema], str], Type]
"""Gives the type that meets some subschemas. The text helps to name its class."""

_MATCH_ALL = {"", "^", ".*", "^.*"}


def is_record(subs: Sequence[Subschema]) -> bool:
    """Whether the objects are a class, and not a map."""
    if any(sub.properties for sub in subs):
        return True
    if any(sub.patterns for sub in subs):
        return False
    rests = [sub.additional for sub in subs if sub.additional]
    return any(not rest.kinds for rest in rests) or (
        not rests and any(sub.properties is not None for sub in subs)
    )


def record(subs: Sequence[Subschema], arguments: Arguments, lower: Lower) -> ir.Record:
    """A record, as yet without its name."""
    required = {key for sub in subs for key in sub.required}
    declared: dict[str, list[Subschema]] = {key: [] for key in required}
    for sub in subs:
        for key, property_ in (sub.properties or {}).items():
            declared.setdefault(key, []).append(property_)
    restricting = [(s, s.additional) for s in subs if s.additional and not s.patterns]
    renamed = python_names(declared)
    extra, groups = _undeclared(subs, declared, lower)
    fields = []
    for key in sorted(declared):
        sources = declared[key]
        rests = [rest for s, rest in restricting if key not in (s.properties or ())]
        type_ = lower(rests + sources, key)
        optional = key not in required
        if optional and type_ is ir.NEVER and extra is ir.NEVER:
            continue
        said = said_of(sources)
        shown = examples(said)
        at = (sources or subs)[-1].node
        fields.append(
            ir.Field(
                key,
                type_,
                optional,
                default_of(sources) if optional else None,
                renamed.get(key),
                _access(sources),
                () if not shown or is_record(sources) else shown,
                **notes(said, at),
            )
        )
    constraints = ir.Constraints(conjoin([arguments, *groups]))
    is_stated = extra == ir.ANY and any(sub.additional for sub in subs)
    return ir.Record(
        "",
        tuple(fields),
        extra=extra,
        constraints=constraints,
        states_any_extra=is_stated,
    )


def _access(sources: list[Subschema]) -> Literal["read_only", "write_only"] | None:
    said: dict[str, bool] = {}
    for source in sources:
        if source.access:
            said |= source.access
    if said.get("readOnly"):
        return "read_only"
    return "write_only" if said.get("writeOnly") else None


def mapping(subs: Sequence[Subschema], arguments: Arguments, lower: Lower) -> Type:
    key: Type = ir.STRING
    value, groups = _undeclared(subs, {}, lower)
    match groups:
        case [
            {"pattern_properties": [(pattern, only)], "additional_properties": ir.NEVER}
        ]:
            if only == value:
                key, groups = ir.constrain(key, {"pattern": pattern}), []
    groups += ({"required": sub.required} for sub in subs if sub.required)
    return ir.constrain(ir.MapOf(key, value), conjoin([arguments, *groups]))


def _undeclared(
    subs: Sequence[Subschema], declared: Mapping[str, object], lower: Lower
) -> tuple[Type, list[Arguments]]:
    """The type of the values under undeclared keys, and what is left to assert.

    Patterns are only ever asserted: running a stranger's regex here could hang.
    """
    rests = [sub.additional for sub in subs if sub.additional and not sub.patterns]
    groups: list[Arguments] = []
    bound: Type = ir.ANY
    patterned = [sub for sub in subs if _limits_by_pattern(sub)]
    for sub in patterned:
        if len(sub.patterns) == 1 and sub.patterns.keys() < _MATCH_ALL and not declared:
            rests += sub.patterns.values()
            continue
        typed = tuple((p, lower([s], "Value")) for p, s in sub.patterns.items())
        group: dict[str, Any] = {"pattern_properties": typed}
        if sub.additional and (rest := lower([sub.additional], "Value")) != ir.ANY:
            group["additional_properties"] = rest
            bound = _any_of([*(type_ for _, type_ in typed), rest])
            own_keys = sub.properties or {}
            if declared.keys() - own_keys.keys() or patterned[1:]:
                # A record exempts all of its fields, and only these keys are meant.
                if own_keys:
                    group["properties"] = tuple((k, ir.ANY) for k in sorted(own_keys))
                group = {"all_of": (ir.constrain(ir.ANY, group),)}
        groups.append(group)
    extra = lower(rests, "Value") if rests else ir.ANY
    return bound if extra == ir.ANY else extra, groups


def _limits_by_pattern(sub: Subschema) -> bool:
    """`{"^x-": {}}` alone only makes room for keys that were allowed anyway."""
    inner = [*sub.patterns.values(), *filter(None, [sub.additional])]
    return bool(sub.patterns) and not all(
        s.vacuous and s.kinds == EVERY_KIND for s in inner
    )


def array(subs: Sequence[Subschema], arguments: Arguments, lower: Lower) -> Type:
    def item(index: int, label: str) -> Type:
        found = (s.prefix[index] if index < len(s.prefix) else s.items for s in subs)
        return lower(list(filter(None, found)), label)

    count = max((len(sub.prefix) for sub in subs), default=0)
    rest = item(count, "Item")
    if not count:
        return ir.constrain(ir.ListOf(rest), arguments)
    prefix = tuple(item(index, f"Item{index}") for index in range(count))
    limits = conjoin([arguments, {"max_items": count} if rest == ir.NEVER else {}])
    if limits.get("min_items") == count == limits.get("max_items"):
        del limits["min_items"], limits["max_items"]
        return ir.constrain(ir.TupleOf(prefix), limits)
    limits["prefix_items"] = prefix
    if rest not in (ir.ANY, ir.NEVER):
        limits["items"] = rest
    return ir.constrain(ir.ListOf(_any_of([*prefix, rest])), limits)


def _any_of(types: list[Type]) -> Type:
    return ir.ANY if ir.ANY in types else ir.union(types)
