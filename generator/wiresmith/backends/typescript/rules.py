"""_rules.ts and functions.ts: the schema's expressions, each as a function."""

from typing import NamedTuple

from ... import ir
from ...frontend import expressions
from ..emit.templating import Templates
from .integers import has_bigints
from .module import Module
from .naming import identifier, rule_name
from .rules_code import RECORD, ExpressionWriter
from .text import angled, comment


class Function(NamedTuple):
    name: str
    parameters: list[str]
    returns: str
    body: str
    comment: str


def render_rules(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    records = map(schema.flatten, schema.records)
    rules = [(each, rule) for each in records for rule in each.rules + each.expects]
    functions = [function for _, function in sorted(schema.functions.items())]
    casts = bool(rules or functions) and has_bigints(schema)
    files = {}
    if rules:
        module = Module(schema, "_rules")
        written = [_rule(ExpressionWriter(module, casts), *pair) for pair in rules]
        files["_rules.ts"] = module.write(templates, "functions", functions=written)
    if functions:
        module = Module(schema, "functions")
        written = [_function(ExpressionWriter(module, casts), f) for f in functions]
        files["functions.ts"] = module.write(templates, functions=written)
    return files


def exported_functions(schema: ir.Schema) -> list[str]:
    public = filter(expressions.is_exported, schema.functions.values())
    return sorted(identifier(function.name) for function in public)


def _rule(writer: ExpressionWriter, record: ir.Record, rule: ir.Rule) -> Function:
    body = writer.text(expressions.rule_tree(writer.schema, record, rule))
    name = RECORD if writer.reads_record else f"_{RECORD}"
    return Function(
        rule_name(record, rule) + angled(record.params),
        [f"{name}: {writer.annotations.of(ir.ref_to(record))}"],
        "boolean",
        body,
        comment(rule),
    )


def _function(writer: ExpressionWriter, function: ir.Function) -> Function:
    for name, _ in function.params:
        writer.variable(name)
    body = writer.text(expressions.function_tree(writer.schema, function))
    return Function(
        identifier(function.name),
        [
            f"{writer.declaration(name)}: {writer.annotations.of(type_)}"
            for name, type_ in function.params
        ],
        f"{writer.annotations.of(function.returns)}",
        body,
        comment(function),
    )
