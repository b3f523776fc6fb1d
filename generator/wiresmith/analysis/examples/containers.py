"""Arrays and objects that meet a goal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ... import ir
from .choices import NoValue, Spot
from .goals import Goal

Fill = Callable[[Sequence[ir.Type], Spot], Any]

_SPARE_TRIES = 20


class Slot(NamedTuple):
    """A place in a value that was built, and how to fill it again."""

    holder: Any
    key: str | int
    types: Sequence[ir.Type]
    spot: Spot
    optional: bool = False


def array(goal: Goal, spot: Spot, fill: Fill, slots: list[Slot]) -> list[Any]:
    least, most = goal.span("items")
    for given in goal.constraints:
        if "contains" in given:
            least = max(least, given.get("min_contains", 1))
    spare = spot.pick((1, 0, 2, 3) if spot.is_roomy else (0, 0, 0, 1))
    wanted = min(most, max(least, spare))
    is_unique = any(goal.arguments("unique_items"))
    items: list[Any] = []
    seen: set[ir.Value] = set()
    repeats = 0
    while len(items) < wanted and repeats < _SPARE_TRIES:
        types = goal.item_types(len(items))
        inner = spot.inside(spot.name.removesuffix("s"))
        if repeats:
            inner = inner.looser(1)._replace(hints=(len(items), f"item {len(items)}"))
            inner = inner._replace(hints=inner.hints * (repeats % 2), serial=len(items))
        try:
            item = fill(types, inner)
        except NoValue:
            if len(items) < least:
                raise
            break
        if is_unique and ir.Value(item) in seen:
            repeats += 1
            continue
        if is_unique:
            seen.add(ir.Value(item))
        slots.append(Slot(items, len(items), types, inner))
        items.append(item)
        repeats = 0
    if len(items) < least:
        raise NoValue("too few items were found")
    return items


def mapping(goal: Goal, spot: Spot, fill: Fill, slots: list[Slot]) -> dict[str, Any]:
    fields = {f.key: f for record in goal.records for f in record.fields}
    required = {f.key for record in goal.records for f in record.fields if f.required}
    asked = [key for keys in goal.arguments("required") for key in keys]
    required.update(asked)
    named = [key for pairs in goal.arguments("properties") for key, _ in pairs]
    known = list(dict.fromkeys([*fields, *named, *asked]))
    least, most = goal.span("properties")
    entries: dict[str, Any] = {}

    def slot(key: str) -> Slot:
        field = fields.get(key)
        hints = (field.default.data,) if field and field.default else ()
        inner = spot.inside(key, () if spot.strays() else hints)
        return Slot(entries, key, goal.entry_types(key), inner, key not in required)

    def put(key: str) -> None:
        place = slot(key)
        entries[key] = fill(place.types, place.spot)
        slots.append(place)

    def offer(key: str) -> None:
        if key not in entries and len(entries) < most:
            with suppress(NoValue):
                put(key)

    for key in goal.start:
        if key not in named and key not in asked:
            entries[key] = goal.start[key]
            slots.append(slot(key))
    for key in known:
        if key in required and key not in entries:
            put(key)
    for key in known:
        if key not in required and _is_wanted(fields.get(key), spot):
            offer(key)
    for pairs in goal.arguments("dependent_required"):
        for key in [k for held, keys in pairs if held in entries for k in keys]:
            if key not in entries:
                put(key)
    for key in known:
        if len(entries) < least:
            offer(key)
    if _takes_any_key(goal):
        least = max(least, len(entries) + spot.pick((1, 0, 2)) * spot.is_roomy)
    for attempt in range(least + _SPARE_TRIES):
        if len(entries) < min(least, most):
            with suppress(NoValue):
                key = _free_key(goal, spot, fill, attempt)
                if key not in known:
                    offer(key)
    if goal.records and any(r.rules or r.expects for r in goal.records):
        slots += (slot(key) for key in known if key not in entries)
    for key in [
        *(k for k in known if k in entries),
        *(k for k in entries if k not in known),
    ]:
        entries[key] = entries.pop(key)
    return entries


def _is_wanted(field: ir.Field | None, spot: Spot) -> bool:
    """Optional keys stop a level before lists do, or examples would fill pages."""
    if spot.strays():
        return spot.random.random() < (0.5 if spot.is_roomy else 0.1 / (1 + spot.depth))
    is_current = not field or field.deprecated is None
    return is_current and spot.is_roomy and spot.depth < max(1, spot.style.depth - 1)


def _takes_any_key(goal: Goal) -> bool:
    others = [record.extra for record in goal.records if record.extra != ir.ANY]
    others += goal.arguments("additional_properties")
    if any(record.closed for record in goal.records):
        return False
    return bool(goal.arguments("pattern_properties") or set(others) - {ir.NEVER})


def _free_key(goal: Goal, spot: Spot, fill: Fill, attempt: int) -> str:
    types = [ir.STRING, *goal.arguments("property_names")]
    inner = spot.inside("key", (f"key{attempt + 1}",) * (0 < attempt != 2))
    inner = inner.looser(min(1, attempt))
    if patterns := [
        p for pairs in goal.arguments("pattern_properties") for p, _ in pairs
    ]:
        types.append(ir.constrain(ir.STRING, {"pattern": inner.pick(patterns)}))
    return str(fill(types, inner))
