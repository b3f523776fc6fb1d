"""Unnamed records of the same structure share one class.

The one with the shortest name stays a record, and the others become its aliases. Whatever
refers to them keeps their names, so that no other definition changes when a type joins
or leaves a group. Descriptions and examples are no part of a structure.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from ... import ir
from ...ir import Type, graph

_MAX_DOCS = 4  # A field that is described in more ways than this is left undescribed.


def share_structures(schema: ir.Schema, unnamed: set[str]) -> ir.Schema:
    """A record that another extends stays one, even if it is among the `unnamed`."""
    bases = {record.extends.name for record in schema.records if record.extends}
    candidates = {name: schema.definitions[name] for name in sorted(unnamed - bases)}
    changed: dict[str, ir.Definition] = {}
    for group in _alike(candidates):
        records = [each for each in group if isinstance(each, ir.Record)]
        if len(records) > 1:
            records.sort(key=lambda record: (len(record.name), record.name))
            kept, *others = records
            changed[kept.name] = replace(kept, fields=_described(records))
            changed |= {other.name: _alias(other, kept.name) for other in others}
    return replace(schema, definitions={**schema.definitions, **changed})


def _alike(definitions: dict[str, ir.Definition]) -> list[list[ir.Definition]]:
    """The definitions, grouped by structure. A recursive one is like no other."""
    groups: dict[Hashable, list[ir.Definition]] = defaultdict(list)
    first_alike: dict[str, Type] = {}
    numbers: dict[Type, int] = {}
    known: dict[int, int] = {}

    def by_structure(type_: Type) -> Type:
        return first_alike.get(type_.name, type_) if type(type_) is ir.Ref else type_

    def number(type_: Type) -> int:
        """The same for types that differ only in the names of what is alike."""
        if id(type_) not in known:
            alike = ir.rewrite(type_, by_structure)
            known[id(type_)] = numbers.setdefault(alike, len(numbers))
        return known[id(type_)]

    held = _held(definitions)
    for name, *cycle in graph.components(definitions, held.__getitem__):
        if not cycle and name not in held[name]:
            group = groups[_structure(definitions[name], number)]
            group.append(definitions[name])
            first_alike[name] = ir.Ref(group[0].name)
    return list(groups.values())


def _held(definitions: dict[str, ir.Definition]) -> dict[str, list[str]]:
    """Those among them that each refers to."""
    return {
        name: [n for n in graph.names_in(graph.types_in(d)) if n in definitions]
        for name, d in definitions.items()
    }


def _structure(definition: ir.Definition, number: Callable[[Type], int]) -> Hashable:
    match definition:
        case ir.Record():
            fields = tuple(
                (f.key, number(f.type), f.optional, f.default, f.access, f.deprecated)
                for f in definition.fields
            )
            rest = definition.extends, number(definition.extra), definition.constraints
            return fields, rest, definition.deprecated, definition.states_any_extra
        case ir.Vocabulary():
            return frozenset(definition.values), definition.open
        case ir.Alias():
            return number(definition.type)


def _described(records: list[ir.Record]) -> tuple[ir.Field, ...]:
    """The first one's fields. Where descriptions differ, each says whose it is."""
    fields = []
    for versions in zip(*(record.fields for record in records)):
        owners: dict[str, str] = {}
        for record, field in zip(records, versions):
            if field.doc:
                owners.setdefault(field.doc, record.name)
        if len(owners) == 1:
            [doc] = owners
        elif len(owners) <= _MAX_DOCS:
            doc = "\n\n".join(f"In {name}: {text}" for text, name in owners.items())
        else:
            doc = ""
        first = versions[0]
        fields.append(first if doc == first.doc else replace(first, doc=doc))
    return tuple(fields)


def _alias(record: ir.Record, target: str) -> ir.Alias:
    return ir.Alias(
        record.name,
        ir.Ref(target, (), record.at),
        examples=record.examples,
        doc=record.doc,
        deprecated=record.deprecated,
        at=record.at,
    )
