"""What a test proves about the expressions in it, when it holds and when it does not."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from ... import ir
from . import nodes
from .relations import OF_KIND, Relations


class Subject(NamedTuple):
    """Expressions have no side effects, so two that read the same are the same."""

    text: str
    names: frozenset[str]


class Fact(NamedTuple):
    type: ir.Type
    by_kind: bool = False


Facts = Mapping[Subject, Fact]


class Operand(NamedTuple):
    syntax: ast.expr
    tree: nodes.Expression


@dataclass(frozen=True, slots=True)
class Test:
    tree: nodes.Expression
    if_true: Facts = field(default_factory=dict)
    if_false: Facts = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Scope:
    variables: Mapping[str, ir.Type] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)

    def knowing(self, facts: Facts) -> "Scope":
        return replace(self, facts={**self.facts, **facts})

    def binding(self, name: str, type_: ir.Type) -> "Scope":
        facts = {s: fact for s, fact in self.facts.items() if name not in s.names}
        return Scope({**self.variables, name: type_}, facts)

    def narrow(self, syntax: ast.expr, tree: nodes.Expression) -> nodes.Expression:
        fact = self.facts.get(_subject(syntax)) if self.facts else None
        if fact is None or fact.type == tree.type:
            return tree
        return nodes.Narrowed(fact.type, tree, fact.by_kind)


def literal(data: str | float | bool | None) -> nodes.Literal:
    return nodes.Literal(ir.literal(data), ir.Value(data))


TRUE, FALSE = literal(True), literal(False)


def negation(test: Test) -> Test:
    match test.tree:
        case nodes.Not(_, operand):
            tree = operand
        case nodes.Literal(_, value):
            tree = literal(not value.data)
        case _:
            tree = nodes.Not(ir.BOOLEAN, test.tree)
    return Test(tree, test.if_false, test.if_true)


def junction(is_and: bool, tests: Iterable[Test]) -> Test:
    """`and` or `or`, less the operands whose verdict is known beforehand."""
    neutral, decisive = (TRUE, FALSE) if is_and else (FALSE, TRUE)
    kept = [test for test in tests if test.tree != neutral]
    if any(test.tree == decisive for test in kept):
        return Test(decisive)
    if len(kept) < 2:
        return kept[0] if kept else Test(neutral)
    trees = tuple(test.tree for test in kept)
    on_true, on_false = (_both, _either) if is_and else (_either, _both)
    return Test(
        nodes.Logic(ir.BOOLEAN, "and" if is_and else "or", trees),
        reduce(on_true, (test.if_true for test in kept)),
        reduce(on_false, (test.if_false for test in kept)),
    )


def from_presence(relations: Relations, syntax: ast.expr, read: nodes.Field) -> Facts:
    """A key that is there holds a value of the field's own type."""
    if relations.schema.nullable(read.field.type):
        return {}
    return {_subject(syntax): Fact(relations.without_null(read.type))}


def from_equality(
    relations: Relations, operand: Operand, value: ir.Value
) -> tuple[Facts, Facts]:
    """What `operand == value` proves if true, and if false."""
    schema = relations.schema
    match operand:
        case syntax, tree if value.data is None:
            return {}, _fact(syntax, tree, relations.without_null(tree.type))
        case ast.Call(args=[syntax]), nodes.Builtin(_, "kind", (tree,)):
            kind = value.data
            of_kind = relations.keep(tree.type, lambda s: schema.kinds(s) == {kind})
            if any(len(schema.kinds(s)) > 1 for s in relations.shapes(tree.type)):
                is_json = ir.ANY in relations.shapes(tree.type) and kind in OF_KIND
                of_kind = ir.union([of_kind, OF_KIND[kind]]) if is_json else tree.type
            others = relations.keep(tree.type, lambda s: schema.kinds(s) != {kind})
            return _fact(syntax, tree, of_kind, True), _fact(syntax, tree, others, True)
        case ast.Attribute(syntax) | ast.Subscript(syntax), nodes.Field() as tag:

            def tags(shape: ir.Type) -> tuple[ir.Value, ...] | None:
                record = schema.record(shape)
                fields = record.fields if record else ()
                own = next(f for f in fields if f.key == tag.field.key)
                return None if own.optional else schema.values(own.type)

            owner = tag.owner
            if all(map(tags, relations.shapes(owner.type))):
                equal = relations.keep(owner.type, lambda s: value in (tags(s) or ()))
                others = relations.keep(owner.type, lambda s: tags(s) != (value,))
                return _fact(syntax, owner, equal), _fact(syntax, owner, others)
    return {}, {}


def _fact(
    syntax: ast.expr, tree: nodes.Expression, type_: ir.Type, by_kind: bool = False
) -> Facts:
    # A test that cannot go this way must not excuse what follows from being checked.
    if type_ in (tree.type, ir.NEVER):
        return {}
    by_kind |= isinstance(tree, nodes.Narrowed) and tree.by_kind
    return {_subject(syntax): Fact(type_, by_kind)}


def _subject(syntax: ast.expr) -> Subject:
    names = frozenset(n.id for n in ast.walk(syntax) if isinstance(n, ast.Name))
    return Subject(ast.dump(syntax), names)


def _both(one: Facts, other: Facts) -> Facts:
    return {**one, **other}


def _either(one: Facts, other: Facts) -> Facts:
    return {
        subject: Fact(
            ir.union([fact.type, other[subject].type]),
            fact.by_kind or other[subject].by_kind,
        )
        for subject, fact in one.items()
        if subject in other
    }
