"""Requests and responses differ: a record as servers send it, and as clients do.

A `read_only` key is required only in responses, and a `write_only` key only in requests.
A schema declares one `Recipe` for both. `split` makes that the response's type, and adds
`RecipeInput` where a request could not be built without it.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from ..support.names import Namespace
from . import graph
from .constraints import Constraints
from .definitions import Alias, Definition, Field, Function, Record, Rule
from .messages import Change
from .schema import Schema
from .services import Method, Overload
from .types import Constrained, Ref, Type, Union, constrain, rewrite, union

# A name that is called, or a string literal to step over.
_CALL = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![.\w])\w+(?=\s*\()""")

Written = TypeVar("Written", Rule, Function)


def split(schema: Schema) -> Schema:
    """The schema as models and validators have it. Doing it twice changes nothing."""
    if schema.inputs or not (inputs := input_names(schema)):
        return schema
    as_input = partial(rewrite, change=partial(_renamed, inputs))
    definitions = {name: _as_response(d) for name, d in schema.definitions.items()}
    twins = _input_functions(schema, inputs, as_input)
    for name, input_name in inputs.items():
        definition = graph.map_types(_as_request(schema, name, inputs), as_input)
        if twins and isinstance(definition, Record):
            definition = replace(
                definition,
                rules=tuple(_calling(rule, twins) for rule in definition.rules),
                expects=tuple(_calling(rule, twins) for rule in definition.expects),
            )
        definitions[input_name] = replace(
            definition, name=input_name, renamed_from=None
        )
    services = {
        name: replace(s, methods=tuple(_called(m, as_input) for m in s.methods))
        for name, s in schema.services.items()
    }
    webhooks = {n: _answered(hook, as_input) for n, hook in schema.webhooks.items()}
    return replace(
        schema,
        definitions=definitions,
        functions={
            **schema.functions,
            **{t.name: _calling(t, twins) for t in twins.values()},
        },
        services=services,
        webhooks=webhooks,
        inputs=inputs,
    )


def input_names(schema: Schema) -> dict[str, str]:
    """For each type that has a form of its own in requests, the name of that form."""
    directed = [
        record.name
        for record in schema.records
        if _requires_directed_key(schema.flatten(record))
    ]
    if not directed:
        return {}

    def held_in_requests(name: str) -> list[str]:
        return graph.names_in(graph.types_in(_without_read_only(schema, name)))

    names = Namespace([*schema.definitions, *schema.constants, *schema.services])
    needing = graph.reaching(directed, schema.definitions, held_in_requests)
    return {name: names.claim(f"{name}Input") for name in sorted(needing)}


def _requires_directed_key(record: Record) -> bool:
    """Whether a read-only or write-only key is required, by its field or a constraint."""
    if not (directed := {field.key for field in record.fields if field.access}):
        return False
    if any(field.required for field in record.fields if field.access):
        return True
    return _not_requiring(record.constraints, directed) != record.constraints


def _without_read_only(schema: Schema, name: str) -> Definition:
    definition = schema.definitions[name]
    if not isinstance(definition, Record):
        return definition
    fields = tuple(f for f in definition.fields if f.access != "read_only")
    return replace(definition, fields=fields)


def _as_request(schema: Schema, name: str, inputs: dict[str, str]) -> Definition:
    definition = schema.definitions[name]
    if isinstance(definition, Alias):
        return replace(definition, examples=())
    assert isinstance(definition, Record)  # A vocabulary holds no record.
    record = definition
    if not _keeps_base(schema, record, inputs):
        record = replace(schema.flatten(record), extends=None)
    gone = {f.key for f in schema.flatten(definition).fields if f.access == "read_only"}
    return replace(
        record,
        fields=tuple(field for field in record.fields if field.key not in gone),
        constraints=_not_requiring(record.constraints, gone),
        examples=(),
    )


def _keeps_base(schema: Schema, record: Record, inputs: dict[str, str]) -> bool:
    """Not if it would inherit a key that a request must not have."""
    if not (record.extends and (base := schema.record(record.extends))):
        return True
    gone = {f.key for f in schema.flatten(record).fields if f.access == "read_only"}
    if record.extends.name in inputs:
        return all((f.key in gone) == (f.access == "read_only") for f in base.fields)
    return gone.isdisjoint(field.key for field in base.fields)


