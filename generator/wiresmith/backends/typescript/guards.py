"""Guards: the plan of the fast path as straight-line tests.

A guard may give up on a valid value, such as one with a default to fill in. It must never
vouch for an invalid one, or for one that the careful reader would copy.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import assert_never

from ... import ir
from ...plan.fast_paths import readings
from ..emit.code import call, chain, code
from .conditions import (
    MOST_COMPARISONS,
    NoShortcut,
    all_of,
    any_of,
    holds,
    is_among,
    is_kind,
    item_of,
    operand,
)
from .module import RULES, Module
from .naming import guard_name, rule_name
from .text import INHERITED, access, literal

# Reading a property first tells V8 the object's layout, and with it the prototype.
# Looking that up would take a third of the time.
IS_OBJECT = "value != null && value.constructor !== undefined && rt.isPlain(value)"

_FUNCTIONS: dict[ir.Type, str] = {
    ir.ANY: "rt.isJson",
    ir.INTEGER: "rt.isInteger",
    ir.NUMBER: "rt.isNumber",
}


class Guards:
    def __init__(self, module: Module) -> None:
        self._module, self._schema = module, module.schema
        self._readings = readings.Readings(module.schema)
        self.maps: dict[str, str] = {}
        """The loops over maps that tests call, each with the guard of its items."""

    def name(self, type_: ir.Ref) -> str | None:
        """Its guard. One more name for a type shares that type's; a generic has none."""
        target = self._schema.resolve(type_)
        named = target if isinstance(target, ir.Ref) and not target.args else type_
        return None if named.args else guard_name(named.name)

    def tests(self, definition: ir.Definition) -> list[str]:
        """What a `value` of this type must pass; nothing if there is no shortcut."""
        if isinstance(definition, ir.Record):
            return list(self._record(self._schema.flatten(definition)))
        if isinstance(definition, ir.Vocabulary):
            type_ = ir.STRING if definition.open else ir.literal(*definition.values)
        else:
            type_ = self._schema.resolve(definition.type)
        with suppress(NoShortcut):
            return [self._test(type_, "value")]
        return []

    def _record(self, record: ir.Record) -> Iterator[str]:
        yield IS_OBJECT
        for field in record.fields:
            yield operand(self._field(record, field), " && ")
        if record.extra != ir.ANY or ir.assertions(record.constraints):
            yield operand(self._rest(record), " && ")
        for rule in record.rules:
            yield f"{self._module.member(RULES, rule_name(record, rule))}(value)"

    def _field(self, record: ir.Record, field: ir.Field) -> str:
        item = item_of("value", field.key)
        try:
            test = self._test(field.type, item)
        except NoShortcut:
            test = call(f"{record.name}.acceptsField", literal(field.key), item)
        return any_of([f"{item} === undefined", test]) if field.optional else test

    def _rest(self, record: ir.Record) -> str:
        with suppress(NoShortcut):
            planned = self._readings.constraints(
                record.constraints, frozenset({"object"})
            )
            tests = [holds(condition, "value") for condition in planned]
            if record.closed:
                optional = [
                    item_of("value", f.key) for f in record.fields if f.optional
                ]
                counts = [str(len(record.fields) - len(optional))]
                counts += (f"+({item} !== undefined)" for item in optional)
                tests.append(code("rt.countKeys(value) === ", chain(" + ", counts)))
            if record.extra in (ir.ANY, ir.NEVER):
                return all_of(tests)
        return f"{record.name}.acceptsRest(value)"

    def _test(self, type_: ir.Type, value: str) -> str:
        if isinstance(type_, ir.Union) and (inner := ir.without_null(type_)):
            return any_of([is_kind("null", value), self._test(inner, value)])
        if isinstance(type_, ir.MapOf):
            return self._structure(type_, value)
        # Written once under its name, unless it is as short as that.
        if isinstance(type_, ir.Ref) and not _is_brief(self._schema.resolve(type_)):
            return self._structure(type_, value)
        return self._read(self._readings.of(type_), value)

    def _read(self, reading: readings.Reading, value: str) -> str:
        tests = []
        if reading.kind:
            tests.append(is_kind(reading.kind, value))
        if isinstance(reading.values, ir.Literal):
            tests = [is_among(reading.values.values, value)]
        elif reading.values:
            tests.append(self._structure(reading.values, value))
        match reading.conversion:
            case readings.Copy():
                tests.append(f"rt.isJson({value})")
            case readings.Decode(type_) | readings.Careful(type_):
                tests.append(self._structure(type_, value))
            case readings.Choose():
                raise NoShortcut
            case None:
                pass
            case _:
                assert_never(reading.conversion)
        test = all_of([*tests, *(holds(each, value) for each in reading.constraints)])
        return any_of([is_kind("null", value), test]) if reading.nullable else test

    def _structure(self, type_: ir.Type, value: str) -> str:
        match type_:
            case ir.Ref() if name := self.name(type_):
                return f"{name}({value})"
            case ir.Scalar(name) if name in ir.NATIVE_SCALARS:
                return is_kind(name, value)
            case ir.Literal(values):
                return is_among(values, value)
            case ir.ListOf(item):
                return call("rt.isList", value, self._function(item))
            case ir.MapOf(ir.STRING | ir.ANY, item):
                return self._map(item, value)
            case ir.MapOf(key, item):
                entry = all_of([self._test(key, "key"), self._test(item, "item")])
                return call("rt.isMap", value, code("(item, key) => ", entry))
            case ir.TupleOf(items):
                each = (self._test(t, f"{value}[{i}]") for i, t in enumerate(items))
                return all_of([f"rt.isTuple({value}, {len(items)})", *each])
            case ir.Union():
                cases = self._readings.cases(type_, type_)
                if tests := [t for case in cases for t in self._case(case, value)]:
                    return any_of(tests)
        raise NoShortcut

    def _named_function(self, type_: ir.Type) -> str | None:
        return self.name(type_) if isinstance(type_, ir.Ref) else _FUNCTIONS.get(type_)

    def _function(self, type_: ir.Type) -> str:
        named = self._named_function(type_)
        return named or code("(item: any) => ", self._test(type_, "item"))

    def _map(self, item: ir.Type, value: str) -> str:
        """A loop that sees maps of one type alone is much faster than the runtime's."""
        if not (function := self._named_function(item)):
            return call("rt.isMap", value, self._function(item))
        name = f"isMap${function.replace('.', '$')}"
        self.maps[name] = function
        return f"{name}({value})"

    def _case(self, case: readings.Case, value: str) -> Iterator[str]:
        if case.tag is not None:
            yield from self._tagged(case, case.tag, value)
            return
        own = is_kind(case.kind, value)
        for condition, reading in case.options:
            yield all_of([own, holds(condition, value), self._read(reading, value)])
        rest = case.otherwise
        if rest and not (case.options and isinstance(rest.conversion, readings.Choose)):
            if rest.conversion:  # After a `typeof`, its other kinds would not compile.
                own = f'rt.kindOf({value}) === "{case.kind}"'
            tests = [] if self._tells_kind(rest, case.kind) else [own]
            yield all_of([*tests, self._read(rest, value)])

    def _tells_kind(self, reading: readings.Reading, kind: ir.JsonKind) -> bool:
        if isinstance(reading.conversion, readings.Decode):
            return self._schema.kinds(reading.conversion.type) == {kind}
        return bool(reading.kind)

    def _tagged(self, case: readings.Case, tag: str, value: str) -> Iterator[str]:
        if case.otherwise or tag in INHERITED or len(case.members) > MOST_COMPARISONS:
            raise NoShortcut
        given = f"{value}?.{access('', tag).removeprefix('.')}"
        for each, member in case.members:
            if self._schema.kinds(member) != {"object"}:
                raise NoShortcut
            yield all_of(
                [f"{given} === {literal(each.data)}", self._test(member, value)]
            )


def _is_brief(type_: ir.Type) -> bool:
    if isinstance(type_, ir.Constrained):
        bounds = ir.assertions(type_.constraints).keys() <= {"minimum", "maximum"}
        return bounds and _is_brief(type_.base)
    return isinstance(type_, ir.Scalar)
