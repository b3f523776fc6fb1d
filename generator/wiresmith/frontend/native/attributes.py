"""An IR node as plain data, under the names of its attributes."""

from dataclasses import fields
from typing import Any

from ... import ir


def attributes(thing: Any, *apart: str) -> dict[str, Any]:
    """The attributes that differ from their defaults. The language uses their names."""
    said = {}
    for field in fields(thing):
        value = getattr(thing, field.name)
        if field.compare and field.name not in apart and value != field.default:
            if isinstance(value, ir.Value):
                value = value.data
            elif type(value) is tuple:
                value = [v.data if isinstance(v, ir.Value) else v for v in value]
            elif field.name == "deprecated":
                value = value or True
            said[field.name] = value
    return said
