"""What is left of Python source when all that a formatter may change is taken out."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

# Fields that say how a thing is spelled, or that only some releases of Python have.
_IGNORED = {"ctx", "kind", "simple", "type_comment", "type_ignores"}
_IMPORTS = (ast.Import, ast.ImportFrom)
# Before Python 3.12 `tokenize` is written in Python, and takes longer than all the rest.
_STRING_OR_COMMENT = re.compile(
    r"""(\#[^\n]*)
    | "{3} (?:[^"\\]++ | \\. | "(?!""))*+ "{3} | " (?:[^"\\\n]++ | \\.)*+ "
    | '{3} (?:[^'\\]++ | \\. | '(?!''))*+ '{3} | ' (?:[^'\\\n]++ | \\.)*+ '
    """,
    re.VERBOSE | re.DOTALL,
)


def outline(text: str) -> list[str]:
    """Raises SyntaxError or ValueError for what is not Python."""
    words = _words(ast.parse(text))
    comments = filter(None, _STRING_OR_COMMENT.findall(text))
    return words + sorted(map(_squeezed, comments))


def _words(root: ast.AST) -> list[str]:
    words: list[str] = []
    pending: list[object] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            words.append(ascii(item))
        elif isinstance(item, list):
            pending += ["]", *_imports_merged(item), "["]
        elif not isinstance(item, ast.AST):
            words.append(hex(item) if type(item) is int else ascii(item))
        elif type(item) is ast.Expr and (docstring := _docstring(item)) is not None:
            words.append(ascii(_squeezed(docstring)))
        else:
            words.append(type(item).__name__)
            for name in _significant(item._fields):
                if (value := getattr(item, name, None)) is not None and value != []:
                    pending += value, name
    return words


@cache
def _significant(fields: tuple[str, ...]) -> list[str]:
    return sorted(set(fields) - _IGNORED)


def _docstring(statement: ast.Expr) -> str | None:
    match statement.value:
        case ast.Constant(str(text)):
            return text
    return None


def _imports_merged(items: list[object]) -> list[object]:
    if not (items and isinstance(items[0], ast.stmt)):
        return items
    merged: list[object] = []
    for are_imports, run in groupby(items, lambda item: isinstance(item, _IMPORTS)):
        group = list(run)
        merged += sorted(set(_imported(group))) if are_imports else group
    return merged


def _imported(statements: Iterable[object]) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.Import(names):
                yield from (f"{each.name} {each.asname}" for each in names)
            case ast.ImportFrom(module, names, level):
                yield from (f"{level} {module} {n.name} {n.asname}" for n in names)


def _squeezed(text: str) -> str:
    return "".join(text.split())
