"""A target that is a folder of the user's templates, and what those are given.

The context is a promise to users (docs/templates.md), so it is kept apart from the IR.
"""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from .. import ir
from .emit.templating import Templates


def render(target: str, templates: Templates) -> dict[str, str]:
    return {
        name.removeprefix(f"{target}/").removesuffix(".jinja"): (
            templates.render(name)
            if name.endswith(".jinja")
            else templates.source(name)
        )
        for name in templates.own(target)
    }


@dataclass(frozen=True)
class Type:
    kind: str
    spelling: str
    nullable: bool
    name: str | None = None
    args: list["Type"] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    constraints: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.spelling


def describe(schema: ir.Schema) -> SimpleNamespace:
    def named(thing: ir.Declared, name: str, **facts: Any) -> SimpleNamespace:
        notes = {"doc": thing.doc, "deprecated": thing.deprecated is not None}
        return SimpleNamespace(name=name, **notes, **facts)

    def typed(thing: ir.Declared, name: str, of: ir.Type, **facts: Any) -> Any:
        return named(thing, name, type=_type(schema, of), **facts)

    def record(flat: ir.Record) -> SimpleNamespace:
        fields = [
            typed(
                f,
                f.key,
                f.type,
                python_name=schema.python_name(f),
                required=f.required,
                has_default=f.default is not None,
                default=f.default.data if f.default else None,
            )
            for f in flat.fields
        ]
        return named(
            flat,
            flat.name,
            params=list(flat.params),
            extends=flat.extends and _type(schema, flat.extends),
            closed=flat.closed,
            fields=fields,
            rules=[named(r, r.name, source=r.source) for r in flat.rules],
            expects=[named(r, r.name, source=r.source) for r in flat.expects],
        )

    def method(method: ir.services.Method) -> SimpleNamespace:
        return named(
            method,
            method.name,
            verb=method.route and method.route.verb.upper(),
            path=method.route and method.route.path,
            parameters=[
                typed(p, p.key, p.type, place=p.place, required=not p.optional)
                for p in method.parameters
            ],
            body=method.body and _type(schema, method.body.type),
            answers={
                a.status: a.type and _type(schema, a.type) for a in method.responses
            },
        )

    return SimpleNamespace(
        name=schema.name,
        version=schema.version,
        doc=schema.doc,
        records=[record(schema.flatten(r)) for r in schema.records],
        aliases=[
            typed(a, a.name, a.type, params=list(a.params)) for a in schema.aliases
        ],
        vocabularies=[
            named(v, v.name, list_name=v.list_name, values=list(v.values))
            for v in schema.vocabularies
        ],
        constants=[
            named(constant, name, value=constant.value.data)
            for name, constant in sorted(schema.constants.items())
        ],
        services=[
            named(service, name, methods=list(map(method, service.methods)))
            for name, service in sorted(schema.services.items())
        ],
    )


def _type(schema: ir.Schema, whole: ir.Type) -> Type:
    constraints: dict[str, Any] = {}
    type_ = whole
    while isinstance(type_, ir.Constrained):
        plain = {
            name: argument
            for name, argument in type_.constraints.items()
            if isinstance(argument, str | int | float)
        }
        constraints, type_ = plain | constraints, type_.base
    return Type(
        _kind(schema, type_),
        ir.spell(whole),
        schema.nullable(whole),
        type_.name if isinstance(type_, ir.Ref | ir.Param) else None,
        [_type(schema, child) for child in ir.types.children(type_)],
        [value.data for value in schema.values(type_) or ()],
        constraints,
    )


def _kind(schema: ir.Schema, type_: ir.Type) -> str:
    if isinstance(type_, ir.Scalar):
        return type_.name
    return _KINDS[type(schema.lookup(type_) or type_)]


_KINDS: dict[type, str] = {
    ir.Record: "record",
    ir.Alias: "alias",
    ir.Vocabulary: "vocabulary",
    ir.Param: "param",
    ir.Literal: "literal",
    ir.ListOf: "list",
    ir.MapOf: "map",
    ir.TupleOf: "tuple",
    ir.Union: "union",
}
