"""_shapes.py: the schema as data for the runtime's careful reader."""

from typing import Any, NamedTuple, assert_never

from ... import ir
from ...ir import KEYWORDS, Takes
from ...ir.dispatch import Member, dispatch
from ...support import regex
from ..emit.templating import Templates
from .imports import with_imports
from .naming import exported, private, unnamed
from .rules import function_name
from .text import literal, raw, tuple_of

NATIVES = {name: name.upper() for name in ir.NATIVE_SCALARS} | {"uuid": "UNIQUE_ID"}


class Shape(NamedTuple):
    name: str
    annotation: str
    value: str
    params: str = ""


def render_shapes(schema: ir.Schema, wanted: set[ir.Type], templates: Templates) -> str:
    """`wanted` are the unnamed types that the decoders leave to the careful reader."""
    module = ShapeWriter(schema)
    # Nested unions would each be written again inside every one around them.
    module.written |= {t: unnamed(t) for t in wanted if isinstance(t, ir.Union)}
    shapes = [module.define(schema.definitions[n]) for n in sorted(schema.definitions)]
    shapes += sorted(
        Shape(unnamed(t), "rt.Shape", f'rt.Alias("", lambda: {module.write(t)})')
        for t in wanted
    )
    source = templates.render(
        "python/_shapes.py.jinja",
        shapes=[shape for shape in shapes if not shape.params],
        generics=[shape for shape in shapes if shape.params],
    )
    return with_imports(source, schema.definitions)


def pattern_arguments(pattern: str) -> str:
    return ", ".join(map(raw, dict.fromkeys([pattern, regex.to_python(pattern)])))


class ShapeWriter:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.written: dict[ir.Type, str] = {}

    def define(self, definition: ir.Definition) -> Shape:
        name = literal(definition.name)
        match definition:
            case ir.Vocabulary():
                kind, value = "Values", f"{self.model(definition.list_name)}, {name}"
            case ir.Alias():
                target = self.write(self.schema.resolve(definition.type))
                kind, value = "Alias", f"{name}, lambda: {target}"
            case ir.Record():
                record = self.schema.flatten(definition)
                cls = "None" if record.typed_dict else self.model(record.name)
                kind, value = "Record", f"{name}, {cls}, lambda: {self.body(record)}"
            case _:
                assert_never(definition)
        params = ", ".join(f"{private(p)}: rt.Shape" for p in definition.params)
        return Shape(
            private(definition.name), f"rt.{kind}", f"rt.{kind}({value})", params
        )

    def model(self, name: str) -> str:
        return f"models.{exported(self.schema, name)}"

    def body(self, record: ir.Record) -> str:
        arguments = [f"[{', '.join(map(self.field, record.fields))}]"]
        if record.extra != ir.ANY:
            arguments.append(f"extra={self.of(record.extra)}")
        if constraints := ir.assertions(record.constraints):
            arguments.append(f"constraints={self.constraints(constraints)}")
        for kind, rules in (("rules", record.rules), ("expects", record.expects)):
            if rules:
                entries = (
                    f'"{r.name}": _rules.{function_name(record.name, r.name)}'
                    for r in rules
                )
                arguments.append(f"{kind}={{{', '.join(entries)}}}")
        return f"rt.Body({', '.join(arguments)})"

    def field(self, field: ir.Field) -> str:
        text = f"rt.Field({literal(field.key)}, {self.of(field.type)}"
        if (name := self.schema.python_name(field)) != field.key:
            text += f', name="{name}"'
        if field.optional:
            text += ", optional=True"
            if self.schema.nullable(field.type):
                text += ", absent=rt.ABSENT"
        elif field.default:
            text += f", default={literal(field.default.data)}"
        return f"{text})"

    def of(self, type_: ir.Type) -> str:
        if (text := self.written.get(type_)) is None:
            text = self.written[type_] = self.write(type_)
        return text

    def write(self, type_: ir.Type) -> str:
        match type_:
            case ir.Scalar(name) if name in NATIVES:
                return f"natives.{NATIVES[name]}"
            case ir.Scalar(name):
                return f"rt.{name.upper()}"
            case ir.Literal():
                return f"rt.Values({tuple_of([literal(v.data) for v in type_.values])})"
            case ir.Param() | ir.Ref(args=()):
                return private(type_.name)
            case ir.Ref():
                return f"{private(type_.name)}({self.each(type_.args)})"
            case ir.ListOf():
                return f"rt.ListOf({self.of(type_.item)})"
            case ir.MapOf():
                return f"rt.MapOf({self.each((type_.key, type_.value))})"
            case ir.TupleOf():
                return f"rt.TupleOf({self.each(type_.items)})"
            case ir.Union():
                inner = ir.without_null(type_)
                return f"rt.Nullable({self.of(inner)})" if inner else self.union(type_)
            case ir.Constrained():
                if not (constraints := ir.assertions(type_.constraints)):
                    return self.of(type_.base)
                return f"rt.Constrained({self.of(type_.base)}, {self.constraints(constraints)})"
        assert_never(type_)

    def each(self, types: tuple[ir.Type, ...]) -> str:
        return ", ".join(map(self.of, types))

    def union(self, union: ir.Union) -> str:
        plan = dispatch(self.schema, union)
        arguments = [f"[{', '.join(map(self.member, plan.members()))}]"]
        if plan.tag is not None:
            arguments.append(f"tag={literal(plan.tag)}")
        if plan.exclusive:
            arguments.append("exclusive=True")
        return f"rt.Union({', '.join(arguments)})"

    def member(self, member: Member) -> str:
        arguments = [self.of(member.type), *map(literal, member.kinds)]
        if member.tags:
            arguments.append(f"tags={literal([tag.data for tag in member.tags])}")
        return f"rt.Member({', '.join(arguments)})"

    def constraints(self, constraints: dict[str, Any]) -> str:
        entries = (f'"{n}": {self.argument(n, a)}' for n, a in constraints.items())
        return f"{{{', '.join(entries)}}}"

    def argument(self, name: str, argument: Any) -> str:
        match KEYWORDS[name].takes:
            case Takes.PATTERN:
                return f"rt.Pattern({pattern_arguments(argument)})"
            case Takes.TYPE:
                return self.of(argument)
            case Takes.TYPES:
                return f"[{self.each(argument)}]"
            case Takes.TYPE_BY_KEY if name == "pattern_properties":
                pairs = (
                    f"({self.argument('pattern', p)}, {self.of(t)})"
                    for p, t in argument
                )
                return f"[{', '.join(pairs)}]"
            case Takes.TYPE_BY_KEY:
                entries = (f"{literal(key)}: {self.of(t)}" for key, t in argument)
                return f"{{{', '.join(entries)}}}"
            case _:
                return literal(ir.plain_argument(name, argument))
