"""For a comment on a pull request: the verdict, then the details, folded.

All that comes from a schema is put in a code span, where GitHub follows no markup,
mention or link.
"""

import re
from collections.abc import Iterator

from ..changes import Change
from ..review import Review
from .parts import breaks_of, code_span, key_of, methods_of, path_of, sent_lines

_MEANINGS = {
    "readers": "old clients can fail on what a new server sends",
    "writers": "a new server can refuse or ignore what old clients send",
    "code": "programs that use the generated names must change",
}

# GitHub's limit, less room for a caller's marker. It counts characters, which are fewer.
_MAX_BYTES = 65_536 - 1_024
_ROOM_FOR_HEADINGS = 1_500
_UNFOLDED = 10
_WITNESS_LINES = 10


def markdown_report(review: Review) -> str:
    lines = [f"### Schema review: {review.verdict}", ""]
    broken = [b for b in _MEANINGS if any(b in c.breaks for c in review.breaking)]
    lines += (f"- **{word}**: {_MEANINGS[word]}." for word in broken)
    sections = [
        (title, [_entry(c, review.needs_attention(c)) for c in changes])
        for title, changes in review.sections()
    ]
    if warnings := [
        f"- {code_span(warning.message)}" for warning in review.unused_waivers
    ]:
        sections.insert(bool(review.breaking), ("Unused waivers", warnings))
    room = _MAX_BYTES - _ROOM_FOR_HEADINGS - _size("\n".join(lines))
    for title, entries in sections:
        is_open = (
            title in ("Breaking", "Policy", "Behaviour") and len(entries) <= _UNFOLDED
        )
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


def _entry(change: Change, has_details: bool) -> str:
    headline = f"- {code_span(f'{path_of(change)} {change.message}')}"
    if change.breaks:
        headline += f" breaks **{breaks_of(change)}**"
    return "\n  - ".join([headline, *_details(change)]) if has_details else headline


def _details(change: Change) -> Iterator[str]:
    if change.objection:
        yield f"Against the policy: {change.objection}"
    if at := change.location:
        yield f"At {code_span(f'{at.file}:{at.line}')}"
    if change.methods:
        yield f"In {code_span(methods_of(change))}"
    if change.waived:
        yield f"Waived: {code_span(change.waived)}"
        return
    for party, witness in change.witnesses.items():
        sent = " ".join(map(code_span, sent_lines(witness)[:_WITNESS_LINES]))
        yield f"Witness for {party}: {sent}; its receiver says {code_span(witness.problem)}"
    yield f"Key for a waiver: {code_span(key_of(change))}"


def _size(text: str) -> int:
    return len(text.encode()) + 1
