"""For a terminal. The verdict comes last, where the eye lands."""

from collections.abc import Callable, Iterator
from typing import Literal

from ....support.diagnostics import printable
from ..changes import Change
from ..review import Review, breaks_of, key_of, methods_of, payload_of

Paint = Callable[[str, Literal["bold", "dim", "red", "green"]], str]

_PAYLOAD_LENGTH = 400
_ROLES = {
    "readers": ("a new server", "an old client"),
    "writers": ("an old client", "a new server"),
}


def text_report(review: Review, paint: Paint = lambda text, _: text) -> str:
    lines = []
    for title, changes in review.sections():
        lines.append(paint(title, "bold"))
        for change in changes:
            lines.append(
                f"  {paint(inert(change.path), 'bold')} {inert(change.message)}"
            )
            for label, text in details(change) if change.breaks else ():
                lines.append(f"      {paint(label.ljust(7), 'dim')} {inert(text)}")
        lines.append("")
    return "\n".join(
        [*lines, paint(review.verdict, "red" if review.breaking else "green")]
    )


def details(change: Change) -> Iterator[tuple[str, str]]:
    yield "breaks", breaks_of(change)
    if change.location:
        yield "at", f"{change.location.file}:{change.location.line}"
    if change.methods:
        yield "methods", methods_of(change)
    if change.waived:
        yield "waived", change.waived
        return
    for party, witness in change.witnesses.items():
        sender, receiver = _ROLES[party]
        payload = payload_of(witness, _PAYLOAD_LENGTH)
        yield "witness", f"{sender} may send the {witness.type} {payload}"
        yield "", f"{receiver} says {witness.problem}"
    yield "key", key_of(change)


def inert(text: str) -> str:
    """A runner of GitHub Actions takes `##[` anywhere, and `::` after any indent."""
    text = printable(text).replace("##[", "## [")
    return f"\\{text}" if text.lstrip().startswith("::") else text
