"""Release notes for an API's customers, in Markdown: by operation, with no keys or lines.

Changes to generated code alone, and to descriptions, are left out.
"""

import re
from collections.abc import Iterator

from ..changes import Change
from ..review import Review
from ..verdicts.table import VERDICTS
from .parts import code_span

# A change that reaches more operations than this is listed once, and not under each.
_MOST_REPEATS = 5
_SHARED = "Many operations"
_GENERAL = "General"
_PLAIN_WORD = re.compile(r"[A-Za-z]+(?:'s)?|[0-9]+")
_PIECE = re.compile(r""""(?:[^"\\]|\\.)*"| \| |\.\.\.(?=, and |, in place )|.""")
_PUNCTUATION = re.compile(r"(.+?)([,:;]|(?<!\.)\.)?")


def changelog_report(review: Review) -> str:
    sections: dict[str, list[str]] = {}
    shared: dict[tuple[str, ...], list[str]] = {}
    public = (c for c in review.changes if _is_public(c))
    for change in sorted(public, key=lambda change: not change.breaks_the_wire):
        for label, methods in _by_label(change):
            titles = {
                method: code_span(review.routes.get((change.schema, method), method))
                for method in methods
            }
            if len(methods) > _MOST_REPEATS:
                group = tuple(sorted(titles.values(), key=_order))
                shared.setdefault(group, []).append(_entry(change, label, ""))
                continue
            for method, title in (titles or {"": _GENERAL}).items():
                sections.setdefault(title, []).append(_entry(change, label, method))
    blocks = {title: _list(entries) for title, entries in sections.items()}
    if shared:
        blocks[_SHARED] = "\n\n".join(
            f"In {', '.join(group)}:\n\n{_list(entries)}"
            for group, entries in shared.items()
        )
    parts = (f"### {title}\n\n{blocks[title]}" for title in sorted(blocks, key=_order))
    return "\n\n".join(parts) or "No changes to the API."


def _list(entries: list[str]) -> str:
    return "\n".join(dict.fromkeys(entries))


def _is_public(change: Change) -> bool:
    return change.breaks_the_wire or VERDICTS[change.kind].topic == "api"


def _order(title: str) -> tuple[bool, bool, list[str]]:
    """By path and then by verb, after what concerns them all."""
    return title != _GENERAL, title != _SHARED, title.strip("`").split()[::-1]


def _by_label(change: Change) -> Iterator[tuple[str, list[str]]]:
    """A change may break some of the operations that it reaches, and spare others."""
    spared = change.reaches
    if change.breaks_the_wire:
        yield "**Breaking:** ", change.methods
        spared = spared.difference(change.methods)
    if spared or not change.breaks_the_wire:
        yield "**Behaviour:** " if change.changes_behaviour else "", sorted(spared)


def _entry(change: Change, label: str, method: str) -> str:
    return f"- {label}{_subject(change, method)} {_prose(change.message)}"


def _subject(change: Change, method: str) -> str:
    """Under an operation's heading, its own name goes without saying."""
    if change.path == method:
        return "This operation"
    if not (method and change.path.startswith(f"{method}.")):
        return code_span(change.path)
    part = change.path.removeprefix(f"{method}.")
    if response := re.match(r"([1-5][0-9X]{2}|default)\b\.?(.*)", part):
        status, inner = response.groups()
        if inner:
            return f"In the {status} response, {code_span(inner)}"
        return f"The {status} response"
    return "The body" if part == "body" else code_span(part)


def _prose(message: str) -> str:
    """Whatever is more than a plain word goes in a code span, and so stays text."""
    written, code = [], []
    for term in _terms(" ".join(message.split())):
        parts = _PUNCTUATION.fullmatch(term)
        word, mark = parts.groups("") if parts else (term, "")
        is_plain = _PLAIN_WORD.fullmatch(word)
        if not is_plain:
            code.append(word)
        if code and (is_plain or mark):
            written.append(code_span(" ".join(code)) + ("" if is_plain else mark))
            code = []
        if is_plain:
            written.append(term)
    return " ".join([*written, code_span(" ".join(code))] if code else written)


def _terms(message: str) -> Iterator[str]:
    """Its words, of which a type, a value in brackets or a quoted string is one."""
    term, depth = "", 0
    for piece in _PIECE.findall(message):
        if piece == " " and not depth:
            yield term
            term = ""
            continue
        term += piece
        if piece in ("(", "[", "{"):
            depth += 1
        elif piece in (")", "]", "}"):
            depth = max(0, depth - 1)
        elif piece == "...":  # What was cut short has lost its closing brackets.
            depth = 0
    yield term
