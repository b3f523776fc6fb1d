"""What the generated modules share. It needs the standard library alone."""

from .codec import Codec, Model, default_of, shape_of
from .constraints import Constrained, Pattern, is_multiple, is_unique
from .encoding import add_extra, blank, encode, encode_map, finite, register
from .problems import Mismatch, Problem, ValidationError
from .reading import Shape
from .records import Body, Field, Record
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
from .values import ABSENT, ATOMS, NUMBERS, Absent, copy_json, is_int

__all__ = [
    "ABSENT",
    "ANY",
    "ATOMS",
    "BOOLEAN",
    "INTEGER",
    "NEVER",
    "NULL",
    "NUMBER",
    "NUMBERS",
    "STRING",
    "Absent",
    "Alias",
    "Body",
    "Codec",
    "Constrained",
    "Field",
    "ListOf",
    "MapOf",
    "Member",
    "Mismatch",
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
    "blank",
    "copy_json",
    "default_of",
    "encode",
    "encode_map",
    "finite",
    "is_int",
    "is_multiple",
    "is_unique",
    "register",
    "shape_of",
]
