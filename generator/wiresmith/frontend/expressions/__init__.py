"""The language of rules, expectations and functions: parsed, typed, never evaluated."""

import keyword
import re
from collections.abc import Iterable, Iterator
from functools import cache

from ... import ir
from ...ir.graph import components, reachable
from ...support.diagnostics import Diagnostic, quote
from . import nodes
from .checker import Checker
from .narrowing import TRUE, Scope
from .nodes import Expression
from .signatures import FUNCTIONS
from .source import Source

__all__ = ["RESERVED", "check", "function_tree", "is_exported", "rule_tree"]

MAX_CALL_DEPTH = 16

# No function is called this: the language's own names, and those that targets need.
RESERVED = frozenset(
    {*FUNCTIONS, "present", "self"}
    | {"bool", "bytes", "dict", "int", "list", "sorted", "tuple", "date", "datetime"}
    | {"annotations", "cast", "functions", "models", "power"}
    | {"client", "codecs", "services", "untyped"}
    | {"json_equal", "json_member", "not_none", "or_none", "sum_in_order", "by_key"}
)


def check(schema: ir.Schema) -> list[Diagnostic]:
    """Every fault in the expressions of a schema whose types are sound."""
    return [*_function_faults(schema), *_rule_faults(schema)]


def rule_tree(schema: ir.Schema, record: ir.Record, rule: ir.Rule) -> Expression:
    """A rule or an expectation of the flattened record, in a checked schema.

    Where requests and responses differ, it holds of a value that lacks a key which it reads.
    """
    tree, checker = _check_rule(schema, record, rule)
    if not schema.inputs:
        return tree
    reads = checker.apply.withheld
    is_indirect = any(not isinstance(read.owner, nodes.Self) for read in reads)
    if checker.source.faults or is_indirect or _reads_withheld(schema, checker.called):
        return TRUE
    for read in {read.field.key: read for read in reads}.values():
        tree = nodes.Conditional(
            ir.BOOLEAN, nodes.Present(ir.BOOLEAN, read), tree, TRUE
        )
    return tree


def function_tree(schema: ir.Schema, function: ir.Function) -> Expression:
    """The body of a function, in a checked schema."""
    return _check_function(schema, function)[0]


def is_exported(function: ir.Function) -> bool:
    """A function named `_like_this` only serves other expressions."""
    return not function.name.startswith("_")


def _check_rule(
    schema: ir.Schema, record: ir.Record, rule: ir.Rule
) -> tuple[Expression, Checker]:
    source = Source(rule.source, rule.source_at or rule.at)
    flat = schema.flatten(record)
    checker = Checker(schema, source, flat, _inherits(schema, record, rule))
    return checker.check(ir.BOOLEAN, Scope()), checker


def _check_function(
    schema: ir.Schema, function: ir.Function
) -> tuple[Expression, Checker]:
    checker = Checker(
        schema, Source(function.source, function.source_at or function.at)
    )
    return checker.check(function.returns, Scope(dict(function.params))), checker


def _reads_withheld(schema: ir.Schema, functions: Iterable[str]) -> bool:
    @cache
    def checker(name: str) -> Checker:
        return _check_function(schema, schema.functions[name])[1]

    called = reachable(functions, lambda name: checker(name).called)
    return any(checker(name).apply.withheld for name in called)


def _inherits(schema: ir.Schema, record: ir.Record, rule: ir.Rule) -> bool:
    declared = schema.definitions[record.name]
    assert isinstance(declared, ir.Record)
    if record.name in schema.inputs.values():
        return True  # Its own faults were told of where it was declared.
    return rule not in declared.rules + declared.expects


def _rule_faults(schema: ir.Schema) -> Iterator[Diagnostic]:
    faulty: set[int] = set()
    pairs = [
        (record, rule)
        for record in map(schema.flatten, schema.records)
        for rule in record.rules + record.expects
    ]
    # A fault is told where its rule is declared, and not again for each subtype.
    for record, rule in sorted(pairs, key=lambda pair: _inherits(schema, *pair)):
        if id(rule) in faulty:
            continue
        is_inherited = _inherits(schema, record, rule)
        for fault in _check_rule(schema, record, rule)[1].source.faults:
            faulty.add(id(rule))
            note = (
                f" in {record.name}, which inherits this rule" if is_inherited else ""
            )
            yield Diagnostic(fault.message + note, fault.at, fault.hint)
    for record in map(schema.flatten, schema.records):
        names = {rule.name for rule in record.rules}
        for rule in record.expects:
            if rule.name in names:
                message = f"{record.name} has a rule called {quote(rule.name)} as well"
                yield Diagnostic(message, rule.at)


def _function_faults(schema: ir.Schema) -> Iterator[Diagnostic]:
    calls: dict[str, list[str]] = {}
    for function in schema.functions.values():
        yield from _name_faults(function)
        _, checker = _check_function(schema, function)
        yield from checker.source.faults
        calls[function.name] = sorted(checker.called)
    depths: dict[str, int] = {}
    for group in components(calls, calls.__getitem__):
        name = min(group)
        at = schema.functions[name].at
        depths[name] = 1 + max((depths.get(c, 0) for c in calls[name]), default=0)
        if len(group) > 1 or name in calls[name]:
            others = ", ".join(map(quote, sorted(group)[1:]))
            through = f" through {others}" if others else ""
            yield Diagnostic(f"function {quote(name)} calls itself{through}", at)
        elif depths[name] == MAX_CALL_DEPTH + 1:
            message = f"calls from {quote(name)} go more than {MAX_CALL_DEPTH} deep"
            yield Diagnostic(message, at)


def _name_faults(function: ir.Function) -> Iterator[Diagnostic]:
    for name in (function.name, *dict(function.params)):
        if keyword.iskeyword(name) or not re.fullmatch("_?[a-z][a-z0-9_]*", name):
            message = f"{quote(name)} cannot name a function or a parameter"
            yield Diagnostic(message, function.at, "use snake_case, and no keyword")
    if function.name in RESERVED:
        message = f"{quote(function.name)} is built in, so it cannot name a function"
        yield Diagnostic(message, function.at)
