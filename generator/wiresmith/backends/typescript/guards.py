"""Guards: straight-line tests for the values that are plainly valid.

A guard may give up on a valid value, such as one with a default to fill in. It must never
vouch for an invalid one, or for one that the careful reader would copy.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from ... import ir
from ...ir.dispatch import Branch, dispatch
from .naming import guard_name, rule_name
from .text import INHERITED, WIDTH, access, literal, regex

# Reading a property first tells V8 the object's layout, and with it the prototype.
# Looking that up would take a third of the time.
IS_OBJECT = "value != null && value.constructor !== undefined && rt.isPlain(value)"

# Past this many values, the runtime's set is faster than comparing with each.
_MOST_COMPARISONS = 24

_NAME = re.compile(r"[^\s()]+")
_SCALARS = {
    "string": 'typeof {} === "string"',
    "boolean": 'typeof {} === "boolean"',
    "null": "{} === null",
    "integer": "rt.isInteger({})",
    "number": "rt.isNumber({})",
    "any": "rt.isJson({})",
    **{name: f"rt.is{name.title()}({{}})" for name in ir.NATIVE_SCALARS},
}
_CONSTRAINTS = {
    "minimum": "{0} >= {1}",
    "exclusive_minimum": "{0} > {1}",
    "maximum": "{0} <= {1}",
    "exclusive_maximum": "{0} < {1}",
    "multiple_of": "rt.isMultiple({0}, {1})",
    # A code point takes one or two units, so the units often settle it.
    "min_length": "({0}.length >= 2 * {1} || rt.lengthOf({0}) >= {1})",
    "max_length": "({0}.length <= {1} || rt.lengthOf({0}) <= {1})",
    "pattern": "{1}.test({0})",
    "min_items": "{0}.length >= {1}",
    "max_items": "{0}.length <= {1}",
    "unique_items": "rt.isUnique({0})",
    "min_properties": "rt.countKeys({0}) >= {1}",
    "max_properties": "rt.countKeys({0}) <= {1}",
}


class Test(NamedTuple):
    """Holds if any of its options does."""

    options: tuple[str, ...]

    def __str__(self) -> str:
        if len(self.options) == 1:
            return self.options[0]
        options = (f"({o})" if isinstance(o, _Conjunction) else o for o in self.options)
        return " || ".join(options) or "false"

    def operand(self) -> str:
        """For the side of an `&&`."""
        return f"({self})" if len(self.options) > 1 else str(self)


class _Conjunction(str):
    """Tests joined by `&&`."""


class _NoShortcut(Exception):
    """Only the careful reader can judge this type."""


def _all(*tests: str) -> Test:
    return Test((_Conjunction(" && ".join(tests)),) if tests[1:] else tests)


def _any(tests: Iterable[Test]) -> Test:
    return Test(tuple(dict.fromkeys(o for test in tests for o in test.options)))


class Guards:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.maps: dict[str, str] = {}
        """The loops over maps that tests call, each with the guard of its items."""

    def tests(self, definition: ir.Definition) -> list[str] | None:
        """What a `value` of this type must pass; None if there is no shortcut."""
        if isinstance(definition, ir.Record):
            return list(self._record(self.schema.flatten(definition)))
        if isinstance(definition, ir.Vocabulary):
            type_ = ir.literal(*definition.values)
        else:
            type_ = self.schema.resolve(definition.type)
        try:
            return [str(self._test(type_, "value"))]
        except _NoShortcut:
            return None

    def _record(self, record: ir.Record) -> Iterator[str]:
        yield IS_OBJECT
        for field in record.fields:
            yield self._field(record, field).operand()
        if record.extra != ir.ANY or ir.assertions(record.constraints):
            yield self._rest(record)
        for rule in record.rules:
            yield f"rules.{rule_name(record, rule)}(value)"

    def _field(self, record: ir.Record, field: ir.Field) -> Test:
        item = _item("value", field.key)
        try:
            test = self._test(field.type, item)
        except _NoShortcut:
            test = _all(f"{record.name}.acceptsField({literal(field.key)}, {item})")
        return _any([_all(f"{item} === undefined"), test]) if field.optional else test

    def _rest(self, record: ir.Record) -> str:
        if not record.closed or ir.assertions(record.constraints):
            return f"{record.name}.acceptsRest(value)"
        optional = [_item("value", f.key) for f in record.fields if f.optional]
        counts = [str(len(record.fields) - len(optional))]
        counts += (f"+({item} !== undefined)" for item in optional)
        return f"rt.countKeys(value) === {' + '.join(counts)}"

    def _test(self, type_: ir.Type, value: str) -> Test:
        match type_:
            case ir.Scalar(name) if name in _SCALARS:
                return _all(_SCALARS[name].format(value))
            case ir.Literal(values) if len(values) <= _MOST_COMPARISONS:
                return Test(tuple(f"{value} === {literal(v.data)}" for v in values))
            case ir.Ref(_, ()) if _is_brief(target := self.schema.resolve(type_)):
                return self._test(target, value)
            case ir.Ref(name, ()):
                return _all(f"{guard_name(name)}({value})")
            case ir.ListOf(item):
                return _all(f"rt.isList({value}, {self._function(item)})")
            case ir.MapOf(ir.STRING | ir.ANY, item):
                return self._map(self._function(item), value)
            case ir.MapOf(key, item):
                parts = self._test(key, "key"), self._test(item, "item")
                entry = _all(*map(Test.operand, parts))
                return _all(f"rt.isMap({value}, (item, key) => {entry})")
            case ir.TupleOf(items):
                each = (self._test(t, f"{value}[{i}]") for i, t in enumerate(items))
                length = f"rt.isTuple({value}, {len(items)})"
                return _all(length, *map(Test.operand, each))
            case ir.Union():
                return self._union(type_, value)
            case ir.Constrained():
                return self._constrained(type_, value)
            case ir.Scalar() | ir.Literal() | ir.Ref() | ir.Param():
                raise _NoShortcut
        assert_never(type_)

    def _function(self, type_: ir.Type) -> str:
        if isinstance(type_, ir.Ref) and not type_.args:
            return guard_name(type_.name)
        test = str(self._test(type_, "item"))
        callee = test.removesuffix("(item)")
        return callee if _NAME.fullmatch(callee) else f"(item: any) => {test}"

    def _map(self, item: str, value: str) -> Test:
        """A loop that sees maps of one type alone is much faster than the runtime's."""
        if not _NAME.fullmatch(item):
            return _all(f"rt.isMap({value}, {item})")
        name = f"isMap${item.replace('.', '$')}"
        self.maps[name] = item
        return _all(f"{name}({value})")

    def _union(self, union: ir.Union, value: str) -> Test:
        if inner := ir.without_null(union):
            return _any(self._test(member, value) for member in (ir.NULL, inner))
        plan = dispatch(self.schema, union)
        tests: list[Test] = []
        untagged: dict[ir.Type, None] = {}
        for kind, branch in plan.branches.items():
            if branch.tag is not None:
                tests += self._tagged(branch, branch.tag, value)
            elif branch.candidates[1:] and (
                plan.exclusive or kind in ("array", "object")
            ):
                raise _NoShortcut
            else:
                untagged |= dict.fromkeys(branch.candidates)
        tests = [*(self._test(member, value) for member in untagged), *tests]
        if not tests:
            raise _NoShortcut
        return _any(tests)

    def _tagged(self, branch: Branch, tag: str, value: str) -> Iterator[Test]:
        if branch.candidates or tag in INHERITED:
            raise _NoShortcut
        if len(branch.cases) > _MOST_COMPARISONS:
            raise _NoShortcut
        for case, (member, *rivals) in branch.cases.items():
            if rivals or self.schema.kinds(member) != {"object"}:
                raise _NoShortcut
            given = value + "?." + access("", tag).removeprefix(".")
            is_case = f"{given} === {literal(case.data)}"
            yield _all(is_case, self._test(member, value).operand())

    def _constrained(self, type_: ir.Constrained, value: str) -> Test:
        base = type_.base
        if isinstance(base, ir.Union) and (inner := ir.without_null(base)):
            is_blind_to_null = all(
                ir.KEYWORDS[name].kind for name in ir.assertions(type_.constraints)
            )
            if is_blind_to_null:
                members = ir.Constrained(inner, type_.constraints), ir.NULL
                return self._test(ir.Union(members), value)
        tests = [self._test(base, value).operand()]
        for name, argument in ir.assertions(type_.constraints).items():
            judges_all = self.schema.kinds(base) == {ir.KEYWORDS[name].kind}
            if name not in _CONSTRAINTS or not judges_all:
                raise _NoShortcut
            written = regex(argument) if name == "pattern" else literal(argument)
            if len(written) > 2 * WIDTH:
                raise _NoShortcut  # Too long to write a second time.
            tests.append(_CONSTRAINTS[name].format(value, written))
        return _all(*tests)


def _is_brief(type_: ir.Type) -> bool:
    """Whether a test is better written in place than called by its alias's name."""
    if isinstance(type_, ir.Constrained):
        bounds = ir.assertions(type_.constraints).keys() <= {"minimum", "maximum"}
        return bounds and _is_brief(type_.base)
    return isinstance(type_, ir.Scalar)


def _item(owner: str, key: str) -> str:
    if key in INHERITED:
        return f"rt.own<any>({owner}, {literal(key)})"
    return access(owner, key)
