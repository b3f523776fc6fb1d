"""Planned conditions as Python expressions, each short enough to stand in an `if`."""

from typing import NamedTuple, assert_never

from ... import ir
from ...plan import shapes
from ...plan.fast_paths import conditions as plan
from ...support import regex
from ..emit.code import Joined, call, chain, code
from ..emit.symbols import Symbol
from .module import Module
from .naming import digest
from .scope import RUNTIME
from .shape_code import ShapeCode
from .text import list_of, literal, raw, tuple_of

_LONGEST = 44
_RE = Symbol("", "re")
CLASSES = {
    "boolean": "bool",
    "integer": "int",
    "string": "str",
    "array": "list",
    "object": "dict",
}
_OPPOSITES = {
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "==": "!=",
    "in": "not in",
    "is": "is not",
    "is not": "is",
}


class Predicate(NamedTuple):
    """A function of `value`, for a condition that is too long to stand in place."""

    name: str
    result: str = ""
    alternatives: str = ""
    """In place of a result: a list of conditions, of which exactly one must hold."""


class _Hoisting(ShapeCode):
    """Makes each union a constant, or it would be written again in every one around it."""

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.constants: dict[str, str] = {}

    def write(self, shape: shapes.Shape) -> str:
        text = super().write(shape)
        return self.hoisted(text) if isinstance(shape, shapes.Union) else text

    def hoisted(self, text: str) -> str:
        """It is built on first use, so that importing it loads no other module."""
        name = f"shape_{digest(text)}"
        self.constants[name] = self.build("Alias", '""', code("lambda: ", text))
        return name


