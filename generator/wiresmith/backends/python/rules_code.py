"""A checked expression as Python source, which type checkers follow as ours did."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple, TypeGuard, assert_never

from ... import ir
from ...frontend import expressions
from ...frontend.expressions import nodes
from ...frontend.expressions.relations import Relations
from ...support import regex
from ..emit.code import Chain, call, chain, code, listed
from ..emit.symbols import Symbol
from . import text
from .module import Module
from .scope import ABSENT

RECORD = "it"
BUILTINS = "._builtins"
_CAST = Symbol("typing", "cast")
_FUNCTIONS = Symbol(".", "functions")


class Binds(IntEnum):
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    ATOM = auto()


class Spelled(NamedTuple):
    text: str
    binds: Binds = Binds.ATOM


_INFIX = {
    **dict.fromkeys(("<", "<=", ">", ">="), Binds.COMPARISON),
    **dict.fromkeys(("+", "-", "concat"), Binds.SUM),
    **dict.fromkeys(("*", "/"), Binds.PRODUCT),
}
_CONTAINERS = {"array", "object"}
_OWN_BUILTINS = (
    "abs",
    "len",
    "all",
    "any",
    "sum",
    "min",
    "max",
    "str",
    "float",
    "sorted",
)
_OTHER_NAMES = {"keys": "sorted", "values": "by_key"}


class ExpressionCode:
    """Spells the expressions of one module."""

    def __init__(self, module: Module, holds_functions: bool) -> None:
        self.module = module
        self.schema = module.schema
        self.holds_functions = holds_functions
        self.relations = Relations(self.schema)

    def variable(self, name: str) -> str:
        stem = name.rstrip("_")
        taken = stem in expressions.RESERVED or stem in (RECORD, "ABSENT")
        return f"{name}_" if taken or stem in self.schema.functions else name

    def converted(self, node: nodes.Expression, wanted: ir.Type) -> str:
        """The node where a type is declared, as Python's containers are invariant."""
        shapes = self.relations.shapes(wanted)
        differs = ir.ANY not in shapes and any(
            shape not in shapes and self.schema.kinds(shape) <= _CONTAINERS
            for shape in self.relations.shapes(node.type)
        )
        match node:
            case nodes.Constant() if node.value.kind == "array":
                return call("list", self._text(node))
            case nodes.Conditional(_, test, then, otherwise):
                first, second = (self.converted(n, wanted) for n in (then, otherwise))
                if isinstance(then, nodes.Conditional):
                    first = _parenthesised(first)
                return _conditional(first, self._at(test, Binds.OR), second)
            case nodes.Array() | nodes.Comprehension():
                return self._text(node)
        return self._cast(self.of(node), wanted).text if differs else self._text(node)

    def of(self, node: nodes.Expression) -> Spelled:
        match node:
            case nodes.Literal(_, value):
                source = text.literal(value.data)
                return Spelled(source, Binds.SIGN if source[0] == "-" else Binds.ATOM)
            case nodes.Constant(_, name):
                return Spelled(self.module.model(name))
            case nodes.Self():
                return Spelled(RECORD)
            case nodes.Variable(_, name):
                return Spelled(self.variable(name))
            case nodes.Field():
                return self._field(node)
            case nodes.Present():
                return self._present(node.field, negated=False)
            case nodes.Narrowed():
                return self._narrowed(node)
            case nodes.Not(_, nodes.Present(_, read)):
                return self._present(read, negated=True)
            case nodes.Not(_, nodes.Binary(_, "==" | "in" | "key_in") as test):
                return self._test(test, negated=True)
            case nodes.Not(_, operand):
                return Spelled(code("not ", self._at(operand, Binds.SUM)), Binds.NOT)
            case nodes.Logic():
                return self._logic(node)
            case nodes.Conditional(_, condition, then, otherwise):
                first, holds = self._at(then, Binds.OR), self._at(condition, Binds.OR)
                source = _conditional(first, holds, self._text(otherwise))
                return Spelled(source, Binds.CONDITIONAL)
            case nodes.Binary():
                return self._binary(node)
            case nodes.Array(_, items):
                return Spelled(text.list_of(map(self._text, items)))
            case nodes.Comprehension():
                return Spelled(text.list_of([self._generator(node)]))
            case nodes.Builtin():
                return self._builtin(node)
            case nodes.Call(_, function, arguments):
                name = function.name
                if not self.holds_functions:
                    name = f"{self.module.use(_FUNCTIONS)}.{name}"
                types = (type_ for _, type_ in function.params)
                return Spelled(call(name, *map(self.converted, arguments, types)))
        assert_never(node)

    def _at(self, node: nodes.Expression, least: int) -> str:
        spelled = self.of(node)
        return spelled.text if spelled.binds >= least else _parenthesised(spelled.text)

    def _text(self, node: nodes.Expression) -> str:
        return self.of(node).text

    def _helper(self, name: str, *arguments: str) -> Spelled:
        return Spelled(call(self.module.use(Symbol(BUILTINS, name)), *arguments))

    def _cast(self, value: Spelled, type_: ir.Type) -> Spelled:
        annotation = text.literal(self.module.annotation(type_))
        return Spelled(call(self.module.use(_CAST), annotation, value.text))

    def _stored(self, read: nodes.Field) -> Spelled:
        owner, key = self._at(read.owner, Binds.ATOM), text.literal(read.field.key)
        if read.record.typed_dict and read.field.optional:
            return Spelled(f"{owner}.get({key})")
        name = self.schema.python_name(read.field)
        return Spelled(
            f"{owner}[{key}]" if read.record.typed_dict else f"{owner}.{name}"
        )

    def _is_path(self, node: nodes.Expression) -> bool:
        """Whether type checkers remember what a test has shown about the node."""
        match node:
            case nodes.Narrowed(_, value, by_kind):
                return not by_kind and self._is_path(value)
            case nodes.Field(_, owner, record, read):
                is_call = read.optional and (
                    record.typed_dict or self._uses_absent(node)
                )
                return not is_call and self._is_path(owner)
        return isinstance(node, nodes.Self | nodes.Variable)

    def _uses_absent(self, read: nodes.Field) -> bool:
        is_tristate = read.field.optional and self.schema.nullable(read.field.type)
        return is_tristate and not read.record.typed_dict

    def _field(self, read: nodes.Field) -> Spelled:
        stored = self._stored(read)
        return (
            self._helper("or_none", stored.text) if self._uses_absent(read) else stored
        )

    def _present(self, read: nodes.Field, negated: bool) -> Spelled:
        if read.record.typed_dict:
            key, owner = text.literal(read.field.key), self._at(read.owner, Binds.SUM)
            return Spelled(
                _infix(key, "not in" if negated else "in", owner), Binds.COMPARISON
            )
        missing = "None"
        if self._uses_absent(read):
            missing = self.module.use(ABSENT)
        source = _infix(self._stored(read).text, "is" if negated else "is not", missing)
        return Spelled(source, Binds.COMPARISON)

    def _narrowed(self, node: nodes.Narrowed) -> Spelled:
        spelled = self.of(node.value)
        if self._is_path(node):
            return spelled
        if not node.by_kind and node.type == self.relations.without_null(
            node.value.type
        ):
            return self._helper("not_none", spelled.text)
        if node.value.type != ir.ANY:
            spelled = self._helper("untyped", spelled.text)
        return self._cast(spelled, node.type)

    def _logic(self, node: nodes.Logic) -> Spelled:
        parts: list[str] = []
        last = None
        for operand in _flat(node):
            if node.operator == "and" and _is_order(operand) and operand.left == last:
                right = self._at(operand.right, Binds.SUM)
                parts[-1] = _infix(parts[-1], operand.operator, right, continues=True)
            else:
                parts.append(self._at(operand, Binds.NOT))
            last = operand.right if _is_order(operand) else None
        binds = Binds[node.operator.upper()] if len(parts) > 1 else Binds.COMPARISON
        return Spelled(chain(f" {node.operator} ", parts), binds)

    def _binary(self, node: nodes.Binary) -> Spelled:
        if node.operator == "**":
            return self._helper("power", self._text(node.left), self._text(node.right))
        if (binds := _INFIX.get(node.operator)) is None:
            return self._test(node, negated=False)
        left = self.of(node.left)
        continues = left.binds == binds != Binds.COMPARISON
        first = (
            left.text
            if left.binds >= max(binds, Binds.SUM)
            else _parenthesised(left.text)
        )
        symbol = "+" if node.operator == "concat" else node.operator
        right = self._at(node.right, binds + 1)
        return Spelled(_infix(first, symbol, right, continues), binds)

    def _test(self, node: nodes.Binary, negated: bool) -> Spelled:
        """Equality or membership, by Python's operator wherever that agrees with JSON."""
        left, right = node.left, node.right
        is_equality = node.operator == "=="
        other = right.type if is_equality else self.relations.item(right.type)
        kinds = (self.schema.kinds(left.type) | self.schema.kinds(other)) - {"null"}
        if isinstance(right, nodes.Literal) and right.value.kind in ("null", "boolean"):
            symbols = "is", "is not"
        elif node.operator != "key_in" and (len(kinds) > 1 or kinds & _CONTAINERS):
            name = "json_equal" if is_equality else "json_member"
            test = self._helper(name, self._text(left), self._text(right))
            return Spelled(code("not ", test.text), Binds.NOT) if negated else test
        else:
            symbols = ("==", "!=") if is_equality else ("in", "not in")
        second = self._at(right, Binds.SUM) if is_equality else self._iterable(right)
        return Spelled(
            _infix(self._at(left, Binds.SUM), symbols[negated], second),
            Binds.COMPARISON,
        )

    def _iterable(self, node: nodes.Expression) -> str:
        if isinstance(node, nodes.Array) and len(node.items) > 1:
            return text.tuple_of(list(map(self._text, node.items)))
        return self._at(node, Binds.SUM)

    def _generator(self, node: nodes.Comprehension) -> str:
        operators, operands = [], [self._text(node.item)]
        for loop in node.loops:
            variable = self.variable(loop.variable)
            operators.append(" for ")
            operands.append(code(f"{variable} in ", self._iterable(loop.array)))
            if loop.condition:
                operators.append(" if ")
                operands.append(self._at(loop.condition, Binds.OR))
        return chain(operators, operands)

    def _builtin(self, node: nodes.Builtin) -> Spelled:
        name: str = node.name
        match node.name, node.arguments:
            case "negate", (number,):
                return Spelled(f"-{self._at(number, Binds.ATOM)}", Binds.SIGN)
            case "item" | "entry", (owner, key):
                return Spelled(
                    text.subscript(self._at(owner, Binds.ATOM), self._text(key))
                )
            case "get" | "split", (owner, argument):
                return Spelled(
                    call(f"{self._at(owner, Binds.ATOM)}.{name}", self._text(argument))
                )
            case "matches", (subject, nodes.Literal(_, pattern)):
                source = text.raw(regex.to_python(pattern.data))
                arguments = [self._text(subject), source]
            case "min" | "max", (nodes.Array(_, (_, _, *_) as items),):
                arguments = list(map(self._text, items))
            case _, (nodes.Comprehension() as loops,) if name not in ("len", "kind"):
                arguments = [self._generator(loops)]
            case _:
                arguments = list(map(self._text, node.arguments))
        if name == "sum" and node.type == ir.NUMBER:
            name = "sum_in_order"
        name = _OTHER_NAMES.get(name, name)
        if name in _OWN_BUILTINS:
            return Spelled(call(name, *arguments))
        return self._helper(name, *arguments)


def _parenthesised(source: str) -> str:
    return code("(", listed([source]), ")")


def _infix(left: str, operator: str, right: str, continues: bool = False) -> str:
    """`continues` says that the left side has operators of the same precedence."""
    if continues and isinstance(left, Chain):
        return chain([*left.operators, f" {operator} "], [*left.operands, right])
    return chain([f" {operator} "], [left, right])


def _conditional(then: str, condition: str, otherwise: str) -> str:
    return chain([" if ", " else "], [then, condition, otherwise])


def _flat(node: nodes.Logic) -> Iterator[nodes.Expression]:
    for operand in node.operands:
        if isinstance(operand, nodes.Logic) and operand.operator == node.operator:
            yield from _flat(operand)
        else:
            yield operand


def _is_order(node: nodes.Expression) -> TypeGuard[nodes.Binary]:
    return isinstance(node, nodes.Binary) and node.operator in ("<", "<=", ">", ">=")
