"""The named shapes of one module: the schema as data for the careful reader."""

from typing import NamedTuple, assert_never

from ... import ir
from ...plan import shapes as plan
from ..emit.code import code
from .module import Module
from .naming import exported, rule_function
from .package import Package
from .scope import RULES, RUNTIME
from .text import dict_of, list_of, literal


class NamedShape(NamedTuple):
    name: str
    annotation: str
    value: str
    parameters: list[str]
    """Those of a generic type, whose shape is a function of shapes."""


class Shapes(NamedTuple):
    generic: list[NamedShape]
    vocabularies: list[NamedShape]
    plain: list[NamedShape]
    renamed: list[tuple[str, str]]
    """Other names of records, each with its record's."""


def named_shapes(
    package: Package, module: Module, definitions: list[ir.Definition]
) -> Shapes:
    shapes = Shapes([], [], [], [])
    for definition in definitions:
        if record := package.renamed.get(definition.name):
            names = module.named_shape(definition.name), module.named_shape(record)
            shapes.renamed.append(names)
        elif isinstance(definition, ir.Vocabulary):
            shapes.vocabularies.append(_named_shape(module, definition))
        else:
            group = shapes.generic if definition.params else shapes.plain
            group.append(_named_shape(module, definition))
    return shapes


def _named_shape(module: Module, definition: ir.Definition) -> NamedShape:
    name, build = literal(definition.name), module.shapes.build
    match planned := module.planner.define(definition):
        case ir.Vocabulary():
            values = module.model(planned.list_name)
            kind, value = "Values", build(
                "Values", values, name, open=_flag(planned.open)
            )
        case plan.Alias():
            target = code("lambda: ", module.shapes.of(planned.target))
            kind, value = "Alias", build("Alias", name, target)
        case plan.Record():
            cls = (
                "None" if planned.declared.typed_dict else module.model(definition.name)
            )
            body = code("lambda: ", _body(module, planned))
            kind, value = "Record", build("Record", name, cls, body)
        case _:
            assert_never(planned)
    runtime = module.use(RUNTIME)
    return NamedShape(
        module.named_shape(definition.name),
        f"{runtime}.{kind}",
        value,
        [f"{exported(module.schema, p)}: {runtime}.Shape" for p in definition.params],
    )


def _body(module: Module, record: plan.Record) -> str:
    shapes, declared = module.shapes, record.declared
    is_response = declared.name in module.schema.inputs
    messages = {
        r.name: r.message for r in declared.rules + declared.expects if r.message
    }
    return shapes.build(
        "Body",
        list_of(_field(module, field, is_response) for field in record.fields),
        extra=shapes.of(record.extra) if record.extra else "",
        constraints=(
            shapes.argument(dict(record.constraints)) if record.constraints else ""
        ),
        rules=_rules(module, declared, declared.rules),
        expects=_rules(module, declared, declared.expects),
        messages=literal(messages) if messages else "",
        read_only=literal(list(record.read_only)) if record.read_only else "",
    )


def _field(module: Module, field: plan.Field, is_response: bool) -> str:
    declared, schema = field.declared, module.schema
    name, is_write_only = schema.python_name(declared), declared.access == "write_only"
    has_absent = declared.optional and schema.nullable(declared.type)
    return module.shapes.build(
        "Field",
        literal(field.key),
        module.shapes.of(field.shape),
        name=literal(name) if name != field.key else "",
        optional=_flag(declared.optional and not has_absent),
        absent=f"{module.use(RUNTIME)}.ABSENT" if has_absent else "",
        default=literal(declared.default.data) if declared.default else "",
        write_only=_flag(is_write_only),
        withheld=_flag(is_write_only and is_response),
        secret=_flag(field.secret and not is_write_only),
    )


def _rules(module: Module, record: ir.Record, rules: tuple[ir.Rule, ...]) -> str:
    if not rules:
        return ""
    holder = module.use(RULES)
    return dict_of(
        (literal(r.name), f"{holder}.{rule_function(record.name, r.name)}")
        for r in rules
    )


def _flag(is_set: bool) -> str:
    return "True" if is_set else ""
