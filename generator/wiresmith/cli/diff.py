"""Say what changed between two schemas, and whom it breaks.

Exits with 1 if a change fails the project's policy and is not waived. Without a policy,
that is any change that breaks readers, writers or code.

wiresmith diff --base origin/main
wiresmith diff git:origin/main:schema schema
wiresmith diff v1.json v2.json --format markdown --fail-on readers,writers
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..support.diagnostics import fault, quote, suggest
from . import schemas, terminal

if TYPE_CHECKING:
    from ..analysis.review import Policy
    from ..project.reviewing import Revisions

_FORMATS = ("text", "markdown", "json", "github", "changelog")


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser, "old", optional=True)
    schemas.add_schema(parser, "new", optional=True)
    add = parser.add_argument
    add(
        "--base",
        metavar="REF",
        help="compare one schema, or all of the project's, with this commit",
    )
    add("--format", choices=_FORMATS, default="text")
    add(
        "--fail-on",
        metavar="A,B",
        help="any of readers, writers, code, behaviour and the kinds of change, or none",
    )
    add(
        "--waivers",
        type=Path,
        metavar="FILE",
        help="accepted breaks (default: wiresmith-waivers.yaml, if there is one)",
    )
    add("--comment", type=Path, metavar="FILE", help="also write the Markdown here")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..analysis.review import reports
    from ..project import output, settings
    from ..project.reviewing import Gate, has_incomparable_rules

    gate = Gate.of(settings.nearest(), arguments.waivers)
    if arguments.fail_on is not None:
        gate = replace(gate, policy=_failing_on(arguments.fail_on, gate.policy))
    revisions = _revisions(arguments)
    for old, new in revisions:
        if not (old.definitions or old.services or old.webhooks or old.constants):
            terminal.note(f"{new.name} had nothing before, so all is new")
        if has_incomparable_rules(old, new):
            terminal.note(
                "rules are not compared, as the new side's format cannot hold any"
            )
    review = gate.review(revisions)
    if arguments.comment:
        comment = f"{reports.markdown_report(review)}\n"
        output.replace_file(arguments.comment, comment.encode())
    if arguments.format == "text":
        print(reports.text_report(review, terminal.paint))
    else:
        print(getattr(reports, f"{arguments.format}_report")(review))
    if arguments.format in ("text", "changelog"):
        terminal.report(review.unused_waivers)
    return int(review.fails)


def _revisions(arguments: Namespace) -> list["Revisions"]:
    from ..project.reviewing import load_revisions, load_since

    load = partial(schemas.load, warn=False)
    if arguments.base is None and arguments.new is not None:
        old, new = schemas.source(arguments, "old"), schemas.source(arguments, "new")
        return [load_revisions(old, new, load)]
    if arguments.base is None or arguments.new is not None:
        hint = "--base REF stands for OLD, and then the project's schemas can stand for NEW"
        raise fault("give OLD and NEW, or --base REF and at most one schema", hint=hint)
    listed = schemas.sources(Namespace(**vars(arguments), schema=arguments.old))
    if not (local := [source for source in listed if source.local_path]):
        raise fault("--base needs a schema that is a file or a folder")
    revisions = [load_since(arguments.base, source, load) for source in local]
    # Every FastAPI app has the same title, unless its author gives it one.
    uses = Counter(new.name for _, new in revisions)
    return [
        (old, new if uses[new.name] == 1 else replace(new, name=source.location))
        for source, (old, new) in zip(local, revisions)
    ]


def _failing_on(text: str, policy: "Policy") -> "Policy":
    from ..analysis.review.verdicts.policy import CAN_FAIL

    words = text.replace(",", " ").split() or [text]
    if words == ["none"]:
        return replace(policy, fail_on=(), deprecate_first=False, check_version=False)
    for word in words:
        if word not in CAN_FAIL:
            hint = (
                "list readers, writers, code, behaviour or kinds of change, or say none"
            )
            message = f"--fail-on does not take {quote(word)}"
            raise fault(message, hint=suggest(word, CAN_FAIL) or hint)
    return replace(policy, fail_on=words)
