"""The text of an expression: its syntax tree, and the faults found in it."""

import ast
import re
import warnings

from ...support.diagnostics import Diagnostic, Position, quote
from ...support.documents.node import Node

MAX_LENGTH = 10_000
MAX_DEPTH = 50

_SPLIT_IT = "split it up, or move a part into a function"
_TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"


class Source:
    def __init__(self, text: str, at: Position | None) -> None:
        self.text = text
        self.at = at
        self.faults: list[Diagnostic] = []
        # In parentheses, an expression may take several lines.
        self._lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", f"({text}\n)")

    def parse(self) -> ast.expr | None:
        if len(self.text) > MAX_LENGTH:
            self._refuse(f"is longer than {MAX_LENGTH} characters", _SPLIT_IT)
            return None
        try:
            with warnings.catch_warnings(action="error"):
                root = ast.parse("".join(self._lines), mode="eval").body
        except SyntaxError as error:
            self._report_syntax(error)
        except (RecursionError, MemoryError):
            self._refuse(_TOO_DEEP, _SPLIT_IT)
        except ValueError:
            self._refuse("holds a character that must be escaped")
        else:
            if (root.lineno, root.col_offset) == (1, 0):  # It took in our parenthesis.
                self._refuse("is empty, or lacks a bracket")
            elif _is_too_deep(root):
                self._refuse(_TOO_DEEP, _SPLIT_IT)
            else:
                return root
        return None

    def report(self, node: ast.expr, message: str, hint: str = "") -> None:
        start, end = self._span(node)
        if isinstance(node, ast.Attribute) and message.endswith(quote(node.attr)):
            start = end - len(node.attr)  # The fault is in the name after the dot.
        self.faults.append(Diagnostic(message, self._at(start, end), hint))

    def spelling(self, node: ast.expr) -> str:
        """A node as written, short enough for a message."""
        start, end = self._span(node)
        text = " ".join(self.text[start:end].split())
        return text if len(text) <= 60 else f"{text[:57]}..."

    def _report_syntax(self, error: SyntaxError) -> None:
        start = self._offset(error.lineno or 1, (error.offset or 1) - 1)
        end = self._offset(error.end_lineno or 1, (error.end_offset or 1) - 1)
        start = max(0, min(start, len(self.text) - 1))
        hint = 'write the string as r"..."' if "escape" in error.msg else ""
        at = self._at(start, max(end, start + 1))
        self.faults.append(
            Diagnostic(f"this is not an expression: {error.msg}", at, hint)
        )

    def _refuse(self, why: str, hint: str = "") -> None:
        self.faults.append(Diagnostic(f"this expression {why}", self.at, hint))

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


def _is_too_deep(root: ast.AST) -> bool:
    level = [root]
    for _ in range(MAX_DEPTH + 1):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return bool(level)
