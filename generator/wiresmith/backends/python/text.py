"""Schema text as Python source, where it must stay text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...ir import Declared
from ..emit.code import Code, Verbatim, code, listed

WIDTH = 88


def literal(data: Any) -> str:
    """A JSON value as a Python expression, spelled as black spells it."""
    if isinstance(data, str):
        return _string(data)
    if type(data) is list:
        return list_of(map(literal, data))
    if type(data) is dict:
        return dict_of((_string(key), literal(item)) for key, item in data.items())
    return repr(data).replace("e+", "e")


def tuple_of(items: list[str]) -> str:
    return code("(", listed(items), ",)" if len(items) == 1 else ")")


def list_of(items: Iterable[str]) -> str:
    return code("[", listed(items), "]")


def set_of(items: Iterable[str]) -> str:
    return code("{", listed(items), "}")


def dict_of(entries: Iterable[tuple[str, str]]) -> str:
    return code("{", listed(code(key, ": ", value) for key, value in entries), "}")


def subscript(head: str, *arguments: str) -> str:
    return code(head, "[", listed(arguments), "]")


def keyword(name: str, value: str) -> str:
    return code(f"{name}=", value) if isinstance(value, Code) else f"{name}={value}"


def raw(pattern: str) -> str:
    """A pattern, as a raw string where that reads better."""
    plain = pattern.isprintable() and '"' not in pattern and not pattern.endswith("\\")
    return f'r"{pattern}"' if plain and "\\" in pattern else _string(pattern)


@lru_cache(maxsize=1 << 16)
def _string(text: str) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + _escaped(text).replace(quote, "\\" + quote) + quote


def _escaped(text: str) -> str:
    text = text.replace("\\", "\\\\")
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def notes(thing: Declared) -> str:
    """What a docstring says of a type, a field or a constant."""
    if thing.deprecated is None:
        return thing.doc
    mark = f"Deprecated: {thing.deprecated}" if thing.deprecated else "Deprecated."
    return f"{thing.doc}\n\n{mark}".strip()


@lru_cache(maxsize=1 << 14)
def docstring(text: str, indent: int = 0) -> str:
    """A docstring whose first line the caller indents; empty for no text."""
    text = text.encode(errors="backslashreplace").decode()  # Lone surrogates.
    room = WIDTH - indent - 3
    lines = [
        piece
        for line in text.expandtabs(4).strip().split("\n")
        for piece in _wrapped(_escaped(line.rstrip()).replace('"""', r"\"\"\""), room)
    ]
    if lines == [""]:
        return ""
    opening = '""" ' if lines[0].startswith('"') else '"""'
    if len(lines) == 1:
        closing = ' """' if lines[0].endswith('"') else '"""'
        return Verbatim(opening + lines[0] + closing)
    if all(line.startswith(" ") for line in lines[1:] if line):
        opening, lines = '"""', ["", *lines]  # Or black would take their indent away.
    later = (" " * indent + line if line else "" for line in lines[1:])
    return Verbatim("\n".join([opening + lines[0], *later, " " * indent + '"""']))


def _wrapped(line: str, room: int) -> list[str]:
    if len(line) <= room - 3:
        return [line]
    pieces = re.findall(rf"(.{{0,{room - 4}}}\S| *\S+)(?: +|$)", line)
    return pieces or [""]
