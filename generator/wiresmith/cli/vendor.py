"""Copy generated code into another project, and keep it current.

DIR is the package's own folder, or a .py file to hold it all.

wiresmith vendor add ../api/shop.yaml src/app/shop --only Order,Line
wiresmith vendor add git+https://example.com/api.git#v2:schema src/app/api.py
wiresmith vendor check src/app/shop
wiresmith vendor update src/app/shop
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from .. import backends
from ..support.diagnostics import SchemaError, fault, printable
from . import schemas, terminal
from .parser import add_command

if TYPE_CHECKING:
    from ..ir import Schema
    from ..project.vendor import Copy, CopySettings


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    add, check, update = (
        add_command(actions, name, act.__doc__) for name, act in _ACTIONS.items()
    )
    schemas.add_schema(add)
    for each, count in ((add, 1), (check, "+"), (update, 1)):
        help_text = "a folder or .py file"
        each.add_argument(
            "copies", nargs=count, type=Path, metavar="DIR", help=help_text
        )
    schemas.add_only(add)
    schemas.add_target(add, backends.CODE_TARGETS)
    schemas.add_target_options(add)
    schemas.add_options(add)
    update.add_argument("--source", metavar="SCHEMA", help="follow this from now on")
    schemas.add_only(update)
    schemas.add_allow_origin(update)
    update.add_argument("--force", action="store_true", help="overwrite edits")


def run(arguments: Namespace) -> int:
    from ..project.vendor import Copy

    status = 0
    for path in arguments.copies:
        try:
            status = max(status, _ACTIONS[arguments.action](Copy(path), arguments))
        except SchemaError as error:  # One copy's trouble must not hide the next one's.
            terminal.report(error.diagnostics)
            status = 2
    return status


def _add(copy: "Copy", arguments: Namespace) -> int:
    """Make a copy, with a manifest that records where it is from.

    wiresmith vendor add ../api/schema src/app/api --only Order,Customer
    wiresmith vendor add ../api/schema src/app/api.py --only Order
    wiresmith vendor add openapi.yaml web/src/api --target typescript
    """
    from ..project.vendor import CopySettings

    settings = CopySettings(
        schemas.source(arguments),
        schemas.target(arguments),
        _only(arguments),
        schemas.target_options(arguments),
    )
    if copy.manifest_path.exists():
        hint = "use `wiresmith vendor update`, which takes --source and --only"
        raise fault(f"{copy.path} is a vendored copy already", hint=hint)
    return _write(
        copy, settings, copy.part(schemas.load(settings.source), settings.only)
    )


def _check(copy: "Copy", arguments: Namespace) -> int:
    """Exit 1 if the copy was edited, or its part of the source has moved on.

    wiresmith vendor check src/app/api
    wiresmith vendor check src/app/api web/src/api
    """
    record = copy.manifest()
    found = copy.inspect(record)
    findings = [f"edited: {copy.folder / name}" for name in found.edited]
    findings += [f"missing: {copy.folder / name}" for name in found.missing]
    if record.pending:
        findings.append(f"interrupted: an update of {copy.path} did not finish")
    for finding in findings:  # First, as the source may be out of reach.
        _say(finding)
    source = schemas.load(record.settings.source)
    try:
        part = copy.part(source, record.settings.only)
    except SchemaError as error:
        for diagnostic in error.diagnostics:
            _say(f"stale: the source has moved on, and {diagnostic.message}")
        terminal.note("choose anew with `wiresmith vendor update --only`")
        return 1
    if outdated := copy.outdated_part(record, part):
        _say(f"stale: the source has moved on, in a way that reaches {copy.path}")
        _review(outdated, part)
    if outdated or findings:
        force = " --force, which loses the edits" if found.edited else ""
        terminal.note(f"to renew it: wiresmith vendor update {copy.path}{force}")
        return 1
    terminal.note(f"{copy.path}: up to date")
    return 0


def _update(copy: "Copy", arguments: Namespace) -> int:
    """Generate the copy again, and print what changed and what that breaks.

    wiresmith vendor update src/app/api
    wiresmith vendor update src/app/api --only Order,Customer,Invoice
    wiresmith vendor update src/app/api --source git+../api#v3:schema
    """
    from ..project.vendor import Edited

    record = copy.manifest()
    source = record.settings.source
    origins = tuple(sorted({*source.allow_origins, *arguments.allow_origin}))
    settings = replace(
        record.settings,
        source=replace(
            source, location=arguments.source or source.location, allow_origins=origins
        ),
        only=_only(arguments) or record.settings.only,
    )
    part = copy.part(schemas.load(settings.source), settings.only)
    if outdated := copy.outdated_part(
        record, part
    ):  # First, as the old schema is about to go.
        _review(outdated, part)
    try:
        return _write(copy, settings, part, force=arguments.force)
    except Edited as error:
        for path in error.paths:
            _say(f"edited: {path}")
        terminal.note("nothing was written: move the edits out, or pass --force")
        return 1


def _only(arguments: Namespace) -> tuple[str, ...]:
    return tuple(sorted(set(arguments.only or ())))


def _write(
    copy: "Copy", settings: "CopySettings", part: "Schema", force: bool = False
) -> int:
    from ..project.output import summary

    changes = copy.write(settings, part, terminal.warn, force=force)
    schemas.note_dropped_credentials(settings.source)
    terminal.note(f"{copy.path}: {summary(changes)}")
    return 0


def _review(old: "Schema", new: "Schema") -> None:
    from ..analysis.review.reports import text_report
    from ..project import reviewing, settings

    review = reviewing.review(old, new, settings.nearest())
    if review.changes:
        print(text_report(review, terminal.paint), flush=True)
    else:
        print("Only order or spelling has changed.", flush=True)


def _say(finding: str) -> None:
    kind, _, rest = printable(finding).partition(":")
    print(f"{terminal.paint(f'{kind}:', 'yellow')}{rest}", flush=True)


_ACTIONS = {"add": _add, "check": _check, "update": _update}
