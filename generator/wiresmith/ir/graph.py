"""What refers to what: reachability, cycles and subsets."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ..support.diagnostics import Diagnostic, SchemaError, quote, suggest
from .definitions import Alias, Definition, Record
from .schema import Schema
from .types import Ref, Type, asserted_types, map_constraints, walk

Node = TypeVar("Node")

# A bare word in an expression, or a string literal to step over.
_WORD = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![.\w])(\w+)""")


def types_in(definition: Definition) -> list[Type]:
    """The type expressions that a definition spells out."""
    if isinstance(definition, Record):
        return [
            *([definition.extends] if definition.extends else []),
            *(field.type for field in definition.fields),
            definition.extra,
            *asserted_types(definition.constraints),
        ]
    return [definition.type] if isinstance(definition, Alias) else []


def all_types(schema: Schema) -> Iterator[Type]:
    """The type expressions that a schema spells out."""
    for definition in schema.definitions.values():
        yield from types_in(definition)
    for function in schema.functions.values():
        yield from function.types()
    for service in schema.services.values():
        yield from service.types()
    for webhook in schema.webhooks.values():
        yield from webhook.types()


def map_types(definition: Definition, change: Callable[[Type], Type]) -> Definition:
    """The definition with each of those expressions changed."""
    if isinstance(definition, Record):
        base = change(definition.extends) if definition.extends else None
        return replace(
            definition,
            extends=base if isinstance(base, Ref) else None,
            fields=tuple(
                f if (type_ := change(f.type)) is f.type else replace(f, type=type_)
                for f in definition.fields
            ),
            extra=change(definition.extra),
            constraints=map_constraints(definition.constraints, change),
        )
    if isinstance(definition, Alias):
        return replace(definition, type=change(definition.type))
    return definition


def names_in(types: Iterable[Type]) -> list[str]:
    return [type_.name for type_ in walk(*types) if isinstance(type_, Ref)]


def words_in(expression: str) -> list[str]:
    """What an expression may name: constants, functions, and its record's fields."""
    return _WORD.findall(expression)


def reachable(
    roots: Iterable[Node], edges: Callable[[Node], Iterable[Node]]
) -> set[Node]:
    found = set(roots)
    pending = list(found)
    while pending:
        fresh = set(edges(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found


def components(
    nodes: Iterable[Node], edges: Callable[[Node], Iterable[Node]]
) -> Iterator[list[Node]]:
    """Groups of nodes that reach one another, each after the groups that it reaches.

    Gabow's path-based algorithm, without recursion, since chains can be long.
    """
    place: dict[Node, int] = {}
    done: set[Node] = set()
    path: list[Node] = []
    starts: list[int] = []
    work: list[tuple[int, Iterator[Node]]] = [(-1, iter(nodes))]
    while work:
        here, onward = work[-1]
        for node in onward:
            if node not in place:
                place[node] = len(path)
                starts.append(len(path))
                work.append((len(path), iter(edges(node))))
                path.append(node)
                break
            while node not in done and starts[-1] > place[node]:
                starts.pop()
        else:
            work.pop()
            if starts and starts[-1] == here:
                group = path[starts.pop() :]
                del path[here:]
                done.update(group)
                yield group


def cycles(
    nodes: Iterable[Node], edges: Callable[[Node], Iterable[Node]]
) -> Iterator[list[Node]]:
    """The groups whose nodes reach themselves."""
    return (g for g in components(nodes, edges) if g[1:] or g[0] in edges(g[0]))


def uses(schema: Schema) -> Callable[[str], list[str]]:
    """Gives the types, constants and functions that a named thing needs directly."""
    mentioned = {name: name for name in (*schema.definitions, *schema.constants)}
    mentioned |= {name: name for name in (*schema.functions, *schema.services)}
    mentioned |= {v.list_name: v.name for v in schema.vocabularies}
    other_form = {**schema.inputs, **{i: n for n, i in schema.inputs.items()}}

    def edges(name: str) -> list[str]:
        types: list[Type] = []
        sources = []
        if definition := schema.definitions.get(name):
            types += types_in(definition)
            if isinstance(definition, Record):
                sources += [r.source for r in definition.rules + definition.expects]
        if function := schema.functions.get(name):
            types += function.types()
            sources.append(function.source)
        if service := schema.services.get(name):
            types += service.types()
            sources += service.bound()
        if webhook := schema.webhooks.get(name):
            types += webhook.types()
        if name in other_form:
            types.append(Ref(other_form[name]))
        words = (word for source in sources for word in words_in(source))
        return names_in(types) + [mentioned[w] for w in words if w in mentioned]

    return edges


def subset(schema: Schema, only: Iterable[str]) -> Schema:
    """The named types, constants, functions and services, and all that they need."""
    known = {
        *schema.definitions,
        *schema.constants,
        *schema.functions,
        *schema.services,
        *schema.webhooks,
    }
    wanted = list(only)
    if unknown := [name for name in wanted if name not in known]:
        raise SchemaError(
            Diagnostic(f"{schema.name} has no {quote(name)}", hint=suggest(name, known))
            for name in unknown
        )
    kept = reachable(wanted, uses(schema))
    definitions = {n: d for n, d in schema.definitions.items() if n in kept}
    records = (d for d in definitions.values() if isinstance(d, Record))
    keys = {field.key for record in records for field in record.fields}
    exceptions = tuple(pair for pair in schema.naming.exceptions if pair[0] in keys)
    return replace(
        schema,
        naming=replace(schema.naming, exceptions=exceptions),
        definitions=definitions,
        constants={n: c for n, c in schema.constants.items() if n in kept},
        functions={n: f for n, f in schema.functions.items() if n in kept},
        services={n: s for n, s in schema.services.items() if n in kept},
        webhooks={n: w for n, w in schema.webhooks.items() if n in kept},
        inputs={n: i for n, i in schema.inputs.items() if n in kept},
    )
