"""models.ts and codecs.ts: the types, lists and constants, as people read them."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ...plan import calls
from ..emit.templating import Templates
from . import text
from .annotations import Annotations, either
from .module import Module
from .naming import exported, parameters


class Field(NamedTuple):
    """Public, like Record: docs/templates.md describes both."""

    key: str
    name: str
    annotation: str
    optional: bool
    doc: str
    comment: str


class Record(NamedTuple):
    name: str
    type_parameters: str
    base: str | None
    fields: list[Field]
    extra: str | None
    doc: str
    comment: str


class Alias(NamedTuple):
    name: str
    type_parameters: str
    annotation: str
    comment: str


class Term(NamedTuple):
    literal: str
    comment: str


class Vocabulary(NamedTuple):
    name: str
    list_name: str
    terms: list[Term]
    open: bool
    comment: str


class Constant(NamedTuple):
    name: str
    value: str
    is_list: bool
    comment: str


class Codec(NamedTuple):
    name: str
    params: tuple[str, ...]
    annotation: str


def render_models(schema: ir.Schema, templates: Templates) -> str:
    module, files = Module(schema, "models"), calls.file_fields(schema)
    return module.write(
        templates,
        constants=[_constant(schema, c) for _, c in sorted(schema.constants.items())],
        vocabularies=[_vocabulary(schema, each) for each in schema.vocabularies],
        types=[
            _record(module, d, files) if isinstance(d, ir.Record) else _alias(module, d)
            for _, d in sorted(schema.definitions.items())
            if not isinstance(d, ir.Vocabulary)
        ],
    )


def render_codecs(schema: ir.Schema, templates: Templates) -> str:
    module = Module(schema, "codecs")
    annotations = Annotations(module)
    codecs = [
        Codec(name, each.params, annotations.of(ir.ref_to(each)))
        for name, each in sorted(schema.definitions.items())
    ]
    return module.write(templates, codecs=codecs)


def _constant(schema: ir.Schema, constant: ir.Constant) -> Constant:
    return Constant(
        exported(schema, constant.name),
        text.literal(constant.value.data),
        constant.value.kind == "array",
        text.comment(constant),
    )


def _vocabulary(schema: ir.Schema, vocabulary: ir.Vocabulary) -> Vocabulary:
    return Vocabulary(
        exported(schema, vocabulary.name),
        vocabulary.list_name,
        [Term(text.literal(t.value), text.comment(t, 2)) for t in vocabulary.terms],
        vocabulary.open,
        text.comment(vocabulary),
    )


def _alias(module: Module, alias: ir.Alias) -> Alias:
    annotations = Annotations(module)
    annotation = annotations.of(_unfolded(module.schema, alias.type))
    return Alias(
        annotations.name(alias.name),
        text.angled(parameters(alias, annotations.params)),
        annotation,
        text.comment(alias),
    )


def _unfolded(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    """TypeScript allows `type A = A[]`, but not `type A = List<A>` for an alias List."""
    match type_:
        case ir.Constrained(base) if not isinstance(base, ir.Scalar):
            return _unfolded(schema, base)
        case ir.Union():
            return ir.union(_unfolded(schema, member) for member in type_.members)
        case ir.Ref(_, args) if args and (expanded := schema.expand(type_)):
            named = (schema.definitions[name] for name in graph.names_in(args))
            if any(isinstance(definition, ir.Alias) for definition in named):
                return _unfolded(schema, expanded)
    return type_


def _record(module: Module, record: ir.Record, files: set[tuple[str, str]]) -> Record:
    schema, annotations = module.schema, Annotations(module)
    base = _base(schema, record, files)
    shown = record if base else schema.flatten(record)
    members = {
        field.key: (
            annotations.members_with_files(field.type)
            if (record.name, field.key) in files
            else annotations.members(field.type)
        )
        for field in shown.fields
    }
    extra = None
    if _has_index(shown) and not base:
        # An index signature speaks of the declared keys as well.
        found = annotations.members(shown.extra)
        found += (member for each in members.values() for member in each)
        if any(field.optional for field in shown.fields):
            found.append("undefined")
        extra = either(found)
    extends = annotations.of(base) if base else None
    return Record(
        annotations.name(record.name),
        text.angled(parameters(record, annotations.params)),
        extends,
        [_field(field, either(members[field.key])) for field in shown.fields],
        extra,
        record.doc,
        text.comment(record),
    )


def _base(
    schema: ir.Schema, record: ir.Record, files: set[tuple[str, str]]
) -> ir.Ref | None:
    """What the interface extends. A record that may disagree with its base stands alone."""
    if not (record.extends and (base := schema.record(record.extends))):
        return None
    flat = schema.flatten(record)
    only_adds = len(flat.fields) == len(base.fields) + len(record.fields)
    inherits_files = any((record.name, field.key) in files for field in base.fields)
    agrees = only_adds and not (inherits_files or _has_index(base) or _has_index(flat))
    return record.extends if agrees else None


def _has_index(record: ir.Record) -> bool:
    """An interface with no members at all would admit strings and numbers too."""
    return record.extra not in (ir.ANY, ir.NEVER) or not record.fields


def _field(field: ir.Field, annotation: str) -> Field:
    comment = text.comment(field, 2, _tags(field))
    name = text.key(field.key)
    return Field(field.key, name, annotation, field.optional, field.doc, comment)


def _tags(field: ir.Field) -> Iterator[str]:
    for type_ in (
        field.type.members if isinstance(field.type, ir.Union) else [field.type]
    ):
        if isinstance(type_, ir.Scalar) and type_.name in ir.NATIVE_SCALARS:
            yield f"format {type_.name}"
    if field.default:
        yield f"default {field.default}"
