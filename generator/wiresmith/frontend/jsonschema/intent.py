"""Schemas that are slightly wrong, read as their authors plainly meant them.

Whoever consumes an API cannot mend its description. Each reading here comes with a
warning, on which `lint` fails.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from ...ir import Value
from ...support.documents import Node
from ...support.documents.yaml_text import plain_value
from ..native.form import Form
from .subschema import KINDS_OF_TYPE, Kinds, Subschema, kind_of

# The words of programming languages, in lower case, for JSON Schema's types.
_TYPES = {
    **{name: name for name in KINDS_OF_TYPE},
    **dict.fromkeys(["int", "int32", "int64", "long", "short"], "integer"),
    **dict.fromkeys(["float", "double"], "number"),
    **dict.fromkeys(["str", "text"], "string"),
    **dict.fromkeys(["dict", "map", "hash"], "object"),
    "bool": "boolean",
    "list": "array",
}
# Formats of strings that are written where the type belongs.
_FORMATS = {
    **{name: name for name in ("date", "time", "date-time", "uuid", "email", "uri")},
    "datetime": "date-time",
    "guid": "uuid",
    "url": "uri",
    "binary": "binary",
    "file": "binary",
}
_MISFIT = "is listed, but is not of this type"


def meant_keywords(keyword: Node) -> dict[str, Any] | None:
    """What a malformed keyword plainly stands for: `type: date` is a type and a format.

    None if that is anyone's guess, and no keyword at all if it says nothing.
    """
    key, value = str(keyword.key), keyword.value
    if key == "type":
        return _meant_type(value) if value else None
    if value is None or (value == [] and key.lower().endswith("properties")):
        return {}
    if key == "required" and type(value) is str:
        flag = _unquoted(value)
        return {} if flag is False else {key: True if flag is True else [value]}
    if type(value) is str and type(unquoted := _unquoted(value)) in (int, float, bool):
        return {key: unquoted}
    return None


def _meant_type(value: Any) -> dict[str, Any] | None:
    written = value if type(value) is list else [value]
    words = ["null" if word is None else str(word).lower() for word in written]
    if words == ["any"]:
        return {}
    if len(words) == 1 and words[0] in _FORMATS:
        return {"type": "string", "format": _FORMATS[words[0]]}
    if not all(word in _TYPES for word in words):
        return None
    types = [_TYPES[word] for word in words]
    return {"type": types if type(value) is list else types[0]}


def in_place_of(keyword: Node, key: str, value: Any) -> Node:
    """A keyword that the source lacks, at the position of the one that it has."""
    return Node(keyword.document, value, keyword.parent, key)


def spelled(keywords: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}: {json.dumps(value)}" for key, value in keywords.items())


def fit_enum(
    sub: Subschema, blank: Callable[[Node], Subschema], is_api: bool
) -> str | None:
    """Mend the values that its `type` rules out, if there are any, and give the warning.

    Such an enum is valid, so a JSON Schema file keeps its meaning if any value is left.
    """
    values = sub.values or ()
    lost = [value for value in values if kind_of(value) not in sub.kinds]
    # Null is often listed beside a type that leaves it to `nullable`.
    if not (lost := [v for v in lost if v.kind != "null" or len(lost) == len(values)]):
        return None
    if len(lost) < len(values) and not is_api:
        return f"{lost[0]} {_MISFIT}"
    keyword = enum_keyword(sub)
    meant = {
        Value(node.value): value
        for node in (keyword if keyword.key == "enum" else [keyword])
        if (value := _meant_value(node, sub.kinds))
    }
    if mended := next((value for value in lost if value in meant), None):
        sub.values = tuple(dict.fromkeys(meant.get(value, value) for value in values))
        return f"{mended} {_MISFIT}: it is read as {meant[mended]}"
    if is_api and sub.kinds == {"array"} and len(lost) == len(values):
        items = blank(keyword)
        items.parent, items.label, items.plain = sub, "Item", False
        items.values, items.parts = values, (sub.items,) if sub.items else ()
        sub.values, sub.items = None, items
        return f"{lost[0]} {_MISFIT}: the list is read as that of the items"
    return f"{lost[0]} {_MISFIT}"


def enum_keyword(sub: Subschema) -> Node:
    return sub.node["enum" if type(sub.notes.get("enum")) is list else "const"]


def _meant_value(listed: Node, kinds: Kinds) -> Value | None:
    """An enum's value as its `type` has it: 1.10 as "1.10", or "2" as 2."""
    if kind_of(Value(meant := listed.value)) in kinds:
        return None
    if type(meant) is str:
        meant = _unquoted(meant)
    elif type(meant) in (int, float, bool) and kinds <= {"string", "null"}:
        meant = Form().written(listed)
    is_scalar = type(meant) in (str, int, float, bool)
    return Value(meant) if is_scalar and kind_of(Value(meant)) in kinds else None


def flagged_as_required(sub: Subschema) -> set[str]:
    """The keys whose own schemas say `required: true`, as draft 3 had it."""
    return {
        key
        for key, entry in sub.notes["properties"].items()
        if type(entry) is dict and entry.get("required") in (True, "true")
    }


def implied_kinds(sub: Subschema) -> Kinds:
    """What an author who left out `type` likely meant."""
    shapes = {
        "object": sub.properties is not None or sub.patterns or sub.additional,
        "array": sub.items or sub.prefix,
    }
    return frozenset(kind for kind in shapes if shapes[kind])


def only_refines(sub: Subschema) -> bool:
    """Whether it is a condition, or adds to a schema around it that has a `type`."""
    while (outer := sub.parent) and sub in outer.in_place():
        if "type" in outer.notes or sub in outer.tests.values():
            return True
        sub = outer
    return False


def _unquoted(text: str) -> Any:
    try:
        return plain_value(text)
    except ValueError:
        return text
