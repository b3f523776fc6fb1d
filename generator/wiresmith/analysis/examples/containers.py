"""Arrays and objects that meet a goal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ... import ir
from ...support import names
from .choices import Context, NoValue
from .goals import Goal

Fill = Callable[[Sequence[ir.Type], Context], Any]

_SPARE_TRIES = 20


class Slot(NamedTuple):
    """A place in a value that was built, and how to fill it again."""

    holder: Any
    key: str | int
    types: Sequence[ir.Type]
    context: Context
    optional: bool = False


def array(goal: Goal, context: Context, fill: Fill, slots: list[Slot]) -> list[Any]:
    least, most = goal.span("items")
    for given in goal.constraints:
        if "contains" in given:
            least = max(least, given.get("min_contains", 1))
    spare = context.pick((1, 0, 2, 3) if context.has_room else (0, 0, 0, 1))
    wanted = min(most, max(least, spare))
    is_unique = any(goal.arguments("unique_items"))
    items: list[Any] = []
    seen: set[ir.Value] = set()
    repeats = 0
    while len(items) < wanted and repeats < _SPARE_TRIES:
        types = goal.item_types(len(items))
        index = len(items)
        inner = context.inside(context.name.removesuffix("s"), (index, repeats))
        if repeats:
            hints = (index, f"item {index}") if repeats % 2 else ()
            inner = inner.looser(1)._replace(hints=hints, serial=index)
        else:
            lists = (hint for hint in context.hints if type(hint) is list)
            inner = inner._replace(hints=tuple(i for h in lists for i in h[index:]))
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


def mapping(
    goal: Goal, context: Context, fill: Fill, slots: list[Slot]
) -> dict[str, Any]:
    fields = {f.key: f for record in goal.records for f in record.fields}
    required = {f.key for record in goal.records for f in record.fields if f.required}
    asked = [key for keys in goal.arguments("required") for key in keys]
    required.update(asked)
    named = [key for pairs in goal.arguments("properties") for key, _ in pairs]
    known = list(dict.fromkeys([*fields, *named, *asked]))
    least, most = goal.span("properties")
    owner = goal.records[0].name if goal.records else context.name
    entries: dict[str, Any] = {}

    def slot(key: str) -> Slot:
        inner = context.inside(key, key, owner)
        inner = inner._replace(hints=_hints(fields.get(key), inner.again("hints")))
        return Slot(entries, key, goal.entry_types(key), inner, key not in required)

    def put(key: str) -> None:
        place = slot(key)
        entries[key] = fill(place.types, place.context)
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
    is_input = owner in goal.schema.inputs.values()
    for key in known:
        chooser = context.again(("wanted", key))
        if key not in required and _is_wanted(fields.get(key), chooser, is_input):
            offer(key)
    for pairs in goal.arguments("dependent_required"):
        for key in [k for held, keys in pairs if held in entries for k in keys]:
            if key not in entries:
                put(key)
    for key in known:
        if len(entries) < least:
            offer(key)
    if _takes_any_key(goal) and context.has_room:
        least = max(least, len(entries) + context.pick((1, 0, 2)))
    for attempt in range(least + _SPARE_TRIES):
        if len(entries) < min(least, most):
            with suppress(NoValue):
                key = _free_key(goal, context, fill, attempt)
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


def _hints(field: ir.Field | None, context: Context) -> tuple[Any, ...]:
    """What the schema itself shows of a field."""
    if not (field and (field.examples or field.default)):
        return ()
    if context.by_chance():
        # Believable values keep to the examples, except that ids must differ.
        is_id = names.snake_case(field.key).rpartition("_")[2] == "id"
        if is_id or not (context.style.believable and field.examples):
            return ()
    return tuple(each.data for each in (*field.examples, field.default) if each)


def _is_wanted(field: ir.Field | None, context: Context, is_input: bool) -> bool:
    """Optional keys stop a level before lists do, or examples would fill pages."""
    is_current = not field or field.deprecated is None
    is_withheld = field and field.access == "write_only" and not is_input
    if context.style.believable and (is_withheld or not is_current):
        return False
    if context.by_chance():
        return context.random.random() < (
            0.5 if context.has_room else 0.1 / (1 + context.depth)
        )
    return (
        is_current
        and context.has_room
        and context.depth < max(1, context.style.depth - 1)
    )


def _takes_any_key(goal: Goal) -> bool:
    others = [record.extra for record in goal.records if record.extra != ir.ANY]
    others += goal.arguments("additional_properties")
    if any(record.closed for record in goal.records):
        return False
    return bool(goal.arguments("pattern_properties") or set(others) - {ir.NEVER})


def _free_key(goal: Goal, context: Context, fill: Fill, attempt: int) -> str:
    types = [ir.STRING, *goal.arguments("property_names")]
    inner = context.inside("key", ("key", attempt)).looser(min(1, attempt))
    if attempt not in (0, 2):
        inner = inner._replace(hints=(f"key{attempt + 1}",))
    if patterns := [
        p for pairs in goal.arguments("pattern_properties") for p, _ in pairs
    ]:
        types.append(ir.constrain(ir.STRING, {"pattern": inner.pick(patterns)}))
    return str(fill(types, inner))
