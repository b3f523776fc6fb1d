"""Records as dataclasses and TypedDicts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ...plan.shapes import tag_default
from ...support.names import is_attribute_name
from ..emit.code import call, chain, code
from ..emit.symbols import Symbol
from .module import Module
from .naming import BUILTINS
from .package import Package
from .scope import ABSENT
from .text import docstring, keyword, literal, notes, subscript
from .type_hints import FILE, LIST

_ABSENT_TYPE = Symbol("._runtime", "Absent")
_DEFAULT_OF = Symbol("._runtime", "default_of")
_FIELD = Symbol("dataclasses", "field")
_TYPED_DICT = Symbol("typing", "TypedDict")


class Field(NamedTuple):
    """docs/templates.md describes these attributes, and those of `Record`."""

    name: str
    key: str
    annotation: str
    default: str
    required: bool
    doc: str
    docstring: str


class Record(NamedTuple):
    name: str
    bases: list[str]
    fields: list[Field]
    doc: str = ""
    docstring: str = ""
    options: tuple[str, ...] = ()
    """The arguments of `@dataclass`. A TypedDict has none."""
    odd_keys: tuple[tuple[str, str], ...] = ()
    """For a TypedDict, bases that are made by a call: each name with that call."""


def classes(
    package: Package, module: Module, records: list[ir.Record], options: tuple[str, ...]
) -> Iterator[Record]:
    """By name, except that a base comes before its first subclass."""
    bases, by_name = package.base_classes, {record.name: record for record in records}
    order = sorted(by_name, key=lambda name: name not in BUILTINS)
    for [name] in graph.components(
        order, lambda n: [bases[n].name] if n in bases else []
    ):
        writer = _ClassWriter(package, module, by_name[name])
        if writer.record.typed_dict:
            yield from writer.typed_dicts()
        else:
            yield writer.dataclass(options)


def absent_value(module: Module, field: ir.Field) -> str:
    """What the attribute of an optional field holds without its key."""
    return module.use(ABSENT) if module.schema.nullable(field.type) else "None"


def constant_default(schema: ir.Schema, field: ir.Field) -> str | None:
    """A default that is its own model and can be shared, as an expression."""
    default = field.default or tag_default(schema, field)
    if default is None or default.kind in ("array", "object"):
        return None
    data, shapes = default.data, schema.alternatives(field.type)
    if type(data) is str and any(ir.Scalar(n) in shapes for n in ir.NATIVE_SCALARS):
        return None
    is_whole = type(data) is float and data.is_integer() and ir.NUMBER not in shapes
    return literal(int(data) if is_whole and field.default else data)


class _ClassWriter:
    def __init__(self, package: Package, module: Module, declared: ir.Record) -> None:
        self.package, self.module, self.schema = package, module, package.schema
        self.record = self.schema.flatten(declared)
        self.name = module.model(declared.name)
        self.bases, self.fields = [], self.record.fields
        if base := package.base_classes.get(declared.name):
            # Its arguments are evaluated before later types exist.
            with module.hints.quoting(self.schema.definitions):
                self.bases, self.fields = [module.annotation(base)], declared.fields

    def dataclass(self, options: tuple[str, ...]) -> Record:
        module, record = self.module, self.record
        root = "FrozenModel" if self.package.options.frozen else "Model"
        bases = list(self.bases) or [module.use(Symbol("._runtime", root))]
        if record.params:
            generic = module.use(Symbol("typing", "Generic"))
            bases.append(subscript(generic, *map(module.model, record.params)))
        names = list(map(self.schema.python_name, self.fields))
        with module.in_class(names):
            fields = [
                _field(name, field, self._annotation(field), self._default(field))
                for name, field in zip(names, self.fields)
            ]
            if not self.bases and record.extra not in (ir.ANY, ir.NEVER):
                extra = ir.union([ir.MapOf(ir.STRING, record.extra), ir.NULL])
                annotation, default = module.annotation(extra), "None"
                if self.package.planner.holds_secret(record.extra):
                    default = call(module.use(_FIELD), "default=None", "repr=False")
                fields.append(
                    Field("extra_fields", "", annotation, default, False, "", "")
                )
        doc = notes(record)
        return Record(self.name, bases, fields, doc, docstring(doc, 4), options)

    def typed_dicts(self) -> Iterator[Record]:
        """Python 3.10 has no NotRequired, so optional keys go in a class of their own."""
        module, root = self.module, self.module.use(_TYPED_DICT)
        odd_keys, groups = [], []
        for part, is_optional in (("Required", False), ("Optional", True)):
            group = [field for field in self.fields if field.optional == is_optional]
            # A class statement cannot spell every key.
            plain = [field for field in group if is_attribute_name(field.key)]
            if odd := {
                f.key: self._type(f) for f in group if not is_attribute_name(f.key)
            }:
                name = f"_{self.name}{part}Keys"
                total = ["total=False"] if is_optional else []
                odd_keys.append((name, call(root, literal(name), literal(odd), *total)))
            with module.in_class(field.key for field in self.fields):
                groups.append([_field(f.key, f, self._type(f)) for f in plain])
        required, optional = groups
        bases = [*self.bases, *(name for name, _ in odd_keys)] or [root]
        if required and optional:
            name = f"_{self.name}Required"
            yield Record(name, bases, required, odd_keys=tuple(odd_keys))
            bases, odd_keys = [name], []
        doc = notes(self.record)
        yield Record(
            self.name,
            [*bases, "total=False"] if optional else bases,
            optional or required,
            doc,
            docstring(doc, 4),
            odd_keys=tuple(odd_keys),
        )

    def _type(self, field: ir.Field) -> str:
        if (self.record.name, field.key) in self.package.file_fields:
            return self.module.annotation(_with_files(self.schema, field.type))
        return self.module.annotation(field.type)

    def _annotation(self, field: ir.Field) -> str:
        """An attribute also has to say that its key is absent."""
        if not field.optional:
            return self._type(field)
        if not (kinds := self.schema.kinds(field.type)):
            return "None"
        absent = self.module.use(_ABSENT_TYPE) if "null" in kinds else "None"
        return chain(" | ", [self._type(field), absent])

    def _default(self, field: ir.Field) -> str:
        module, arguments = self.module, []
        if field.optional:
            value = self._optional_tag(field) or absent_value(module, field)
        else:
            value = constant_default(self.schema, field) or ""
        if not value and field.default:
            arguments.append(keyword("default_factory", self._factory(field)))
        if self.package.planner.is_secret(field):
            if value:
                arguments.append(keyword("default", value))
            arguments.append("repr=False")
        return call(module.use(_FIELD), *arguments) if arguments else value

    def _optional_tag(self, field: ir.Field) -> str | None:
        """A key that may be absent on the wire is still a tag that a new model needs."""
        is_tag = (self.record.name, field.key) in self.package.stated_tags
        values = self.schema.values(field.type) if is_tag or field.default else None
        if values and len(values) == 1 and (is_tag or field.default == values[0]):
            return constant_default(self.schema, replace(field, default=values[0]))
        return None

    def _factory(self, field: ir.Field) -> str:
        if field.default == ir.Value([]) and isinstance(field.type, ir.ListOf):
            return self.module.use(LIST)
        build = call(self.module.use(_DEFAULT_OF), self.name, literal(field.key))
        return code("lambda: ", build)


def _field(name: str, field: ir.Field, annotation: str, default: str = "") -> Field:
    doc = notes(field)
    return Field(
        name, field.key, annotation, default, field.required, doc, docstring(doc, 4)
    )


def _with_files(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    """The type of a multipart field, which holds a file or a list of them."""
    members: list[ir.Type] = []
    for shape in schema.alternatives(type_):
        if isinstance(shape, ir.ListOf):
            members.append(ir.ListOf(FILE))
        else:
            members.append(FILE if shape == ir.STRING else shape)
    return ir.union(members)
