"""Faults in a user's files: where they are, and how they are shown."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

_EXCERPT_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Location:
    """A stretch of one line. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int = 1
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def locate(self) -> "Location":
        return self


class Position(Protocol):
    """A place in a file, whose line and column are worked out only when asked for."""

    @property
    def file(self) -> str: ...

    def locate(self) -> Location: ...


@dataclass(frozen=True, slots=True)
class Diagnostic:
    message: str
    at: Position | None = None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    rule: str = ""
    """The lint rule that it belongs to."""

    def __str__(self) -> str:
        headline = f"{self.severity}: {printable(self.message)}"
        hint = printable(self.hint)
        place = self.at.locate() if self.at else None
        if place:
            headline = f"{printable(str(place))}: {headline}"
        if place and place.text.strip():
            return f"{headline}\n{_excerpt(place)} {hint}".rstrip()
        return f"{headline}\n  {hint}".rstrip()


class SchemaError(Exception):
    """The work cannot be done. Holds every fault found, in file order."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = in_file_order(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def fault(message: str, at: Position | None = None, hint: str = "") -> SchemaError:
    """An error of one diagnostic, to raise."""
    return SchemaError([Diagnostic(message, at, hint)])


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place, and each said once."""
    unique = {}
    for diagnostic in diagnostics:
        place = diagnostic.at.locate() if diagnostic.at else Location("", 0, 0)
        unique[place.file, place.line, place.column, diagnostic.message] = diagnostic
    return [unique[key] for key in sorted(unique)]


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A "did you mean" hint, or nothing if no choice is close."""
    folded = {choice.lower(): choice for choice in sorted(choices)}
    close = difflib.get_close_matches(word.lower(), folded, n=1, cutoff=0.7)
    return f"did you mean {quote(folded[close[0]])}?" if close else ""


def printable(text: str) -> str:
    """Text that cannot steer a terminal or start a line of its own."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)


def _excerpt(place: Location) -> str:
    # Minified JSON is one very long line.
    skipped = 0 if place.column < _EXCERPT_WIDTH else place.column - _EXCERPT_WIDTH // 2
    text = printable(place.text[skipped : skipped + 2 * _EXCERPT_WIDTH]).rstrip()
    indent = place.column - 1 - skipped
    carets = "^" * max(1, min(place.length, len(text) - indent))
    number = f"{place.line:5}"
    return f"{number} | {text}\n{' ' * len(number)} | {' ' * indent}{carets}"
