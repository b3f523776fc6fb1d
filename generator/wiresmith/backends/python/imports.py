"""A module's imports, gathered as they are used and written in isort's order."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from .text import STRING

_NUMBER = re.compile("[1-9][0-9]*")

# The names that the private modules use, and where each comes from.
_SOURCES = {
    "@cache": ("functools", "cache", ""),
    "Any": ("typing", "Any", ""),
    "Final": ("typing", "Final", ""),
    "Callable[": ("collections.abc", "Callable", ""),
    "isfinite(": ("math", "isfinite", ""),
    "ABSENT": ("._runtime", "ABSENT", ""),
    "Mismatch": ("._runtime", "Mismatch", ""),
    "NUMBERS": ("._runtime", "NUMBERS", ""),
    "natives.": ("._runtime", "natives", ""),
    "_rules.": (".", "_rules", ""),
    "models.": (".", "models", ""),
    "rt.": (".", "_runtime", "rt"),
    "shapes.": (".", "_shapes", "shapes"),
}


class Imports:
    def __init__(self) -> None:
        self._names: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)

    def add(self, module: str, name: str, alias: str = "") -> str:
        """Note an import, and give the name to use."""
        self._names[module].add((name, "" if alias == name else alias))
        return alias or name

    def lines(self) -> list[str]:
        sections: dict[int, list[str]] = defaultdict(list)
        for module in sorted(self._names, key=_module_order):
            section = 0 if module == "__future__" else 2 if module[0] == "." else 1
            sections[section] += _statements(module, self._names[module])
        blocks = ("\n".join(sections[section]) for section in sorted(sections))
        return "\n\n".join(blocks).splitlines()

    def __str__(self) -> str:
        return "\n".join(self.lines())


def with_imports(source: str, defined: Container[str] = ()) -> str:
    """A module with the imports that its code needs, put after its one-line docstring."""
    doc, _, code = source.partition("\n")
    imports = Imports()
    for name, origin in _SOURCES.items():
        if name not in defined and _mentions(code, name):
            imports.add(*origin)
    return f"{doc}\n\n{imports}\n{code}" if imports.lines() else source


def _mentions(code: str, name: str) -> bool:
    """Whether a name stands in code as a name: not in a string, or as an attribute."""
    start = code.find(name)
    while start >= 0:
        end = start + len(name)
        line = code[code.rfind("\n", 0, start) + 1 : end + 1]
        bare = STRING.sub("", line)
        if re.fullmatch(
            rf"""[^"']*(?<![\w.]){re.escape(name)}(?<!\w(?=\w)).?""", bare, re.DOTALL
        ):
            return True
        start = code.find(name, end)
    return False


def in_export_order(names: Iterable[str]) -> list[str]:
    """Constants, then classes, then the rest."""
    return sorted(names, key=lambda name: (_rank(name), _natural(name)))


def _module_order(module: str) -> tuple[int, str]:
    """The farthest relative import comes first."""
    return len(module.lstrip(".")) - len(module), _natural(module)


def _statements(module: str, names: set[tuple[str, str]]) -> list[str]:
    def order(pair: tuple[str, str]) -> tuple[object, ...]:
        return _rank(pair[0]), _natural(pair[0].lower()), _natural(pair[0]), pair[1]

    statements: dict[str, list[str]] = {}
    for name, alias in sorted(names, key=order):
        statements.setdefault(alias, []).append(f"{name} as {alias}" if alias else name)
    return [f"from {module} import {', '.join(each)}" for each in statements.values()]


def _rank(name: str) -> int:
    return 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2


def _natural(name: str) -> str:
    """Runs of digits compare as numbers, and like a digit against other characters."""
    return _NUMBER.sub(lambda number: f"1{len(number[0]):03}{number[0]}", name)
