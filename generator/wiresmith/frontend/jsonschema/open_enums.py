"""Enums that list only the values known so far, in the ways that sources say so."""

from typing import Any

from .subschema import KINDS_OF_TYPE, ONLY_NULL, Subschema

_STRING = KINDS_OF_TYPE["string"]
_IN_A_CONSTANT = {"type", "enum", "const", "title", "description", "deprecated"}


def read_extensions(sub: Subschema) -> None:
    """Zalando's `x-extensible-enum`, and Azure's `x-ms-enum`."""
    extensible, azure = sub.notes.get("x-extensible-enum"), sub.notes.get("x-ms-enum")
    azure = azure if type(azure) is dict else {}
    described = _by_value(extensible) or _by_value(azure.get("values"))
    sub.value_notes = described
    if sub.values is None:
        _open(sub, list(_by_value(extensible)))
    elif extensible or azure.get("modelAsString") is True:
        listed = [value.data for value in sub.values if value.kind != "null"]
        has_null = len(listed) < len(sub.values)
        _open(sub, listed + list(_by_value(extensible)))
        if sub.implied and has_null:
            sub.implied |= ONLY_NULL


def fold_any_string(sub: Subschema) -> None:
    """`anyOf: [string, enum]` has the same values as an open enum."""
    if len(sub.choices) != 1 or sub.choices[0].exclusive or sub.has_shape:
        return
    members = [m for m in sub.choices[0].members if not _is_bare(m, ONLY_NULL)]
    enums = [member for member in members if is_string_enum(member)]
    others = [member for member in members if member not in enums]
    if not (enums and others and all(_is_bare(m, _STRING) for m in others)):
        return
    has_null = len(members) < len(sub.choices[0].members)
    sub.kinds &= _STRING | ONLY_NULL if has_null else _STRING
    sub.choices = ()
    _open(sub, [value.data for member in enums for value in member.values or ()])
    sub.value_notes = {
        member.values[0].data: member.notes
        for member in enums
        if member.values and len(member.values) == 1
    }


def is_string_enum(sub: Subschema) -> bool:
    """Whether it lists strings, and asserts nothing else."""
    return (
        {value.kind for value in sub.values or ()} == {"string"}
        and "string" in sub.kinds
        and not sub.nullable
        and all(key in _IN_A_CONSTANT or key.startswith("x-") for key in sub.notes)
    )


def _is_bare(sub: Subschema, kinds: frozenset[str]) -> bool:
    return sub.plain and sub.kinds == kinds and not (sub.limits or sub.nullable)


def _open(sub: Subschema, values: list[Any]) -> None:
    if values and all(type(value) is str for value in values):
        sub.values, sub.known_values = None, tuple(dict.fromkeys(values))
        sub.implied, sub.plain = _STRING, False


def _by_value(listed: Any) -> dict[str, dict[str, Any]]:
    """Each entry is a string, or a mapping with a `value` and a `description`."""
    entries = listed if type(listed) is list else []
    described = (each if type(each) is dict else {"value": each} for each in entries)
    return {each["value"]: each for each in described if type(each.get("value")) is str}
