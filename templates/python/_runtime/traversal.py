"""The shapes that a shape holds."""

from .constraints import Constrained, Formatted
from .reading import Shape
from .records import Record
from .shapes import Alias, ListOf, MapOf, Nullable, TupleOf
from .unions import Union


def parts_of(shape: Shape) -> list[Shape]:
    """Those that a model is built from, and not those that only constrain it."""
    match shape:
        case Record():
            body = shape.body()
            return [body.extra, *(field.shape for field in body.fields.values())]
        case Alias():
            return [shape.target()]
        case Nullable():
            return [shape.shape]
        case Constrained() | Formatted():
            return [shape.base]
        case ListOf() | MapOf():
            return [shape.item]
        case TupleOf():
            return list(shape.items)
        case Union():
            return shape.shapes
    return []


def records_in(root: Shape) -> list[Record]:
    seen, pending = {root}, [root]
    while pending:
        found = set(parts_of(pending.pop())) - seen
        seen |= found
        pending += found
    return [shape for shape in seen if isinstance(shape, Record)]
