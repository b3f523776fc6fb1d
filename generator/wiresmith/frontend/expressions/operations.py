"""Applying an operation to operands that are checked already."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from ... import ir
from ...support import regex
from ...support.diagnostics import quote, suggest
from . import narrowing, nodes
from .narrowing import FALSE, Operand, Test
from .relations import ARRAY, MAP, Relations, type_of
from .signatures import BUILTINS, OPERATORS, Signature
from .source import Source

FAULTY = nodes.Variable(ir.NEVER, "")
"""Stands for a part whose fault has been reported."""

_CONVERSIONS = {"datetime": "instant", "date": "str", "uuid": "str", "decimal": "float"}


@dataclass(frozen=True, slots=True)
class Operations:
    relations: Relations
    source: Source
    inherited: bool
    """A subtype may narrow a field, so a comparison that cannot hold is no fault there."""
    withheld: list[nodes.Field]
    """The reads so far of fields that responses leave out."""

    def fault(self, syntax: ast.expr, message: str, hint: str = "") -> nodes.Expression:
        self.source.report(syntax, message, hint)
        return FAULTY

    def expect(self, operand: Operand, *wanted: ir.Type) -> bool:
        """Whether the operand is of one of the types. Reports it if not."""
        given, relations = operand.tree.type, self.relations
        if any(relations.fits(given, type_) for type_ in wanted):
            return True
        text = self.source.spelling(operand.syntax)
        if any(relations.fits(relations.without_null(given), t) for t in wanted):
            self._may_be_null(operand)
            return False
        expected = " or ".join(dict.fromkeys(map(ir.spell, wanted)))
        hint = self._conversion(given) or self._nearest(given, wanted[0])
        if wanted == (ir.BOOLEAN,):
            hint = "only True and False are conditions; compare it with something"
        message = f"expected {expected}, but `{text}` is {ir.spell(given)}"
        self.fault(operand.syntax, message, hint)
        return False

    def declare(self, operand: Operand, wanted: ir.Type) -> None:
        """Check an argument or a result against the type that its function states."""
        given = operand.tree.type
        if self.expect(operand, wanted) and not self.relations.fits(
            given, wanted, True
        ):
            message = (
                f"expected {ir.spell(wanted)}, but {ir.spell(given)} is not plain JSON"
            )
            self.fault(operand.syntax, message, "name the type in place of any")

    def field(self, syntax: ast.expr, owner: Operand, key: str) -> nodes.Expression:
        schema, reads, declared = self.relations.schema, [], []
        shapes = self.relations.shapes(owner.tree.type)
        if ir.NULL in shapes:
            self._may_be_null(owner)
        for shape in (shape for shape in shapes if shape != ir.NULL):
            bound, record = schema.record(shape), schema.lookup(shape)
            keys = [field.key for field in bound.fields] if bound else []
            if not (bound and isinstance(record, ir.Record) and key in keys):
                message = f"{ir.spell(shape)} has no field {quote(key)}"
                is_map = isinstance(shape, ir.MapOf)
                hint = f"write [{quote(key)}]" if is_map else suggest(key, keys)
                return self.fault(syntax, message, hint)
            record, place = schema.flatten(record), keys.index(key)
            field, type_ = record.fields[place], bound.fields[place].type
            declared.append(type_)
            type_ = ir.union([type_, ir.NULL]) if field.optional else type_
            reads.append(nodes.Field(type_, owner.tree, record, field))
        if len({self.relations.storage(r.record, r.field) for r in reads}) > 1:
            message = f"the members of this union differ in their field {quote(key)}"
            return self.fault(syntax, message, "test its tag first")
        if not reads:
            return FAULTY
        type_ = ir.union(read.type for read in reads)
        read = nodes.Field(type_, owner.tree, reads[0].record, reads[0].field)
        if not read.field.withheld:
            return read
        # It was written for a required field, and `rule_tree` keeps it to those.
        self.withheld.append(read)
        return nodes.Narrowed(ir.union(declared), read, by_kind=False)

    def builtin(
        self, syntax: ast.expr, name: nodes.BuiltinName, operands: Sequence[Operand]
    ) -> nodes.Expression:
        type_ = self._result(syntax, BUILTINS[name], operands)
        if type_ is None:
            return FAULTY
        first, last = operands[0], operands[-1]
        if name in ("entry", "get") and self.relations.shapes(first.tree.type):
            self.expect(last, self.relations.key(first.tree.type))
        elif name == "distinct":
            self._comparable(first)
        elif name in ("matches", "split"):
            self._check_text(last, is_pattern=name == "matches")
        elif name == "item":
            type_ = self._tuple_item(first.tree.type, last) or type_
        return nodes.Builtin(type_, name, tuple(operand.tree for operand in operands))

    def call(
        self, syntax: ast.expr, function: ir.Function, operands: Sequence[Operand]
    ) -> nodes.Expression:
        takes = tuple(type_ for _, type_ in function.params)
        if self._result(syntax, [Signature(takes, function.returns)], operands):
            for operand, type_ in zip(operands, takes):
                self.declare(operand, type_)
        return nodes.Call(function.returns, function, tuple(o.tree for o in operands))

    def binary(
        self, syntax: ast.expr, operator: ast.AST, left: Operand, right: Operand
    ) -> nodes.Expression:
        if type(operator) not in OPERATORS:
            hint = "there are +, -, *, / and **, and the words and, or and not"
            return self.fault(syntax, "this operator is not supported", hint)
        symbol, signatures = OPERATORS[type(operator)]
        type_ = self._result(syntax, signatures, [left, right])
        symbol = "concat" if type_ == ir.STRING else symbol
        return nodes.Binary(type_, symbol, left.tree, right.tree) if type_ else FAULTY

    def comparison(self, operator: ast.cmpop, left: Operand, right: Operand) -> Test:
        match operator:
            case ast.Is() | ast.IsNot() if right.tree != narrowing.literal(None):
                hint = "use == or != for other values"
                return Test(self.fault(right.syntax, "`is` takes only None", hint))
            case ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot():
                test = self._equality(left, right)
            case ast.In() | ast.NotIn():
                test = Test(self._membership(left, right))
            case _:
                return Test(self.binary(left.syntax, operator, left, right))
        negated = isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn)
        return narrowing.negation(test) if negated else test

    def _equality(self, left: Operand, right: Operand) -> Test:
        if isinstance(left.tree, nodes.Literal):
            left, right = right, left
        if right.tree != narrowing.literal(None) and not self._comparable(left, right):
            return Test(FAULTY)
        if not self._may_equal(left, right.syntax, right.tree.type):
            return Test(FALSE)
        tree = nodes.Binary(ir.BOOLEAN, "==", left.tree, right.tree)
        if not isinstance(right.tree, nodes.Literal):
            return Test(tree)
        if isinstance(left.tree, nodes.Literal):
            return Test(narrowing.literal(left.tree.value == right.tree.value))
        facts = narrowing.from_equality(self.relations, left, right.tree.value)
        return Test(tree, *facts)

    def _membership(self, left: Operand, right: Operand) -> nodes.Expression:
        relations, container = self.relations, right.tree.type
        if not (self.expect(right, ARRAY, MAP) and self._comparable(left)):
            return FAULTY
        is_array = relations.fits(container, ARRAY)
        if not (self._comparable(right) if is_array else self.expect(left, ir.STRING)):
            return FAULTY
        match right:
            case ast.List(written) | ast.Tuple(written), nodes.Array(_, trees):
                options = [(s, tree.type) for s, tree in zip(written, trees)]
            case syntax, nodes.Constant(_, name, value) if (
                name in relations.schema.constants
            ):
                options = [(syntax, type_of(ir.Value(item))) for item in value.data]
            case syntax, _:
                part = relations.item if is_array else relations.key
                options = [(syntax, part(container))]
        possible = [self._may_equal(left, *option) for option in options]
        if not any(possible):
            return FALSE
        operator: nodes.BinaryOperator = "in" if is_array else "key_in"
        return nodes.Binary(ir.BOOLEAN, operator, left.tree, right.tree)

    def _may_equal(self, left: Operand, syntax: ast.expr, type_: ir.Type) -> bool:
        own = left.tree.type
        if self.relations.overlap(own, type_):
            return True
        if not self.inherited:
            other = type_.values[0] if isinstance(type_, ir.Literal) else None
            message = (
                f"`{self.source.spelling(left.syntax)}` is {ir.spell(own)}, "
                f"so it is never {other or ir.spell(type_)}"
            )
            hint = self._nearest(type_, own) or self._nearest(own, type_)
            self.fault(syntax, message, hint)
        return False

    def _comparable(self, *operands: Operand) -> bool:
        for syntax, tree in operands:
            if part := self.relations.opaque_part(tree.type):
                message = f"values of {ir.spell(part)} cannot be compared"
                is_record = isinstance(part, ir.Ref)
                hint = "compare their fields" if is_record else self._conversion(part)
                self.fault(syntax, message, hint)
                return False
        return True

    def _result(
        self, syntax: ast.expr, signatures: list[Signature], operands: Sequence[Operand]
    ) -> ir.Type | None:
        """What the first signature that fits gives."""
        left = [s for s in signatures if len(s.takes) == len(operands)]
        if not left:
            counts = " or ".join(dict.fromkeys(str(len(s.takes)) for s in signatures))
            self.fault(syntax, f"expected {counts} argument(s), got {len(operands)}")
            return None
        sound = True
        for place, operand in enumerate(operands):
            wanted = [s.takes[place] for s in left]
            if ir.NUMBER in wanted:
                wanted = [type_ for type_ in wanted if type_ != ir.INTEGER]
            if self.expect(operand, *wanted):
                given = operand.tree.type
                left = [s for s in left if self.relations.fits(given, s.takes[place])]
            else:
                sound = False
        if not sound or any(operand.tree == FAULTY for operand in operands):
            return None
        gives = left[0].gives
        return (
            gives(self.relations, operands[0].tree.type) if callable(gives) else gives
        )

    def _tuple_item(self, array: ir.Type, index: Operand) -> ir.Type | None:
        match self.relations.shapes(array), index.tree:
            case [ir.TupleOf(items)], nodes.Literal(_, value):
                if -len(items) <= value.data < len(items):
                    return items[int(value.data)]
                self.fault(index.syntax, f"{ir.spell(array)} has no item {value}")
        return None

    def _check_text(self, operand: Operand, is_pattern: bool) -> None:
        syntax, tree = operand
        if not isinstance(tree, nodes.Literal) or not tree.value.data:
            self.fault(syntax, "this must be a string in quotes, and not empty")
        elif is_pattern:
            try:
                regex.to_python(tree.value.data)
            except regex.PatternError as error:
                self.fault(syntax, f"faulty pattern: {error}")

    def _may_be_null(self, operand: Operand) -> None:
        text = self.source.spelling(operand.syntax)
        hint = f"put `{text} is None or` in front"
        self.fault(operand.syntax, f"`{text}` may be null", hint)

    def _conversion(self, type_: ir.Type) -> str:
        name = ir.spell(self.relations.schema.resolve(type_))
        return f"convert it with {_CONVERSIONS[name]}()" if name in _CONVERSIONS else ""

    def _nearest(self, written: ir.Type, wanted: ir.Type) -> str:
        if not isinstance(written, ir.Literal):
            return ""
        values = self.relations.schema.values(wanted) or ()
        choices = (value.data for value in values if value.kind == "string")
        return suggest(str(written.values[0].data), choices)
