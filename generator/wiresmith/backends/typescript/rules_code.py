"""A checked expression as TypeScript source. Casts tell the compiler what ours found."""

import json
from collections.abc import Callable
from typing import assert_never

from ... import ir
from ...frontend.expressions import nodes
from ...frontend.expressions.relations import Relations
from ...support.names import Namespace
from ..emit.code import call, chain, code, listed
from .annotations import Annotations
from .integers import as_numbers
from .module import BUILTINS, FUNCTIONS, Module
from .naming import identifier
from .operands import Operand, Precedence
from .text import INHERITED, access, array, literal, regex

RECORD = "it"


_ARITHMETIC = {
    "+": Precedence.SUM,
    "-": Precedence.SUM,
    "concat": Precedence.SUM,
    "*": Precedence.PRODUCT,
}
_HELPERS = {"/": "divide", "**": "power", "in": "member"}
_FORMS = {
    "abs": "Math.abs({})",
    "float": "Number({})",
    "str": "{}.toLowerCase()",
    "split": "{}.split({})",
    "all": "{}.every(Boolean)",
    "any": "{}.some(Boolean)",
}
# These are told the type of their result.
_TYPED = ("item", "entry", "get", "keys", "values", "min", "max")
_READS = (
    nodes.Builtin
    | nodes.Call
    | nodes.Constant
    | nodes.Field
    | nodes.Narrowed
    | nodes.Variable
)


