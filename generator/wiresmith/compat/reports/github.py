"""Workflow commands, which GitHub shows beside the changed lines."""

from ...diagnostics import Location, printable
from ...sources import Source
from ..review import Review
from .text import details


def github_report(review: Review) -> str:
    lines = []
    for change in review.breaking:
        level = "error" if review.is_failing(change) else "warning"
        title = f"{change.path} {change.message}"
        body = [
            f"{label}: {text}".lstrip(": ")
            for label, text in details(change)
            if label != "at"
        ]
        lines.append(_command(level, change.location, title, body))
    for warning in review.unused_waivers:
        at = warning.at.locate() if warning.at else None
        lines.append(_command("warning", at, "Unused waiver", [warning.message]))
    return "\n".join([*lines, review.verdict])


def _command(level: str, at: Location | None, title: str, lines: list[str]) -> str:
    # What has been removed stands only in a file of another commit.
    is_here = at and Source(at.file).local_path
    properties = {"file": at.file, "line": str(at.line)} if at and is_here else {}
    written = (
        f"{name}={_escaped(text).replace(':', '%3A').replace(',', '%2C')}"
        for name, text in {**properties, "title": title}.items()
    )
    return f"::{level} {','.join(written)}::{'%0A'.join(map(_escaped, lines))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")
