"""_encoders.py: a function for each dataclass."""

from typing import NamedTuple

from ... import ir
from ...templating import Templates
from .classes import absent_value, base_class
from .imports import with_imports
from .naming import exported, private
from .text import literal

_ATOMS = {ir.STRING, ir.INTEGER, ir.BOOLEAN, ir.NULL}


class Encoder(NamedTuple):
    name: str
    annotation: str
    shape: str
    always: list[tuple[str, str]]
    """Keys, each with its value."""
    optional: list[tuple[str, str, str]]
    """The same, with the condition under which each is written."""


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
        name, count = private(record.name), len(record.params)
        annotation = f"models.{exported(self.schema, record.name)}"
        shape = f"shapes.{name}"
        if count:
            annotation += f"[{', '.join(['Any'] * count)}]"
            shape += f"({', '.join(['rt.ANY'] * count)})"
        encoder = Encoder(f"encode_{name}", annotation, shape, [], [])
        for field in record.fields:
            key, attribute = (
                literal(field.key),
                f"model.{self.schema.python_name(field)}",
            )
            form = self.form(field.type)
            if self.schema.nullable(field.type) and form != "{}":
                form = f"None if {{}} is None else {form}"
            value = form.replace("{}", attribute)
            if field.optional:
                condition = f"{attribute} is not {absent_value(self.schema, field)}"
                encoder.optional.append((key, value, condition))
            else:
                encoder.always.append((key, value))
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
