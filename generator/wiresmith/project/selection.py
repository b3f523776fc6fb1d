"""The part of a schema that somebody uses, and whether a change has reached it."""

from collections.abc import Iterable
from dataclasses import replace

from .. import ir
from ..ir import directions, graph


def select(schema: ir.Schema, only: Iterable[str]) -> ir.Schema:
    """The part that `only` names. Raises SchemaError for a name that the schema lacks."""
    return graph.subset(schema, _as_declared(schema, only))


def select_remaining(schema: ir.Schema, only: Iterable[str]) -> ir.Schema:
    """The same for a review, to which a name that has gone is a change and no fault."""
    return select(schema, known_names(schema, only))


def known_names(schema: ir.Schema, only: Iterable[str]) -> set[str]:
    names, choices = list(only), graph.choices(schema)
    declared = zip(names, _as_declared(schema, names))
    return {name for name, own in declared if own in choices}


def without_examples(schema: ir.Schema) -> ir.Schema:
    definitions = {name: _without_examples(d) for name, d in schema.definitions.items()}
    return replace(schema, definitions=definitions)


def has_moved(old: ir.Schema, new: ir.Schema) -> bool:
    """Whether two parts differ in more than examples and what is said of the whole."""
    new = replace(
        new,
        name=old.name,
        version=old.version,
        doc=old.doc,
        about=old.about,
        root=old.root,
        naming=replace(old.naming, exceptions=new.naming.exceptions),
    )
    return old != new and _canonical(old) != _canonical(new)


def _as_declared(schema: ir.Schema, only: Iterable[str]) -> list[str]:
    """`RecipeInput` comes with `Recipe`, which declares it."""
    inputs = schema.inputs or directions.input_names(schema)
    declared_by = {input_name: name for name, input_name in inputs.items()}
    return [declared_by.get(name, name) for name in only]


def _without_examples(definition: ir.Definition) -> ir.Definition:
    if isinstance(definition, ir.Vocabulary):
        return definition
    if isinstance(definition, ir.Record) and any(f.examples for f in definition.fields):
        fields = tuple(replace(field, examples=()) for field in definition.fields)
        return replace(definition, fields=fields, examples=())
    return replace(definition, examples=()) if definition.examples else definition


def _canonical(schema: ir.Schema) -> str:
    from ..frontend.native.writer import write_schema

    naming = replace(schema.naming, exceptions=tuple(sorted(schema.naming.exceptions)))
    return write_schema(replace(without_examples(schema), naming=naming))
