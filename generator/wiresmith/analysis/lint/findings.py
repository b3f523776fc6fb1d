"""What a lint rule gives."""

from collections.abc import Iterator

from ...support.diagnostics import Diagnostic, Position

Findings = Iterator[Diagnostic]


def warning(message: str, at: Position | None, hint: str = "") -> Diagnostic:
    return Diagnostic(message, at, hint, "warning")
