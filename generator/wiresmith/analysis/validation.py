"""Data files against a type: every problem, with the line that it is on."""

import io
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

from ..support import documents
from ..support.diagnostics import Diagnostic, Location, SchemaError, fault, printable

SUFFIXES = {
    ".json": "json",
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".yaml", ".yml"), "yaml"),
}

# At the start of a line, YAML allows these to mean nothing else.
_DOCUMENT_MARK = re.compile(r"(---|\.\.\.)(\s|$)")
_PREAMBLE = re.compile(r"%|\s*(#|$)")
_UNDECODED = re.compile("[\udc80-\udcff]")

Validate = Callable[[Any], Iterable[tuple[str, str]]]


class Problem(NamedTuple):
    file: str
    line: int
    column: int
    pointer: str | None
    """None if the fault is in the text, and not in a value."""
    message: str

    def __str__(self) -> str:
        place = "" if self.pointer is None else f"{self.pointer or '(root)'}: "
        return printable(
            f"{self.file}:{self.line}:{self.column}: {place}{self.message}"
        )


class _RecordText(NamedTuple):
    """The text of one record, which is parsed apart so that it can spoil no other."""

    lines_before: int
    text: str


def check_records(
    stream: io.BufferedReader, name: str, validate: Validate, form: str | None = None
) -> Iterator[list[Problem]]:
    """The problems of each record in turn. Only one record is in memory at a time."""
    lines = _lines(stream, name)
    if form in (None, "json") and documents.allows_comments(PurePath(name)):
        form = "jsonc"
    form = form or SUFFIXES.get(PurePath(name).suffix.lower())
    if not form:
        form, lines = _form_of(lines)
    is_empty = True
    for record in _SPLITTERS[form](lines):
        if len(record.text) > documents.MAX_BYTES:
            limit = f"the limit of {documents.MAX_BYTES >> 20} MiB"
            at = Location(name, record.lines_before + 1, 1)
            raise fault(f"this record is larger than {limit}", at)
        for problems in _check(record, name, form, validate):
            is_empty = False
            yield problems
    if is_empty:
        yield [Problem(name, 1, 1, None, "there is no value here")]


def _lines(stream: io.BufferedReader, name: str) -> Iterator[str]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        while line := text.readline(documents.MAX_BYTES + 1):
            yield line
    except UnicodeError:
        message = f"{name} is not {encoding.upper()} text"
        raise fault(message, hint="save the file as UTF-8") from None


def _form_of(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """Without a suffix to go by, the first line tells."""
    head = []
    for line in lines:
        head.append(line)
        if line.strip():
            break
    first = "".join(head).strip()
    if not first.startswith(("{", "[")):
        return "yaml", chain(head, lines)
    return "jsonl" if _is_json(first) else "json", chain(head, lines)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _split_json(lines: Iterator[str]) -> Iterator[_RecordText]:
    return _gather(lines, lambda line: False)


def _split_lines(lines: Iterator[str]) -> Iterator[_RecordText]:
    # Joined files bring their byte order marks with them.
    return (_RecordText(n, line.removeprefix("\ufeff")) for n, line in enumerate(lines))


def _split_yaml(lines: Iterator[str]) -> Iterator[_RecordText]:
    has_begun = has_ended = False

    def starts_anew(line: str) -> bool:
        nonlocal has_begun, has_ended
        mark = _DOCUMENT_MARK.match(line)
        anew = has_ended or bool(has_begun and mark and mark[1] == "---")
        has_ended = bool(mark and mark[1] == "...")
        has_begun = (has_begun and not anew) or not _PREAMBLE.match(line)
        return anew

    return _gather(lines, starts_anew)


_SPLITTERS = {
    "json": _split_json,
    "jsonc": _split_json,
    "jsonl": _split_lines,
    "yaml": _split_yaml,
}


def _gather(
    lines: Iterable[str], starts_anew: Callable[[str], bool]
) -> Iterator[_RecordText]:
    before, text = 0, io.StringIO()
    for number, line in enumerate(lines):
        if starts_anew(line):
            yield _RecordText(before, text.getvalue())
            before, text = number, io.StringIO()
        text.write(line)
        if text.tell() > documents.MAX_BYTES:
            break
    yield _RecordText(before, text.getvalue())


def _check(
    record: _RecordText, name: str, form: str, validate: Validate
) -> Iterator[list[Problem]]:
    def in_text(diagnostic: Diagnostic, hint: str = "") -> Problem:
        at = diagnostic.at.locate() if diagnostic.at else None
        line, column = (at.line, at.column) if at else (1, 1)
        message = f"{diagnostic.message} ({hint})" if hint else diagnostic.message
        return Problem(name, record.lines_before + line, column, None, message)

    try:
        roots = _parse(record.text, name, form)
    except SchemaError as error:
        yield [in_text(d, d.hint or _hint(record, form)) for d in error.diagnostics]
        return
    for root in roots:
        problems = list(map(in_text, root.document.faults))
        for pointer, message in validate(root.value):
            line, column = _place(root, pointer)
            line += record.lines_before
            problems.append(Problem(name, line, column, pointer, message))
        yield sorted(problems, key=lambda problem: (problem.line, problem.column))


def _parse(text: str, name: str, form: str) -> list[documents.Node]:
    if not text or text.isspace():
        return []
    if not text.isascii() and _UNDECODED.search(text):
        documents.decode(text.encode(errors="surrogateescape"), name)
    if form == "yaml":
        roots = documents.parse(text, name)
    elif form == "jsonc":
        roots = [documents.parse_one(text, name, PurePath("record.jsonc"))]
    else:
        roots = documents.parse(text.rstrip(" \t\n"), name, is_json=True)
    return [root for root in roots if root.extent().start != root.extent().end]


def _hint(record: _RecordText, form: str) -> str:
    if form == "json" and _is_json(record.text.lstrip().partition("\n")[0]):
        return "for one value a line, pass --input jsonl"
    if form == "jsonl" and record.text.strip() in ("[", "{"):
        return "for one value over many lines, pass --input json"
    return ""


def _place(node: documents.Node, pointer: str) -> tuple[int, int]:
    """The line and column of what a pointer leads to, or of its nearest parent."""
    for step in pointer.split("/")[1:]:
        if type(node.value) is list:
            node = node[int(step)]
        elif inner := node.get(step.replace("~1", "/").replace("~0", "~")):
            node = inner
        else:
            break
    offset, starts = node.extent().key, node.document.text.line_starts
    line = bisect_right(starts, offset)
    return line, offset - starts[line - 1] + 1
