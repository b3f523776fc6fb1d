"""From drafts to a schema: final names, and whatever takes the whole of it to see."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from ... import ir
from ...ir import Schema
from ...support import names
from ..importer.naming import assign_names, digest
from ..importer.rewriting import renamer, rewrite
from ..importer.simplify import Simplifier
from .discriminators import Subtype
from .drafts import Draft, name_drafts
from .subschema import Subschema
from .subtypes import admit_subtypes


def assemble(
    schema: Schema,
    drafts: list[Draft],
    subtypes: Mapping[Subschema, list[Subtype]],
    pinned: Container[str],
) -> tuple[Schema, set[str]]:
    """Add the drafts to a schema whose services refer to them.

    Also gives the names of those that the source leaves unnamed.
    """
    final = name_drafts(drafts, pinned)
    definitions = {
        final[draft.ref.name]: replace(draft.definition, name=final[draft.ref.name])
        for draft in drafts
        if draft.definition
    }
    # Types still hold the temporary names, so the simplifier looks them up by those.
    drafted = Schema(
        "", definitions={old: definitions[new] for old, new in final.items()}
    )
    schema = replace(schema, definitions=dict(sorted(definitions.items())))
    schema = rewrite(schema, Simplifier(drafted).simplify, renamer(final))
    bases = {final[d.ref.name]: final[d.base.name] for d in drafts if d.base}
    extended = {name: _extend(schema, name, base) for name, base in bases.items()}
    schema = replace(schema, definitions={**schema.definitions, **extended})
    named = {d.origin.owner: final[d.ref.name] for d in drafts if d.is_named}
    # The class inside a nullable definition stands where that does, and has its name.
    named_at = {
        draft.origin.labels
        for draft in drafts
        if draft.is_named and draft.origin.owner.has_own_name
    }
    unnamed = {final[d.ref.name] for d in drafts if d.origin.labels not in named_at}
    return _list_vocabularies(admit_subtypes(schema, subtypes, named)), unnamed


def _list_vocabularies(schema: Schema) -> Schema:
    """Give another name to each runtime list whose derived one is taken."""

    def candidates(name: str) -> Iterator[str]:
        yield names.list_name(name)
        yield (spelled := f"{names.snake_case(name).upper()}_VALUES")
        yield f"{spelled}_{digest(name).upper()}"

    assigned = assign_names(
        {v.name: candidates(v.name) for v in schema.vocabularies}, schema.definitions
    )
    changed = {
        v.name: replace(v, listed_as=assigned[v.name])
        for v in schema.vocabularies
        if assigned[v.name] != v.list_name
    }
    return replace(schema, definitions={**schema.definitions, **changed})


def _extend(schema: Schema, name: str, base_name: str) -> ir.Definition:
    """A record extends one to which it only adds fields."""
    record, base = schema.definitions[name], schema.definitions[base_name]
    if not (isinstance(record, ir.Record) and isinstance(base, ir.Record)):
        return record
    inherited = set(base.fields)
    added = tuple(field for field in record.fields if field not in inherited)
    if (
        len(added) + len(inherited) != len(record.fields)
        or base.extra not in (ir.ANY, record.extra)
        or base.constraints
    ):
        return record
    return replace(record, fields=added, extends=ir.Ref(base_name, (), record.at))
