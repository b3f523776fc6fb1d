"""The decoders of one module: the planned fast path, as its template needs it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ... import ir
from ...plan.fast_paths import readings as plan
from ..emit.code import call, chain, code, listed
from .classes import absent_value, constant_default
from .condition_code import Predicate
from .module import Module
from .naming import digest, private, rule_function
from .package import Package
from .scope import ANY, RULES, RUNTIME
from .steps import Guard, Step, Steps
from .text import WIDTH, dict_of, literal, subscript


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
        own = {definition.name for definition in definitions}
        self._steps = Steps(package, module, own)
        self._conditions = self._steps.conditions
        self.tables: dict[str, str] = {}
        self.registered = [
            (module.named_shape(each.name), self._steps.function(ir.Ref(each.name)))
            for each in definitions
            if not (each.params or isinstance(each, ir.Vocabulary))
            and each.name not in package.renamed
        ]
        decoders = sorted(
            map(self._decoder, self._steps.pending), key=lambda each: each.name
        )
        self.records = [each for each in decoders if isinstance(each, RecordDecoder)]
        self.others = [each for each in decoders if isinstance(each, Decoder)]

    @property
    def constants(self) -> list[tuple[str, str]]:
        return sorted(self._conditions.constants.items())

    @property
    def shapes(self) -> list[tuple[str, str]]:
        return sorted(self._conditions.shapes.constants.items())

    @property
    def predicates(self) -> list[Predicate]:
        return sorted(set(self._conditions.predicates.values()))

    def _decoder(self, type_: ir.Type) -> RecordDecoder | Decoder:
        name, record = self._steps.function(type_), self._schema.lookup(type_)
        if isinstance(record, ir.Record) and not record.params:
            return self._record(name, self._schema.flatten(record))
        data, value = self._parameters("data"), self._parameters("value")
        match target := self._schema.resolve(type_):
            case ir.ListOf(item):
                return Decoder(name, data, "list", self._steps.of(item))
            case ir.MapOf(key, item):
                return Decoder(
                    name, data, "map", self._steps.of(item), self._steps.of(key, "key")
                )
            case ir.Union() if not ir.without_null(target):
                cases = self._package.readings.cases(type_, target)
                return Decoder(name, value, "union", cases=list(map(self._case, cases)))
        return Decoder(name, value, "value", self._steps.of(target))

    def _parameters(self, subject: str) -> str:
        use = self._module.use
        return listed([f"{subject}: {use(ANY)}", f"mode: {use(RUNTIME)}.Mode"])

    def _record(self, name: str, record: ir.Record) -> RecordDecoder:
        module, shape = self._module, self._module.named_shape(record.name)
        cls = "" if record.typed_dict else module.model(record.name)
        thawed = ""
        if cls and self._package.options.frozen:
            thawed = f"thawed_{private(record.name)}"
            self._conditions.constants[thawed] = module.shapes.build("thawed", cls)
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
                yield self._steps.breach(each, "data")
        for rule in record.rules:
            function = (
                f"{self._module.use(RULES)}.{rule_function(record.name, rule.name)}"
            )
            holds = chain(" or ", ["mode.lenient", call(function, "model")])
            yield code("not (", listed([holds]), ")")

    def _field(self, record: ir.Record, field: ir.Field) -> Field:
        schema, key = self._schema, literal(field.key)
        reading = self._package.readings.of(field.type)
        step, lookup = self._steps.of(field.type), subscript("data", key)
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
            step, lookup = (
                Step([], self._steps.conversion(reading.conversion, lookup)),
                "",
            )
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
        condition, lookup = self._steps.is_plainly(case.kind, "value"), ""
        if case.members:
            entries = (
                (literal(t.data), self._steps.function(m)) for t, m in case.members
            )
            table = dict_of(entries)
            self.tables[name := f"cases_{digest(table)}"] = table
            lookup = call(f"{name}.get", call("value.get", literal(case.tag)))
        options = [
            (self._conditions.alone(condition), self._steps.spell(reading, "value"))
            for condition, reading in case.options
        ]
        if case.otherwise:
            return Case(
                condition, lookup, options, self._steps.spell(case.otherwise, "value")
            )
        kept = self._module.shapes.build(
            "admit_tag", "value", literal(case.tag), "mode"
        )
        return Case(condition, lookup, options, Step([], kept))
