"""Each name of a type must be defined, and aliases, bases and generics must not loop."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from ... import ir
from ...ir import Schema, Type, graph
from ...ir.types import in_place_types
from ...support.diagnostics import Diagnostic, quote, suggest

# Other languages' names for types, and what each is called here.
_OTHER_LANGUAGES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "None": "null",
    "object": "map[any]",
    "dict": "map[...]",
    "map": "map[...]",
    "array": "list[...]",
    "list": "list[...]",
    "List": "list[...]",
    "tuple": "tuple[...]",
    "Optional": "... | null",
    "Union": "... | ...",
}
_MAX_SUGGESTIONS = 50

MAX_ARGUMENT_PARTS = 64
MAX_INSTANCES = 10_000


def check_references(schema: Schema) -> tuple[list[Diagnostic], Schema]:
    """The faults, and the schema with `any` in their place, fit for further checks."""
    faults: list[Diagnostic] = []
    for find in (_unknown, _bad_bases, _growing, _alias_cycles):
        found = list(find(schema))
        faults += (diagnostic for _, diagnostic in found if diagnostic)
        if found:
            schema = _without(schema, {ref for ref, _ in found})
    return faults, schema


_Found = Iterator[tuple[ir.Ref, Diagnostic | None]]


def _unknown(schema: Schema) -> _Found:
    hints: dict[str, str] = {}
    for ref in ir.walk(*graph.all_types(schema)):
        if not isinstance(ref, ir.Ref):
            continue
        definition = schema.definitions.get(ref.name)
        if ref == ir.FAULTY:
            yield ref, None
        elif definition is None:
            if ref.name in _OTHER_LANGUAGES:
                hints[ref.name] = f"did you mean {quote(_OTHER_LANGUAGES[ref.name])}?"
            elif ref.name not in hints and len(hints) < _MAX_SUGGESTIONS:
                hints[ref.name] = suggest(ref.name, [*schema.definitions, *ir.SCALARS])
            message = f"unknown type {quote(ref.name)}"
            yield ref, Diagnostic(message, ref.at, hints.get(ref.name, ""))
        elif len(ref.args) != len(definition.params):
            usage = ir.spell(ir.ref_to(definition))
            message = f"wrong number of type arguments for {ref.name}"
            yield ref, Diagnostic(message, ref.at, f"it is written {usage}")


def _bad_bases(schema: Schema) -> _Found:
    def base_of(name: str) -> list[str]:
        record = schema.definitions[name]
        base = record.extends if isinstance(record, ir.Record) else None
        return [base.name] if base else []

    looping = {n for loop in graph.cycles(schema.definitions, base_of) for n in loop}
    for record in schema.records:
        if not (base := record.extends):
            continue
        if not isinstance(schema.lookup(base), ir.Record):
            yield base, Diagnostic(f"{base.name} is not a record to extend", base.at)
        elif record.name in looping:
            yield base, Diagnostic(f"{record.name} extends itself", base.at)


def _applied(schema: Schema) -> dict[str, list[ir.Ref]]:
    """The generics that each generic applies to its own parameters."""
    return {
        name: [
            type_
            for type_ in ir.walk(*ir.types_in(definition))
            if isinstance(type_, ir.Ref)
            and any(isinstance(part, ir.Param) for part in ir.walk(*type_.args))
        ]
        for name, definition in schema.definitions.items()
        if definition.params
    }


def _growing(schema: Schema) -> _Found:
    """Targets write generics out, so the instances that they lead to must be few."""
    applied = _applied(schema)
    pending = [ref for refs in applied.values() for ref in refs]
    seen: set[Type] = set(pending)
    limit = len(seen) + MAX_INSTANCES
    while pending and len(seen) <= limit:
        outer = pending.pop()
        bindings = dict(zip(schema.definitions[outer.name].params, outer.args))
        for ref in list(applied[outer.name]):
            instance = cast(ir.Ref, ir.substitute(ref, bindings))
            if len(ir.walk(*instance.args)) > len(ir.walk(ref)) + MAX_ARGUMENT_PARTS:
                applied[outer.name].remove(ref)
                message = f"the arguments of {ref.name} grow without end, or too far"
                yield ref, Diagnostic(message, ref.at)
            elif instance not in seen:
                seen.add(instance)
                pending.append(instance)
    if pending:
        message = f"generic types expand past the limit of {MAX_INSTANCES:,}"
        yield pending[-1], Diagnostic(message, pending[-1].at)
        yield from ((ref, None) for refs in applied.values() for ref in refs)


def _alias_cycles(schema: Schema) -> _Found:
    applied = _applied(schema)
    # The parameters that each generic applies to its own value, not to a part of it.
    passed_on: dict[str, set[Type]] = defaultdict(set)
    for group in graph.components(applied, lambda n: [r.name for r in applied[n]]):
        for name in group * 2:
            generic = schema.definitions[name]
            passed_on[name] = set(_same_value(schema, generic, passed_on))
    refs = {
        name: [t for t in _same_value(schema, d, passed_on) if isinstance(t, ir.Ref)]
        for name, d in schema.definitions.items()
    }
    for loop in graph.cycles(refs, lambda name: [ref.name for ref in refs[name]]):
        members = set(loop)
        first, *others = (r for name in loop for r in refs[name] if r.name in members)
        route = " -> ".join([*loop[:10], loop[0]])
        hint = "a type can hold itself only inside a record, a list or a map"
        yield first, Diagnostic(f"alias cycle: {route}", first.at, hint)
        yield from ((ref, None) for ref in others)


def _same_value(
    schema: Schema, definition: ir.Definition, passed_on: dict[str, set[Type]]
) -> list[Type]:
    """The types that judge the very value that a definition judges."""
    found: list[Type] = []
    if isinstance(definition, ir.Alias):
        found.append(definition.type)
    elif isinstance(definition, ir.Record):
        found += in_place_types(definition.constraints)
        found += filter(None, [definition.extends])
    for type_ in found:
        if isinstance(type_, ir.Union):
            found += type_.members
        elif isinstance(type_, ir.Constrained):
            found += [type_.base, *in_place_types(type_.constraints)]
        elif isinstance(type_, ir.Ref):
            bound = zip(schema.definitions[type_.name].params, type_.args)
            found += (a for p, a in bound if ir.Param(p) in passed_on[type_.name])
    return found


def _without(schema: Schema, faulty: set[ir.Ref]) -> Schema:
    """Rules and tags that can reach a fault are dropped: they would only repeat it."""
    users = defaultdict(list)
    edges = graph.uses(schema)
    for name in (*schema.definitions, *schema.functions):
        for used in edges(name) if name else ():
            users[used].append(name)
    tainted = graph.reachable((ref.name for ref in faulty), users.__getitem__)

    # The arguments are mended first, so they cannot identify a reference.
    heads = {(ref.name, len(ref.args)) for ref in faulty}

    def mend_part(type_: Type) -> Type:
        if isinstance(type_, ir.Ref) and (type_.name, len(type_.args)) in heads:
            return ir.ANY
        if isinstance(type_, ir.Union) and tainted & {*graph.names_in([type_])}:
            return replace(type_, tag=None)
        return type_

    def mend(type_: Type) -> Type:
        return ir.rewrite(type_, mend_part)

    def mended(definition: ir.Definition) -> ir.Definition:
        if definition.name in tainted and isinstance(definition, ir.Record):
            definition = replace(definition, rules=(), expects=())
        return ir.map_types(definition, mend)

    return replace(
        schema.map_service_types(mend),
        definitions={name: mended(d) for name, d in schema.definitions.items()},
        functions={n: f for n, f in schema.functions.items() if n not in tainted},
    )
