"""The decoders of one module: the planned fast path, as its template needs it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from ... import ir
from ...plan.fast_paths import readings as plan
from ..emit.code import call, chain, code, listed
from ..emit.symbols import Symbol
from .classes import absent_value, constant_default
from .condition_code import ConditionCode, Predicate
from .module import Module
from .naming import digest, private, rule_function, unnamed
from .package import Package
from .scope import ANY, RULES, RUNTIME
from .text import WIDTH, dict_of, literal, set_of, subscript

_LONGEST_SET = 36
_NUMBERS = Symbol("._runtime", "NUMBERS")
_IS_FINITE = Symbol("math", "isfinite")
_CLASSES = {
    "string": "str",
    "integer": "int",
    "boolean": "bool",
    "array": "list",
    "object": "dict",
}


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


class Field(NamedTuple):
    target: str
    step: Step
    is_stored: bool
    """False where the model has the value already."""
    lookup: str = ""
    is_there: str = ""
    """The condition under which the field is read, unless it is required."""
    fallback: str = ""
    """What the target holds otherwise, if anything."""
    lookup_first: str = ""
    """In place of `lookup`, where the condition needs the value."""
    has_default: bool = False
    variable: str = "value"
    """What the lookup is assigned to."""


class RecordDecoder(NamedTuple):
    name: str
    parameters: str
    cls: str
    """Empty for a TypedDict."""
    thawed: str
    """For a frozen class, the subclass that is built in its place."""
    fields: list[Field]
    required: int
    known: str
    """How many of the object's keys were read."""
    has_defaults: bool
    finish: str
    checks: Step
    """For its constraints and rules."""


class Case(NamedTuple):
    condition: str
    lookup: str
    """Gives the decoder of the member that the tag names, or None."""
    options: list[tuple[str, Step]]
    otherwise: Step


class Decoder(NamedTuple):
    name: str
    parameters: str
    kind: str
    """`list`, `map`, `union` or `value`."""
    item: Step | None = None
    key: Step | None = None
    cases: Iterable[Case] = ()


