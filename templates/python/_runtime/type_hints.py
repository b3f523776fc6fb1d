"""The shape that an annotation such as `Page[Order]` stands for."""

import typing
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from .encoding import record_of
from .reading import Shape
from .shapes import ANY, BOOLEAN, INTEGER, NULL, NUMBER, STRING, ListOf, MapOf, Values
from .unions import Member, Union

_SCALARS: dict[object, Shape] = {
    str: STRING,
    int: INTEGER,
    float: NUMBER,
    bool: BOOLEAN,
    type(None): NULL,
    Any: ANY,
}
_KINDS = "null", "boolean", "number", "string", "array", "object"


@cache
def annotated_shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if isinstance(annotation, TypeVar):
        return ANY
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if origin is Literal:
        return Values(arguments)
    if origin in (typing.Union, UnionType):
        return Union([Member(annotated_shape(each), *_KINDS) for each in arguments])
    if origin is list and arguments:
        return ListOf(annotated_shape(arguments[0]))
    if origin is dict and arguments:
        return MapOf(*map(annotated_shape, arguments))
    if isinstance(origin, type) and (record := record_of(origin)):
        if record.generic and arguments:
            return record.generic(*map(annotated_shape, arguments))
        return record
    raise TypeError(
        f"{annotation} cannot be a model's type argument here: name the codec, as in"
        " Annotated[Page[Item], codecs.Page(codecs.Item)]"
    )
