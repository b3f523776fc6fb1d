"""Strings, numbers and booleans, whether free or from a list."""

import math
from collections.abc import Callable

from .. import ir
from ..ir import Type, Value
from .assertions import BARE, Arguments

_NATIVE = {
    "date-time": "datetime",
    "date": "date",
    "uuid": "uuid",
    "decimal": "decimal",
    "byte": "bytes",
}


def scalar(name: str, limits: Arguments, native_formats: bool) -> Type:
    if native_formats and name == "string" and limits.get("format") in _NATIVE:
        others = {key: limit for key, limit in limits.items() if key != "format"}
        return ir.constrain(ir.Scalar(_NATIVE[limits["format"]]), others)
    return ir.constrain(BARE[name], limits)


def enumerated(
    values: list[Value], limits: Arguments, vocabulary: Callable[[list[str]], Type]
) -> Type:
    """The type of some values of one kind."""
    others = {key: limit for key, limit in limits.items() if key != "format"}
    if values[0].kind != "string":
        both = values[0].kind == "boolean" and len(values) == 2
        base = ir.BOOLEAN if both else ir.literal(*(value.data for value in values))
        return ir.constrain(base, others)
    shortest, longest = others.pop("min_length", 0), others.pop("max_length", math.inf)
    texts = [value.data for value in values if shortest <= len(value.data) <= longest]
    return ir.constrain(vocabulary(texts), others) if texts else ir.NEVER
