"""Declarations that nothing needs."""

from ... import ir
from ...ir import graph
from ..usage import in_messages, reached
from .findings import Findings, warning


def unused_vocabularies(schema: ir.Schema) -> Findings:
    uses = graph.uses(schema)
    users = (*schema.definitions, *schema.functions, *schema.services, *schema.webhooks)
    used = {name for user in users for name in uses(user)}
    used |= reached(schema, map(ir.Ref, used & schema.definitions.keys()))
    for vocabulary in schema.vocabularies:
        if vocabulary.name not in used and not vocabulary.listed_as:
            message = f"nothing uses the vocabulary {vocabulary.name}"
            hint = "name its `list` if programs need that"
            yield warning(message, vocabulary.at, hint)


def unused_parameters(schema: ir.Schema) -> Findings:
    for definition in schema.definitions.values():
        for param in definition.params:
            if ir.Param(param) not in ir.walk(*ir.types_in(definition)):
                message = f"{definition.name} does not use its parameter {param}"
                yield warning(message, definition.at)


def unreached_types(schema: ir.Schema) -> Findings:
    """Only the outermost are reported. A schema with no operation and no root has none."""
    if not (schema.services or schema.webhooks or schema.root):
        return
    roots = [
        *in_messages(schema),
        *(t for f in schema.functions.values() for t in f.types()),
    ]
    if schema.root:
        roots.append(ir.Ref(schema.root))
    used = reached(schema, roots)
    # A subtype can stand wherever its base does.
    subtypes = (
        r for r in schema.records if any(a.name in used for a in schema.lineage(r))
    )
    used = reached(schema, [*roots, *map(ir.ref_to, subtypes)])
    idle = {
        name: graph.names_in(ir.types_in(definition))
        for name, definition in schema.definitions.items()
        if name not in used and not isinstance(definition, ir.Vocabulary)
    }
    groups = list(graph.components(idle, lambda name: idle.keys() & idle[name]))
    held = {
        name
        for group in groups
        for own in group
        for name in idle[own]
        if name not in group
    }
    for name in (min(group) for group in groups if held.isdisjoint(group)):
        reacher = "nothing below the root" if schema.root else "no operation"
        yield warning(f"{reacher} uses the type {name}", schema.definitions[name].at)