def _not_requiring(constraints: Constraints, keys: set[str]) -> Constraints:
    """Under `not` and `if`, a key is looked for and not demanded, so those stay."""

    def kept(required: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in required if key not in keys)

    def relaxed(type_: Type) -> Type:
        if isinstance(type_, Union):
            members = each(type_.members)
            return type_ if members == type_.members else union(members, type_.tag)
        if isinstance(type_, Constrained):
            inner = _not_requiring(type_.constraints, keys)
            return constrain(relaxed(type_.base), inner, type_.at)
        return type_

    def each(types: tuple[Type, ...]) -> tuple[Type, ...]:
        return tuple(map(relaxed, types))

    def one_of(types: tuple[Type, ...]) -> tuple[Type, ...]:
        """The keys may be all that told the members apart, so any member will now do."""
        members = each(types)
        return types if members == types else (union(members),)

    changes: dict[str, Callable[[Any], Any]] = {
        "required": kept,
        "dependent_required": lambda pairs: tuple((k, kept(r)) for k, r in pairs),
        "dependent_schemas": lambda pairs: tuple((k, relaxed(t)) for k, t in pairs),
        "all_of": each,
        "any_of": each,
        "one_of": one_of,
        "then": relaxed,
        "else": relaxed,
    }
    changed = {n: changes[n](a) if n in changes else a for n, a in constraints.items()}
    if not changed.get("required"):
        changed.pop("required", None)
    return Constraints(changed)


def _input_functions(
    schema: Schema, inputs: dict[str, str], as_input: Change
) -> dict[str, Function]:
    """By a function's name, a private twin for the rules of input types to call.

    One that may read a read-only key has none, and a rule that calls it is left to responses.
    """
    names = Namespace(schema.functions)
    twins, barred = {}, set()
    for name, function in sorted(schema.functions.items()):
        if inputs.keys().isdisjoint(used := graph.names_in(function.types())):
            continue
        reached = map(schema.definitions.get, graph.reachable(used, graph.uses(schema)))
        fields = (
            f for each in reached if isinstance(each, Record) for f in each.fields
        )
        keys = [re.escape(field.key) for field in fields if field.access == "read_only"]
        if any(re.search(rf"[.'\"]{key}(?!\w)", function.source) for key in keys):
            barred.add(name)
        twins[name] = replace(
            function,
            name=names.claim(f"_{name.lstrip('_')}_of_input"),
            params=tuple((param, as_input(type_)) for param, type_ in function.params),
            returns=as_input(function.returns),
        )

    def callers(callee: str) -> list[str]:
        return [n for n, twin in twins.items() if callee in graph.words_in(twin.source)]

    barred = graph.reachable(barred, callers)
    return {name: twin for name, twin in twins.items() if name not in barred}


def _calling(expression: Written, twins: dict[str, Function]) -> Written:
    names = {name: twin.name for name, twin in twins.items()}
    return replace(
        expression, source=_CALL.sub(lambda m: names.get(m[0], m[0]), expression.source)
    )


def _as_response(definition: Definition) -> Definition:
    if not isinstance(definition, Record):
        return definition
    if not any(field.access == "write_only" for field in definition.fields):
        return definition
    withheld = {f.key for f in definition.fields if f.access == "write_only"}
    return replace(
        definition,
        fields=tuple(map(_received, definition.fields)),
        constraints=_not_requiring(definition.constraints, withheld),
    )


def _received(field: Field) -> Field:
    is_withheld = field.access == "write_only" and field.required
    return replace(field, optional=True, withheld=True) if is_withheld else field


def _renamed(inputs: dict[str, str], type_: Type) -> Type:
    if isinstance(type_, Ref) and type_.name in inputs:
        return replace(type_, name=inputs[type_.name])
    return type_


def _called(method: Method, as_input: Change) -> Method:
    return replace(
        method,
        parameters=tuple(each.map_types(as_input) for each in method.parameters),
        body=method.body and method.body.map_types(as_input),
        overloads=tuple(
            Overload(tuple((key, as_input(t)) for key, t in each.when), each.result)
            for each in method.overloads
        ),
        callbacks=tuple(_answered(each, as_input) for each in method.callbacks),
    )


def _answered(hook: Method, as_input: Change) -> Method:
    """The API sends a hook's request, so it is the response that its user writes."""
    return replace(hook, responses=tuple(r.map_types(as_input) for r in hook.responses))
