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
    leading: list[tuple[str, str]]
    """The keys before the first optional one, which go in one dict display."""
    following: list[tuple[str, str, str]]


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
            value = self.form(field.type).replace("{}", attribute)
            if field.optional:
                absent = absent_value(self.schema, field)
                encoder.following.append((key, value, f"{attribute} is not {absent}"))
            elif encoder.following:
                encoder.following.append((key, value, ""))
            else:
                encoder.leading.append((key, value))
        return encoder

    def form(self, type_: ir.Type) -> str:
        """The expression that encodes `{}`."""
        if (form := self.forms.get(type_)) is None:
            form = self.forms[type_] = self.choose(type_)
        return form

    def choose(self, type_: ir.Type) -> str:
        shapes = self.schema.alternatives(type_)
        others = [shape for shape in shapes if not self.is_atom(shape)]
        present = [shape for shape in shapes if shape != ir.NULL]
        direct = None
        if not others:
            return "{}"
        if present == [ir.NUMBER]:
            return "rt.finite({})"
        if len(present) == 1:
            direct = self.direct(present[0])
        if direct and len(shapes) > 1:
            return f"None if {{}} is None else {direct}"
        return direct or "rt.encode({})"

    def direct(self, shape: ir.Type) -> str | None:
        """A way that saves looking up the value's class."""
        if not isinstance(shape, ir.ListOf):
            return (function := self.function(shape)) and f"{function}({{}})"
        items = self.schema.alternatives(shape.item)
        if all(map(self.is_atom, items)):
            return "{}.copy()"
        function = self.function(items[0]) if len(items) == 1 else None
        return function and f"[{function}(item) for item in {{}}]"

    def function(self, shape: ir.Type) -> str | None:
        """None where the value may be of a subclass, whose fields must not be lost."""
        record = self.schema.lookup(shape)
        if not isinstance(record, ir.Record) or record.name in self.bases:
            return None
        return (
            None
            if self.schema.flatten(record).typed_dict
            else f"encode_{private(record.name)}"
        )

    def is_atom(self, shape: ir.Type) -> bool:
        is_vocabulary = isinstance(self.schema.lookup(shape), ir.Vocabulary)
        return shape in _ATOMS or is_vocabulary or isinstance(shape, ir.Literal)
