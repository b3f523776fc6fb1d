"""What a source says about a type or a field for people to read."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from ...ir import Value
from ...support.diagnostics import Position
from .subschema import ONLY_NULL, Subschema


class Notes(TypedDict):
    doc: str
    deprecated: str | None
    at: Position


def notes(said: Mapping[str, Any], at: Position) -> Notes:
    deprecated = "" if said.get("deprecated") is True else None
    return {"doc": text(said.get("description")), "deprecated": deprecated, "at": at}


def text(value: object) -> str:
    """Prose, in which half a surrogate pair is only a flaw."""
    if type(value) is not str:
        return ""
    prose = value.strip()
    return prose if prose.isascii() else prose.encode(errors="replace").decode()


def value_of(data: Any) -> Value:
    """A value whose spelling does not depend on the order of its keys."""
    if type(data) in (dict, list):
        data = json.loads(json.dumps(data, sort_keys=True))
    return Value(data)


def examples(said: Mapping[str, Any]) -> tuple[Value, ...]:
    """JSON Schema lists them, and OpenAPI 3.0 has room for one."""
    if type(said.get("examples")) is list:
        return tuple(map(Value, said["examples"]))
    return (Value(said["example"]),) if "example" in said else ()


def said_of(subschemas: Sequence[Subschema]) -> Mapping[str, Any]:
    """Their annotations and those of what they wrap. The later and the outer win."""
    if len(subschemas) == 1 and not (subschemas[0].parts or subschemas[0].choices):
        return subschemas[0].notes
    said: dict[str, Any] = {}
    for sub in subschemas:
        for wrapped in _wrapped(sub):
            if not wrapped.named:
                said |= said_of([wrapped])
        said |= sub.notes
    return said


def default_of(subschemas: Sequence[Subschema]) -> Value | None:
    """Unlike a description, a definition's default holds where it is referred to."""
    pending, seen = list(subschemas), set()
    while pending:
        if "default" in (sub := pending.pop()).notes:
            return value_of(sub.notes["default"])
        if not (sub.plain or sub in seen):
            seen.add(sub)
            pending += _wrapped(sub)
    return None


def is_shown_elsewhere(sub: Subschema) -> bool:
    """Whether a field or a definition, and not the class made for it, has its doc."""
    holder = sub
    while not holder.named and holder.parent and holder in _wrapped(holder.parent):
        holder = holder.parent
    is_field = holder.parent and (holder.parent.properties or {}).get(holder.label)
    return bool(holder.named or is_field is holder)


def _wrapped(sub: Subschema) -> list[Subschema]:
    """Its parts, and the one member of a choice that only adds null."""
    inner = list(sub.parts)
    for choice in sub.choices:
        if len(choice.members) <= 2:
            members = [m for m in choice.members if m.kinds != ONLY_NULL]
            inner += members if len(members) == 1 else ()
    return inner
