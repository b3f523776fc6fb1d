"""The files of a package, but for its client, each from its template."""

from typing import Any

from ... import ir
from ..context import Context
from ..emit.printer import Printer
from ..emit.symbols import Symbol
from . import exports, rules
from .decoders import Decoders
from .encoders import Encoders
from .models import models_module
from .module import Module
from .naming import exported
from .package import Package
from .printer import PRINTER
from .rules_code import BUILTINS, ExpressionCode
from .shapes import named_shapes
from .text import literal

_RUNTIME = "python/_runtime"
_MISMATCH = Symbol("._runtime", "Mismatch")


class Files:
    def __init__(
        self,
        schema: ir.Schema,
        context: Context,
        *,
        split: bool = False,
        printer: Printer = PRINTER,
    ) -> None:
        self.package = Package(schema, context.options, split)
        self.schema, self.templates, self.printer = schema, context.templates, printer
        self.files: dict[str, str] = {}

    def all(self, reads_only: bool = False) -> dict[str, str]:
        """`reads_only` leaves out what validating does not need, which is most code."""
        if self.package.homes:
            self._split()
        else:
            self._whole(reads_only)
        self._rules()
        self._runtime()
        return self.files

    def _write(self, module: Module, template: str = "", **context: Any) -> None:
        name = f"python/{template or module.path}.jinja"
        text = module.write(self.templates, name, self.printer, **context)
        self.files[module.path] = text

    def _whole(self, reads_only: bool) -> None:
        package, definitions = self.package, self.package.definitions
        module, context = exports.root(package)
        self._write(module, **context, is_compiled=not reads_only)
        module, context = exports.codecs(package, "codecs.py")
        self._write(module, **context)
        module, context = models_module(
            package, "models.py", definitions, has_shared=True, reads_only=reads_only
        )
        self._write(module, **context)
        module = self._shapes_module("_shapes.py", definitions)
        self._write(module, shapes=named_shapes(package, module, definitions))
        if reads_only:
            return
        module = package.module("_decoders.py")
        decoders = Decoders(package, module, definitions)
        self._write(module, decoders=decoders, Mismatch=_MISMATCH)
        module = package.module("_encoders.py")
        self._write(module, encoders=Encoders(package, module, definitions))

    def _split(self) -> None:
        package = self.package
        for module, context in exports.of_split_package(package):
            self._write(module, f"split/{module.path}", **context)
        for area, definitions in {exports.SHARED: [], **package.areas}.items():
            module, context = models_module(
                package, f"models/{area}.py", definitions, has_shared=not definitions
            )
            self._write(module, "models.py", **context)
        for area, definitions in package.areas.items():
            module = self._shapes_module(f"_shapes/{area}.py", definitions)
            module.models = Symbol(".models", area, "models")
            self._write(
                module,
                "split/_shapes/area.py",
                shapes=named_shapes(package, module, definitions),
                decoders=Decoders(package, module, definitions),
                encoders=Encoders(package, module, definitions),
                borrowed=sorted(module.borrowed.items()),
                Mismatch=_MISMATCH,
            )

    def _shapes_module(self, path: str, definitions: list[ir.Definition]) -> Module:
        own = {name for each in definitions for name in (each.name, *each.params)}
        module = self.package.module(path, (exported(self.schema, n) for n in own))
        module.own_shapes = own
        return module

    def _rules(self) -> None:
        for path, define in {
            "_rules.py": rules.rules,
            "functions.py": rules.functions,
        }.items():
            module = self.package.module(path)
            spelling = ExpressionCode(module, holds_functions=define is rules.functions)
            if functions := list(define(spelling)):
                names = rules.exported_functions(self.schema)
                self._write(
                    module, functions=functions, names=literal(names) if names else ""
                )
            if any(symbol.module == BUILTINS for symbol in module.used):
                self.files["_builtins.py"] = self.templates.source(
                    "python/_builtins.py"
                )

    def _runtime(self) -> None:
        """Of the parsers, only the output's own is there, as parser.py."""
        for name in self.templates.builtin(_RUNTIME):
            is_unused = name == "natives.py" and not self.package.has_natives
            if not (is_unused or name.startswith("parser_")):
                self.files[f"_runtime/{name}"] = self.templates.source(
                    f"{_RUNTIME}/{name}"
                )
        if (parser := self.package.options.parser) != "json":
            source = self.templates.source(f"{_RUNTIME}/parser_{parser}.py")
            self.files["_runtime/parser.py"] = source
