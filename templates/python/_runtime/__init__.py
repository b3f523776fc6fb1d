"""What the generated modules share. It needs the standard library alone.

A value is read in one of two ways. A generated decoder reads what is plainly valid, and
gives up at any doubt. The shapes, which are the schema as data, then read it carefully
and find every problem. Given `{"quantity": "2"}`, the decoder of `Line` raises
`Mismatch`, and its `Record` reports `/quantity: expected an integer`.

Constants that generated code uses spell out their types, as mypy may check that code first.
"""

from .codec import Codec, default_of, shape_of
from .constraints import Constrained, Formatted, Pattern, is_multiple, is_unique
from .decoding import Choice, admit, admit_tag, finish, fits, is_integer, set_decoder
from .drift import unknown_word, was_missing
from .encoding import add_extra, blank, encode, encode_map, finite, register
from .exact import parse_json
from .fast import LENIENT, STRICT, Cases, Mode
from .loading import anchor, borrow
from .model import FrozenModel, Model, thawed
from .problems import Mismatch, Problem, ValidationError
from .reading import Shape, generic
from .records import Body, Field, Record
from .requests import request_data
from .shapes import (
    ANY,
    BOOLEAN,
    INTEGER,
    NEVER,
    NULL,
    NUMBER,
    STRING,
    Alias,
    ListOf,
    MapOf,
    Nullable,
    TupleOf,
    Values,
)
from .unions import Member, Union
from .values import ABSENT, ATOMS, NUMBERS, Absent, copy_json, identity, is_int, kind_of

__all__ = [
    "ABSENT",
    "ANY",
    "ATOMS",
    "BOOLEAN",
    "INTEGER",
    "LENIENT",
    "NEVER",
    "NULL",
    "NUMBER",
    "NUMBERS",
    "STRICT",
    "STRING",
    "Absent",
    "Alias",
    "Body",
    "Cases",
    "Choice",
    "Codec",
    "Constrained",
    "Field",
    "Formatted",
    "FrozenModel",
    "ListOf",
    "MapOf",
    "Member",
    "Mismatch",
    "Mode",
    "Model",
    "Nullable",
    "Pattern",
    "Problem",
    "Record",
    "Shape",
    "TupleOf",
    "Union",
    "ValidationError",
    "Values",
    "add_extra",
    "admit",
    "admit_tag",
    "anchor",
    "blank",
    "borrow",
    "copy_json",
    "default_of",
    "encode",
    "encode_map",
    "finish",
    "finite",
    "fits",
    "generic",
    "identity",
    "is_int",
    "is_integer",
    "is_multiple",
    "is_unique",
    "kind_of",
    "parse_json",
    "register",
    "request_data",
    "set_decoder",
    "shape_of",
    "thawed",
    "unknown_word",
    "was_missing",
]
