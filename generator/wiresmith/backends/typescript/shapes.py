"""_shapes.ts: the plan of shapes as data for the careful reader, and the guards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from ... import ir
from ...plan import shapes
from ...support import names
from ...support.regex import to_javascript
from ..emit.code import call, code
from ..emit.templating import Templates
from .guards import IS_OBJECT, Guards
from .integers import is_wide
from .module import MODELS, RULES, RUNTIME, SHAPES, Module
from .naming import guard_name, parameters, rule_name
from .text import array, literal, object_of, regex

_WIDE_INTEGER = ir.Scalar("wideInteger")


class Definition(NamedTuple):
    name: str
    params: list[str]
    guard: str
    """The name of its guard, if it has one of its own."""
    tests: Sequence[str]
    """The guard holds if they all do. Without any, it asks the careful reader."""
    value: str = ""
    fields: list[list[str]] | None = None
    """A record has these and its settings in place of a value."""
    settings: Mapping[str, str] = {}


def render_shapes(schema: ir.Schema, templates: Templates) -> str:
    module = Module(schema, "_shapes")
    writer, guards = Shapes(module), Guards(module)
    return module.write(
        templates,
        definitions=[
            writer.define(each, guards)
            for _, each in sorted(schema.definitions.items())
        ],
        maps=sorted(guards.maps.items()),
        is_object=IS_OBJECT,
    )


class _Planner(shapes.Planner):
    def plan(self, type_: ir.Type) -> shapes.Shape:
        shape = super().plan(type_)
        if not is_wide(type_):
            return shape
        if isinstance(shape, shapes.Constrained):
            return replace(shape, base=_WIDE_INTEGER)
        return _WIDE_INTEGER


class Shapes:
    """Writes types as expressions that build their shapes."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._planner = _Planner(module.schema)
        self._params: set[str] = set()
        """The type parameters that the definition at hand has used."""

    def of(self, type_: ir.Type) -> str:
        return self._write(self._planner.of(type_))

    def define(self, definition: ir.Definition, guards: Guards) -> Definition:
        name, self._params = definition.name, set()
        has_guard = guards.name(ir.ref_to(definition)) == guard_name(name)
        tests = guards.tests(definition) if has_guard else []
        found = Definition(name, [], guard_name(name) if has_guard else "", tests)
        match planned := self._planner.define(definition):
            case ir.Vocabulary(open=True):
                target = f"() => {self._write(ir.STRING)}"
                value = self._build("alias", literal(name), found.guard, target)
                found = found._replace(value=value)
            case ir.Vocabulary():
                terms = self._module.member(MODELS, planned.list_name)
                found = found._replace(
                    value=self._build("values", terms, literal(name))
                )
            case shapes.Alias():
                guard = found.guard if tests else "null"
                target = code("() => ", self._write(planned.target))
                value = self._build("alias", literal(name), guard, target)
                found = found._replace(value=value)
            case shapes.Record():
                fields = list(map(self._field, planned.fields))
                settings = dict(self._settings(planned))
                found = found._replace(fields=fields, settings=settings)
            case _:
                assert_never(planned)
        return found._replace(params=parameters(definition, self._params))

    def _field(self, field: shapes.Field) -> list[str]:
        shape = self._write(field.shape)
        if field.secret:
            shape = self._build("secret", shape)
        if field.declared.optional:
            return [literal(field.key), shape, '"optional"']
        if default := field.declared.default:
            value = literal(default.data)
            body = code("(", value, ")") if default.kind == "object" else value
            return [literal(field.key), shape, code("() => ", body)]
        return [literal(field.key), shape]

    def _settings(self, record: shapes.Record) -> Iterator[tuple[str, str]]:
        declared = record.declared
        if record.extra:
            yield "extra", self._write(record.extra)
        if record.constraints:
            yield "constraints", self._constraints(record.constraints)
        for kind, rules in (("rules", declared.rules), ("expects", declared.expects)):
            if rules:
                yield kind, array(self._rule(declared, rule) for rule in rules)
        if record.origin != declared.name:
            yield "origin", literal(record.origin)
        if record.read_only:
            yield "readOnly", literal(record.read_only)

    def _rule(self, record: ir.Record, rule: ir.Rule) -> str:
        items = [
            literal(rule.name),
            self._module.member(RULES, rule_name(record, rule)),
        ]
        return array([*items, literal(rule.message)] if rule.message else items)

    def _build(self, function: str, *arguments: str) -> str:
        return call(self._module.member(RUNTIME, function), *arguments)

    def _write(self, shape: shapes.Shape) -> str:
        match shape:
            case ir.Scalar(name):
                return self._module.member(RUNTIME, "nil" if name == "null" else name)
            case shapes.Named(name, args):
                named = self._module.member(SHAPES, name)
                return call(named, *map(self._write, args)) if args else named
            case ir.Literal(values):
                return self._build("values", literal([value.data for value in values]))
            case ir.Param(name):
                self._params.add(name)
                return name
            case shapes.Nullable(inner):
                return self._build("nullable", self._write(inner))
            case shapes.ListOf(item):
                return self._build("list", self._write(item))
            case shapes.MapOf(key, value):
                return self._build("map", self._write(key), self._write(value))
            case shapes.TupleOf(items):
                return self._build("tuple", array(map(self._write, items)))
            case shapes.Union():
                return self._build("union", self._union(shape))
            case shapes.Constrained(base, constraints):
                given = self._constraints(constraints)
                return self._build("constrained", self._write(base), given)
        assert_never(shape)

    def _union(self, union: shapes.Union) -> str:
        entries = [("members", array(map(self._member, union.members)))]
        if union.tag is not None:
            entries.append(("tag", literal(union.tag)))
        if union.exclusive:
            entries.append(("exclusive", "true"))
        return object_of(entries)

    def _member(self, member: shapes.Member) -> str:
        items = [self._write(member.shape), literal(member.kinds)]
        return array([*items, literal(member.tags)] if member.tags else items)

    def _constraints(self, constraints: shapes.Constraints) -> str:
        return object_of(
            (names.camel_case(name), self._argument(argument))
            for name, argument in constraints.items()
        )

    def _argument(self, argument: shapes.Argument) -> str:
        match argument:
            case ir.Value():
                return literal(argument.data)
            case shapes.Pattern(source) if to_javascript(source)[0] == source:
                return array([regex(source)])
            case shapes.Pattern(source):
                return array([regex(source), literal(source)])
            case list():
                return array(map(self._argument, argument))
            case dict():
                return object_of((k, self._argument(a)) for k, a in argument.items())
            case _:
                return self._write(argument)
