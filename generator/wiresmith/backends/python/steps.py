"""How the fast path reads a value of each type.

It may give up on a valid value that is unusual, such as 3.0 for an integer. It must
never accept an invalid one, or build another model than the careful reader would.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from ... import ir
from ...ir.dispatch import Branch, dispatch
from ...support import regex
from .naming import private, unnamed
from .shapes import NATIVES
from .text import WIDTH, literal, raw

_INLINE_WIDTH = 36
_FAULTS = {
    "string": ("type(value) is not str",),
    "integer": ("type(value) is not int",),
    "number": ("type(value) not in NUMBERS", "not isfinite(value)"),
    "boolean": ("type(value) is not bool",),
    "null": ("value is not None",),
}
_BREACHES = {
    "minimum": "value < {}",
    "exclusive_minimum": "value <= {}",
    "maximum": "value > {}",
    "exclusive_maximum": "value >= {}",
    "multiple_of": "not rt.is_multiple(value, {})",
    "unique_items": "not rt.is_unique(value)",
    **dict.fromkeys(("min_length", "min_items", "min_properties"), "len(value) < {}"),
    **dict.fromkeys(("max_length", "max_items", "max_properties"), "len(value) > {}"),
}
_IS_KIND = {
    "null": "value is None",
    "boolean": "type(value) is bool",
    "number": "type(value) in NUMBERS",
    "string": "type(value) is str",
    "array": "type(value) is list",
    "object": "type(value) is dict",
}


class Step(NamedTuple):
    """Reading the variable `value`: give up if a fault holds, else take the result."""

    faults: tuple[str, ...] = ()
    result: str = "value"
    nullable: bool = False
    """Whether null passes untouched."""

    def guards(self) -> Iterator[str]:
        joined = " or ".join(self.faults)
        if self.nullable and len(self.faults) > 1:
            joined = f"({joined})"
        prefix = "value is not None and " * self.nullable
        fits = len(prefix + joined) <= WIDTH - len("        if :")
        for condition in [joined] if fits and joined else self.faults:
            yield f"if {prefix}{condition}:"
            yield "    raise Mismatch"

    def expression(self) -> str:
        if self.nullable and self.result != "value":
            return f"None if value is None else {self.result}"
        return self.result

    def body(self) -> list[str]:
        return [*self.guards(), f"return {self.expression()}"]


class Steps:
    """Also gathers the functions, patterns and shapes that its steps refer to."""

    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.constants: dict[str, str] = {}
        self.tables: dict[str, str] = {}
        self.slow_types: set[ir.Type] = set()
        self.pending: list[ir.Type] = []
        self._functions: dict[ir.Type, str] = {}
        self._steps: dict[ir.Type, Step] = {}

    def of(self, type_: ir.Type) -> Step:
        if (step := self._steps.get(type_)) is None:
            step = self._steps[type_] = self._step(type_)
        return step

    def function(self, type_: ir.Type) -> str:
        """The name of a function that reads the type. `pending` then has it to write."""
        if type_ not in self._functions:
            is_named = isinstance(type_, ir.Ref) and not type_.args
            name = private(ir.spell(type_)) if is_named else unnamed(type_)
            self._functions[type_] = f"decode_{name}"
            self.pending.append(type_)
        return self._functions[type_]

    def body(self, type_: ir.Type) -> tuple[str, list[str]]:
        """That function's parameter and statements, for any type but a record."""
        match type_ := self.schema.resolve(type_):
            case ir.MapOf():
                return "data", self._map(type_)
            case ir.ListOf():
                return "data", self._list(type_)
            case ir.Union() if not ir.without_null(type_):
                return "value", list(self._union(type_))
        return "value", self.of(type_).body()

    def _step(self, type_: ir.Type) -> Step:
        match type_:
            case ir.Scalar("any"):
                return Step(result="rt.copy_json(value)")
            case ir.Scalar(name) if name in NATIVES:
                return Step(result=f"natives.{NATIVES[name]}.decode(value)")
            case ir.Scalar(name) if name in _FAULTS:
                return Step(_FAULTS[name])
            case ir.Literal():
                return self._literal(type_)
            case ir.Ref(args=()):
                return self._named(type_)
            case ir.MapOf(_, ir.ANY) if type_.key == ir.STRING:
                return Step(("type(value) is not dict",), "rt.copy_json(value)")
            case ir.Union() if inner := ir.without_null(type_):
                step = self.of(inner)
                return step._replace(nullable=True)
            case ir.Union() | ir.MapOf() | ir.ListOf():
                return self._call(type_)
            case ir.Constrained():
                return self._constrained(type_)
            case ir.Scalar() | ir.Ref() | ir.Param() | ir.TupleOf():
                return self._slow(type_)
        assert_never(type_)

    def _call(self, type_: ir.Type) -> Step:
        return Step(result=f"{self.function(type_)}(value)")

    def _slow(self, type_: ir.Type) -> Step:
        return Step(result=f"{self._shape(type_)}.decode(value)")

    def _shape(self, type_: ir.Type) -> str:
        self.slow_types.add(type_)
        return f"shapes.{unnamed(type_)}"

    def _named(self, ref: ir.Ref) -> Step:
        target = self.schema.resolve(ref)
        definition = self.schema.lookup(target)
        if isinstance(definition, ir.Vocabulary):
            name = private(definition.name)
            self.constants[f"values_{name}"] = f"shapes.{name}.strings"
            return Step((f"value not in values_{name}",))
        if isinstance(definition, ir.Record) and not definition.params:
            return self._call(target)
        # Only what cannot lead back here is written in place.
        is_leaf = not any(isinstance(t, ir.Ref) for t in ir.walk(target))
        return self.of(target) if is_leaf else self._call(ref)

    def _literal(self, type_: ir.Literal) -> Step:
        kinds = {type(value.data) for value in type_.values}
        first, *others = (literal(value.data) for value in type_.values)
        if kinds == {bool}:
            return self.of(ir.BOOLEAN) if others else Step((f"value is not {first}",))
        test = f"not in {{{', '.join([first, *others])}}}" if others else f"!= {first}"
        if kinds == {str} and len(test) <= _INLINE_WIDTH:
            return Step((f"value {test}",))
        if kinds == {int} and len(test) <= _INLINE_WIDTH:
            return Step(("not rt.is_int(value)", f"value {test}"))
        if kinds == {str}:
            table = f"values_{unnamed(type_)[-8:]}"
            self.constants[table] = f"frozenset({{{', '.join([first, *others])}}})"
            return Step((f"value not in {table}",))
        return self._slow(type_)

    def _constrained(self, type_: ir.Constrained) -> Step:
        step = self.of(type_.base)
        kinds = self.schema.kinds(type_.base) - ({"null"} if step.nullable else set())
        faults = list(step.faults)
        for name, argument in ir.assertions(type_.constraints).items():
            if kinds != {ir.KEYWORDS[name].kind}:
                return self._slow(type_)
            if name == "pattern":
                search = f"pattern_{unnamed(ir.literal(argument))[-8:]}"
                self.constants[search] = f"rt.Pattern({raw(regex.to_python(argument))})"
                faults.append(f"not {search}.search(value)")
            elif name in _BREACHES:
                faults.append(_BREACHES[name].format(literal(argument)))
            else:
                return self._slow(type_)
        return step._replace(faults=tuple(faults))

    def _list(self, type_: ir.ListOf) -> list[str]:
        item = self.of(type_.item)
        lines = [*Step(("type(data) is not list",)).guards()]
        if item.result == "value":
            loop = _indented(item.guards())
            return [*lines, "for value in data:", *loop, "return data.copy()"]
        loop = _indented([*item.guards(), f"items.append({item.expression()})"])
        return [*lines, "items = []", "for value in data:", *loop, "return items"]

    def _map(self, type_: ir.MapOf) -> list[str]:
        item = self.of(type_.value)
        loop = [*Step(("type(key) is not str",)).guards()]
        if type_.key != ir.STRING:
            loop.append(f"{self.function(type_.key)}(key)")
        loop += ["value = data[key]", *item.guards()]
        if item.result != "value":
            loop.append(f"entries[key] = {item.expression()}")
        return [
            *Step(("type(data) is not dict",)).guards(),
            "entries = data.copy()",
            "for key in data:",
            *_indented(loop),
            "return entries",
        ]

    def _union(self, union: ir.Union) -> Iterator[str]:
        for kind, branch in dispatch(self.schema, union).branches.items():
            if branch.tag is not None:
                lines = self._tagged(union, branch)
            elif kind == "string" and self._takes_any_string(union, branch):
                lines = ["return value"]
            elif len(branch.candidates) > 1:
                lines = self._slow(union).body()
            else:
                step = self.of(branch.candidates[0])
                known = (
                    _IS_KIND[kind]
                    .replace(" is ", " is not ")
                    .replace(" in ", " not in ")
                )
                lines = step._replace(
                    faults=tuple(f for f in step.faults if f != known)
                ).body()
            yield f"if {_IS_KIND[kind]}:"
            yield from _indented(lines)
        yield "raise Mismatch"

    def _takes_any_string(self, union: ir.Union, branch: Branch) -> bool:
        """As in `Model | string`, an open vocabulary."""
        steps = [self.of(candidate) for candidate in branch.candidates]
        unchanged = all(step.result == "value" for step in steps)
        return unchanged and self.of(ir.STRING) in steps and not union.exclusive

    def _tagged(self, union: ir.Union, branch: Branch) -> list[str]:
        # Python finds true under the key 1. The member then gives up, which is safe.
        decided = {v.data: c[0] for v, c in branch.cases.items() if len(c) == 1}
        entries = (f"{literal(tag)}: {self.function(t)}" for tag, t in decided.items())
        table = f"cases_{unnamed(union)[-8:]}"
        self.tables[table] = f"{{{', '.join(entries)}}}"
        tag = literal(branch.tag)
        if len(decided) == len(branch.cases) and not branch.candidates:
            return [f"return {table}[value[{tag}]](value)"]
        return [
            f"if {tag} in value and value[{tag}] in {table}:",
            f"    return {table}[value[{tag}]](value)",
            *self._slow(union).body(),
        ]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
