"""The text of an expression: its syntax tree, and the faults found in it."""

import ast
import re
import warnings

from ..diagnostics import Diagnostic, Position
from ..documents.node import Node

MAX_LENGTH = 10_000
MAX_DEPTH = 50

_SPLIT_IT = "split it up, or move a part into a function"
_TOO_DEEP = f"this expression is nested more than {MAX_DEPTH} deep"


class Source:
    def __init__(self, text: str, at: Position | None) -> None:
        self.text = text
        self.at = at
        self.faults: list[Diagnostic] = []
        # In parentheses, an expression may take several lines.
        self._lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", f"({text}\n)")

    def parse(self) -> ast.expr | None:
        try:
            return self._parse()
        except SyntaxError as error:
            start = self._offset(error.lineno or 1, (error.offset or 1) - 1)
            start = max(0, min(start, len(self.text) - 1))
            hint = 'write the string as r"..."' if "escape" in error.msg else ""
            message = f"this is not an expression: {error.msg}"
            self.faults.append(Diagnostic(message, self._at(start, start + 1), hint))
        except (RecursionError, MemoryError):
            self.faults.append(Diagnostic(_TOO_DEEP, self.at, _SPLIT_IT))
        except OverflowError:
            message = f"this expression is longer than {MAX_LENGTH} characters"
            self.faults.append(Diagnostic(message, self.at, _SPLIT_IT))
        except ValueError:
            message = "this expression holds a character that must be escaped"
            self.faults.append(Diagnostic(message, self.at))
        return None

    def report(self, node: ast.expr, message: str, hint: str = "") -> None:
        start, end = self._span(node)
        if isinstance(node, ast.Attribute) and message.endswith(f'"{node.attr}"'):
            start = end - len(node.attr)
        self.faults.append(Diagnostic(message, self._at(start, end), hint))

    def spelling(self, node: ast.expr) -> str:
        """A node as written, short enough for a message."""
        start, end = self._span(node)
        text = " ".join(self.text[start:end].split())
        return text if len(text) <= 60 else f"{text[:57]}..."

    def _parse(self) -> ast.expr:
        if len(self.text) > MAX_LENGTH:
            raise OverflowError
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            root = ast.parse("".join(self._lines), mode="eval").body
        if (root.lineno, root.col_offset) == (1, 0):
            raise SyntaxError("there must be exactly one, with balanced brackets")
        level: list[ast.AST] = [root]
        for _ in range(MAX_DEPTH + 1):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise RecursionError
        return root

    def _span(self, node: ast.expr) -> tuple[int, int]:
        def offset(line: int, utf8_column: int) -> int:
            before = self._lines[line - 1].encode()[:utf8_column]
            return self._offset(line, len(before.decode()))

        end = offset(node.end_lineno or 1, node.end_col_offset or 0)
        return offset(node.lineno, node.col_offset), end

    def _offset(self, line: int, column: int) -> int:
        return sum(map(len, self._lines[: line - 1])) + column - len("(")

    def _at(self, start: int, end: int) -> Position | None:
        return self.at.at_slice(start, end) if isinstance(self.at, Node) else self.at
