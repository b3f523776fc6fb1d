"""_rules.py and functions.py: the schema's expressions, as plain functions."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...frontend import expressions
from ..emit.templating import Templates
from . import text
from .imports import in_export_order
from .rules_code import RECORD, Printer

_NAME_LENGTH = 64


class Function(NamedTuple):
    name: str
    parameters: str
    returns: str
    docstring: str
    body: str


def function_name(record_name: str, rule_name: str) -> str:
    """`Order_total_is_the_sum`, with a digest where that would be unclear or long."""
    name = f"{record_name}_{rule_name}"
    plain = re.sub(r"\W", "_", name, flags=re.ASCII)
    if plain == name and "_" not in record_name and len(name) <= _NAME_LENGTH:
        return name
    digest = hashlib.blake2s(ascii((record_name, rule_name)).encode(), digest_size=4)
    return f"_{plain[: _NAME_LENGTH - 10]}_{digest.hexdigest()}"


def render(schema: ir.Schema, templates: Templates) -> dict[str, str]:
    names = (n for n, f in schema.functions.items() if expressions.is_exported(f))
    exported = in_export_order(names)
    files = {}
    for path, define in {"_rules.py": _rules, "functions.py": _functions}.items():
        printer = Printer(schema, holds_functions=define is _functions)
        if functions := list(define(printer)):
            files[path] = templates.render(
                f"python/{path}.jinja",
                functions=functions,
                imports=printer.imports.lines(),
                exported=text.literal(exported) if exported else "",
            )
        if printer.uses_builtins:
            files["_builtins.py"] = templates.source("python/_builtins.py")
    return files


def _rules(printer: Printer) -> Iterator[Function]:
    schema = printer.schema
    for record in map(schema.flatten, schema.records):
        for rule in record.rules + record.expects:
            model = ir.Ref(record.name, (ir.ANY,) * len(record.params))
            yield Function(
                function_name(record.name, rule.name),
                f"{RECORD}: {printer.annotations.of(model)}",
                "bool",
                text.docstring(rule.doc, 4),
                printer.code(expressions.rule_tree(schema, record, rule)).text,
            )


def _functions(printer: Printer) -> Iterator[Function]:
    schema, annotation = printer.schema, printer.annotations.of
    for name, function in sorted(schema.functions.items()):
        tree = expressions.function_tree(schema, function)
        yield Function(
            name,
            ", ".join(
                f"{printer.variable(p)}: {annotation(t)}" for p, t in function.params
            ),
            annotation(function.returns),
            text.docstring(text.notes(function), 4),
            printer.converted(tree, function.returns),
        )
