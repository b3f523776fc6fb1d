"""Which named types a schema's operations use."""

from collections.abc import Iterable, Iterator

from .. import ir
from ..ir import graph
from ..support.documents import Node


def in_messages(schema: ir.Schema) -> Iterator[ir.Type]:
    """The types that methods, callbacks and webhooks spell out."""
    for service in schema.services.values():
        yield from service.types()
    for webhook in schema.webhooks.values():
        yield from webhook.types()


def reached(schema: ir.Schema, types: Iterable[ir.Type]) -> set[str]:
    """The names that the types lead to, and other names for the same types.

    Where an import shares one class among records, it keeps their names as aliases, and
    their vocabularies as copies that nothing refers to.
    """

    def uses(name: str) -> list[str]:
        return graph.names_in(ir.types_in(schema.definitions[name]))

    found = graph.reachable(graph.names_in(types), uses)
    if merged := _merged_into(schema, found):
        found = graph.reachable(found | merged, uses)
    shared = {
        alias.name for alias in schema.aliases if _is_synonym(schema, alias, found)
    }
    if shared:
        values = {each.values for each in schema.vocabularies if each.name in found}
        shared.update(
            each.name for each in schema.vocabularies if each.values in values
        )
    return found | shared


def _merged_into(schema: ir.Schema, names: set[str]) -> set[str]:
    """The other records whose fields an `allOf` has copied into these.

    A copy keeps its position, which lies inside the record that it came from.
    """
    fields = (f for r in schema.records if r.name in names for f in r.fields)
    written = (field.at for field in fields if isinstance(field.at, Node))
    holders = graph.reachable(written, lambda node: filter(None, [node.parent]))
    others = (record for record in schema.records if record.name not in names)
    return {r.name for r in others if isinstance(r.at, Node) and r.at in holders}


def _is_synonym(schema: ir.Schema, alias: ir.Alias, names: set[str]) -> bool:
    target = alias.type
    is_plain = isinstance(target, ir.Ref) and not target.args and target.name in names
    return is_plain and schema.record(target) is not None