class ExpressionWriter:
    """Writes one expression."""

    def __init__(self, module: Module, casts_numbers: bool) -> None:
        """With `casts_numbers`, the compiler is told that no number read is a bigint.

        One that is compares exactly. Arithmetic that mixes it with a number throws, so
        the rule does not hold.
        """
        self.module = module
        self.schema = module.schema
        self.annotations = Annotations(module)
        self._casts_numbers = casts_numbers
        self._names = Namespace([RECORD, *map(identifier, self.schema.functions)])
        self.reads_record = False
        self._spellings: dict[str, str] = {}
        self._read: set[str] = set()
        self._compared: set[str] = set()

    def variable(self, name: str) -> str:
        if name not in self._spellings:
            self._spellings[name] = self._names.claim(identifier(name))
        return self._spellings[name]

    def declaration(self, name: str) -> str:
        """A variable whose scope has been printed, marked if that does not use it."""
        return self.variable(name) if name in self._read else f"_{self.variable(name)}"

    def text(self, node: nodes.Expression) -> str:
        """The node where a type is declared, which a constant's readonly list is not."""
        text = self._code(node).text
        is_list = isinstance(node, nodes.Constant) and node.value.kind == "array"
        return f"[...{text}]" if is_list else text

    def _code(self, node: nodes.Expression) -> Operand:
        operand = self._uncast(node)
        is_read = self._casts_numbers and isinstance(node, _READS)
        if is_read and (plain := as_numbers(self.schema, node.type)):
            value = operand.at(Precedence.ATOM)
            return Operand(code("(", value, f" as unknown as {plain})"))
        return operand

    def _uncast(self, node: nodes.Expression) -> Operand:
        match node:
            case nodes.Literal(_, value) if value.kind == "number":
                return Operand(json.dumps(value.data), Precedence.PREFIX)
            case nodes.Literal(_, value):
                return Operand(literal(value.data))
            case nodes.Constant(_, name):
                return Operand(self.annotations.name(name))
            case nodes.Self():
                self.reads_record = True
                return Operand(RECORD)
            case nodes.Variable(_, name):
                self._read.add(name)
                return Operand(self.variable(name))
            case nodes.Field():
                stored = self._stored(node)
                return Operand(
                    f"({stored} ?? null)" if self._may_lack(node) else stored
                )
            case nodes.Present(_, read):
                return Operand(
                    f"{self._stored(read)} !== undefined", Precedence.COMPARISON
                )
            case nodes.Narrowed():
                return self._narrowed(node)
            case nodes.Not(_, nodes.Binary(_, "==") as test):
                return self._equality(test, negated=True)
            case nodes.Not(_, operand):
                return Operand(
                    code("!", self._at(operand, Precedence.PREFIX)), Precedence.PREFIX
                )
            case nodes.Logic(_, operator, operands):
                symbol = " && " if operator == "and" else " || "
                text = chain(
                    symbol, (self._at(o, Precedence.COMPARISON) for o in operands)
                )
                return Operand(
                    text, Precedence.AND if operator == "and" else Precedence.OR
                )
            case nodes.Conditional(_, condition, then, otherwise):
                parts = (
                    self._at(condition, Precedence.OR),
                    self.text(then),
                    self.text(otherwise),
                )
                return Operand(chain([" ? ", " : "], parts), Precedence.CONDITIONAL)
            case nodes.Binary():
                return self._binary(node)
            case nodes.Array(_, items):
                return Operand(array(map(self.text, items)))
            case nodes.Comprehension(_, item, loops):
                return Operand(self._collected(item, loops))
            case nodes.Builtin():
                return self._builtin(node)
            case nodes.Call(_, function, arguments):
                name = self.module.member(FUNCTIONS, identifier(function.name))
                return Operand(call(name, *map(self.text, arguments)))
        assert_never(node)

    def _at(self, node: nodes.Expression, least: int = Precedence.ATOM) -> str:
        return self._code(node).at(least)

    def _helper(self, name: str, *arguments: nodes.Expression) -> Operand:
        given = (self._code(argument).text for argument in arguments)
        return Operand(call(self.module.member(BUILTINS, name), *given))

    def _may_lack(self, read: nodes.Field) -> bool:
        """In a union, the key may be optional in any of the members."""
        records = map(self.schema.record, self.schema.alternatives(read.owner.type))
        fields = (field for record in records if record for field in record.fields)
        return any(f.optional and f.key == read.field.key for f in fields)

    def _stored(self, read: nodes.Field) -> str:
        owner, key = self._at(read.owner), read.field.key
        if key in INHERITED and self._may_lack(read):
            type_ = self.annotations.of(read.type)
            return call(
                self.module.member(BUILTINS, f"own<{type_}>"), owner, literal(key)
            )
        return access(owner, key)

    def _narrowed(self, node: nodes.Narrowed) -> Operand:
        value = node.value
        if node.by_kind or node.type != Relations(self.schema).without_null(value.type):
            type_ = self.annotations.of(node.type)
            # The compiler may have narrowed it to another kind, in a branch never taken.
            detour = " as unknown" if node.by_kind and value.type != ir.ANY else ""
            return Operand(
                f"{self._at(value)}{detour} as {type_}", Precedence.CONDITIONAL
            )
        if isinstance(value, nodes.Field):
            return Operand(f"{self._stored(value)}!")
        return Operand(f"{self._at(value)}!")

    def _binary(self, node: nodes.Binary) -> Operand:
        left, operator, right = node.left, node.operator, node.right
        if operator == "==":
            return self._equality(node, negated=False)
        if operator == "key_in":
            return self._helper("has", right, left)
        if operator in _HELPERS:
            return self._helper(_HELPERS[operator], left, right)
        if precedence := _ARITHMETIC.get(operator):
            symbol = "+" if operator == "concat" else operator
            one, other = self._at(left, precedence), self._at(right, precedence + 1)
            return Operand(chain(f" {symbol} ", [one, other]), precedence)
        if "string" in self.schema.kinds(left.type):
            one, other = self._helper("compare", left, right).text, "0"
        else:
            one, other = self._at(left, Precedence.SUM), self._at(right, Precedence.SUM)
        return Operand(chain(f" {operator} ", [one, other]), Precedence.COMPARISON)

    def _equality(self, node: nodes.Binary, negated: bool) -> Operand:
        left, right, sign = node.left, node.right, "!" if negated else "="
        if isinstance(right, nodes.Literal) and right.value.kind == "null":
            if isinstance(left, nodes.Field) and self._may_lack(left):
                return Operand(
                    f"{self._stored(left)} {sign}= null", Precedence.COMPARISON
                )
            return Operand(
                f"{self._at(left, Precedence.SUM)} {sign}== null", Precedence.COMPARISON
            )
        one, other = self._code(left), self._code(right)
        # The compiler refuses a `===` whose outcome it can tell from an earlier one.
        varying = {
            operand.text
            for side, operand in ((left, one), (right, other))
            if not isinstance(side, nodes.Literal | nodes.Constant)
        }
        may_be_known = not varying or not varying.isdisjoint(self._compared)
        if left.type != right.type or self.schema.values(left.type):
            self._compared |= varying
        shared = self.schema.kinds(left.type) & self.schema.kinds(right.type)
        if may_be_known or shared & {"array", "object"}:
            text = call(self.module.member(BUILTINS, "equal"), one.text, other.text)
            return (
                Operand(code("!", text), Precedence.PREFIX)
                if negated
                else Operand(text)
            )
        text = chain(f" {sign}== ", [one.at(Precedence.SUM), other.at(Precedence.SUM)])
        return Operand(text, Precedence.COMPARISON)

    def _each(
        self, source: str, method: str, loop: nodes.Loop, body: Callable[[], str]
    ) -> str:
        hidden = self._read & {loop.variable}
        self._read -= hidden
        text = body()
        parameter = self.declaration(loop.variable)
        self._read = self._read - {loop.variable} | hidden
        return code(
            source, f".{method}(", listed([code(f"({parameter}) => ", text)]), ")"
        )

    def _collected(self, item: nodes.Expression, loops: tuple[nodes.Loop, ...]) -> str:
        loop, inner = loops[0], loops[1:]
        source = self._at(loop.array)
        if condition := loop.condition:
            source = self._each(source, "filter", loop, lambda: self.text(condition))
        if inner:
            return self._each(
                source, "flatMap", loop, lambda: self._collected(item, inner)
            )
        is_same = isinstance(item, nodes.Variable) and item.name == loop.variable
        if is_same and (condition or not isinstance(loop.array, nodes.Constant)):
            return source
        return self._each(source, "map", loop, lambda: self.text(item))

    def _quantified(
        self, method: str, item: nodes.Expression, loops: tuple[nodes.Loop, ...]
    ) -> Operand:
        """Filters as it goes, so that nothing is evaluated after the item that decides."""
        if not loops:
            return self._code(item)
        loop = loops[0]

        def body() -> str:
            rest = self._quantified(method, item, loops[1:])
            if not loop.condition:
                return rest.text
            if method == "some":
                kept = self._at(loop.condition, Precedence.AND)
                return chain(" && ", [kept, rest.at(Precedence.AND)])
            skipped = self._at(nodes.Not(ir.BOOLEAN, loop.condition), Precedence.AND)
            return chain(" || ", [skipped, rest.at(Precedence.OR)])

        return Operand(self._each(self._at(loop.array), method, loop, body))

    def _builtin(self, node: nodes.Builtin) -> Operand:
        name: str = node.name
        match node.name, node.arguments:
            case "negate", (number,):
                return Operand(f"-{self._at(number)}", Precedence.PREFIX)
            case "all" | "any", (nodes.Comprehension(_, item, loops),):
                return self._quantified(
                    "every" if name == "all" else "some", item, loops
                )
            case "matches", (subject, nodes.Literal(_, pattern)):
                return Operand(f"{regex(pattern.data)}.test({self.text(subject)})")
            case "len", (subject,) if "string" in self.schema.kinds(subject.type):
                name = "lengthOf"
            case "len", (subject,) if "object" in self.schema.kinds(subject.type):
                return Operand(f"Object.keys({self.text(subject)}).length")
            case "len", (subject,):
                return Operand(f"{self._at(subject)}.length")
            case "instant", (moment,):
                if ir.Scalar("datetime") in self.schema.alternatives(moment.type):
                    name = "instantOfDatetime"
        if name in _FORMS:
            return Operand(_FORMS[name].format(*map(self._at, node.arguments)))
        if name in _TYPED:
            name += f"<{self.annotations.of(node.type)}>"
        return self._helper(name, *node.arguments)
