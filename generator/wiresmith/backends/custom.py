"""A target that is a folder of the user's templates, and what those are given.

The context is a promise to users (docs/templates.md), so it is kept apart from the IR.
"""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from .. import ir
from ..ir import messages, security, services
from ..ir.dispatch import dispatch
from .emit.templating import Templates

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


def render(target: str, templates: Templates) -> dict[str, str]:
    return {
        name.removeprefix(f"{target}/").removesuffix(".jinja"): (
            templates.render(name)
            if name.endswith(".jinja")
            else templates.source(name)
        )
        for name in templates.own(target)
    }


def describe(schema: ir.Schema) -> SimpleNamespace:
    return SimpleNamespace(
        name=schema.name,
        version=schema.version,
        doc=schema.doc,
        records=[_record(schema, schema.flatten(r)) for r in schema.records],
        aliases=[
            _named(a, a.name, type=Type(schema, a.type), params=list(a.params))
            for a in schema.aliases
        ],
        vocabularies=[
            _named(v, v.name, list_name=v.list_name, values=list(v.values), open=v.open)
            for v in schema.vocabularies
        ],
        constants=[
            _named(constant, name, value=constant.value.data)
            for name, constant in sorted(schema.constants.items())
        ],
        functions=[_function(schema, f) for _, f in sorted(schema.functions.items())],
        services=[_service(schema, s) for _, s in sorted(schema.services.items())],
        webhooks=[_method(schema, m) for _, m in sorted(schema.webhooks.items())],
        security_schemes=[
            _scheme(s) for _, s in sorted(schema.security_schemes.items())
        ],
    )