class Decoders:
    """Gathers the functions and constants that the decoders of some types need."""

    def __init__(
        self, package: Package, module: Module, definitions: list[ir.Definition]
    ) -> None:
        self._package, self._module, self._schema = package, module, package.schema
        self._conditions = ConditionCode(module)
        self._constants = self._conditions.constants
        self._own = {definition.name for definition in definitions}
        self._names: dict[ir.Type, str] = {}
        self._pending: list[ir.Type] = []
        self._steps: dict[tuple[int, str], Step] = {}
        self.tables: dict[str, str] = {}
        self.registered = [
            (module.named_shape(each.name), self._function(ir.Ref(each.name)))
            for each in definitions
            if not (each.params or isinstance(each, ir.Vocabulary))
            and each.name not in package.renamed
        ]
        decoders = sorted(map(self._decoder, self._pending), key=lambda each: each.name)
        self.records = [each for each in decoders if isinstance(each, RecordDecoder)]
        self.others = [each for each in decoders if isinstance(each, Decoder)]

    @property
    def constants(self) -> list[tuple[str, str]]:
        return sorted(self._constants.items())

    @property
    def shapes(self) -> list[tuple[str, str]]:
        return sorted(self._conditions.shapes.constants.items())

    @property
    def predicates(self) -> list[Predicate]:
        return sorted(set(self._conditions.predicates.values()))

    def _function(self, type_: ir.Type) -> str:
        """The name of the function that reads a type, which the module then has."""
        if (name := self._names.get(type_)) is not None:
            return name
        if not (isinstance(type_, ir.Ref) and not type_.args):
            name = f"decode_{unnamed(type_)}"
            self._pending.append(type_)
        elif record := self._package.renamed.get(type_.name):
            name = self._function(ir.Ref(record))
        else:
            name = f"decode_{private(type_.name)}"
            if type_.name in self._own:
                self._pending.append(type_)
            else:
                self._module.borrow(name, self._package.homes[type_.name])
        self._names[type_] = name
        return name

    def _decoder(self, type_: ir.Type) -> RecordDecoder | Decoder:
        name, record = self._names[type_], self._schema.lookup(type_)
        if isinstance(record, ir.Record) and not record.params:
            return self._record(name, self._schema.flatten(record))
        data, value = self._parameters("data"), self._parameters("value")
        match target := self._schema.resolve(type_):
            case ir.ListOf(item):
                return Decoder(name, data, "list", self._read(item))
            case ir.MapOf(key, item):
                return Decoder(
                    name, data, "map", self._read(item), self._read(key, "key")
                )
            case ir.Union() if not ir.without_null(target):
                cases = self._package.readings.cases(type_, target)
                return Decoder(name, value, "union", cases=list(map(self._case, cases)))
        return Decoder(name, value, "value", self._read(target))

    def _parameters(self, subject: str) -> str:
        use = self._module.use
        return listed([f"{subject}: {use(ANY)}", f"mode: {use(RUNTIME)}.Mode"])

    def _record(self, name: str, record: ir.Record) -> RecordDecoder:
        module, shape = self._module, self._module.named_shape(record.name)
        cls = "" if record.typed_dict else module.model(record.name)
        thawed = ""
        if cls and self._package.options.frozen:
            thawed = f"thawed_{private(record.name)}"
            self._constants[thawed] = module.shapes.build("thawed", cls)
        fields = [self._field(record, field) for field in record.fields]
        required = sum(field.required for field in record.fields)
        has_defaults = any(field.has_default for field in fields)
        known = "known" if required < len(fields) else str(required)
        arguments = [shape, "model", "data", known, "mode"]
        if has_defaults:
            arguments.append("implied")
        finish = module.shapes.build("finish", *arguments)
        guards = list(map(Guard, self._breaches(record)))
        return RecordDecoder(
            name,
            self._parameters("data"),
            cls,
            thawed,
            fields,
            required,
            known,
            has_defaults,
            finish,
            Step(guards, "model"),
        )

    def _breaches(self, record: ir.Record) -> Iterator[str]:
        kinds: frozenset[ir.JsonKind] = frozenset({"object"})
        if record.constraints:
            for each in self._package.readings.constraints(record.constraints, kinds):
                yield _if_strict(self._conditions.of(each, "data", holds=False))
        for rule in record.rules:
            function = (
                f"{self._module.use(RULES)}.{rule_function(record.name, rule.name)}"
            )
            holds = chain(" or ", ["mode.lenient", call(function, "model")])
            yield code("not (", listed([holds]), ")")

    def _field(self, record: ir.Record, field: ir.Field) -> Field:
        schema, key = self._schema, literal(field.key)
        reading = self._package.readings.of(field.type)
        step, lookup = self._remembered(reading, "value"), subscript("data", key)
        name = schema.python_name(field)
        target = f"model[{key}]" if record.typed_dict else f"model.{name}"
        # A TypedDict starts as a copy of the object.
        is_stored = bool(reading.conversion) or not record.typed_dict
        is_there = "" if field.required else chain(" in ", [key, "data"])
        fallback = self._fallback(record, field)
        if field.optional and not schema.nullable(field.type):
            # A null is passed over like an undeclared key, for `finish` to judge.
            is_there = f"{is_there} and (value := {lookup}) is not None"
            if len(is_there) <= WIDTH - len("    if :"):
                return Field(target, step, is_stored, "", is_there, fallback)
            first = call("data.get", key)
            return Field(
                target, step, is_stored, "", "value is not None", fallback, first
            )
        variable = "value"
        is_short = len(target) + len(lookup) <= WIDTH - len("         = value = ")
        if is_stored and is_short and not reading.conversion:
            variable, is_stored = f"{target} = value", False
        elif isinstance(reading.conversion, plan.Decode) and not (
            step.guards or reading.nullable
        ):
            step, lookup = Step([], self._conversion(reading.conversion, lookup)), ""
        has_default = not (field.required or field.optional)
        return Field(
            target,
            step,
            is_stored,
            lookup,
            is_there,
            fallback,
            "",
            has_default,
            variable,
        )

    def _fallback(self, record: ir.Record, field: ir.Field) -> str:
        if field.optional:
            return "" if record.typed_dict else absent_value(self._module, field)
        if field.required:
            return ""
        build = f"{self._module.named_shape(record.name)}.decode_default"
        return constant_default(self._schema, field) or call(build, literal(field.key))

    def _case(self, case: plan.Case) -> Case:
        condition, lookup = self._is_plainly(case.kind, "value"), ""
        if case.members:
            entries = ((literal(t.data), self._function(m)) for t, m in case.members)
            table = dict_of(entries)
            self.tables[name := f"cases_{digest(table)}"] = table
            lookup = call(f"{name}.get", call("value.get", literal(case.tag)))
        options = [
            (self._conditions.alone(condition), self._step(reading, "value"))
            for condition, reading in case.options
        ]
        if case.otherwise:
            return Case(condition, lookup, options, self._step(case.otherwise, "value"))
        kept = self._module.shapes.build(
            "admit_tag", "value", literal(case.tag), "mode"
        )
        return Case(condition, lookup, options, Step([], kept))

    def _read(self, type_: ir.Type, subject: str = "value") -> Step:
        reading = self._package.readings.of(type_)
        return self._remembered(reading, subject)

    def _remembered(self, reading: plan.Reading, subject: str) -> Step:
        key = id(reading), subject  # The plan keeps it alive, and hashing it is slow.
        if (step := self._steps.get(key)) is None:
            step = self._steps[key] = self._step(reading, subject)
        return step

    def _step(self, reading: plan.Reading, subject: str) -> Step:
        guards = list(self._guards(reading, subject))
        result = self._conversion(reading.conversion, subject)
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
            yield Guard(self._is_plainly(reading.kind, subject, holds=False))
        if reading.kind == "number":
            yield Guard(f"not {self._module.use(_IS_FINITE)}({subject})")
        if reading.values:
            yield self._among(reading.values, subject)
        for condition in reading.constraints:
            yield Guard(
                _if_strict(self._conditions.of(condition, subject, holds=False))
            )

    def _is_plainly(self, kind: str, subject: str, holds: bool = True) -> str:
        """Of the very class that a JSON parser gives, and not of a subclass."""
        if kind == "number":
            operator = "in" if holds else "not in"
            return f"type({subject}) {operator} {self._module.use(_NUMBERS)}"
        operator = "is" if holds else "is not"
        if kind == "null":
            return f"{subject} {operator} None"
        return f"type({subject}) {operator} {_CLASSES[kind]}"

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
                table = self._conditions.constant("values", table)
        else:
            table = self._conditions.constant("values", call("frozenset", table))
        return Guard(chain([" not in "], [subject, table]), admits)

    def _conversion(self, conversion: plan.Conversion | None, subject: str) -> str:
        match conversion:
            case None:
                return subject
            case plan.Copy():
                copy = self._module.shapes.build("copy_json", subject)
                return chain([" if ", " else "], [subject, "mode.owned", copy])
            case plan.Decode(type_):
                return call(self._function(type_), subject, "mode")
            case plan.Careful(type_):
                reader = self._conditions.shape(type_)
            case plan.Choose(type_):
                union = code("lambda: ", self._conditions.shape(type_))
                choice = self._module.shapes.build("Choice", union)
                reader = self._conditions.constant("choice", choice)
            case _:
                assert_never(conversion)
        return call(f"{reader}.decode", subject, "mode")


def _if_strict(breach: str) -> str:
    return chain(" and ", ["not mode.lenient", breach])
