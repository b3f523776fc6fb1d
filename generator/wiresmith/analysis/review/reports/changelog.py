"""Release notes for an API's customers, in Markdown: by operation, with no keys or lines.

Changes to generated code alone, and to descriptions, are left out.
"""

import re
from itertools import groupby

from ..changes import Change
from ..review import Review
from ..verdicts.table import VERDICTS
from .parts import code_span

# A change that reaches more operations than this is listed once, and not under each.
_MOST_REPEATS = 5
_SHARED = "Many operations"
_GENERAL = "General"
_PLAIN_WORD = re.compile(r"[A-Za-z]+[,:]?|[0-9]+[,:]?")


def changelog_report(review: Review) -> str:
    sections: dict[str, list[str]] = {}
    public = (c for c in review.changes if _is_public(c))
    for change in sorted(public, key=lambda change: _label(change) != "Breaking"):
        if len(change.methods) > _MOST_REPEATS:
            entry = f"{_entry(change, '')} ({len(change.methods):,} operations)"
            sections.setdefault(_SHARED, []).append(entry)
            continue
        for method in change.methods or [""]:
            route = review.routes.get((change.schema, method), method)
            title = code_span(route) if method else _GENERAL
            sections.setdefault(title, []).append(_entry(change, method))
    blocks = (
        "\n".join([f"### {title}", "", *dict.fromkeys(sections[title])])
        for title in sorted(sections, key=_order)
    )
    return "\n\n".join(blocks) or "No changes to the API."


def _is_public(change: Change) -> bool:
    return change.breaks_the_wire or VERDICTS[change.kind].topic == "api"


def _order(title: str) -> tuple[bool, bool, list[str]]:
    """By path and then by verb, after what concerns them all."""
    return title != _GENERAL, title != _SHARED, title.strip("`").split()[::-1]


def _label(change: Change) -> str:
    if change.breaks_the_wire:
        return "Breaking"
    return "Behaviour" if change.changes_behaviour else ""


def _entry(change: Change, method: str) -> str:
    label = f"**{_label(change)}:** " if _label(change) else ""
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
    runs = groupby(message.split(), lambda word: bool(_PLAIN_WORD.fullmatch(word)))
    return " ".join(
        " ".join(words) if is_plain else code_span(" ".join(words))
        for is_plain, words in runs
    )
