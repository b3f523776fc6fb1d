"""What the names in one generated module mean, and the imports that make it so."""

import re
import sys
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from os.path import commonprefix

from ... import ir
from ..emit.code import code, listed
from ..emit.symbols import Imports, Symbol
from .naming import exported
from .text import WIDTH

# A module that starts with a dot is relative to the package's root.
MODELS = Symbol(".", "models")
CODECS = Symbol(".", "codecs")
SHAPES = Symbol(".", "_shapes", "shapes")
RUNTIME = Symbol(".", "_runtime", "rt")
RULES = Symbol(".", "_rules")
NATIVES = Symbol("._runtime", "natives")
ABSENT = Symbol("._runtime", "ABSENT")
ANY = Symbol("typing", "Any")
FINAL = Symbol("typing", "Final")
CALLABLE = Symbol("collections.abc", "Callable")

_NUMBER = re.compile("[1-9][0-9]*")


class Scope(Imports):
    def __init__(self, schema: ir.Schema, path: str, taken: Iterable[str] = ()) -> None:
        """`path` is the module's, below the package's root."""
        super().__init__(taken)
        self.schema = schema
        self.path = path
        self.postpones_annotations = path != "__init__.py" and path.endswith(".py")
        self.models = MODELS
        """The module that has the schema's names."""
        self.own_models: Container[str] = ()
        """The schema's names that this module defines."""
        self.own_shapes: Container[str] = ()
        self.shadowed: frozenset[str] = frozenset()
        """Names that mean something else in the class being written."""

    def use(self, symbol: Symbol) -> str:
        """Under another name where an attribute of the class hides its own."""
        known = self.used.get(symbol)
        if (name := known or symbol.alias or symbol.name) in self.shadowed:
            return self.use(symbol._replace(alias=f"{name}_"))
        return known or super().use(symbol)

    @contextmanager
    def in_class(self, attributes: Iterable[str]) -> Iterator[None]:
        self.shadowed = frozenset(attributes)
        yield
        self.shadowed = frozenset()

    def model(self, name: str) -> str:
        """A type, a type variable, a vocabulary's list or a constant of the schema."""
        own = exported(self.schema, name)
        return own if name in self.own_models else f"{self.use(self.models)}.{own}"

    def named_shape(self, name: str) -> str:
        own = exported(self.schema, name)
        return own if name in self.own_shapes else f"{self.use(SHAPES)}.{own}"

    def statements(self) -> list[str]:
        folder = self.path.rpartition("/")[0]
        used = [
            Symbol(_relative(symbol.module, folder), symbol.name, name)
            for symbol, name in self.used.items()
        ]
        if self.postpones_annotations:
            used.append(Symbol("__future__", "annotations"))
        return import_statements(used)


def import_statements(symbols: Iterable[Symbol]) -> list[str]:
    """In isort's order. A symbol without a module is a whole module: `import json`."""
    by_module: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    sections: defaultdict[int, list[str]] = defaultdict(list)
    for module, name, alias in sorted(symbols):
        alias = "" if alias == name else alias
        if not module:
            statement = f"import {name} as {alias}" if alias else f"import {name}"
            sections[_section(name)].append(statement)
        elif alias or module != "builtins":
            by_module[module].add((name, alias))
    for module in sorted(by_module, key=_module_order):
        sections[_section(module)] += _from_imports(
            module, frozenset(by_module[module])
        )
    return [line for _, each in sorted(sections.items()) for line in ("", *each)][1:]


def in_export_order(names: Iterable[str]) -> list[str]:
    """Constants, then classes, then the rest."""
    return sorted(names, key=lambda name: (_rank(name), _natural(name)))


@lru_cache(maxsize=1 << 12)
def _relative(module: str, folder: str) -> str:
    if not module.startswith("."):
        return module
    here, there = folder.split("/") if folder else [], module[1:].split(".")
    shared = len(commonprefix([here, there]))
    return "." * (len(here) - shared + 1) + ".".join(there[shared:])


def _section(module: str) -> int:
    if module.startswith("."):
        return 3
    if module == "__future__":
        return 0
    return 1 if module.partition(".")[0] in sys.stdlib_module_names else 2


def _module_order(module: str) -> tuple[int, str]:
    """The farthest relative import comes first."""
    return len(module.lstrip(".")) - len(module), _natural(module)


@lru_cache(maxsize=1 << 8)
def _from_imports(module: str, names: frozenset[tuple[str, str]]) -> tuple[str, ...]:
    """One statement for the names as they are, and one for each that has an alias."""

    def order(pair: tuple[str, str]) -> tuple[object, ...]:
        return _rank(pair[0]), _natural(pair[0].lower()), _natural(pair[0]), pair[1]

    statements: dict[str, list[str]] = {}
    for name, alias in sorted(names, key=order):
        statements.setdefault(alias, []).append(f"{name} as {alias}" if alias else name)
    return tuple(_from_import(module, listed(each)) for each in statements.values())


def _from_import(module: str, items: str) -> str:
    line = f"from {module} import {items}"
    is_short = len(line) <= WIDTH and line.isascii()
    return line if is_short else code(f"from {module} import (", items, ")")


def _rank(name: str) -> int:
    if name.isupper() and len(name) > 1:
        return 0
    return 1 if name[0].isupper() else 2


@lru_cache(maxsize=1 << 15)
def _natural(name: str) -> str:
    """Runs of digits compare as numbers, and like a digit against other characters."""
    return _NUMBER.sub(lambda number: f"1{len(number[0]):03}{number[0]}", name)
