"""A checked expression as Python source, which type checkers follow as ours did."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple, TypeGuard, assert_never

from ... import ir
from ...frontend import expressions
from ...frontend.expressions import nodes
from ...frontend.expressions.relations import Relations
from ...support import regex
from . import text
from .annotations import Annotations

RECORD = "it"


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


class Code(NamedTuple):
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


class Printer:
    """Prints the expressions of one module, and notes what they import."""

    def __init__(self, schema: ir.Schema, holds_functions: bool) -> None:
        self.schema = schema
        self.holds_functions = holds_functions
        self.relations = Relations(schema)
        self.annotations = Annotations(schema, "models.")
        self.imports = self.annotations.needs
        self.uses_builtins = False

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
                return f"list({self._all(node)})"
            case nodes.Conditional(_, test, then, otherwise):
                first, second = (self.converted(n, wanted) for n in (then, otherwise))
                first = f"({first})" if isinstance(then, nodes.Conditional) else first
                return f"{first} if {self._at(test, Binds.OR)} else {second}"
            case nodes.Array() | nodes.Comprehension():
                return self._all(node)
        return self._cast(self.code(node), wanted).text if differs else self._all(node)

    def code(self, node: nodes.Expression) -> Code:
        match node:
            case nodes.Literal(_, value):
                source = text.literal(value.data)
                return Code(source, Binds.SIGN if source[0] == "-" else Binds.ATOM)
            case nodes.Constant(_, name):
                return Code(self.annotations.name(name))
            case nodes.Self():
                return Code(RECORD)
            case nodes.Variable(_, name):
                return Code(self.variable(name))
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
                return Code(f"not {self._at(operand, Binds.SUM)}", Binds.NOT)
            case nodes.Logic():
                return self._logic(node)
            case nodes.Conditional(_, condition, then, otherwise):
                head = f"{self._at(then, Binds.OR)} if {self._at(condition, Binds.OR)}"
                tail = self.code(otherwise).text
                return Code(f"{head} else {tail}", Binds.CONDITIONAL)
            case nodes.Binary():
                return self._binary(node)
            case nodes.Array(_, items):
                return Code(f"[{self._all(*items)}]")
            case nodes.Comprehension():
                return Code(f"[{self._generator(node)}]")
            case nodes.Builtin():
                return self._builtin(node)
            case nodes.Call(_, function, arguments):
                name = function.name
                if not self.holds_functions:
                    name = f"{self.imports.add('.', 'functions')}.{name}"
                types = (type_ for _, type_ in function.params)
                given = ", ".join(map(self.converted, arguments, types))
                return Code(f"{name}({given})")
        assert_never(node)

    def _at(self, node: nodes.Expression, least: int) -> str:
        code = self.code(node)
        return code.text if code.binds >= least else f"({code.text})"

    def _all(self, *items: nodes.Expression) -> str:
        return ", ".join(self.code(item).text for item in items)

    def _helper(self, name: str, arguments: str) -> Code:
        self.uses_builtins = True
        self.imports.add("._builtins", name)
        return Code(f"{name}({arguments})")

    def _cast(self, code: Code, type_: ir.Type) -> Code:
        self.imports.add("typing", "cast")
        return Code(f"cast({text.literal(self.annotations.of(type_))}, {code.text})")

    def _stored(self, read: nodes.Field) -> Code:
        owner, key = self._at(read.owner, Binds.ATOM), text.literal(read.field.key)
        if read.record.typed_dict and read.field.optional:
            return Code(f"{owner}.get({key})")
        name = self.schema.python_name(read.field)
        return Code(f"{owner}[{key}]" if read.record.typed_dict else f"{owner}.{name}")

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

    def _field(self, read: nodes.Field) -> Code:
        stored = self._stored(read)
        return (
            self._helper("or_none", stored.text) if self._uses_absent(read) else stored
        )

    def _present(self, read: nodes.Field, negated: bool) -> Code:
        if read.record.typed_dict:
            key, owner = text.literal(read.field.key), self._at(read.owner, Binds.SUM)
            return Code(
                f"{key} {'not in' if negated else 'in'} {owner}", Binds.COMPARISON
            )
        missing = "None"
        if self._uses_absent(read):
            missing = self.imports.add("._runtime", "ABSENT")
        source = f"{self._stored(read).text} {'is' if negated else 'is not'} {missing}"
        return Code(source, Binds.COMPARISON)

    def _narrowed(self, node: nodes.Narrowed) -> Code:
        code = self.code(node.value)
        if self._is_path(node):
            return code
        if not node.by_kind and node.type == self.relations.without_null(
            node.value.type
        ):
            return self._helper("not_none", code.text)
        if node.value.type != ir.ANY:
            code = self._helper("untyped", code.text)
        return self._cast(code, node.type)

    def _logic(self, node: nodes.Logic) -> Code:
        parts: list[str] = []
        last = None
        for operand in _flat(node):
            if node.operator == "and" and _is_order(operand) and operand.left == last:
                parts[-1] += f" {operand.operator} {self._at(operand.right, Binds.SUM)}"
            else:
                parts.append(self._at(operand, Binds.NOT))
            last = operand.right if _is_order(operand) else None
        binds = Binds[node.operator.upper()] if len(parts) > 1 else Binds.COMPARISON
        return Code(f" {node.operator} ".join(parts), binds)

    def _binary(self, node: nodes.Binary) -> Code:
        if node.operator == "**":
            return self._helper("power", self._all(node.left, node.right))
        if (binds := _INFIX.get(node.operator)) is None:
            return self._test(node, negated=False)
        left = self._at(node.left, max(binds, Binds.SUM))
        symbol = "+" if node.operator == "concat" else node.operator
        return Code(f"{left} {symbol} {self._at(node.right, binds + 1)}", binds)

    def _test(self, node: nodes.Binary, negated: bool) -> Code:
        """Equality or membership, by Python's operator wherever that agrees with JSON."""
        left, right = node.left, node.right
        is_equality = node.operator == "=="
        other = right.type if is_equality else self.relations.item(right.type)
        kinds = (self.schema.kinds(left.type) | self.schema.kinds(other)) - {"null"}
        if isinstance(right, nodes.Literal) and right.value.kind in ("null", "boolean"):
            symbols = "is", "is not"
        elif node.operator != "key_in" and (len(kinds) > 1 or kinds & _CONTAINERS):
            name = "json_equal" if is_equality else "json_member"
            call = self._helper(name, self._all(left, right))
            return Code(f"not {call.text}", Binds.NOT) if negated else call
        else:
            symbols = ("==", "!=") if is_equality else ("in", "not in")
        second = self._at(right, Binds.SUM) if is_equality else self._iterable(right)
        return Code(
            f"{self._at(left, Binds.SUM)} {symbols[negated]} {second}", Binds.COMPARISON
        )

    def _iterable(self, node: nodes.Expression) -> str:
        if isinstance(node, nodes.Array) and len(node.items) > 1:
            return f"({self._all(*node.items)})"
        return self._at(node, Binds.SUM)

    def _generator(self, node: nodes.Comprehension) -> str:
        source = self.code(node.item).text
        for loop in node.loops:
            source += (
                f" for {self.variable(loop.variable)} in {self._iterable(loop.array)}"
            )
            if loop.condition:
                source += f" if {self._at(loop.condition, Binds.OR)}"
        return source

    def _builtin(self, node: nodes.Builtin) -> Code:
        name: str = node.name
        match node.name, node.arguments:
            case "negate", (number,):
                return Code(f"-{self._at(number, Binds.ATOM)}", Binds.SIGN)
            case "item" | "entry", (owner, key):
                return Code(f"{self._at(owner, Binds.ATOM)}[{self._all(key)}]")
            case "get" | "split", (owner, argument):
                return Code(
                    f"{self._at(owner, Binds.ATOM)}.{name}({self._all(argument)})"
                )
            case "matches", (subject, nodes.Literal(_, pattern)):
                source = text.raw(regex.to_python(pattern.data))
                arguments = f"{self._all(subject)}, {source}"
            case "min" | "max", (nodes.Array(_, (_, _, *_) as items),):
                arguments = self._all(*items)
            case _, (nodes.Comprehension() as loops,) if name not in ("len", "kind"):
                arguments = self._generator(loops)
            case _:
                arguments = self._all(*node.arguments)
        if name == "sum" and node.type == ir.NUMBER:
            name = "sum_in_order"
        name = _OTHER_NAMES.get(name, name)
        if name in _OWN_BUILTINS:
            return Code(f"{name}({arguments})")
        return self._helper(name, arguments)


def _flat(node: nodes.Logic) -> Iterator[nodes.Expression]:
    for operand in node.operands:
        if isinstance(operand, nodes.Logic) and operand.operator == node.operator:
            yield from _flat(operand)
        else:
            yield operand


def _is_order(node: nodes.Expression) -> TypeGuard[nodes.Binary]:
    return isinstance(node, nodes.Binary) and node.operator in ("<", "<=", ">", ">=")
