"""From Python's syntax tree to the typed one."""

import ast
from itertools import pairwise

from ... import ir
from ...support.diagnostics import quote, suggest
from . import narrowing, nodes
from .narrowing import FALSE, TRUE, Operand, Scope, Test
from .operations import FAULTY, Operations
from .relations import ARRAY, MAP, Relations, type_of
from .signatures import FUNCTIONS, METHODS
from .source import Source

_LARGEST_INTEGER = 2**53
_JSON_WORDS = {"null": "None", "true": "True", "false": "False"}


class Checker:
    """Checks one expression. Its faults go to the source."""

    def __init__(
        self,
        schema: ir.Schema,
        source: Source,
        record: ir.Record | None = None,
        inherited: bool = False,
    ) -> None:
        self.schema = schema
        self.source = source
        self.record = record
        self.relations = Relations(schema)
        self.apply = Operations(self.relations, source, inherited, [])
        self.called: set[str] = set()

    def check(self, wanted: ir.Type, scope: Scope) -> nodes.Expression:
        if (syntax := self.source.parse()) is None:
            return FAULTY
        operand = self._operand(syntax, scope)
        self.apply.declare(operand, wanted)
        return operand.tree

    def _operand(self, syntax: ast.expr, scope: Scope) -> Operand:
        return Operand(syntax, scope.narrow(syntax, self._value(syntax, scope)))

    def _value(self, syntax: ast.expr, scope: Scope) -> nodes.Expression:
        match syntax:
            case ast.Constant(data):
                return self._literal(syntax, data)
            case ast.Name():
                return self._name(syntax, scope)
            case ast.Attribute(owner, key):
                return self.apply.field(syntax, self._operand(owner, scope), key)
            case ast.Subscript():
                return self._subscript(syntax, scope)
            case ast.BoolOp() | ast.Compare() | ast.UnaryOp(ast.Not()):
                return self._test(syntax, scope).tree
            case ast.UnaryOp(
                ast.USub(), ast.Constant(int() | float() as data)
            ) if not isinstance(data, bool):
                return self._literal(syntax, -data)
            case ast.UnaryOp(ast.USub(), number):
                operand = self._operand(number, scope)
                return self.apply.builtin(syntax, "negate", [operand])
            case ast.BinOp(left, operator, right):
                operands = self._operand(left, scope), self._operand(right, scope)
                return self.apply.binary(syntax, operator, *operands)
            case ast.IfExp():
                return self._conditional(syntax, scope)
            case ast.List(items) | ast.Tuple(items):
                return self._array([self._operand(item, scope) for item in items])
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(syntax, scope)
            case ast.Call(keywords=[]):
                return self._call(syntax, scope)
        text = self.source.spelling(syntax)
        return self.apply.fault(syntax, f"`{text}` is not supported in an expression")

    def _test(self, syntax: ast.expr, scope: Scope) -> Test:
        match syntax:
            case ast.UnaryOp(ast.Not(), inner):
                return narrowing.negation(self._test(inner, scope))
            case ast.BoolOp(operator, parts):
                is_and, tests = isinstance(operator, ast.And), []
                for part in parts:
                    tests.append(test := self._test(part, scope))
                    scope = scope.knowing(test.if_true if is_and else test.if_false)
                return narrowing.junction(is_and, tests)
            case ast.Compare(_, _, [*middle, _]) if any(map(_has_chain, middle)):
                # The middle of a chain is written out twice, so nesting would explode.
                message = "a chain of comparisons cannot stand in the middle of another"
                return Test(self.apply.fault(syntax, message))
            case ast.Compare(first, operators, others):
                operands = [self._operand(part, scope) for part in (first, *others)]
                tests = [
                    self.apply.comparison(comparison, *pair)
                    for comparison, pair in zip(operators, pairwise(operands))
                ]
                return narrowing.junction(True, tests)
        operand = self._operand(syntax, scope)
        self.apply.expect(operand, ir.BOOLEAN)
        match operand:
            case ast.Call(args=[key]), nodes.Present(_, read) as tree:
                return Test(tree, narrowing.from_presence(self.relations, key, read))
        return Test(operand.tree)

    def _literal(self, syntax: ast.expr, data: object) -> nodes.Expression:
        if not isinstance(data, str | int | float | None):
            return self.apply.fault(syntax, "this is not a JSON value")
        limit = _LARGEST_INTEGER + 1 if isinstance(data, int) else float("inf")
        if isinstance(data, int | float) and abs(data) >= limit:
            return self.apply.fault(syntax, "this number is too large for some targets")
        return narrowing.literal(data)

    def _name(self, syntax: ast.Name, scope: Scope) -> nodes.Expression:
        name, record = syntax.id, self.record
        keys = [field.key for field in record.fields] if record else []
        if name in scope.variables:
            return nodes.Variable(scope.variables[name], name)
        if record and (name == "self" or name in keys):
            own = nodes.Self(ir.ref_to(record))
            if name == "self":
                return own
            return self.apply.field(syntax, Operand(syntax, own), name)
        if constant := self.schema.constants.get(name):
            return nodes.Constant(type_of(constant.value), name, constant.value)
        lists = {v.list_name: v for v in self.schema.vocabularies}
        if vocabulary := lists.get(name):
            values = ir.Value(list(vocabulary.values))
            return nodes.Constant(ir.ListOf(ir.Ref(vocabulary.name)), name, values)
        hint = suggest(name, [*scope.variables, *keys, *self.schema.constants, *lists])
        if name in _JSON_WORDS:
            hint = f"write {_JSON_WORDS[name]}"
        return self.apply.fault(syntax, f"unknown name {quote(name)}", hint)

    def _subscript(self, syntax: ast.Subscript, scope: Scope) -> nodes.Expression:
        owner = self._operand(syntax.value, scope)
        index = self._operand(syntax.slice, scope)
        if any(map(self.schema.record, self.relations.shapes(owner.tree.type))):
            match index.syntax:
                case ast.Constant(str(key)):
                    return self.apply.field(index.syntax, owner, key)
            return self.apply.fault(index.syntax, "a record's key must be in quotes")
        if owner.tree == FAULTY or not self.apply.expect(owner, ARRAY, MAP):
            return FAULTY
        is_array = self.relations.fits(owner.tree.type, ARRAY)
        return self.apply.builtin(
            syntax, "item" if is_array else "entry", [owner, index]
        )

    def _conditional(self, syntax: ast.IfExp, scope: Scope) -> nodes.Expression:
        test = self._test(syntax.test, scope)
        then = self._operand(syntax.body, scope.knowing(test.if_true)).tree
        otherwise = self._operand(syntax.orelse, scope.knowing(test.if_false)).tree
        if test.tree in (TRUE, FALSE):
            return then if test.tree == TRUE else otherwise
        type_ = ir.union([then.type, otherwise.type])
        return nodes.Conditional(type_, test.tree, then, otherwise)

    def _array(self, items: list[Operand]) -> nodes.Array:
        trees = tuple(item.tree for item in items)
        item = ir.union(self.relations.widen(tree.type) for tree in trees)
        return nodes.Array(ir.ListOf(item), trees)

    def _comprehension(
        self, syntax: ast.ListComp | ast.GeneratorExp, scope: Scope
    ) -> nodes.Expression:
        loops: list[nodes.Loop] = []
        names = [getattr(loop.target, "id", "") for loop in syntax.generators]
        for place, (name, loop) in enumerate(zip(names, syntax.generators)):
            if loop.is_async or not name or name in names[:place]:
                return self.apply.fault(loop.target, "a loop takes one new variable")
            array = self._operand(loop.iter, scope)
            if not self.apply.expect(array, ARRAY, MAP):
                array = Operand(loop.iter, FAULTY)
            tree = array.tree
            if not self.relations.fits(tree.type, ARRAY):
                tree = self.apply.builtin(loop.iter, "keys", [array])
            scope = scope.binding(name, self.relations.item(tree.type))
            test = self._test(ast.BoolOp(ast.And(), loop.ifs), scope)
            scope = scope.knowing(test.if_true)
            loops.append(nodes.Loop(name, tree, test.tree if loop.ifs else None))
        item = self._operand(syntax.elt, scope).tree
        type_ = ir.ListOf(self.relations.widen(item.type))
        return nodes.Comprehension(type_, item, tuple(loops))

    def _call(self, syntax: ast.Call, scope: Scope) -> nodes.Expression:
        operands = [self._operand(argument, scope) for argument in syntax.args]
        match syntax.func:
            case ast.Attribute(owner, name) if name in METHODS:
                operands.insert(0, self._operand(owner, scope))
                return self.apply.builtin(syntax, METHODS[name], operands)
            case ast.Attribute(_, name):
                hint = suggest(name, METHODS) or f"there are {', '.join(METHODS)}"
                return self.apply.fault(
                    syntax.func, f"unknown method {quote(name)}", hint
                )
            case ast.Name("present"):
                return self._present(syntax, operands)
            case ast.Name(name) if name in FUNCTIONS:
                if name in ("min", "max") and len(operands) > 1:
                    operands = [Operand(syntax, self._array(operands))]
                return self.apply.builtin(syntax, FUNCTIONS[name], operands)
            case ast.Name(name) if name in self.schema.functions:
                self.called.add(name)
                return self.apply.call(syntax, self.schema.functions[name], operands)
        name = self.source.spelling(syntax.func)
        hint = suggest(name, ["present", *FUNCTIONS, *self.schema.functions])
        return self.apply.fault(syntax.func, f"unknown function {quote(name)}", hint)

    def _present(self, syntax: ast.Call, operands: list[Operand]) -> nodes.Expression:
        trees = [operand.tree for operand in operands]
        match [t.value if isinstance(t, nodes.Narrowed) else t for t in trees]:
            case [nodes.Field() as read] if read.field.optional:
                return nodes.Present(ir.BOOLEAN, read)
            case [nodes.Field()] if self.apply.inherited:
                return TRUE
            case [tree] if tree == FAULTY:
                return FAULTY
        return self.apply.fault(syntax, "present() takes one field declared with ?")


def _has_chain(syntax: ast.expr) -> bool:
    return any(isinstance(n, ast.Compare) and len(n.ops) > 1 for n in ast.walk(syntax))
