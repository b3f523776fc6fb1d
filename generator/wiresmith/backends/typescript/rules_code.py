"""A checked expression as TypeScript source. Casts tell the compiler what ours found."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple, assert_never

from ... import ir
from ...frontend.expressions import nodes
from ...frontend.expressions.relations import Relations
from .annotations import Annotations
from .naming import identifier
from .text import INHERITED, access, array, literal, regex

RECORD = "it"


class Binds(IntEnum):
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()
    ATOM = auto()


class Code(NamedTuple):
    text: str
    binds: Binds = Binds.ATOM

    def at(self, least: int) -> str:
        return self.text if self.binds >= least else f"({self.text})"


_ARITHMETIC = {"+": Binds.SUM, "-": Binds.SUM, "concat": Binds.SUM, "*": Binds.PRODUCT}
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


class Printer:
    """Prints one expression."""

    def __init__(self, schema: ir.Schema, function_prefix: str) -> None:
        self.schema = schema
        self.function_prefix = function_prefix
        self.annotations = Annotations(schema, "models.")
        self.reads_record = False
        self._spellings: dict[str, str] = {}
        self._read: set[str] = set()
        self._compared: set[str] = set()

    def variable(self, name: str) -> str:
        if name not in self._spellings:
            functions = map(identifier, self.schema.functions)
            taken = {RECORD, *functions, *self._spellings.values()}
            spelling = identifier(name)
            while spelling in taken:
                spelling += "_"
            self._spellings[name] = spelling
        return self._spellings[name]

    def declaration(self, name: str) -> str:
        """A variable whose scope has been printed, marked if that does not use it."""
        return "_" * (name not in self._read) + self.variable(name)

    def text(self, node: nodes.Expression) -> str:
        """The node where a type is declared, which a constant's readonly list is not."""
        text = self._code(node).text
        is_list = isinstance(node, nodes.Constant) and node.value.kind == "array"
        return f"[...{text}]" if is_list else text

    def _code(self, node: nodes.Expression) -> Code:
        match node:
            case nodes.Literal(_, value):
                binds = Binds.PREFIX if value.kind == "number" else Binds.ATOM
                return Code(literal(value.data), binds)
            case nodes.Constant(_, name):
                return Code(self.annotations.name(name))
            case nodes.Self():
                self.reads_record = True
                return Code(RECORD)
            case nodes.Variable(_, name):
                self._read.add(name)
                return Code(self.variable(name))
            case nodes.Field():
                stored = self._stored(node)
                return Code(f"({stored} ?? null)" if self._may_lack(node) else stored)
            case nodes.Present(_, read):
                return Code(f"{self._stored(read)} !== undefined", Binds.COMPARISON)
            case nodes.Narrowed():
                return self._narrowed(node)
            case nodes.Not(_, nodes.Binary(_, "==") as test):
                return self._equality(test, negated=True)
            case nodes.Not(_, operand):
                return Code(f"!{self._at(operand, Binds.PREFIX)}", Binds.PREFIX)
            case nodes.Logic(_, operator, operands):
                symbol = " && " if operator == "and" else " || "
                text = symbol.join(self._at(o, Binds.COMPARISON) for o in operands)
                return Code(text, Binds.AND if operator == "and" else Binds.OR)
            case nodes.Conditional(_, condition, then, otherwise):
                head = f"{self._at(condition, Binds.OR)} ? {self.text(then)}"
                return Code(f"{head} : {self.text(otherwise)}", Binds.CONDITIONAL)
            case nodes.Binary():
                return self._binary(node)
            case nodes.Array(_, items):
                return Code(array(map(self.text, items)))
            case nodes.Comprehension(_, item, loops):
                return Code(self._collected(item, loops))
            case nodes.Builtin():
                return self._builtin(node)
            case nodes.Call(_, function, arguments):
                name = self.function_prefix + identifier(function.name)
                return Code(f"{name}({', '.join(map(self.text, arguments))})")
        assert_never(node)

    def _at(self, node: nodes.Expression, least: int = Binds.ATOM) -> str:
        return self._code(node).at(least)

    def _helper(self, name: str, *arguments: nodes.Expression) -> Code:
        given = ", ".join(self._code(argument).text for argument in arguments)
        return Code(f"builtins.{name}({given})")

    def _may_lack(self, read: nodes.Field) -> bool:
        """In a union, the key may be optional in any of the members."""
        records = map(self.schema.record, self.schema.alternatives(read.owner.type))
        fields = (field for record in records if record for field in record.fields)
        return any(f.optional and f.key == read.field.key for f in fields)

    def _stored(self, read: nodes.Field) -> str:
        owner, key = self._at(read.owner), read.field.key
        if key in INHERITED and self._may_lack(read):
            type_ = self.annotations.of(read.type)
            return f"builtins.own<{type_}>({owner}, {literal(key)})"
        return access(owner, key)

    def _narrowed(self, node: nodes.Narrowed) -> Code:
        value = node.value
        if node.by_kind or node.type != Relations(self.schema).without_null(value.type):
            type_ = self.annotations.of(node.type)
            # The compiler may have narrowed it to another kind, in a branch never taken.
            detour = " as unknown" * (node.by_kind and value.type != ir.ANY)
            return Code(f"{self._at(value)}{detour} as {type_}", Binds.CONDITIONAL)
        if isinstance(value, nodes.Field):
            return Code(f"{self._stored(value)}!")
        return Code(f"{self._at(value)}!")

    def _binary(self, node: nodes.Binary) -> Code:
        left, operator, right = node.left, node.operator, node.right
        if operator == "==":
            return self._equality(node, negated=False)
        if operator == "key_in":
            return self._helper("has", right, left)
        if operator in _HELPERS:
            return self._helper(_HELPERS[operator], left, right)
        if binds := _ARITHMETIC.get(operator):
            symbol = "+" if operator == "concat" else operator
            one, other = self._at(left, binds), self._at(right, binds + 1)
            return Code(f"{one} {symbol} {other}", binds)
        if "string" in self.schema.kinds(left.type):
            one, other = self._helper("compare", left, right).text, "0"
        else:
            one, other = self._at(left, Binds.SUM), self._at(right, Binds.SUM)
        return Code(f"{one} {operator} {other}", Binds.COMPARISON)

    def _equality(self, node: nodes.Binary, negated: bool) -> Code:
        left, right, sign = node.left, node.right, "!" if negated else "="
        if isinstance(right, nodes.Literal) and right.value.kind == "null":
            if isinstance(left, nodes.Field) and self._may_lack(left):
                return Code(f"{self._stored(left)} {sign}= null", Binds.COMPARISON)
            return Code(f"{self._at(left, Binds.SUM)} {sign}== null", Binds.COMPARISON)
        one, other = self._code(left), self._code(right)
        # The compiler refuses a `===` whose outcome it can tell from an earlier one.
        varying = {
            code.text
            for side, code in ((left, one), (right, other))
            if not isinstance(side, nodes.Literal | nodes.Constant)
        }
        may_be_known = not varying or not varying.isdisjoint(self._compared)
        if left.type != right.type or self.schema.values(left.type):
            self._compared |= varying
        shared = self.schema.kinds(left.type) & self.schema.kinds(right.type)
        if may_be_known or shared & {"array", "object"}:
            call = f"builtins.equal({one.text}, {other.text})"
            return Code(f"!{call}", Binds.PREFIX) if negated else Code(call)
        text = f"{one.at(Binds.SUM)} {sign}== {other.at(Binds.SUM)}"
        return Code(text, Binds.COMPARISON)

    def _each(
        self, source: str, method: str, loop: nodes.Loop, body: Callable[[], str]
    ) -> str:
        hidden = self._read & {loop.variable}
        self._read -= hidden
        text = body()
        parameter = self.declaration(loop.variable)
        self._read = self._read - {loop.variable} | hidden
        return f"{source}.{method}(({parameter}) => {text})"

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
    ) -> Code:
        """Filters as it goes, so that nothing is evaluated after the item that decides."""
        if not loops:
            return self._code(item)
        loop = loops[0]

        def body() -> str:
            rest = self._quantified(method, item, loops[1:])
            if not loop.condition:
                return rest.text
            if method == "some":
                return f"{self._at(loop.condition, Binds.AND)} && {rest.at(Binds.AND)}"
            skipped = self._at(nodes.Not(ir.BOOLEAN, loop.condition), Binds.AND)
            return f"{skipped} || {rest.at(Binds.OR)}"

        return Code(self._each(self._at(loop.array), method, loop, body))

    def _builtin(self, node: nodes.Builtin) -> Code:
        name: str = node.name
        match node.name, node.arguments:
            case "negate", (number,):
                return Code(f"-{self._at(number)}", Binds.PREFIX)
            case "all" | "any", (nodes.Comprehension(_, item, loops),):
                return self._quantified(
                    "every" if name == "all" else "some", item, loops
                )
            case "matches", (subject, nodes.Literal(_, pattern)):
                return Code(f"{regex(pattern.data)}.test({self.text(subject)})")
            case "len", (subject,) if "string" in self.schema.kinds(subject.type):
                name = "lengthOf"
            case "len", (subject,) if "object" in self.schema.kinds(subject.type):
                return Code(f"Object.keys({self.text(subject)}).length")
            case "len", (subject,):
                return Code(f"{self._at(subject)}.length")
            case "instant", (moment,):
                if ir.Scalar("datetime") in self.schema.alternatives(moment.type):
                    name = "instantOfDatetime"
        if name in _FORMS:
            return Code(_FORMS[name].format(*map(self._at, node.arguments)))
        if name in _TYPED:
            name += f"<{self.annotations.of(node.type)}>"
        return self._helper(name, *node.arguments)
