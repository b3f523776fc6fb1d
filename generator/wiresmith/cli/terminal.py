"""What the user sees: results on stdout; diagnostics, notes and progress on stderr."""

import io
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

from ..support.diagnostics import Diagnostic, printable

Style = Literal["bold", "dim", "red", "green", "yellow", "cyan"]

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_DIFF_STYLES: dict[str, Style] = {"+": "green", "-": "red", "@": "cyan"}
_ERASE_LINE = "\r\x1b[K"
_PATIENCE = 0.5  # Seconds. A run that ends sooner shows no progress.


def prepare() -> None:
    """Make any text safe to print. Files and pipes get UTF-8, whatever the locale."""
    sys.stdout = sys.stdout or io.StringIO()  # None if the shell has closed it.
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    """Whether a stream leads to a terminal that follows escape codes."""
    if os.name == "nt" and not os.environ.keys() & {"WT_SESSION", "TERM_PROGRAM"}:
        return False
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(text: str, style: Style, stream: TextIO | None = None) -> str:
    """The text, in colour if the stream (by default stdout) is a terminal."""
    if os.environ.get("NO_COLOR") or not is_terminal(stream or sys.stdout):
        return text
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def note(message: str) -> None:
    """Say one line on stderr."""
    print(printable(message), file=sys.stderr)


def report(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    """Show diagnostics, by default on stderr."""
    stream = stream or sys.stderr
    for diagnostic in diagnostics:
        style: Style = "red" if diagnostic.severity == "error" else "yellow"
        label = f"{diagnostic.severity}:"
        text = str(diagnostic).replace(label, paint(label, style, stream), 1)
        if carets := re.search(r"\n +\| +(\^+)", text):
            start, end = carets.span(1)
            text = text[:start] + paint(carets[1], style, stream) + text[end:]
        print(text, file=stream)


def warn(diagnostic: Diagnostic) -> None:
    report([diagnostic])


def explained(error: OSError) -> Diagnostic:
    place = f"{error.filename}: " if error.filename else ""
    return Diagnostic(f"{place}{error.strerror or error}")


def show_diff(lines: Iterable[str]) -> None:
    for line in lines:
        style = _DIFF_STYLES.get(line[:1])
        text = printable(line.expandtabs())
        print(paint(text, style) if style else text)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a passing line on a terminal during slow work."""
    started, visible = time.monotonic(), is_terminal(sys.stderr)
    shown = False

    def show(step: str) -> None:
        nonlocal shown
        if visible and time.monotonic() - started > _PATIENCE:
            print(_ERASE_LINE + printable(step), end="", file=sys.stderr, flush=True)
            shown = True

    try:
        yield show
    finally:
        if shown:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
