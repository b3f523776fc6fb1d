"""The parts of a change, as every report for people words them."""

import json
import re
from collections.abc import Iterator

from ....support.diagnostics import printable
from ..changes import Change, Witness
from ..facts import Party
from ..wording import shortened

_METHODS_SHOWN = 4
_PAYLOAD_LENGTH = 400
_ROLES = {
    "readers": ("a new server", "an old client"),
    "writers": ("an old client", "a new server"),
}


def path_of(change: Change) -> str:
    return f"{change.schema}: {change.path}" if change.schema else change.path


def breaks_of(change: Change) -> str:
    return ", ".join(
        f"{word} (unproven)" if word in change.unproven else word
        for word in change.breaks
    )


def key_of(change: Change) -> str:
    """As it can be pasted into a file of waivers."""
    is_plain = change.key.isprintable() and not re.search(r": | #|[: ]$", change.key)
    return change.key if is_plain else json.dumps(change.key)


def methods_of(change: Change) -> str:
    shown = ", ".join(change.methods[:_METHODS_SHOWN])
    more = len(change.methods) - _METHODS_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown


def sent_lines(witness: Witness) -> list[str]:
    """The whole message if there is one, and else the value with its type."""
    value = f"{witness.type} {json.dumps(witness.value, ensure_ascii=False)}"
    lines = filter(None, witness.http.split("\n")) if witness.http else [value]
    return [shortened(line, _PAYLOAD_LENGTH) for line in lines]


def details(change: Change) -> Iterator[tuple[str, str]]:
    """Lines of plain text, each with a label. A line that continues another has none."""
    if change.breaks:
        yield "breaks", breaks_of(change)
    if change.objection:
        yield "policy", change.objection
    if change.location:
        yield "at", f"{change.location.file}:{change.location.line}"
    if change.methods:
        yield "methods", methods_of(change)
    if change.waived:
        yield "waived", change.waived
        return
    for party, witness in change.witnesses.items():
        yield from _witness(party, witness)
    yield "key", key_of(change)


def _witness(party: Party, witness: Witness) -> Iterator[tuple[str, str]]:
    sender, receiver = _ROLES[party]
    first, *others = sent_lines(witness)
    yield "witness", f"{sender} may send {first if witness.http else f'the {first}'}"
    yield from (("", f"  {line}") for line in others)
    yield "", f"{receiver} says {witness.problem}"


def inert(text: str) -> str:
    """A runner of GitHub Actions takes `##[` anywhere, and `::` after any indent."""
    text = printable(text).replace("##[", "## [")
    return f"\\{text}" if text.lstrip().startswith("::") else text


def code_span(text: str, length: int = 1_000) -> str:
    """Markdown in which GitHub follows no markup, mention or link."""
    text = shortened(inert(text), length)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
