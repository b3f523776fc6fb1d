"""_rules.py and functions.py: the schema's expressions, as plain functions."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...frontend import expressions
from ..emit.code import code
from . import text
from .naming import rule_function
from .rules_code import RECORD, ExpressionCode
from .scope import in_export_order


class Function(NamedTuple):
    name: str
    parameters: list[str]
    returns: str
    docstring: str
    result: str


def exported_functions(schema: ir.Schema) -> list[str]:
    functions = schema.functions.items()
    return in_export_order(n for n, f in functions if expressions.is_exported(f))


def rules(spelling: ExpressionCode) -> Iterator[Function]:
    schema = spelling.schema
    for record in map(schema.flatten, schema.records):
        for rule in record.rules + record.expects:
            model = ir.Ref(record.name, (ir.ANY,) * len(record.params))
            yield Function(
                rule_function(record.name, rule.name),
                [code(RECORD, ": ", spelling.module.annotation(model))],
                "bool",
                text.docstring(rule.doc, 4),
                spelling.of(expressions.rule_tree(schema, record, rule)).text,
            )


def functions(spelling: ExpressionCode) -> Iterator[Function]:
    schema, annotation = spelling.schema, spelling.module.annotation
    for name, function in sorted(schema.functions.items()):
        tree = expressions.function_tree(schema, function)
        yield Function(
            name,
            [
                code(spelling.variable(p), ": ", annotation(t))
                for p, t in function.params
            ],
            annotation(function.returns),
            text.docstring(text.notes(function), 4),
            spelling.converted(tree, function.returns),
        )
