"""Say what changed between two schemas, and whom it breaks.

Exits with 1 if a change breaks readers, writers or code and is not waived.

wiresmith diff git:origin/main:schema schema
wiresmith diff v1.json v2.json --format markdown --fail-on readers,writers
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from ..support.locations import working_path
from . import schemas, terminal

_BREAKS = ("readers", "writers", "code")


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser, "old")
    schemas.add_schema(parser, "new")
    add = parser.add_argument
    add("--format", choices=("text", "markdown", "json", "github"), default="text")
    add(
        "--fail-on",
        type=_breaks,
        default=_BREAKS,
        metavar="A,B",
        help="which of readers, writers and code fail, or none (default: all)",
    )
    add(
        "--waivers",
        type=Path,
        metavar="FILE",
        help="accepted breaks (default: wiresmith-waivers.yaml, if it is here)",
    )
    add("--comment", type=Path, metavar="FILE", help="also write the Markdown here")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from .. import ir
    from ..analysis.review import Review, diff, reports
    from ..analysis.review.verdicts import waivers
    from ..project import output, sources

    default = Path(waivers.DEFAULT_FILE)
    path = arguments.waivers or (default if default.exists() else None)
    accepted = waivers.read_waivers(path) if path else {}
    new = schemas.load(schemas.source(arguments, "new"), warn=False)
    try:
        old = schemas.load(schemas.source(arguments, "old"), warn=False)
    except sources.NotAtRef:
        # A pull request that adds a schema has nothing to break. A typo must not pass.
        if working_path(arguments.old) != arguments.new:
            raise
        old = replace(ir.Schema(new.name), naming=new.naming, doc=new.doc)
        terminal.note(f"{arguments.old} does not exist, so all is new")
    changes = waivers.waive(diff(old, new), accepted)
    review = Review(changes, arguments.fail_on, waivers.unused(changes, accepted))
    if arguments.comment:
        output.replace_file(
            arguments.comment, f"{reports.markdown_report(review)}\n".encode()
        )
    if arguments.format == "text":
        print(reports.text_report(review, terminal.paint))
        terminal.report(review.unused_waivers)
    else:
        print(getattr(reports, f"{arguments.format}_report")(review))
    return int(review.fails)


def _breaks(text: str) -> tuple[str, ...]:
    words = tuple(text.replace(",", " ").split())
    if words != ("none",) and not (words and set(words) <= set(_BREAKS)):
        raise ArgumentTypeError(f"list some of {', '.join(_BREAKS)}, or say none")
    return words