class ConditionCode:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.constants: dict[str, str] = {}
        self.shapes = _Hoisting(module)
        self.predicates: dict[plan.Condition, Predicate] = {}

    def constant(self, kind: str, value: str) -> str:
        """The name of a constant of the module, which depends on its value alone."""
        name = f"{kind}_{digest(value)}"
        self.constants[name] = value
        return name

    def shape(self, type_: ir.Type) -> str:
        """An expression that builds nothing when it is evaluated."""
        shape = self.module.planner.of(type_)
        text = self.shapes.of(shape)
        return self.shapes.hoisted(text) if isinstance(text, Joined) else text

    def alone(self, condition: plan.Condition) -> str:
        """About `value`, where it needs no parentheses."""
        if isinstance(condition, plan.AllOf | plan.AnyOf):
            text = self._joined(condition, "value")
            if 0 < len(text) <= _LONGEST:
                return text
        return self.of(condition, "value")

    def of(self, condition: plan.Condition, subject: str, holds: bool = True) -> str:
        """An operand for `and` and `or`. Without `holds`, it says the opposite."""

        def compare(left: str, operator: str, right: str) -> str:
            return f"{left} {operator if holds else _OPPOSITES[operator]} {right}"

        match condition:
            case plan.Not(inner):
                return self.of(inner, subject, not holds)
            case plan.At(place, inner):
                return self.of(inner, f"{subject}[{literal(place)}]", holds)
            case plan.AllOf(()) | plan.AnyOf(()):
                return str(holds == (condition == plan.ALWAYS))
            case plan.Has(key):
                return compare(literal(key), "in", subject)
            case plan.Among(values):
                return compare(*self._among(values, subject))
            case plan.IsKind("null"):
                return compare(subject, "is", "None")
            case plan.IsKind("number"):
                return compare(self._runtime("kind_of", subject), "==", '"number"')
            case plan.Compare() if operands := self._comparison(condition, subject):
                return compare(*operands)
        test = self._test(condition, subject)
        return test if holds else f"not {test}"

    def _test(self, condition: plan.Condition, subject: str) -> str:
        """A call, or an expression in parentheses."""
        match condition:
            case plan.IsKind("integer"):
                return self._runtime("is_integer", subject)
            case plan.IsKind(kind):
                return f"isinstance({subject}, {CLASSES[kind]})"
            case plan.Compare("unique_items"):
                return self._runtime("is_unique", subject)
            case plan.Compare(_, step):
                return self._runtime("is_multiple", subject, literal(step.data))
            case plan.Fits(type_):
                return self._runtime("fits", self.shape(type_), subject)
            case plan.AllOf() | plan.AnyOf() if condition not in self.predicates:
                if len(text := self._joined(condition, subject)) <= _LONGEST:
                    return f"({text})"
        if condition not in self.predicates:
            self.predicates[condition] = self._predicate(condition)
        return f"{self.predicates[condition].name}({subject})"

    def _predicate(self, condition: plan.Condition) -> Predicate:
        match condition:
            case plan.OneOf(alternatives):
                tests = list_of(self.of(each, "value") for each in alternatives)
                return Predicate(f"holds_{digest(tests)}", alternatives=tests)
            case plan.AllOf() | plan.AnyOf():
                result = call("bool", self._joined(condition, "value"))
            case plan.If(test, then, otherwise):
                operands = (self.of(each, "value") for each in (then, test, otherwise))
                result = call("bool", chain([" if ", " else "], operands))
            case plan.EachItem(inner, start):
                loop = f"item in value[{start}:]" if start else "item in value"
                result = call("all", chain([" for "], [self.of(inner, "item"), loop]))
            case plan.EachEntry():
                result = call("all", self._each_entry(condition))
            case _:
                raise AssertionError(f"{condition} stands in place")
        return Predicate(f"holds_{digest(result)}", result)

    def _joined(self, condition: plan.AllOf | plan.AnyOf, subject: str) -> str:
        operator = " and " if isinstance(condition, plan.AllOf) else " or "
        return chain(operator, (self.of(c, subject) for c in condition.conditions))

    def _each_entry(self, each: plan.EachEntry) -> str:
        if each.condition == plan.NEVER:
            return chain([" for "], [self.of(each.keys, "key", False), "key in value"])
        test = self.of(each.condition, "item")
        if each.keys == plan.ALWAYS:
            return chain([" for "], [test, "item in value.values()"])
        operands = [test, "key, item in value.items()", self.of(each.keys, "key")]
        return chain([" for ", " if "], operands)

    def _among(
        self, values: tuple[ir.Value, ...], subject: str
    ) -> tuple[str, str, str]:
        spelled = [literal(value.data) for value in values]
        if all(value.kind == "string" for value in values):
            if len(spelled) == 1 and len(spelled[0]) <= _LONGEST // 2:
                return subject, "==", spelled[0]
            if len(options := tuple_of(spelled)) <= _LONGEST // 2:
                return subject, "in", options
        identities = call(
            "map", f"{self.module.use(RUNTIME)}.identity", list_of(spelled)
        )
        table = self.constant("values", call("frozenset", identities))
        return self._runtime("identity", subject), "in", table

    def _comparison(
        self, condition: plan.Compare, subject: str
    ) -> tuple[str, str, str] | None:
        """The operands and the operator, unless the keyword needs a function."""
        argument = literal(condition.argument.data)
        match condition.keyword:
            case "minimum":
                return subject, ">=", argument
            case "exclusive_minimum":
                return subject, ">", argument
            case "maximum":
                return subject, "<=", argument
            case "exclusive_maximum":
                return subject, "<", argument
            case "min_length" | "min_items" | "min_properties":
                return f"len({subject})", ">=", argument
            case "max_length" | "max_items" | "max_properties":
                return f"len({subject})", "<=", argument
            case "pattern":
                source = raw(regex.to_python(condition.argument.data))
                compiled = call(f"{self.module.use(_RE)}.compile", source)
                search = f"{self.constant('pattern', compiled)}.search({subject})"
                return search, "is not", "None"
            case "multiple_of" | "unique_items":
                return None
        assert_never(condition.keyword)

    def _runtime(self, function: str, *arguments: str) -> str:
        return f"{self.module.use(RUNTIME)}.{function}({', '.join(arguments)})"
