"""A shape as JSON Schema, draft 2020-12, for a server's description of itself."""

from collections.abc import Callable
from inspect import cleandoc
from typing import Any

from .constraints import Constrained, Formatted, Pattern
from .reading import Shape
from .records import Field, Record
from .shapes import ANY, NEVER, STRING, Alias, ListOf, MapOf, Nullable, TupleOf, Values
from .unions import Union
from .values import ABSENT, copy_json

Json = dict[str, Any]


def component_name(shape: Shape) -> str:
    """The name of a shape that is written once and referred to: `PageOfOrder`."""
    if isinstance(shape, (Record, Alias)) and any(
        a is not ANY for a in shape.arguments
    ):
        return f"{shape.name}Of{'And'.join(map(_word, shape.arguments))}"
    is_named = isinstance(shape, Values) and shape.is_named
    return shape.name if is_named or isinstance(shape, (Record, Alias)) else ""


def _word(shape: Shape) -> str:
    if isinstance(shape, (ListOf, MapOf)):
        return f"{shape.name.title()}Of{_word(shape.item)}"
    return component_name(shape) or shape.name[:1].upper() + shape.name[1:]


class SchemaWriter:
    """`refer` gives the reference to a named shape, whose `body` its caller then asks for."""

    def __init__(self, refer: Callable[[Shape], Json]) -> None:
        self.refer = refer

    def schema(self, shape: Shape) -> Json:
        return self.refer(shape) if component_name(shape) else self.body(shape)

    def body(self, shape: Shape) -> Json:
        match shape:
            case Record():
                return self.record(shape)
            case Alias():
                return self.schema(shape.target())
            case Values():
                return _values(shape)
            case Nullable():
                return {"anyOf": [self.schema(shape.shape), {"type": "null"}]}
            case Union():
                members = [self.schema(member) for member in shape.shapes]
                return {"oneOf" if shape.exclusive else "anyOf": members}
            case ListOf():
                return {"type": "array", "items": self.schema(shape.item)}
            case TupleOf():
                count = len(shape.items)
                array = {"type": "array", "minItems": count, "maxItems": count}
                prefix = [self.schema(item) for item in shape.items]
                return {**array, "prefixItems": prefix} if prefix else array
            case MapOf():
                body = {
                    "type": "object",
                    "additionalProperties": self.schema(shape.item),
                }
                if shape.key is not STRING:
                    body["propertyNames"] = self.schema(shape.key)
                return body
            case Constrained():
                return self.constrained(
                    self.schema(shape.base), shape.constraints.given
                )
            case Formatted():
                return {**self.schema(shape.base), "format": shape.format}
        return shape.keywords()

    def record(self, record: Record) -> Json:
        body = record.body()
        schema: Json = {"type": "object"}
        doc = record.cls.__doc__ if record.cls else None
        if doc and not doc.startswith(f"{record.cls.__name__}("):  # The made-up one.
            schema["description"] = cleandoc(doc)
        schema["properties"] = {
            key: self.field(field, key in body.read_only)
            for key, field in body.fields.items()
        }
        if body.required:
            schema["required"] = [key for key in body.fields if key in body.required]
        if body.extra is not ANY:
            extra = body.extra is not NEVER and self.schema(body.extra)
            schema["additionalProperties"] = extra
        return self.constrained(
            schema, body.constraints.given if body.constraints else {}
        )

    def field(self, field: Field, is_read_only: bool) -> Json:
        schema = {**self.schema(field.shape)}
        if field.suggested is not ABSENT:
            schema["default"] = copy_json(field.suggested)
        if is_read_only:
            schema["readOnly"] = True
        if field.write_only:
            schema["writeOnly"] = True
        return schema

    def constrained(self, base: Json, given: dict[str, Any]) -> Json:
        added = {_keyword(name): self.argument(name, given[name]) for name in given}
        if _groups(base).isdisjoint(_groups(added)):
            return {**base, **added}
        return {**base, "allOf": [*base.get("allOf", ()), added]}

    def argument(self, name: str, argument: Any) -> Any:
        if name == "pattern_properties":
            return {pattern.written: self.schema(shape) for pattern, shape in argument}
        match argument:
            case Shape():
                return self.schema(argument)
            case Pattern():
                return argument.written
            case list() | tuple():
                return [self.argument("", item) for item in argument]
            case dict():
                return {key: self.argument("", item) for key, item in argument.items()}
        return argument


def _values(shape: Values) -> Json:
    values = list(shape.by_identity.values())
    if shape.open:
        return {"type": "string", "x-extensible-enum": values}
    listed = {"const": values[0]} if len(values) == 1 else {"enum": values}
    return {"type": "string", **listed} if shape.kinds == {str} else listed


def _keyword(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def _groups(schema: Json) -> set[str]:
    """Keywords of one group change each other's meaning within one object."""
    groups = {
        "patternProperties": "properties",
        "additionalProperties": "properties",
        "prefixItems": "items",
    }
    return {groups.get(keyword, keyword) for keyword in schema}
