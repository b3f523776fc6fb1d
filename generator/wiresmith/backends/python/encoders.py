"""The encoders of one module: a function for each dataclass."""

from typing import NamedTuple

from ... import ir
from ..emit.code import call, chain, code
from ..emit.symbols import Symbol
from .classes import absent_value
from .module import Module
from .naming import private
from .package import Package
from .scope import RUNTIME
from .text import list_of, literal

# CPython builds a longer dict display in pieces, at twice the cost for each key.
_LARGEST_DISPLAY = 15
# It refuses a float, so that NaN cannot pass for an integer.
_INDEX = Symbol("operator", "index")


class Entry(NamedTuple):
    key: str
    value: str
    condition: str = ""
    """Under which the key is written, if not always."""


class Encoder(NamedTuple):
    name: str
    parameter: str
    shape: str
    blank: str
    """For a large record: a dict of nulls to copy, in place of a display."""
    displayed: list[Entry]
    stored: list[Entry]


class Encoders:
    def __init__(
        self, package: Package, module: Module, definitions: list[ir.Definition]
    ) -> None:
        self._package, self._module, self._schema = package, module, package.schema
        self._own = {definition.name for definition in definitions}
        self._unchanged: dict[ir.Type, bool] = {}
        self.constants: list[tuple[str, str]] = []
        records = (d for d in definitions if isinstance(d, ir.Record))
        flattened = map(self._schema.flatten, records)
        self.functions = [self._encoder(r) for r in flattened if not r.typed_dict]

    def _encoder(self, record: ir.Record) -> Encoder:
        module, schema = self._module, self._schema
        type_ = ir.Ref(record.name, (ir.ANY,) * len(record.params))
        always = [field.key for field in record.fields if not field.optional]
        blank = (
            f"blank_{private(record.name)}" if len(always) > _LARGEST_DISPLAY else ""
        )
        if blank:
            self.constants.append(
                (blank, module.shapes.build("blank", literal(always)))
            )
        name = f"encode_{private(record.name)}"
        parameter = code("model", ": ", module.annotation(type_))
        encoder = Encoder(name, parameter, module.shape(type_), blank, [], [])
        for field in record.fields:
            key, attribute = literal(field.key), f"model.{schema.python_name(field)}"
            holds_files = (record.name, field.key) in self._package.file_fields
            value = self._value(ir.ANY if holds_files else field.type, attribute)
            nullable = schema.nullable(field.type)
            if blank and not field.optional:
                condition = f"{attribute} is not None" if nullable else ""
                encoder.stored.append(Entry(key, value, condition))
                continue
            if nullable and value != attribute:
                value = chain(
                    [" if ", " else "], ["None", f"{attribute} is None", value]
                )
            if field.optional:
                condition = f"{attribute} is not {absent_value(module, field)}"
                encoder.stored.append(Entry(key, value, condition))
            else:
                encoder.displayed.append(Entry(key, value))
        return encoder

    def _value(self, type_: ir.Type, subject: str) -> str:
        """Encodes what is not null. Where it can, it spares the lookup by class."""
        if self._is_unchanged(type_):
            return subject
        if function := self._function(type_, or_null=True):
            return call(function, subject)
        match self._alternatives(type_):
            case [ir.ListOf(item) | ir.MapOf(_, item)] if self._is_unchanged(item):
                return f"{subject}.copy()"
            case [ir.ListOf(item)] if function := self._function(item):
                loop = chain([" for "], [call(function, "item"), f"item in {subject}"])
                return list_of([loop])
            case [ir.MapOf()]:
                return self._module.shapes.build("encode_map", subject)
        return self._module.shapes.build("encode", subject)

    def _function(self, type_: ir.Type, or_null: bool = False) -> str | None:
        """One that encodes every value of the type."""
        shapes = (
            self._alternatives(type_) if or_null else self._schema.alternatives(type_)
        )
        if len(shapes) != 1:
            return None
        if shapes[0] == ir.INTEGER:
            return self._module.use(_INDEX)
        if shapes[0] == ir.NUMBER:
            return f"{self._module.use(RUNTIME)}.finite"
        record = self._schema.lookup(shapes[0])
        if not isinstance(record, ir.Record) or self._schema.flatten(record).typed_dict:
            return None
        if record.name in self._package.bases:  # A subclass has more fields.
            return None
        name = f"encode_{private(record.name)}"
        if record.name not in self._own:
            self._module.borrow(name, self._package.homes[record.name])
        return name

    def _alternatives(self, type_: ir.Type) -> list[ir.Type]:
        return [shape for shape in self._schema.alternatives(type_) if shape != ir.NULL]

    def _is_unchanged(self, type_: ir.Type) -> bool:
        if (answer := self._unchanged.get(type_)) is None:
            answer = self._unchanged[type_] = all(
                shape in (ir.STRING, ir.BOOLEAN)
                or isinstance(shape, ir.Literal)
                or isinstance(self._schema.lookup(shape), ir.Vocabulary)
                for shape in self._alternatives(type_)
            )
        return answer
