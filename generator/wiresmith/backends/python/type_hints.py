"""Types as Python annotations."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import assert_never

from ... import ir
from ..emit.code import chain
from ..emit.symbols import Symbol
from .scope import ANY, Scope
from .text import literal, subscript

LIST = Symbol("builtins", "list")
DICT = Symbol("builtins", "dict")
TUPLE = Symbol("builtins", "tuple")
FILE = ir.Scalar("file")
"""Only in annotations: what a field of a multipart body takes for binary content."""
_LITERAL = Symbol("typing", "Literal")
_SCALARS = {
    "string": Symbol("builtins", "str"),
    "integer": Symbol("builtins", "int"),
    "number": Symbol("builtins", "float"),
    "boolean": Symbol("builtins", "bool"),
    "any": ANY,
    "never": Symbol("typing", "NoReturn"),
    "datetime": Symbol("datetime", "datetime"),
    "date": Symbol("datetime", "date"),
    "uuid": Symbol("uuid", "UUID"),
    "decimal": Symbol("decimal", "Decimal"),
    "file": Symbol("._runtime.files", "FileContent"),
    "bytes": Symbol("builtins", "bytes"),
}
# Only an attribute with one of these names changes how an annotation is spelled.
_SHADOWABLE = frozenset(
    {"models", *(symbol.name for symbol in (*_SCALARS.values(), LIST, DICT, TUPLE))}
)


class TypeHints:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.schema = scope.schema
        self._undefined: Container[str] | None = None
        self._written: dict[tuple[ir.Type, frozenset[str]], str] = {}

    @contextmanager
    def quoting(self, undefined: Container[str]) -> Iterator[None]:
        """For a type that is evaluated before these names exist."""
        before, self._undefined = self._undefined, undefined
        yield
        self._undefined = before

    def of(self, type_: ir.Type) -> str:
        if isinstance(type_, ir.Scalar):
            return self._single(type_)
        if isinstance(type_, ir.Ref) and not type_.args and not self._is_null(type_):
            return self.scope.model(type_.name)
        if self._undefined is not None:
            return self._write(type_)
        shadowed = self.scope.shadowed
        key = type_, frozenset() if _SHADOWABLE.isdisjoint(shadowed) else shadowed
        if (text := self._written.get(key)) is None:
            text = self._written[key] = self._write(type_)
        return text

    def params_of(self, definition: ir.Definition) -> list[str]:
        """In Python's order: a generic alias takes them as they first appear."""
        if not (isinstance(definition, ir.Alias) and definition.params):
            return list(definition.params)
        shape = ir.rewrite(definition.type, _without_constraints)
        found = (t.name for t in _in_written_order(shape) if isinstance(t, ir.Param))
        return list(dict.fromkeys(found))

    def members(self, type_: ir.Type) -> Iterator[ir.Type]:
        """What an annotation puts `|` between."""
        if isinstance(type_, ir.Union):
            for member in type_.members:
                yield from self.members(member)
        elif isinstance(type_, ir.Constrained):
            yield from self.members(type_.base)
        elif isinstance(type_, ir.Ref) and self._is_null(type_):
            yield ir.NULL  # An alias of None would make `None | None`.
        elif isinstance(type_, ir.Ref) and type_.args and self._is_trivial(type_):
            yield from self.members(self.schema.resolve(type_))
        elif type_ != ir.NEVER:
            yield type_

    def _write(self, type_: ir.Type) -> str:
        """All literal values share one `Literal`, where the first of them stands."""
        parts: list[str] = []
        values: list[str] = []
        members = list(self.members(type_))
        if ir.ANY in members:
            members = [ir.ANY]
        for member in members:
            if not isinstance(member, ir.Literal):
                parts.append(self._single(member))
                continue
            for value in member.values:
                if type(value.data) is float:
                    parts.append(self._single(ir.NUMBER))
                else:
                    values.append(literal(value.data))
                    parts.append("")
        if values:
            head = self.scope.use(_LITERAL)
            parts[parts.index("")] = subscript(head, *dict.fromkeys(values))
        if not parts:
            return self._single(ir.NEVER)
        parts.sort(key="None".__eq__)
        return chain(" | ", dict.fromkeys(filter(None, parts)))

    def _is_null(self, ref: ir.Ref) -> bool:
        is_alias = isinstance(self.schema.definitions[ref.name], ir.Alias)
        return is_alias and self.schema.kinds(ref) == {"null"}

    def _is_trivial(self, ref: ir.Ref) -> bool:
        """Whether it is an alias of a bare T or of Any, which takes no subscript."""
        shapes = self.schema.alternatives(ir.ref_to(self.schema.definitions[ref.name]))
        return ir.ANY in shapes or (
            len(shapes) == 1 and isinstance(shapes[0], ir.Param)
        )

    def _single(self, type_: ir.Type) -> str:
        use = self.scope.use
        match type_:
            case ir.Scalar("null"):
                return "None"
            case ir.Scalar():
                return use(_SCALARS[type_.name])
            case ir.Param() | ir.Ref(args=()):
                return self.scope.model(type_.name)
            case ir.Ref():
                definition = self.schema.definitions[type_.name]
                bound = dict(zip(definition.params, type_.args))
                args = [bound[param] for param in self.params_of(definition)]
                return self._subscript(self.scope.model(type_.name), *args)
            case ir.ListOf():
                return self._subscript(use(LIST), type_.item)
            case ir.MapOf():
                return self._subscript(use(DICT), type_.key, type_.value)
            case ir.TupleOf(()):
                return f"{use(TUPLE)}[()]"
            case ir.TupleOf():
                return self._subscript(use(TUPLE), *type_.items)
            case ir.Literal() | ir.Union() | ir.Constrained():
                return self.of(type_)
        assert_never(type_)

    def _subscript(self, head: str, *args: ir.Type) -> str:
        return subscript(head, *map(self._argument, args)) if args else head

    def _argument(self, type_: ir.Type) -> str:
        named = (m.name for m in self.members(type_) if isinstance(m, ir.Ref))
        if not (self._undefined and any(name in self._undefined for name in named)):
            return self.of(type_)
        with self.quoting(()):
            return literal(self._write(type_))


def _without_constraints(type_: ir.Type) -> ir.Type:
    return type_.base if isinstance(type_, ir.Constrained) else type_


def _in_written_order(type_: ir.Type) -> Iterator[ir.Type]:
    yield type_
    for child in ir.types.children(type_):
        yield from _in_written_order(child)
