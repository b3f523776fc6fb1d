"""models.ts: the types, lists and constants, as people read them."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ..emit.templating import Templates
from . import text
from .annotations import Annotations
from .naming import exported, parameters


class Line(NamedTuple):
    doc: str
    code: str


class Binding(NamedTuple):
    doc: str
    name: str
    value: str


class Vocabulary(NamedTuple):
    doc: str
    name: str
    list_name: str
    terms: list[Line]


class Interface(NamedTuple):
    doc: str
    head: str
    members: list[Line]


def render_models(schema: ir.Schema, templates: Templates) -> str:
    definitions = (definition for _, definition in sorted(schema.definitions.items()))
    return templates.render(
        "typescript/models.ts.jinja",
        constants=[_constant(schema, c) for _, c in sorted(schema.constants.items())],
        vocabularies=[_vocabulary(schema, v) for v in schema.vocabularies],
        types=[
            _interface(schema, d) if isinstance(d, ir.Record) else _alias(schema, d)
            for d in definitions
            if not isinstance(d, ir.Vocabulary)
        ],
    )


def _constant(schema: ir.Schema, constant: ir.Constant) -> Binding:
    value = text.literal(constant.value.data)
    value += " as const" * (constant.value.kind == "array")
    return Binding(text.comment(constant), exported(schema, constant.name), value)


def _vocabulary(schema: ir.Schema, vocabulary: ir.Vocabulary) -> Vocabulary:
    return Vocabulary(
        text.comment(vocabulary),
        exported(schema, vocabulary.name),
        vocabulary.list_name,
        [Line(text.comment(t, 2), text.literal(t.value)) for t in vocabulary.terms],
    )


def _alias(schema: ir.Schema, alias: ir.Alias) -> Binding:
    annotations = Annotations(schema)
    value = annotations.of(_unfolded(schema, alias.type))
    return Binding(text.comment(alias), _head(annotations, alias), value)


def _unfolded(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    """TypeScript allows `type A = A[]`, but not `type A = List<A>` for an alias List."""
    match type_:
        case ir.Constrained():
            return _unfolded(schema, type_.base)
        case ir.Union():
            return ir.union(_unfolded(schema, member) for member in type_.members)
        case ir.Ref(_, args) if args and (expanded := schema.expand(type_)):
            named = (schema.definitions[name] for name in graph.names_in(args))
            if any(isinstance(definition, ir.Alias) for definition in named):
                return _unfolded(schema, expanded)
    return type_


def _interface(schema: ir.Schema, record: ir.Record) -> Interface:
    annotations, base = Annotations(schema), _base(schema, record)
    shown = record if base else schema.flatten(record)
    members = [_member(annotations, field) for field in shown.fields]
    if _has_index(shown) and not base:
        members.append(Line("", f"[key: string]: {_index_type(annotations, shown)}"))
    extends = f" extends {annotations.of(base)}" if base else ""
    head = _head(annotations, record) + extends
    return Interface(text.comment(record), head, members)


def _base(schema: ir.Schema, record: ir.Record) -> ir.Ref | None:
    """What the interface extends. A record that may disagree with its base stands alone."""
    if not (record.extends and (base := schema.record(record.extends))):
        return None
    flat = schema.flatten(record)
    only_adds = len(flat.fields) == len(base.fields) + len(record.fields)
    agrees = only_adds and not (_has_index(base) or _has_index(flat))
    return record.extends if agrees else None


def _has_index(record: ir.Record) -> bool:
    """An interface with no members at all would admit strings and numbers too."""
    return record.extra not in (ir.ANY, ir.NEVER) or not record.fields


def _index_type(annotations: Annotations, record: ir.Record) -> str:
    """An index signature speaks of the declared keys as well."""
    types = ir.union([record.extra, *(field.type for field in record.fields)])
    has_optional = any(field.optional for field in record.fields)
    return annotations.of(types) + " | undefined" * has_optional


def _member(annotations: Annotations, field: ir.Field) -> Line:
    name = text.key(field.key) + "?" * field.optional
    doc = text.comment(field, 2, _tags(field))
    return Line(doc, f"{name}: {annotations.of(field.type)}")


def _tags(field: ir.Field) -> Iterator[str]:
    for type_ in (
        field.type.members if isinstance(field.type, ir.Union) else [field.type]
    ):
        if isinstance(type_, ir.Scalar) and type_.name in ir.NATIVE_SCALARS:
            yield f"format {type_.name}"
    if field.default:
        yield f"default {field.default}"


def _head(annotations: Annotations, definition: ir.Definition) -> str:
    """Asked for once the body is written, which shows what parameters it uses."""
    params = ", ".join(parameters(definition, annotations.params))
    return annotations.name(definition.name) + f"<{params}>" * bool(params)
