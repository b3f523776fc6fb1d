"""_shapes.ts: the schema as data for the runtime's careful reader, and the guards."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, assert_never

from ... import ir
from ...ir import KEYWORDS, Takes
from ...ir.dispatch import Member, dispatch
from ...support import names
from ...support.regex import to_javascript
from ..emit.templating import Templates
from .guards import IS_OBJECT, Guards
from .naming import guard_name, parameters, rule_name
from .text import array, literal, object_of, regex


class Body(NamedTuple):
    fields: list[str]
    others: list[tuple[str, str]]


class Shape(NamedTuple):
    name: str
    kind: str
    params: str
    builder: str
    arguments: str
    body: Body | None
    guard: str
    tests: Sequence[str]
    """The guard holds if they all do."""


def render_shapes(schema: ir.Schema, templates: Templates) -> str:
    guards = Guards(schema)
    shapes = [_define(schema, guards, d) for _, d in sorted(schema.definitions.items())]
    return templates.render(
        "typescript/_shapes.ts.jinja",
        shapes=shapes,
        maps=sorted(guards.maps.items()),
        is_object=IS_OBJECT,
    )


def _define(schema: ir.Schema, guards: Guards, definition: ir.Definition) -> Shape:
    name, shapes, body = definition.name, Shapes(schema), None
    tests = None if definition.params else guards.tests(definition)
    arguments = [literal(name), guard_name(name) if tests else "null"]
    match definition:
        case ir.Vocabulary():
            builder = "values"
            arguments = [f"models.{definition.list_name}", literal(name)]
        case ir.Alias():
            builder = "alias"
            arguments.append(f"() => {shapes.of(schema.resolve(definition.type))}")
        case ir.Record():
            builder, body = "record", shapes.body(schema.flatten(definition))
        case _:
            assert_never(definition)
    return Shape(
        name,
        "Generic" if definition.params else "RecordShape" if body else "Shape",
        ", ".join(parameters(definition, shapes.params)),
        builder,
        ", ".join(arguments),
        body,
        guard_name(name),
        tests or [f"rt.accepts({name}, value)"],
    )


class Shapes:
    """Writes types as expressions that build their shapes."""

    def __init__(self, schema: ir.Schema, prefix: str = "") -> None:
        self.schema = schema
        self.prefix = prefix
        self.params: set[str] = set()
        """The type parameters that have been written."""

    def of(self, type_: ir.Type) -> str:
        match type_:
            case ir.Scalar(name):
                return "rt.nil" if name == "null" else f"rt.{name}"
            case ir.Literal(values):
                return f"rt.values({literal([value.data for value in values])})"
            case ir.Param(name):
                self.params.add(name)
                return name
            case ir.Ref(name, args):
                given = ", ".join(map(self.of, args))
                return self.prefix + name + f"({given})" * bool(args)
            case ir.ListOf(item):
                return f"rt.list({self.of(item)})"
            case ir.MapOf(key, value):
                return f"rt.map({self.of(key)}, {self.of(value)})"
            case ir.TupleOf(items):
                return f"rt.tuple({self._each(items)})"
            case ir.Union():
                inner = ir.without_null(type_)
                return f"rt.nullable({self.of(inner)})" if inner else self._union(type_)
            case ir.Constrained(base):
                if not (constraints := self._constraints(type_.constraints)):
                    return self.of(base)
                return f"rt.constrained({self.of(base)}, {constraints})"
        assert_never(type_)

    def body(self, record: ir.Record) -> Body:
        entries = []
        if record.extra != ir.ANY:
            entries.append(("extra", self.of(record.extra)))
        if constraints := self._constraints(record.constraints):
            entries.append(("constraints", constraints))
        for kind, rules in (("rules", record.rules), ("expects", record.expects)):
            pairs = [f'["{r.name}", rules.{rule_name(record, r)}]' for r in rules]
            entries += [(kind, array(pairs))] if pairs else []
        return Body(list(map(self._field, record.fields)), entries)

    def _each(self, types: Iterable[ir.Type]) -> str:
        return array(map(self.of, types))

    def _field(self, field: ir.Field) -> str:
        parts = [literal(field.key), self.of(field.type)]
        if field.optional:
            parts.append('"optional"')
        elif field.default:
            parts.append(literal({"default": field.default.data}))
        return array(parts)

    def _union(self, union: ir.Union) -> str:
        plan = dispatch(self.schema, union)
        entries = [("members", array(map(self._member, plan.members())))]
        if plan.tag is not None:
            entries.append(("tag", literal(plan.tag)))
        if plan.exclusive:
            entries.append(("exclusive", "true"))
        return f"rt.union({object_of(entries)})"

    def _member(self, member: Member) -> str:
        parts = [self.of(member.type), literal(member.kinds)]
        if member.tags:
            parts.append(literal([tag.data for tag in member.tags]))
        return array(parts)

    def _constraints(self, constraints: ir.Constraints) -> str | None:
        entries = [
            (names.camel_case(name), self._argument(name, argument))
            for name, argument in ir.assertions(constraints).items()
        ]
        return object_of(entries) if entries else None

    def _argument(self, name: str, argument: Any) -> str:
        match KEYWORDS[name].takes:
            case Takes.PATTERN:
                return _pattern(argument)
            case Takes.TYPE:
                return self.of(argument)
            case Takes.TYPES:
                return self._each(argument)
            case Takes.TYPE_BY_KEY if name == "pattern_properties":
                return array(array([_pattern(p), self.of(t)]) for p, t in argument)
            case Takes.TYPE_BY_KEY:
                return object_of((key, self.of(type_)) for key, type_ in argument)
            case _:
                return literal(ir.plain_argument(name, argument))


def _pattern(written: str) -> str:
    if to_javascript(written)[0] == written:
        return array([regex(written)])
    return array([regex(written), literal(written)])
