"""What refers to what: reachability, cycles and subsets."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ..support.diagnostics import Diagnostic, SchemaError, quote, suggest
from ..support.names import camel_case, snake_case
from .definitions import Alias, Definition, Record
from .schema import Schema
from .services import Method, Service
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


def reaching(
    ends: Iterable[Node], nodes: Iterable[Node], edges: Callable[[Node], Iterable[Node]]
) -> set[Node]:
    """The ends, and each of the nodes from which edges lead to one."""
    sources = defaultdict(list)
    for node in nodes:
        for target in edges(node):
            sources[target].append(node)
    return reachable(ends, sources.__getitem__)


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
    """What is named, and all that it needs.

    A name is that of a type, constant, function, service or webhook, or `Service.method`.
    """
    whole, methods = _chosen(schema, only)
    bound = [
        service
        for name, names in methods.items()
        for service in _with_methods(schema.services[name], names).bound()
    ]
    kept = reachable([*whole, *bound], uses(schema))
    services = {
        name: service if name in kept else _with_methods(service, methods[name])
        for name, service in schema.services.items()
        if name in kept or name in methods
    }
    if methods:
        kept |= reachable(methods, uses(replace(schema, services=services)))
    definitions = {n: d for n, d in schema.definitions.items() if n in kept}
    records = (d for d in definitions.values() if isinstance(d, Record))
    keys = {field.key for record in records for field in record.fields}
    exceptions = tuple(pair for pair in schema.naming.exceptions if pair[0] in keys)
    webhooks = {n: w for n, w in schema.webhooks.items() if n in kept}
    used = _schemes_of(services.values(), webhooks.values())
    return replace(
        schema,
        naming=replace(schema.naming, exceptions=exceptions),
        definitions=definitions,
        constants={n: c for n, c in schema.constants.items() if n in kept},
        functions={n: f for n, f in schema.functions.items() if n in kept},
        services=services,
        webhooks=webhooks,
        security_schemes={
            n: s for n, s in schema.security_schemes.items() if n in used
        },
        root=schema.root if schema.root in kept else None,
        inputs={n: i for n, i in schema.inputs.items() if n in kept},
        left_out={},
    )


def choices(schema: Schema) -> set[str]:
    """Each name that `subset` takes."""
    return set(_method_names(schema)).union(*_tables(schema))


def _tables(schema: Schema) -> tuple[Collection[str], ...]:
    named = schema.definitions, schema.constants, schema.functions
    return *named, schema.services, schema.webhooks


def _chosen(
    schema: Schema, only: Iterable[str]
) -> tuple[list[str], dict[str, set[str]]]:
    """The names that are wanted whole, and by service the methods that are wanted."""
    wanted = list(only)
    whole = [n for n in wanted if any(n in table for table in _tables(schema))]
    methods: dict[str, set[str]] = defaultdict(set)
    if others := set(wanted).difference(whole):
        method_names = _method_names(schema)
        if unknown := others - method_names.keys():
            known = choices(schema)
            raise SchemaError(
                Diagnostic(f"{schema.name} has no {quote(n)}", hint=suggest(n, known))
                for n in unknown
            )
        for service, method in map(method_names.__getitem__, others):
            methods[service].add(method)
    return whole, methods


def _method_names(schema: Schema) -> dict[str, tuple[str, str]]:
    """A method goes by its name in the schema, in either client, and in OpenAPI."""
    found = {}
    for name, service in schema.services.items():
        for method in service.methods:
            for spelling in (
                method.operation_id,
                f"{snake_case(name)}.{method.name}",
                f"{camel_case(name)}.{camel_case(method.name)}",
                f"{name}.{method.name}",
            ):
                if spelling:
                    found[spelling] = name, method.name
    return found


def _with_methods(service: Service, names: set[str]) -> Service:
    if service.extension:  # Its hand-written code may import the types of any method.
        return service
    return replace(
        service, methods=tuple(m for m in service.methods if m.name in names)
    )


def _schemes_of(services: Collection[Service], webhooks: Iterable[Method]) -> set[str]:
    methods = [*webhooks, *(method for each in services for method in each.methods)]
    methods += [callback for method in methods for callback in method.callbacks]
    stated = [
        *(s.connection.security for s in services),
        *(m.security for m in methods),
    ]
    return {
        credential.scheme
        for security in stated
        for requirement in security or ()
        for credential in requirement
    }
