"""One generated module: how it refers to the schema's types, and how it is written.

In a split package `models`, `codecs` and `shapes` load what is asked of them. So what
these methods give must stand in an annotation or in a function, where it is evaluated
after the module has been imported.
"""

from collections.abc import Iterable
from typing import Any

from ... import ir
from ...plan.shapes import Planner
from ..emit.code import call
from ..emit.printer import Printer
from ..emit.templating import Templates
from .naming import codec_name
from .printer import PRINTER
from .scope import ANY, CALLABLE, CODECS, FINAL, MODELS, RUNTIME, SHAPES, Scope
from .shape_code import ShapeCode
from .text import literal
from .type_hints import TypeHints

_SYMBOLS = {
    symbol.alias or symbol.name: symbol
    for symbol in (ANY, CALLABLE, CODECS, FINAL, MODELS, RUNTIME, SHAPES)
}


class Module(Scope):
    def __init__(
        self,
        schema: ir.Schema,
        path: str,
        taken: Iterable[str] = (),
        planner: Planner | None = None,
    ) -> None:
        super().__init__(schema, path, taken)
        self.planner = planner or Planner(schema)
        self.hints = TypeHints(self)
        self.shapes = ShapeCode(self)
        self.borrowed: dict[str, str] = {}
        """Functions of other modules, each with what stands for it until it is called."""

    def annotation(self, type_: ir.Type) -> str:
        return self.hints.of(type_)

    def shape(self, type_: ir.Type) -> str:
        return self.shapes.of(self.planner.of(type_))

    def codec(self, type_: ir.Type) -> str:
        if not isinstance(type_, ir.Ref):
            return self.shapes.build("Codec", self.shape(type_))
        codec = f"{self.use(CODECS)}.{codec_name(self.schema, type_.name)}"
        return call(codec, *map(self.codec, type_.args)) if type_.args else codec

    def borrow(self, function: str, area: str) -> None:
        if function not in self.borrowed:
            arguments = "globals()", literal(function), literal(area)
            self.borrowed[function] = self.shapes.build("borrow", *arguments)

    def write(
        self,
        templates: Templates,
        name: str,
        printer: Printer = PRINTER,
        /,
        **context: Any,
    ) -> str:
        """The module's text. The template may print the usual symbols, such as `rt`."""
        return templates.write(name, printer, self, **{**_SYMBOLS, **context})
