"""_encoders.py: a function for each dataclass."""

from typing import NamedTuple

from ... import ir
from ..emit.templating import Templates
from .classes import absent_value, base_class
from .imports import with_imports
from .naming import exported, private
from .text import literal

# CPython builds a longer dict display in pieces, at twice the cost for each key.
_LARGEST_DISPLAY = 15
_ATOMS = {ir.STRING, ir.INTEGER, ir.BOOLEAN, ir.NULL}


class Encoder(NamedTuple):
    name: str
    annotation: str
    shape: str
    keys: str
    """For a large record: the keys of a dict of nulls to copy, in place of a display."""
    displayed: list[tuple[str, str]]
    """Keys, each with its value."""
    stored: list[tuple[str, str, str]]
    """The same, with any condition under which each is written."""


def render_encoders(schema: ir.Schema, templates: Templates) -> str:
    module = _Module(schema)
    records = map(schema.flatten, schema.records)
    encoders = [module.encoder(record) for record in records if not record.typed_dict]
    return with_imports(
        templates.render("python/_encoders.py.jinja", encoders=encoders)
    )


class _Module:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.bases = {b.name for r in schema.records if (b := base_class(schema, r))}
        self.forms: dict[ir.Type, str] = {}

    def encoder(self, record: ir.Record) -> Encoder:
        schema, name, count = self.schema, private(record.name), len(record.params)
        annotation = f"models.{exported(schema, record.name)}"
        shape = f"shapes.{name}"
        if count:
            annotation += f"[{', '.join(['Any'] * count)}]"
            shape += f"({', '.join(['rt.ANY'] * count)})"
        always = [field.key for field in record.fields if not field.optional]
        keys = literal(always) if len(always) > _LARGEST_DISPLAY else ""
        encoder = Encoder(name, annotation, shape, keys, [], [])
        for field in record.fields:
            key, attribute = literal(field.key), f"model.{schema.python_name(field)}"
            value = self.form(field.type).replace("{}", attribute)
            nullable = schema.nullable(field.type)
            if keys and not field.optional:
                condition = f"{attribute} is not None" if nullable else ""
                encoder.stored.append((key, value, condition))
                continue
            if nullable and value != attribute:
                value = f"None if {attribute} is None else {value}"
            if field.optional:
                condition = f"{attribute} is not {absent_value(schema, field)}"
                encoder.stored.append((key, value, condition))
            else:
                encoder.displayed.append((key, value))
        return encoder

    def form(self, type_: ir.Type) -> str:
        """The expression that encodes `{}`, if it is not null."""
        if (form := self.forms.get(type_)) is None:
            form = self.forms[type_] = self.choose(type_)
        return form

    def choose(self, type_: ir.Type) -> str:
        """Where the type allows it, a way that saves looking up the value's class."""
        if self.is_atomic(type_):
            return "{}"
        match [shape for shape in self.schema.alternatives(type_) if shape != ir.NULL]:
            case [ir.NUMBER]:
                return "rt.finite({})"
            case [ir.ListOf(item) | ir.MapOf(_, item)] if self.is_atomic(item):
                return "{}.copy()"
            case [ir.ListOf(item)] if function := self.function(item):
                return f"list(map({function}, {{}}))"
            case [ir.MapOf()]:
                return "rt.encode_map({})"
            case [shape] if function := self.function(shape):
                return f"{function}({{}})"
        return "rt.encode({})"

    def function(self, type_: ir.Type) -> str | None:
        """A dataclass's encoder, unless the value may be a subclass with more fields."""
        record = self.schema.record(type_)
        if not record or record.typed_dict or record.name in self.bases:
            return None
        return f"encode_{private(record.name)}"

    def is_atomic(self, type_: ir.Type) -> bool:
        return all(
            shape in _ATOMS
            or isinstance(shape, ir.Literal)
            or isinstance(self.schema.lookup(shape), ir.Vocabulary)
            for shape in self.schema.alternatives(type_)
        )
