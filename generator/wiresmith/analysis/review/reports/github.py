"""Workflow commands, which GitHub shows beside the changed lines."""

from ....support.diagnostics import Location
from ....support.locations import is_local
from ..review import Review
from .parts import breaks_of, details, inert, path_of

_SHOWN = 10  # Of each level in a step. GitHub drops the rest without a word.


def github_report(review: Review) -> str:
    lines = []
    for change in review.changes:
        is_failing = review.policy.fails(change)
        if change.waived or not (
            is_failing or change.breaks or change.changes_behaviour
        ):
            continue
        level = "error" if is_failing else "warning"
        # The log shows no title, so what changed stands in the message.
        body = [f"{path_of(change)} {change.message}"] + [
            f"{label}: {text}" if label else text
            for label, text in details(change)
            if label not in ("at", "breaks")
        ]
        title = (
            "Changes behaviour" if change.changes_behaviour else "Against the policy"
        )
        if change.breaks:
            title = f"Breaks {breaks_of(change)}"
        lines.append(_command(level, change.location, title, body))
    for warning in review.unused_waivers:
        at = warning.at.locate() if warning.at else None
        lines.append(_command("warning", at, "Unused waiver", [warning.message]))
    if len(lines) > _SHOWN:
        note = f"GitHub shows {_SHOWN} errors and {_SHOWN} warnings; the log has all."
        lines.append(_command("notice", None, "Schema review", [review.verdict, note]))
    return "\n".join([*lines, review.verdict])


def _command(level: str, at: Location | None, title: str, lines: list[str]) -> str:
    # What has been removed stands only in a file of another commit.
    is_here = at and is_local(at.file)
    properties = {"file": at.file, "line": str(at.line)} if at and is_here else {}
    written = (
        f"{name}={_escaped(text).replace(':', '%3A').replace(',', '%2C')}"
        for name, text in {**properties, "title": title}.items()
    )
    return f"::{level} {','.join(written)}::{'%0A'.join(map(_escaped, lines))}"


def _escaped(text: str) -> str:
    return inert(text).replace("%", "%25")