@dataclass(frozen=True)
class Type:
    """Each attribute is worked out when a template first asks for it."""

    # The sandbox hides a name that starts with an underscore.
    _schema: ir.Schema = field(compare=False, repr=False)
    _whole: ir.Type

    def __str__(self) -> str:
        return self.spelling

    @property
    def spelling(self) -> str:
        return ir.spell(self._whole)

    @property
    def kind(self) -> str:
        if isinstance(self._bare, ir.Scalar):
            return self._bare.name
        return _KINDS[type(self._schema.lookup(self._bare) or self._bare)]

    @property
    def name(self) -> str | None:
        return self._bare.name if isinstance(self._bare, ir.Ref | ir.Param) else None

    @property
    def nullable(self) -> bool:
        return self._schema.nullable(self._whole)

    @cached_property
    def args(self) -> list["Type"]:
        return [Type(self._schema, child) for child in ir.types.children(self._bare)]

    @property
    def values(self) -> list[Any]:
        return [value.data for value in self._schema.values(self._bare) or ()]

    @property
    def constraints(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        type_ = self._whole
        while isinstance(type_, ir.Constrained):
            found, type_ = {**type_.constraints, **found}, type_.base
        return {k: v for k, v in found.items() if isinstance(v, str | int | float)}

    @property
    def tag(self) -> str | None:
        return self.dispatch.tag if self.dispatch else None

    @cached_property
    def dispatch(self) -> SimpleNamespace | None:
        union = self._schema.resolve(self._bare)
        while isinstance(union, ir.Constrained):
            union = self._schema.resolve(union.base)
        if not isinstance(union, ir.Union):
            return None
        plan = dispatch(self._schema, union)
        members = [
            SimpleNamespace(
                type=Type(self._schema, member.type),
                kinds=member.kinds,
                tags=[tag.data for tag in member.tags],
            )
            for member in plan.members()
        ]
        return SimpleNamespace(tag=plan.tag, exclusive=plan.exclusive, members=members)

    @cached_property
    def _bare(self) -> ir.Type:
        type_ = self._whole
        while isinstance(type_, ir.Constrained):
            type_ = type_.base
        return type_


def _named(thing: ir.Declared, name: str, /, **facts: Any) -> SimpleNamespace:
    deprecated = thing.deprecated is not None
    return SimpleNamespace(name=name, doc=thing.doc, deprecated=deprecated, **facts)


def _default(value: ir.Value | None) -> dict[str, Any]:
    return {"has_default": value is not None, "default": value and value.data}


def _record(schema: ir.Schema, record: ir.Record) -> SimpleNamespace:
    def rules(all_: tuple[ir.Rule, ...]) -> list[SimpleNamespace]:
        return [_named(r, r.name, source=r.source, message=r.message) for r in all_]

    fields = [
        _named(
            each,
            each.key,
            type=Type(schema, each.type),
            python_name=schema.python_name(each),
            required=each.required,
            read_only=each.access == "read_only",
            write_only=each.access == "write_only",
            **_default(each.default),
        )
        for each in record.fields
    ]
    return _named(
        record,
        record.name,
        params=list(record.params),
        extends=record.extends and Type(schema, record.extends),
        closed=record.closed,
        extra=Type(schema, record.extra),
        fields=fields,
        rules=rules(record.rules),
        expects=rules(record.expects),
    )


def _function(schema: ir.Schema, function: ir.Function) -> SimpleNamespace:
    return _named(
        function,
        function.name,
        params=[
            SimpleNamespace(name=n, type=Type(schema, t)) for n, t in function.params
        ],
        returns=Type(schema, function.returns),
        source=function.source,
    )


def _scheme(scheme: security.SecurityScheme) -> SimpleNamespace:
    return _named(
        scheme,
        scheme.name,
        kind=scheme.kind,
        scheme=scheme.scheme,
        place=scheme.place,
        key=scheme.key,
        flows=[
            SimpleNamespace(**asdict(flow) | {"scopes": dict(flow.scopes)})
            for flow in scheme.flows
        ],
    )


def _service(schema: ir.Schema, service: services.Service) -> SimpleNamespace:
    usual = service.connection.security
    return _named(
        service,
        service.name,
        methods=[_method(schema, method, usual) for method in service.methods],
        servers=[server.address for server in service.connection.servers],
    )


def _method(
    schema: ir.Schema, method: services.Method, usual: security.Security | None = None
) -> SimpleNamespace:
    alternatives = usual if method.security is None else method.security
    responses = [
        _named(
            each,
            each.status,
            contents=_contents(schema, each.contents),
            headers=[_parameter(schema, header) for header in each.headers],
        )
        for each in method.responses
    ]
    return _named(
        method,
        method.name,
        verb=method.route and method.route.verb.upper(),
        path=method.route and method.route.path,
        parameters=[_parameter(schema, each) for each in method.parameters],
        body=method.body and Type(schema, method.body.type),
        body_required=bool(method.body and not method.body.optional),
        contents=_contents(schema, method.body.contents if method.body else ()),
        answers={r.status: r.type and Type(schema, r.type) for r in method.responses},
        responses=responses,
        security=[{c.scheme: list(c.scopes) for c in r} for r in alternatives or ()],
        callbacks=[_method(schema, callback) for callback in method.callbacks],
    )


def _parameter(schema: ir.Schema, parameter: messages.Parameter) -> SimpleNamespace:
    return _named(
        parameter,
        parameter.key,
        type=Type(schema, parameter.type),
        place=parameter.place,
        required=not parameter.optional,
        media=parameter.media,
        **_style(parameter.style),
        **_default(parameter.default),
    )


def _contents(
    schema: ir.Schema, contents: tuple[messages.Content, ...]
) -> list[SimpleNamespace]:
    return [
        SimpleNamespace(
            media=content.media,
            type=Type(schema, content.type),
            stream=content.stream,
            encodings=[
                SimpleNamespace(name=each.key, media=each.media, **_style(each.style))
                for each in content.encodings
            ],
        )
        for content in contents
    ]


def _style(style: messages.Style | None) -> dict[str, Any]:
    return {
        "style": style and style.name,
        "explode": bool(style and style.explode),
        "allow_reserved": bool(style and style.allow_reserved),
    }
