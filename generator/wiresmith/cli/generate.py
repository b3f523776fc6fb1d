"""Generate models from a schema.

Without SCHEMA, it generates every output in the project's settings.

wiresmith generate
wiresmith generate --check
wiresmith generate shop.yaml --out src/shop --watch
wiresmith generate openapi.yaml --target typescript --out web/api --only Order,Customer
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from .. import backends
from ..project.watch import Inputs
from ..support.diagnostics import Diagnostic, SchemaError, fault, quote, suggest
from . import schemas, terminal

if TYPE_CHECKING:
    from ..project.output import Rendered
    from ..project.settings import SchemaEntry

Outputs = dict[Path, "Rendered"]


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser, optional=True)
    add = parser.add_argument
    schemas.add_target(parser, backends.TARGETS)
    schemas.add_target_options(parser)
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="the package's own folder (by default, the schema's name)",
    )
    schemas.add_only(parser)
    add("--templates", type=Path, metavar="DIR", help="templates of your own")
    add("--force", action="store_true", help="overwrite edits, or another output")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--check", action="store_true", help="write nothing; exit 1 if output is stale")
    add("--watch", action="store_true", help="generate again at each save")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.watch:
        _watch(arguments)
    outputs = _render(arguments, Inputs())
    return _check(outputs) if arguments.check else _write(outputs, arguments.force)


def _watch(arguments: Namespace) -> NoReturn:
    _entries(arguments, Inputs())  # No save would mend a fault of usage.
    terminal.note("watching for changes; Ctrl-C stops")
    while True:
        inputs = Inputs()
        try:
            _write(_render(arguments, inputs), arguments.force)
        except SchemaError as error:
            terminal.report(error.diagnostics)
            terminal.note("the output stays as it was")
            inputs.add_places(diagnostic.at for diagnostic in error.diagnostics)
        except OSError as error:  # An editor may move a file away as it saves.
            terminal.report([terminal.explained(error)])
        inputs.wait_for_change()


def _entries(arguments: Namespace, inputs: Inputs) -> list["SchemaEntry"]:
    from ..project.settings import Output, SchemaEntry, settings_files

    if arguments.schema is not None:
        output = Output(
            arguments.out,
            schemas.target(arguments),
            arguments.only,
            arguments.templates,
            schemas.target_options(arguments),
        )
        return [SchemaEntry(schemas.source(arguments), (output,))]
    inputs.add(*settings_files())
    project = schemas.project(arguments)
    entries = []
    for entry in project.entries:
        if chosen := [o for o in entry.outputs if arguments.target in (None, o.target)]:
            entries.append(replace(entry, outputs=tuple(chosen)))
    if not entries:
        kind = f"{quote(arguments.target)} " if arguments.target else ""
        listed = (each.target for entry in project.entries for each in entry.outputs)
        hint = suggest(arguments.target or "", listed)
        raise fault(f"{project.file} lists no {kind}output", hint=hint)
    return entries


def _render(arguments: Namespace, inputs: Inputs) -> Outputs:
    """Every output, or else the faults of every schema."""
    from ..project.generation import render_entry

    outputs: Outputs = {}
    faults: list[Diagnostic] = []
    for entry in _entries(arguments, inputs):
        if arguments.watch:
            inputs.add_source(entry.source)
            inputs.add(*(each.templates for each in entry.outputs))
        try:
            if entry.upstream and not Path(entry.source.location).exists():
                message = f"there is no {entry.source.location} yet"
                raise fault(message, hint="fetch it with `wiresmith pull`")
            schema = schemas.load(entry.source)
            if arguments.watch:
                inputs.add_schema(schema)
            outputs |= render_entry(schema, entry, terminal.warn)
        except SchemaError as error:
            faults += error.diagnostics
    if faults:
        raise SchemaError(faults)
    return outputs


def _write(outputs: Outputs, force: bool) -> int:
    from ..project import output

    for out, changes in output.write(outputs, force=force, warn=terminal.warn).items():
        terminal.note(f"{out}: {output.summary(changes)}")
    return 0


def _check(outputs: Outputs) -> int:
    from ..project import output

    output.refuse_clashes(outputs)
    stale = [
        c for out, each in outputs.items() for c in output.changes(each.files, out)
    ]
    for change in stale:
        terminal.show_diff(change.diff())
    sys.stdout.flush()
    if stale:
        count = terminal.counted(len(stale), "file")
        terminal.note(f"{count} out of date: run this again without --check")
    else:
        terminal.note(f"{', '.join(map(str, outputs))}: up to date")
    return 1 if stale else 0
