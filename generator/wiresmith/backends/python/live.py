"""A schema's generated Python, run in memory. It is the only validator there is."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from itertools import count
from types import CodeType, ModuleType
from typing import Any

from ... import ir
from ...ir import graph
from .. import make_context
from ..context import Options
from ..emit.printer import UNBROKEN
from .files import Files

_serial = count()


@contextmanager
def package(
    schema: ir.Schema, options: Options | None = None, *, reads_only: bool = False
) -> Iterator[ModuleType]:
    """The generated package, imported for as long as the block runs."""
    name = f"_wiresmith_live_{next(_serial)}"
    files = Files(schema, make_context(options), printer=UNBROKEN).all(reads_only)
    finder = _Finder(name, files)
    sys.meta_path.insert(0, finder)
    try:
        yield import_module(name)
    finally:
        sys.meta_path.remove(finder)
        for module in finder.sources:
            sys.modules.pop(module, None)


def codecs(schema: ir.Schema, types: Iterable[ir.Type]) -> dict[ir.Type, Any]:
    """A codec that reads each type, named or not. Only what they reach is generated."""
    part, names = isolate(schema, types)
    with package(part, reads_only=True) as generated:
        return {type_: getattr(generated.codecs, name) for type_, name in names.items()}


def isolate(
    schema: ir.Schema, types: Iterable[ir.Type]
) -> tuple[ir.Schema, dict[ir.Type, str]]:
    """The part of a schema that the types reach, and the name that each has in it."""
    names = {t: f"Live_{index}_" for index, t in enumerate(dict.fromkeys(types))}
    added = {name: ir.Alias(name, type_) for type_, name in names.items()}
    extended = replace(schema, definitions={**schema.definitions, **added})
    return graph.subset(extended, added), names


class _Finder(MetaPathFinder, Loader):
    def __init__(self, name: str, files: dict[str, str]) -> None:
        self.sources = {
            f"{name}/{path[:-3]}".removesuffix("/__init__").replace("/", "."): text
            for path, text in files.items()
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self.sources)
        return ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        _, _, path = module.__name__.partition(".")
        # Every package has the same runtime, and compiling it is most of a small one's cost.
        build = _compile_once if path.startswith("_runtime") else _compile
        code = build(self.sources[module.__name__], path)
        exec(code, vars(module))  # noqa: S102


def _compile(source: str, path: str) -> CodeType:
    return compile(source, f"<generated {path}>", "exec", dont_inherit=True)


_compile_once = cache(_compile)
