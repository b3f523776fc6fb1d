"""Types as Python annotations."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import assert_never

from ... import ir
from .imports import Imports
from .naming import exported
from .text import literal

_SCALARS = {
    "string": ("builtins", "str"),
    "integer": ("builtins", "int"),
    "number": ("builtins", "float"),
    "boolean": ("builtins", "bool"),
    "any": ("typing", "Any"),
    "never": ("typing", "NoReturn"),
    "datetime": ("datetime", "datetime"),
    "date": ("datetime", "date"),
    "uuid": ("uuid", "UUID"),
    "decimal": ("decimal", "Decimal"),
    "bytes": ("builtins", "bytes"),
}
_SHADOWABLE = {
    *(name for _, name in _SCALARS.values()),
    "dict",
    "field",
    "list",
    "tuple",
}


class Annotations:
    """Writes the annotations of one module, and notes the imports that they need."""

    def __init__(self, schema: ir.Schema, prefix: str = "") -> None:
        self.schema = schema
        self.prefix = prefix
        self.needs = Imports()
        self.taken: Container[str] = ()
        """Names that mean something else in the module."""
        self.shadowed: frozenset[str] = frozenset()
        """Names that mean something else in the class being written."""
        self.undefined: Container[str] = ()
        """Aliases that must be quoted, as the module has yet to define them."""
        self._written: dict[tuple[ir.Type, frozenset[str]], str] = {}

    @contextmanager
    def in_class(self, attributes: Iterable[str]) -> Iterator[None]:
        self.shadowed = frozenset(a for a in attributes if a.rstrip("_") in _SHADOWABLE)
        yield
        self.shadowed = frozenset()

    def helper(self, module: str, name: str) -> str:
        """A library's name, under another spelling if the schema has taken its own."""
        alias = name
        while alias in self.taken or alias in self.shadowed:
            alias += "_"
        if module == "builtins" and alias == name:
            return name
        return self.needs.add(module, name, alias)

    def name(self, name: str) -> str:
        if self.prefix:
            self.needs.add(".", "models")
        return self.prefix + exported(self.schema, name)

    def of(self, type_: ir.Type) -> str:
        if self.undefined:
            return self._write(type_)
        if (text := self._written.get((type_, self.shadowed))) is None:
            text = self._written[type_, self.shadowed] = self._write(type_)
        return text

    def _write(self, type_: ir.Type) -> str:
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
            head = self.helper("typing", "Literal")
            parts[parts.index("")] = f"{head}[{', '.join(dict.fromkeys(values))}]"
        parts.sort(key="None".__eq__)
        return " | ".join(dict.fromkeys(filter(None, parts))) or self._single(ir.NEVER)

    def of_field(self, field: ir.Field) -> str:
        """A dataclass attribute, which also has to say that its key is absent."""
        if not field.optional:
            return self.of(field.type)
        if not self.schema.nullable(field.type):
            is_never = not self.schema.kinds(field.type)
            return "None" if is_never else f"{self.of(field.type)} | None"
        return f"{self.of(field.type)} | {self.helper('._runtime', 'Absent')}"

    def of_base(self, base: ir.Ref) -> str:
        """A base class, whose arguments are evaluated before later types exist."""
        self.undefined = self.schema.definitions
        text = self.of(base)
        self.undefined = ()
        return text

    def params_of(self, definition: ir.Definition) -> list[str]:
        """In Python's order: a generic alias takes them as they first appear."""
        if not (isinstance(definition, ir.Alias) and definition.params):
            return list(definition.params)
        shape = ir.rewrite(definition.type, _bare)
        found = (t.name for t in _in_written_order(shape) if isinstance(t, ir.Param))
        return list(dict.fromkeys(found))

    def members(self, type_: ir.Type) -> Iterator[ir.Type]:
        if isinstance(type_, ir.Union):
            for member in type_.members:
                yield from self.members(member)
        elif isinstance(type_, ir.Constrained):
            yield from self.members(type_.base)
        elif isinstance(type_, ir.Ref) and self.schema.kinds(type_) == {"null"}:
            yield ir.NULL  # An alias of None would make `None | None`.
        elif isinstance(type_, ir.Ref) and type_.args and self._is_hollow(type_):
            yield from self.members(self.schema.resolve(type_))
        elif type_ != ir.NEVER:
            yield type_

    def _is_hollow(self, ref: ir.Ref) -> bool:
        """Whether it is an alias of a bare T or of Any, which takes no subscript."""
        shapes = self.schema.alternatives(ir.ref_to(self.schema.definitions[ref.name]))
        return ir.ANY in shapes or (
            len(shapes) == 1 and isinstance(shapes[0], ir.Param)
        )

    def _single(self, type_: ir.Type) -> str:
        match type_:
            case ir.Scalar("null"):
                return "None"
            case ir.Scalar():
                return self.helper(*_SCALARS[type_.name])
            case ir.Param() | ir.Ref(args=()):
                return self.name(type_.name)
            case ir.Ref():
                definition = self.schema.definitions[type_.name]
                bound = dict(zip(definition.params, type_.args))
                args = [bound[param] for param in self.params_of(definition)]
                return self._subscript(self.name(type_.name), *args)
            case ir.ListOf():
                return self._subscript(self.helper("builtins", "list"), type_.item)
            case ir.MapOf():
                head = self.helper("builtins", "dict")
                return self._subscript(head, type_.key, type_.value)
            case ir.TupleOf():
                head = self.helper("builtins", "tuple")
                return self._subscript(head, *type_.items) + "[()]" * (not type_.items)
            case ir.Literal() | ir.Union() | ir.Constrained():
                return self.of(type_)
        assert_never(type_)

    def _subscript(self, head: str, *args: ir.Type) -> str:
        return f"{head}[{', '.join(map(self._argument, args))}]" if args else head

    def _argument(self, type_: ir.Type) -> str:
        undefined = self.undefined
        named = (m.name for m in self.members(type_) if isinstance(m, ir.Ref))
        if not any(name in undefined for name in named):
            return self.of(type_)
        self.undefined = ()
        quoted = literal(self.of(type_))
        self.undefined = undefined
        return quoted


def _bare(type_: ir.Type) -> ir.Type:
    return type_.base if isinstance(type_, ir.Constrained) else type_


def _in_written_order(type_: ir.Type) -> Iterator[ir.Type]:
    yield type_
    for child in ir.types.children(type_):
        yield from _in_written_order(child)
