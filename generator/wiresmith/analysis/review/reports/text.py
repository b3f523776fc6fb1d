"""For a terminal. The verdict comes last, where the eye lands."""

from collections.abc import Callable
from typing import Literal

from ..review import Review
from .parts import details, inert, path_of

Paint = Callable[[str, Literal["bold", "dim", "red", "green"]], str]


def text_report(review: Review, paint: Paint = lambda text, _: text) -> str:
    lines = []
    for title, changes in review.sections():
        lines.append(paint(title, "bold"))
        for change in changes:
            path = paint(inert(path_of(change)), "bold")
            lines.append(f"  {path} {inert(change.message)}")
            for label, text in (
                details(change) if review.needs_attention(change) else ()
            ):
                lines.append(f"      {paint(label.ljust(7), 'dim')} {inert(text)}")
        lines.append("")
    is_alarming = review.breaking or review.fails
    return "\n".join([*lines, paint(review.verdict, "red" if is_alarming else "green")])
