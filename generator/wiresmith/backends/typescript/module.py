"""One generated file: what it imports, and how it is written."""

from collections.abc import Iterator, Sequence
from typing import Any

from ... import ir
from ..emit.code import Code
from ..emit.printer import Printer
from ..emit.symbols import Imports, Symbol
from ..emit.templating import Templates
from .text import WIDTH


class _Printer(Printer):
    def wrap(self, parts: Sequence[str], indent: str) -> Iterator[str]:
        """A constant's call moves below its name, if it then fits on one line."""
        if _PURE in parts:
            at = parts.index(_PURE)
            if self.fits(indent, self.step, *parts[at:]):
                head = indent + "".join(parts[:at]).rstrip()
                return iter([head, indent + self.step + "".join(parts[at:])])
        return super().wrap(parts, indent)


_PURE = Code("/* @__PURE__ */")
"""Tells a bundler that it may drop the call that follows."""
_PRINTER = _Printer(WIDTH, "  ")


def namespace(path: str, alias: str, only_types: bool = False) -> Symbol:
    """A file is imported whole, so nothing in it can clash with a name of the schema."""
    return Symbol(path, "type *" if only_types else "*", alias)


BUILTINS = namespace("_runtime/builtins", "builtins")
FILES = namespace("_runtime/files", "files", only_types=True)
FUNCTIONS = namespace("functions", "functions")
MODELS = namespace("models", "models")
RULES = namespace("_rules", "rules")
RUNTIME = namespace("_runtime/index", "rt")
SHAPES = namespace("_shapes", "shapes")


class Module(Imports):
    def __init__(self, schema: ir.Schema, path: str) -> None:
        """`path` has no suffix. Every module lies at the top of the package."""
        super().__init__()
        self.schema = schema
        self.path = path

    def member(self, owner: Symbol, name: str) -> str:
        """What this file calls an export of any file, itself included."""
        return name if owner.module == self.path else f"{self.use(owner)}.{name}"

    def statements(self) -> Iterator[str]:
        for (path, what, _), name in sorted(self.used.items()):
            yield f'import {what} as {name} from "./{path}.js";'

    def write(self, templates: Templates, template: str = "", /, **context: Any) -> str:
        """The template has the module's own name, unless another is given."""
        name = f"typescript/{template or self.path}.ts.jinja"
        context |= {"rt": RUNTIME, "shapes": SHAPES, "pure": _PURE}
        return templates.write(name, _PRINTER, self, **context).lstrip("\n")
