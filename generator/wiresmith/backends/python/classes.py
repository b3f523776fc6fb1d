"""Records as dataclasses and TypedDicts."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ...support.names import is_attribute_name
from .annotations import Annotations
from .naming import BUILTINS
from .text import docstring, literal, notes


class Class(NamedTuple):
    name: str
    bases: str
    preamble: list[str]
    doc: str
    attributes: list[tuple[str, str]]
    """Declarations, each with its docstring."""


def classes(module: Annotations, reads_only: bool) -> Iterator[Class]:
    """By name, except that a base comes before its first subclass."""
    schema, options = module.schema, "slots=True, kw_only=True"
    if reads_only:  # Making these methods is most of the cost of a dataclass.
        options += ", init=False, repr=False, eq=False"
    records = {record.name: record for record in schema.records}
    bases = {name: base_class(schema, record) for name, record in records.items()}
    order = sorted(records, key=lambda name: name not in BUILTINS)
    for [name] in graph.components(order, lambda n: [b.name for b in [bases[n]] if b]):
        flat, base = schema.flatten(records[name]), bases[name]
        fields = records[name].fields if base else flat.fields
        if flat.typed_dict:
            yield from _typed_dict(module, flat, fields, base)
        else:
            yield _dataclass(module, flat, fields, base, options)


def base_class(schema: ir.Schema, record: ir.Record) -> ir.Ref | None:
    """Type checkers let no subclass retype an attribute, so such a record stands alone."""
    if not record.extends or not (base := schema.record(record.extends)):
        return None
    retypes = {f.key for f in base.fields} & {f.key for f in record.fields}
    flat = schema.flatten(record)
    same = flat.typed_dict == base.typed_dict and flat.extra == base.extra
    return record.extends if same and not retypes else None


def absent_value(schema: ir.Schema, field: ir.Field) -> str:
    """What the attribute of an optional field holds without its key."""
    return "ABSENT" if schema.nullable(field.type) else "None"


def constant_default(schema: ir.Schema, field: ir.Field) -> str | None:
    """A default that is its own model and can be shared, as an expression."""
    if field.default is None or field.default.kind in ("array", "object"):
        return None
    data, shapes = field.default.data, schema.alternatives(field.type)
    if type(data) is str and any(ir.Scalar(n) in shapes for n in ir.NATIVE_SCALARS):
        return None
    whole = type(data) is float and data.is_integer() and ir.NUMBER not in shapes
    return literal(int(data) if whole else data)


def _dataclass(
    module: Annotations,
    record: ir.Record,
    fields: tuple[ir.Field, ...],
    base: ir.Ref | None,
    options: str,
) -> Class:
    bases = [module.of_base(base) if base else module.helper("._runtime", "Model")]
    if record.params:
        params = ", ".join(map(module.name, record.params))
        bases.append(f"{module.helper('typing', 'Generic')}[{params}]")
    decorator = f"@{module.helper('dataclasses', 'dataclass')}({options})"
    names = list(map(module.schema.python_name, fields))
    with module.in_class(names):
        attributes = [
            (f"{name}: {_declaration(module, record, f)}", docstring(notes(f), 4))
            for name, f in zip(names, fields)
        ]
        if not base and record.extra not in (ir.ANY, ir.NEVER):
            extra = module.of(ir.MapOf(ir.STRING, record.extra))
            attributes.append((f"extra_fields: {extra} | None = None", ""))
    doc = docstring(notes(record), 4)
    return Class(
        module.name(record.name), ", ".join(bases), [decorator], doc, attributes
    )


def _declaration(module: Annotations, record: ir.Record, field: ir.Field) -> str:
    annotation = module.of_field(field)
    if field.optional:
        absent = absent_value(module.schema, field)
        if absent != "None":
            absent = module.helper("._runtime", absent)
        return f"{annotation} = {absent}"
    if field.default is None:
        return annotation
    if constant := constant_default(module.schema, field):
        return f"{annotation} = {constant}"
    if field.default.data == [] and isinstance(field.type, ir.ListOf):
        factory = module.helper("builtins", "list")
    else:
        arguments = f"{module.name(record.name)}, {literal(field.key)}"
        factory = f"lambda: {module.helper('._runtime', 'default_of')}({arguments})"
    return f"{annotation} = {module.helper('dataclasses', 'field')}(default_factory={factory})"


def _typed_dict(
    module: Annotations,
    record: ir.Record,
    fields: tuple[ir.Field, ...],
    base: ir.Ref | None,
) -> Iterator[Class]:
    """Python 3.10 has no NotRequired, so optional keys go in a class of their own."""
    name, root = module.name(record.name), module.helper("typing", "TypedDict")
    bases = [module.of_base(base)] if base else []
    preamble: list[str] = []
    groups = []
    for part, is_optional in (("Required", False), ("Optional", True)):
        group = [f for f in fields if f.optional == is_optional]
        # A class statement cannot spell every key.
        odd = {f.key: module.of(f.type) for f in group if not is_attribute_name(f.key)}
        if odd:
            bases.append(f"_{name}{part}Keys")
            arguments = f'"{bases[-1]}", {literal(odd)}{", total=False" * is_optional}'
            preamble += [f"{bases[-1]} = {root}({arguments})", "", ""]
        with module.in_class(f.key for f in fields):
            plain = (f for f in group if f.key not in odd)
            groups.append(
                [
                    (f"{f.key}: {module.of(f.type)}", docstring(notes(f), 4))
                    for f in plain
                ]
            )
    required, optional = groups
    heading = ", ".join(bases) or root
    if required and optional:
        yield Class(f"_{name}Required", heading, preamble, "", required)
        heading, preamble = f"_{name}Required", []
    heading += ", total=False" * bool(optional)
    yield Class(
        name, heading, preamble, docstring(notes(record), 4), optional or required
    )
