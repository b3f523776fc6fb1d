"""_rules.ts and functions.ts: the schema's expressions, each as a function."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import ir
from ...frontend import expressions
from ..emit.templating import Templates
from .annotations import Annotations
from .imports import with_imports
from .naming import identifier, rule_name
from .rules_code import RECORD, Printer
from .text import comment


class Function(NamedTuple):
    doc: str
    name: str
    parameters: str
    returns: str
    body: str


def render_rules(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    modules: dict[str, Sequence[Function]] = {
        "_rules.ts": [
            _rule(schema, record, rule)
            for record in map(schema.flatten, schema.records)
            for rule in record.rules + record.expects
        ],
        "functions.ts": [
            _function(schema, f) for _, f in sorted(schema.functions.items())
        ],
    }
    return {
        path: with_imports(
            templates.render("typescript/functions.ts.jinja", functions=functions)
        )
        for path, functions in modules.items()
        if functions
    }


def exported_functions(schema: ir.Schema) -> list[str]:
    public = filter(expressions.is_exported, schema.functions.values())
    return sorted(identifier(function.name) for function in public)


def _rule(schema: ir.Schema, record: ir.Record, rule: ir.Rule) -> Function:
    printer = Printer(schema, "functions.")
    body = printer.text(expressions.rule_tree(schema, record, rule))
    judged = ir.ref_to(record)
    params = f"<{', '.join(record.params)}>" * bool(record.params)
    return Function(
        comment(rule),
        rule_name(record, rule) + params,
        f"{'_' * (not printer.reads_record)}{RECORD}: {printer.annotations.of(judged)}",
        "boolean",
        body,
    )


def _function(schema: ir.Schema, function: ir.Function) -> Function:
    printer, annotations = Printer(schema, ""), Annotations(schema, "models.")
    for name, _ in function.params:
        printer.variable(name)
    body = printer.text(expressions.function_tree(schema, function))
    return Function(
        comment(function),
        identifier(function.name),
        ", ".join(
            f"{printer.declaration(name)}: {annotations.of(type_)}"
            for name, type_ in function.params
        ),
        annotations.of(function.returns),
        body,
    )
