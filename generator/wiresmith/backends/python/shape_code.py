"""Planned shapes as expressions that build the runtime's."""

from typing import assert_never

from ... import ir
from ...plan import shapes
from ...support import regex
from ..emit.code import call
from .naming import exported
from .scope import NATIVES, RUNTIME, Scope
from .text import dict_of, keyword, list_of, literal, raw, tuple_of

NATIVE_SHAPES = {name: name.upper() for name in ir.NATIVE_SCALARS}
NATIVE_SHAPES["uuid"] = "UNIQUE_ID"


class ShapeCode:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.written: dict[shapes.Shape, str] = {}

    def of(self, shape: shapes.Shape) -> str:
        if (text := self.written.get(shape)) is None:
            text = self.written[shape] = self.write(shape)
        return text

    def write(self, shape: shapes.Shape) -> str:
        match shape:
            case ir.Scalar(name) if name in NATIVE_SHAPES:
                return f"{self.scope.use(NATIVES)}.{NATIVE_SHAPES[name]}"
            case ir.Scalar(name):
                return f"{self.scope.use(RUNTIME)}.{name.upper()}"
            case ir.Literal(values):
                return self.build("Values", tuple_of([literal(v.data) for v in values]))
            case ir.Param(name):
                return exported(self.scope.schema, name)
            case shapes.Named(name, args):
                named = self.scope.named_shape(name)
                return call(named, *map(self.of, args)) if args else named
            case shapes.ListOf(item):
                return self.build("ListOf", self.of(item))
            case shapes.MapOf(key, value):
                return self.build("MapOf", self.of(key), self.of(value))
            case shapes.TupleOf(items):
                return self.build("TupleOf", *map(self.of, items))
            case shapes.Nullable(inner):
                return self.build("Nullable", self.of(inner))
            case shapes.Union():
                return self._union(shape)
            case shapes.Constrained(base, {"format": ir.Value() as name}):
                return self.build("Formatted", self.of(base), literal(name.data))
            case shapes.Constrained(base, constraints):
                arguments = self.of(base), self.argument(dict(constraints))
                return self.build("Constrained", *arguments)
        assert_never(shape)

    def build(self, kind: str, /, *arguments: str, **keywords: str) -> str:
        """A call of one of the runtime's classes. An empty keyword is left out."""
        for name, value in keywords.items():
            if value:
                arguments += (keyword(name, value),)
        return call(f"{self.scope.use(RUNTIME)}.{kind}", *arguments)

    def argument(self, argument: shapes.Argument) -> str:
        match argument:
            case ir.Value():
                return literal(argument.data)
            case shapes.Pattern(source):
                spellings = dict.fromkeys([source, regex.to_python(source)])
                return self.build("Pattern", *map(raw, spellings))
            case list():
                return list_of(map(self.argument, argument))
            case dict():
                return dict_of(
                    (literal(k), self.argument(a)) for k, a in argument.items()
                )
        return self.of(argument)

    def _union(self, union: shapes.Union) -> str:
        members = (
            self.build(
                "Member",
                self.of(member.shape),
                *map(literal, member.kinds),
                tags=literal(member.tags) if member.tags else "",
            )
            for member in union.members
        )
        return self.build(
            "Union",
            list_of(members),
            tag="" if union.tag is None else literal(union.tag),
            exclusive="True" if union.exclusive else "",
        )
