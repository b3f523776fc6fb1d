"""Fetch each schema's upstream, review it, and update the copy and the outputs.

The review covers just what the outputs use. All files are changed, or none.

wiresmith pull
wiresmith pull --check
wiresmith pull --comment review.md
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..support.diagnostics import Diagnostic, SchemaError, fault
from . import schemas, terminal

if TYPE_CHECKING:
    from ..analysis.review import Review
    from ..ir import Schema
    from ..project.output import Change, Rendered
    from ..project.pulling import Pulled
    from ..project.settings import Project, SchemaEntry


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--comment", type=Path, metavar="FILE", help="write the review here in Markdown"
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--check",
        action="store_true",
        help="change nothing; exit 1 if upstream has moved in a way that reaches you",
    )
    add("--force", action="store_true", help="overwrite edits, as `generate` would")


def run(arguments: Namespace) -> int:
    from ..project import output, settings
    from ..project.output import guards

    project = settings.nearest()
    entries = [entry for entry in project.entries if entry.upstream] if project else []
    if not (project and entries):
        hint = "set it beside `source`, or start with `wiresmith init ADDRESS`"
        raise fault('no schema in the settings has an "upstream"', hint=hint)
    updates = [_Update(entry, project) for entry in entries]
    for update in updates:
        update.print_review()
    if arguments.comment:
        sections = (update.markdown() for update in updates if update.has_moved)
        output.replace_file(arguments.comment, "\n".join(sections).encode())
    outdated = [error for update in updates for error in update.outdated_names]
    if arguments.check:
        terminal.report(replace(error, severity="warning") for error in outdated)
        has_moved = any(update.has_moved for update in updates)
        if has_moved:
            first = "change `only`, then " if outdated else ""
            terminal.note(f"to take these changes: {first}wiresmith pull")
        return int(has_moved)
    if outdated:
        raise SchemaError(outdated)

    outputs: dict[Path, Rendered] = {}
    copies: list[Change] = []
    for update in updates:
        if not arguments.force:
            guards.refuse_edits(update.changes)
        outputs |= update.render()
        copies += update.changes
    written = output.write(outputs, copies, force=arguments.force, warn=terminal.warn)
    for path, changes in (
        {u.pulled.copy: u.changes for u in updates} | written
    ).items():
        terminal.note(f"{path}: {output.summary(changes)}")
    return 0


class _Update:
    """One schema's upstream, beside its checked-in copy."""

    def __init__(self, entry: "SchemaEntry", project: "Project") -> None:
        from ..project import pulling, reviewing, selection

        assert entry.upstream
        self._entry, self._address = entry, entry.upstream.name
        copy = Path(entry.source.location)
        with schemas.reporting() as (warn, progress):
            self.pulled: Pulled = pulling.fetch(
                entry.upstream, lambda _: copy, warn, progress
            )
        self.changes = self.pulled.changes()
        self._old = self._load_copy() if self.changes else self.pulled.schema
        self._review: Review | None = None
        self.outdated_names: list[Diagnostic] = []
        self.has_moved = self._old is None
        if self._old and self.changes:
            whole = self._old, self.pulled.schema
            self.outdated_names = pulling.outdated_names(*whole, entry.outputs)
            old, new = pulling.used_parts(*whole, entry.outputs)
            self.has_moved = selection.has_moved(old, new)
            if self.has_moved:
                review = reviewing.review(old, new, project)
                # A waiver that is unused here may be for a part that was left out.
                self._review = replace(review, unused_waivers=())

    def print_review(self) -> None:
        from ..analysis.review import reports

        if self.has_moved:
            print(self._headline(self._address), flush=True)
        elif self.changes:
            terminal.note(f"{self._address} has changed, but in nothing that you use")
        else:
            terminal.note(f"{self._address} has not changed")
        if self._review:
            print(reports.text_report(self._review, terminal.paint), flush=True)

    def markdown(self) -> str:
        from ..analysis.review import reports

        headline = self._headline(f"`{self._address.replace('`', '%60')}`")
        report = reports.markdown_report(self._review) if self._review else ""
        return f"{headline}\n\n{report}\n"

    def render(self) -> dict[Path, "Rendered"]:
        from ..project.generation import render_entry

        outputs = render_entry(self.pulled.schema, self._entry, terminal.warn)
        former = self._old.name if self._old else None
        return {out: replace(r, former_schema=former) for out, r in outputs.items()}

    def _headline(self, address: str) -> str:
        if self._review:
            how = "" if self._review.changes else ", but only in order or spelling"
            return f"{address} has changed in what you use{how}."
        return f"{address} has no readable copy here to compare it with."

    def _load_copy(self) -> "Schema | None":
        """It may not be there yet, or an overlay may fit only the new description."""
        if not self.pulled.copy.exists():
            return None
        try:
            return schemas.load(self._entry.source, warn=False)
        except SchemaError as error:
            terminal.report(replace(d, severity="warning") for d in error.diagnostics)
            return None
