"""A checked expression, and exactly what it means. Every target follows this.

Values are JSON's, and evaluation goes from left to right with no side effects. Where a
node *fails*, the whole expression does: a rule does not hold, and a function raises.

Numbers are IEEE 754 doubles; targets agree on integers up to 2**53. Strings are
measured and ordered by code point. A map is always walked in the order of its keys.
"""

from __future__ import annotations

import typing
from dataclasses import dataclass
from typing import TypeAlias

from ... import ir


@dataclass(frozen=True, slots=True)
class Typed:
    type: ir.Type


@dataclass(frozen=True, slots=True)
class Literal(Typed):
    """Null, a boolean, a finite number or a string."""

    value: ir.Value


@dataclass(frozen=True, slots=True)
class Constant(Typed):
    """A constant of the schema, or the runtime list of a vocabulary."""

    name: str
    value: ir.Value


@dataclass(frozen=True, slots=True)
class Self(Typed):
    """The record that a rule judges."""


@dataclass(frozen=True, slots=True)
class Variable(Typed):
    """A parameter or a loop variable. Its name may be a reserved word in a target."""

    name: str


@dataclass(frozen=True, slots=True)
class Field(Typed):
    """A record's field. A missing key reads as null, or on a plain field as its default."""

    owner: Expression
    record: ir.Record
    """Flattened, with its parameters unbound. In a union, the first member."""
    field: ir.Field


@dataclass(frozen=True, slots=True)
class Present(Typed):
    """Whether an optional field's key is there, be its value null or not."""

    field: Field


@dataclass(frozen=True, slots=True)
class Narrowed(Typed):
    """The same value, which earlier tests have shown to be of a narrower type."""

    value: Expression
    by_kind: bool
    """Whether `kind()` was among the tests. The others are for null and for a tag."""


@dataclass(frozen=True, slots=True)
class Not(Typed):
    operand: Expression


@dataclass(frozen=True, slots=True)
class Logic(Typed):
    """Two or more booleans. Stops at the first that decides."""

    operator: typing.Literal["and", "or"]
    operands: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Conditional(Typed):
    """Evaluates the test, then one branch."""

    test: Expression
    then: Expression
    otherwise: Expression


BinaryOperator = typing.Literal[
    # JSON equality: 1 is 1.0 but not true, arrays and maps by their contents. Records
    # and native scalars (which targets hold differently) are compared with null only.
    "==",
    # Two numbers or two strings.
    "<",
    "<=",
    ">",
    ">=",
    # Whether the left equals (as above) an item of the array on the right.
    "in",
    # Whether the string on the left is a key of the map on the right, and its own.
    "key_in",
    # Two numbers. "/" fails on a zero divisor, and "**" unless its result is finite.
    "+",
    "-",
    "*",
    "/",
    "**",
    # Two strings.
    "concat",
]


@dataclass(frozen=True, slots=True)
class Binary(Typed):
    """`a != b` and `a not in b` are a Not of this; `a < b < c` is a Logic of two."""

    operator: BinaryOperator
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class Array(Typed):
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Loop:
    variable: str
    array: Expression
    condition: Expression | None


@dataclass(frozen=True, slots=True)
class Comprehension(Typed):
    """An array, from loops nested left to right.

    It is built whole, except as the argument of `all` or `any`: there no item is
    evaluated after the one that decides.
    """

    item: Expression
    loops: tuple[Loop, ...]


BuiltinName = typing.Literal[
    "negate",  # (number)
    "abs",  # (number)
    "len",  # (string | array | map), all of one kind: code points, items or keys
    "item",  # (array, integer): -1 is the last; fails outside the array
    "entry",  # (map, string): fails on a missing key
    "get",  # (map, string): null for a missing key
    "keys",  # (map): in code point order
    "values",  # (map): in the order of "keys"
    "all",  # (booleans): true if there are none
    "any",  # (booleans): false if there are none
    "sum",  # (numbers): from 0, by plain addition from left to right
    "min",  # (numbers | strings): the first, replaced by each that is < it; fails on none
    "max",  # (numbers | strings): likewise, with >
    "ascending",  # (numbers | strings): each is <= the next
    "descending",  # (numbers | strings): each is >= the next
    "distinct",  # (array): no two items are equal, as by "=="
    # (a, b, tolerance = 1e-9): a == b, or both are finite and
    # abs(a - b) <= max(1e-9 * max(abs(a), abs(b)), tolerance). Fails if tolerance < 0.
    "close",
    "matches",  # (string, Literal): whether the ECMA-262 pattern is found anywhere in it
    # (string, string): whether the second spells all of the first, with * for any run
    # of code points and ? for any one. Every other character stands for itself.
    "glob",
    "split",  # (string, Literal): at each separator, from the left; it is never empty
    "kind",  # (anything): "null", "boolean", "number", "string", "array" or "object"
    # (string | datetime): whole seconds since 1970 in UTC, plus microseconds / 1e6, with
    # any digits after the sixth dropped. Fails unless the string is
    # YYYY-MM-DD[Tt]hh:mm:ss(.d+)?([Zz]|[+-]hh:mm), with a real date from year 1 on,
    # both hh < 24, both mm < 60 and ss < 60.
    "instant",
    "str",  # (uuid | date): as on the wire, in lower case
    "float",  # (decimal): the nearest double
]


@dataclass(frozen=True, slots=True)
class Builtin(Typed):
    name: BuiltinName
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Call(Typed):
    """A function of the schema. None recurses; `_name` is not for export."""

    function: ir.Function
    arguments: tuple[Expression, ...]


Expression: TypeAlias = (
    Literal
    | Constant
    | Self
    | Variable
    | Field
    | Present
    | Narrowed
    | Not
    | Logic
    | Conditional
    | Binary
    | Array
    | Comprehension
    | Builtin
    | Call
)
