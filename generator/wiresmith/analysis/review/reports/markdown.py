"""For a comment on a pull request: the verdict, then the details, folded.

All that comes from a schema is put in a code span, where GitHub follows no markup,
mention or link.
"""

import re
from collections.abc import Iterator

from ..changes import Change
from ..review import (
    ALL_BREAKS,
    MEANINGS,
    Review,
    breaks_of,
    key_of,
    methods_of,
    payload_of,
)
from ..wording import shortened
from .text import inert

# GitHub's limit, less room for a caller's marker. It counts characters, which are fewer.
_MAX_BYTES = 65_536 - 1_024
_ROOM_FOR_HEADINGS = 1_500
_UNFOLDED = 10
_SPAN_LENGTH = 1_000


def markdown_report(review: Review) -> str:
    lines = [f"### Schema review: {review.verdict}", ""]
    broken = [b for b in ALL_BREAKS if any(b in c.breaks for c in review.breaking)]
    lines += (f"- **{word}**: {MEANINGS[word]}." for word in broken)
    sections = [
        (title, list(map(_entry, changes))) for title, changes in review.sections()
    ]
    if warnings := [f"- {_span(warning.message)}" for warning in review.unused_waivers]:
        sections.insert(bool(review.breaking), ("Unused waivers", warnings))
    room = _MAX_BYTES - _ROOM_FOR_HEADINGS - _size("\n".join(lines))
    for title, entries in sections:
        is_open = title == "Breaking" and len(entries) <= _UNFOLDED
        lines += (
            "",
            f"<details{' open' if is_open else ''}><summary>{title} ({len(entries):,})</summary>",
            "",
        )
        for index, entry in enumerate(entries):
            if (room := room - _size(entry)) < 0:
                lines.append(
                    f"- and {len(entries) - index:,} more, which `wiresmith diff` lists"
                )
                break
            lines.append(entry)
        lines += "", "</details>"
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip()


def _entry(change: Change) -> str:
    headline = f"- {_span(f'{change.path} {change.message}')}"
    if not change.breaks:
        return headline
    return "\n  - ".join(
        [f"{headline} breaks **{breaks_of(change)}**", *_details(change)]
    )


def _details(change: Change) -> Iterator[str]:
    if at := change.location:
        yield f"At {_span(f'{at.file}:{at.line}')}"
    if change.methods:
        yield f"In {_span(methods_of(change))}"
    if change.waived:
        yield f"Waived: {_span(change.waived)}"
        return
    for party, witness in change.witnesses.items():
        payload = _span(f"{witness.type} {payload_of(witness, 600)}")
        yield f"Witness for {party}: {payload} is refused with {_span(witness.problem)}"
    yield f"Key for a waiver: {_span(key_of(change))}"


def _span(text: str) -> str:
    text = shortened(inert(text), _SPAN_LENGTH)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _size(text: str) -> int:
    return len(text.encode()) + 1
