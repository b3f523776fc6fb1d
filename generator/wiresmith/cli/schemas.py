"""The SCHEMA argument and its options, as every command takes them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..diagnostics import Diagnostic
from ..sources import Source
from . import terminal

if TYPE_CHECKING:
    from ..ir import Schema

SCHEMA_HELP = (
    "a schema file or folder, OpenAPI, JSON Schema, builtin:NAME or git:REF:PATH"
)


def add_schema(
    parser: ArgumentParser, name: str = "schema", *, optional: bool = False
) -> None:
    nargs = "?" if optional else None
    parser.add_argument(name, nargs=nargs, metavar=name.upper(), help=SCHEMA_HELP)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("OpenAPI and JSON Schema").add_argument
    add("--root", metavar="NAME", help="the name of the type at a file's root")
    add("--overlay", type=Path, metavar="FILE", help="renames, docs, rules and waivers")
    add("--native-formats", action="store_true", help="decode dates, UUIDs and so on")


def source(arguments: Namespace, name: str = "schema") -> Source:
    """What a SCHEMA argument and the options say."""
    return Source(
        getattr(arguments, name),
        arguments.root,
        arguments.overlay,
        arguments.native_formats,
    )


def load(source: Source) -> "Schema":
    """Read a schema, with progress on a terminal and warnings on stderr."""
    from .. import loading

    warnings: list[Diagnostic] = []
    try:
        with terminal.progress() as progress:
            return loading.load(
                source.location,
                source.root,
                overlay=source.overlay,
                native_formats=source.native_formats,
                progress=progress,
                warn=warnings.append,
            )
    finally:
        terminal.report(warnings)
