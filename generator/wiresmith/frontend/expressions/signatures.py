"""What each operator and built-in takes and gives. `nodes` says what they mean."""

import ast
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ... import ir
from ...ir import ANY, BOOLEAN, INTEGER, NUMBER, STRING
from .nodes import BinaryOperator, BuiltinName
from .relations import ARRAY, MAP, Relations


class Signature(NamedTuple):
    takes: tuple[ir.Type, ...]
    gives: ir.Type | Callable[[Relations, ir.Type], ir.Type]
    """A type, or how to work it out from the first argument's."""


def _keys(relations: Relations, map_: ir.Type) -> ir.Type:
    return ir.ListOf(relations.key(map_))


def _values(relations: Relations, map_: ir.Type) -> ir.Type:
    return ir.ListOf(relations.value(map_))


def _value_or_null(relations: Relations, map_: ir.Type) -> ir.Type:
    return ir.union([relations.value(map_), ir.NULL])


_BOOLEANS, _INTEGERS, _NUMBERS, _STRINGS = map(
    ir.ListOf, (BOOLEAN, INTEGER, NUMBER, STRING)
)
_SIGN = [Signature((t,), t) for t in (INTEGER, NUMBER)]
_EXTREME = [Signature((ir.ListOf(t),), t) for t in (INTEGER, NUMBER, STRING)]
_ORDERED = [Signature((t,), BOOLEAN) for t in (_NUMBERS, _STRINGS)]
_ARITHMETIC = [Signature((t, t), t) for t in (INTEGER, NUMBER)]
_ORDER = [Signature((t, t), BOOLEAN) for t in (NUMBER, STRING)]

# The first signature that fits is taken.
BUILTINS: Mapping[BuiltinName, list[Signature]] = {
    "negate": _SIGN,
    "abs": _SIGN,
    "len": [Signature((t,), INTEGER) for t in (STRING, ARRAY, MAP)],
    "item": [Signature((ARRAY, INTEGER), Relations.item)],
    "entry": [Signature((MAP, STRING), Relations.value)],
    "get": [Signature((MAP, STRING), _value_or_null)],
    "keys": [Signature((MAP,), _keys)],
    "values": [Signature((MAP,), _values)],
    "all": [Signature((_BOOLEANS,), BOOLEAN)],
    "any": [Signature((_BOOLEANS,), BOOLEAN)],
    "sum": [Signature((_INTEGERS,), INTEGER), Signature((_NUMBERS,), NUMBER)],
    "min": _EXTREME,
    "max": _EXTREME,
    "ascending": _ORDERED,
    "descending": _ORDERED,
    "distinct": [Signature((ARRAY,), BOOLEAN)],
    "close": [Signature((NUMBER,) * count, BOOLEAN) for count in (2, 3)],
    "matches": [Signature((STRING, STRING), BOOLEAN)],
    "glob": [Signature((STRING, STRING), BOOLEAN)],
    "split": [Signature((STRING, STRING), _STRINGS)],
    "kind": [Signature((ANY,), ir.literal(*ir.JSON_KINDS))],
    "instant": [Signature((t,), NUMBER) for t in (STRING, ir.Scalar("datetime"))],
    "str": [Signature((ir.Scalar(name),), STRING) for name in ("uuid", "date")],
    "float": [Signature((ir.Scalar("decimal"),), NUMBER)],
}

# How the built-ins are written: `x.name(...)`, `name(...)`, or else as an operator.
METHODS: Mapping[str, BuiltinName] = {
    name: name for name in BUILTINS if name in ("get", "keys", "values", "split")
}
FUNCTIONS: Mapping[str, BuiltinName] = {
    name: name for name in BUILTINS if name not in (*METHODS, "negate", "item", "entry")
}

OPERATORS: Mapping[type[ast.AST], tuple[BinaryOperator, list[Signature]]] = {
    ast.Lt: ("<", _ORDER),
    ast.LtE: ("<=", _ORDER),
    ast.Gt: (">", _ORDER),
    ast.GtE: (">=", _ORDER),
    ast.Add: ("+", [*_ARITHMETIC, Signature((STRING, STRING), STRING)]),
    ast.Sub: ("-", _ARITHMETIC),
    ast.Mult: ("*", _ARITHMETIC),
    ast.Div: ("/", [Signature((NUMBER, NUMBER), NUMBER)]),
    ast.Pow: ("**", [Signature((NUMBER, NUMBER), NUMBER)]),
}
