"""A planned reading as the guards and the expression that read one variable."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from ... import ir
from ...plan.fast_paths import readings as plan
from ...plan.fast_paths.conditions import Compare, Condition
from ..emit.code import call, chain, code
from ..emit.symbols import Symbol
from .condition_code import CLASSES, ConditionCode
from .module import Module
from .naming import private, unnamed
from .package import Package
from .scope import RUNTIME
from .text import literal, set_of

_LONGEST_SET = 36
_NUMBERS = Symbol("._runtime", "NUMBERS")
_IS_FINITE = Symbol("math", "isfinite")


class Guard(NamedTuple):
    condition: str
    admits: bool = False
    """Whether lenient reading goes on when it holds. Otherwise the decoder gives up."""


class Step(NamedTuple):
    """Reading one variable: the guards, and then the result."""

    guards: list[Guard]
    result: str
    spares_null: bool = False
    """Whether the guards stand under a test for null."""


class Steps:
    """Also gathers the functions and constants that its steps refer to."""

    def __init__(self, package: Package, module: Module, own: set[str]) -> None:
        """`own` are the named types whose decoders are in this module."""
        self._package, self._module, self._schema = package, module, package.schema
        self._own = own
        self._names: dict[ir.Type, str] = {}
        self._steps: dict[tuple[ir.Type, str], Step] = {}
        self.conditions = ConditionCode(module)
        self.pending: list[ir.Type] = []
        """The types whose functions the module must have."""

    def of(self, type_: ir.Type, subject: str = "value") -> Step:
        if (step := self._steps.get((type_, subject))) is None:
            reading = self._package.readings.of(type_)
            step = self._steps[type_, subject] = self.spell(reading, subject)
        return step

    def function(self, type_: ir.Type) -> str:
        """The name of the function that reads a type, which the module then has."""
        if (name := self._names.get(type_)) is not None:
            return name
        if not (isinstance(type_, ir.Ref) and not type_.args):
            name = f"decode_{unnamed(type_)}"
            self.pending.append(type_)
        elif record := self._package.renamed.get(type_.name):
            name = self.function(ir.Ref(record))
        else:
            name = f"decode_{private(type_.name)}"
            if type_.name in self._own:
                self.pending.append(type_)
            else:
                self._module.borrow(name, self._package.homes[type_.name])
        self._names[type_] = name
        return name

    def spell(self, reading: plan.Reading, subject: str) -> Step:
        guards = list(self._guards(reading, subject))
        result = self.conversion(reading.conversion, subject)
        if reading.nullable and len(guards) == 1:
            condition = chain(" and ", [f"{subject} is not None", guards[0].condition])
            guards = [guards[0]._replace(condition=condition)]
        if reading.nullable and reading.conversion not in (None, plan.Copy()):
            result = chain([" if ", " else "], ["None", f"{subject} is None", result])
        return Step(guards, result, reading.nullable and len(guards) > 1)

    def _guards(self, reading: plan.Reading, subject: str) -> Iterator[Guard]:
        if reading.values and reading.kind == "integer":
            yield Guard(f"not {self._module.use(RUNTIME)}.is_int({subject})")
        elif reading.kind and not reading.values:
            yield Guard(self.is_plainly(reading.kind, subject, holds=False))
        if reading.kind == "number":
            yield Guard(f"not {self._module.use(_IS_FINITE)}({subject})")
        if reading.values:
            yield self._among(reading.values, subject)
        for condition in reading.constraints:
            yield Guard(self.breach(condition, subject))

    def breach(self, condition: Condition, subject: str) -> str:
        """That strict reading finds a constraint broken. The cheaper test comes first."""
        tests = [
            "not mode.lenient",
            self.conditions.of(condition, subject, holds=False),
        ]
        if isinstance(condition, Compare) and condition.argument.kind == "number":
            tests.reverse()
        return chain(" and ", tests)

    def is_plainly(self, kind: str, subject: str, holds: bool = True) -> str:
        """Of the very class that a JSON parser gives, and not of a subclass."""
        if kind == "number":
            operator = "in" if holds else "not in"
            return f"type({subject}) {operator} {self._module.use(_NUMBERS)}"
        operator = "is" if holds else "is not"
        if kind == "null":
            return f"{subject} {operator} None"
        return f"type({subject}) {operator} {CLASSES[kind]}"

    def _among(self, type_: ir.Literal | ir.Ref, subject: str) -> Guard:
        values = self._schema.values(type_) or ()
        spelled, admits = [literal(v.data) for v in values], values[0].kind == "string"
        if values[0].kind == "boolean":
            return Guard(f"{subject} is not {spelled[0]}")
        if len(table := set_of(spelled)) <= _LONGEST_SET:
            if len(values) == 1:
                return Guard(f"{subject} != {spelled[0]}", admits)
        elif isinstance(type_, ir.Ref):
            table = f"{self._module.named_shape(type_.name)}.strings"
            if type_.name in self._own:
                table = self.conditions.constant("values", table)
        else:
            table = self.conditions.constant("values", call("frozenset", table))
        return Guard(chain([" not in "], [subject, table]), admits)

    def conversion(self, conversion: plan.Conversion | None, subject: str) -> str:
        match conversion:
            case None:
                return subject
            case plan.Copy():
                copy = self._module.shapes.build("copy_json", subject)
                return chain([" if ", " else "], [subject, "mode.owned", copy])
            case plan.Decode(type_):
                return call(self.function(type_), subject, "mode")
            case plan.Careful(type_):
                reader = self.conditions.shape(type_)
            case plan.Choose(type_):
                union = code("lambda: ", self.conditions.shape(type_))
                choice = self._module.shapes.build("Choice", union)
                reader = self.conditions.constant("choice", choice)
            case _:
                assert_never(conversion)
        return call(f"{reader}.decode", subject, "mode")
