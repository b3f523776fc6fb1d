"""Requests and responses differ: a record as servers send it, and as clients do.

A `read_only` key is required only in responses, and a `write_only` key only in requests.
A schema declares one `Recipe` for both. `split` makes that the response's type, and adds
`RecipeInput` where a request could not be built without it.
"""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from ..support.names import Namespace
from . import graph
from .definitions import Alias, Definition, Field, Record, Rule
from .messages import Change
from .schema import Schema
from .services import Method, Overload
from .types import Ref, Type, rewrite


def split(schema: Schema) -> Schema:
    """The schema as models and validators have it. Doing it twice changes nothing."""
    if schema.inputs or not (inputs := input_names(schema)):
        return schema
    as_input = partial(rewrite, change=partial(_renamed, inputs))
    definitions = {name: _as_response(d) for name, d in schema.definitions.items()}
    for name, input_name in inputs.items():
        definition = graph.map_types(_as_request(schema, name), as_input)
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
        services=services,
        webhooks=webhooks,
        inputs=inputs,
    )


def input_names(schema: Schema) -> dict[str, str]:
    """For each type that has a form of its own in requests, the name of that form."""
    directed = [
        record.name
        for record in schema.records
        if any(field.access and field.required for field in record.fields)
    ]
    if not directed:
        return {}
    holders = defaultdict(list)
    for name in schema.definitions:
        for held in graph.names_in(graph.types_in(_without_read_only(schema, name))):
            holders[held].append(name)
    for record in schema.records:
        if record.extends:
            holders[record.extends.name].append(record.name)
    names = Namespace([*schema.definitions, *schema.constants, *schema.services])
    needing = graph.reachable(directed, holders.__getitem__)
    return {name: names.claim(f"{name}Input") for name in sorted(needing)}


def _without_read_only(schema: Schema, name: str) -> Definition:
    definition = schema.definitions[name]
    if not isinstance(definition, Record):
        return definition
    fields = tuple(f for f in definition.fields if f.access != "read_only")
    return replace(definition, fields=fields)


def _as_request(schema: Schema, name: str) -> Definition:
    """It stands alone, since its base may have fields that it must not."""
    definition = schema.definitions[name]
    if isinstance(definition, Alias):
        return replace(definition, examples=())
    assert isinstance(definition, Record)  # A vocabulary holds no record.
    record = schema.flatten(definition)
    gone = [field for field in record.fields if field.access == "read_only"]
    words = {schema.python_name(field) for field in gone}

    def still_hold(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        return tuple(r for r in rules if words.isdisjoint(graph.words_in(r.source)))

    return replace(
        record,
        extends=None,
        fields=tuple(field for field in record.fields if field.access != "read_only"),
        rules=still_hold(record.rules),
        expects=still_hold(record.expects),
        examples=(),
    )


def _as_response(definition: Definition) -> Definition:
    if not isinstance(definition, Record):
        return definition
    if not any(field.access == "write_only" for field in definition.fields):
        return definition
    return replace(definition, fields=tuple(map(_received, definition.fields)))


def _received(field: Field) -> Field:
    is_withheld = field.access == "write_only" and field.required
    return replace(field, optional=True) if is_withheld else field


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
