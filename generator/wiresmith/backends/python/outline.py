"""What is left of Python source when all that a formatter may change is taken out."""

import ast
import io
import tokenize
from collections.abc import Iterable, Iterator
from itertools import groupby

# Fields that say how a thing is spelled, or that only some releases of Python have.
_IGNORED = {"ctx", "kind", "simple", "type_comment", "type_ignores"}


def outline(text: str) -> Iterator[str]:
    """Raises SyntaxError or ValueError for what is not Python."""
    yield from _node(ast.parse(text))
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = (token.string for token in tokens if token.type == tokenize.COMMENT)
    yield from sorted(map(_squeezed, comments))


def _node(root: ast.AST) -> Iterator[str]:
    pending: list[object] = [root]
    while pending:
        match item := pending.pop():
            case ast.Expr(ast.Constant(str(docstring))):
                yield ascii(_squeezed(docstring))
            case ast.AST():
                yield type(item).__name__
                for name, value in sorted(ast.iter_fields(item)):
                    if name not in _IGNORED and value is not None and value != []:
                        pending += [value, name]
            case list():
                pending += ["]", *_imports_merged(item), "["]
            case _:
                yield hex(item) if type(item) is int else ascii(item)


def _imports_merged(items: list[object]) -> Iterator[object]:
    for are_imports, run in groupby(
        items, lambda item: isinstance(item, ast.Import | ast.ImportFrom)
    ):
        group = list(run)
        yield from sorted(set(_imported(group))) if are_imports else group


def _imported(statements: Iterable[object]) -> Iterator[str]:
    for statement in statements:
        match statement:
            case ast.Import(names):
                yield from (f"{each.name} {each.asname}" for each in names)
            case ast.ImportFrom(module, names, level):
                yield from (f"{level} {module} {n.name} {n.asname}" for n in names)


def _squeezed(text: str) -> str:
    return "".join(text.split())
