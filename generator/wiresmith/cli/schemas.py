"""The SCHEMA argument and its options, as every command takes them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .. import backends
from ..backends.context import PARSERS, Options
from ..project.sources import SchemaSource
from ..support.diagnostics import Diagnostic, fault
from ..support.locations import is_web
from . import terminal

if TYPE_CHECKING:
    from ..ir import Schema
    from ..project.loading import Progress, Warn
    from ..project.settings import Project

SCHEMA_HELP = "a schema file or folder, OpenAPI, JSON Schema, an address, builtin:NAME or git:REF:PATH"
_WARNINGS_SHOWN = 10
_NEED_A_SCHEMA = (
    *("root", "overlay", "native_formats", "allow_origin"),
    *("out", "only", "templates", "frozen", "parser"),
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
    add_allow_origin(parser)


def add_allow_origin(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="also follow a $ref or a redirect to this https://HOST",
    )


def source(arguments: Namespace, name: str = "schema") -> SchemaSource:
    """What a SCHEMA argument and the options say."""
    return SchemaSource(
        getattr(arguments, name),
        arguments.root,
        arguments.overlay,
        arguments.native_formats,
        tuple(arguments.allow_origin),
    )


def load(
    source: SchemaSource, *, warn: bool = True, omissions: bool = False
) -> "Schema":
    """Read a schema, with progress on a terminal and warnings on stderr."""
    from ..project import loading

    with reporting(omissions=omissions) as (report, progress):
        return loading.load_source(
            source, warn=report if warn else lambda _: None, progress=progress
        )


@contextmanager
def reporting(*, omissions: bool = False) -> Iterator[tuple["Warn", "Progress"]]:
    """Gives what a loader reports to. Its warnings are shown when the block ends.

    `omissions` adds those of what an import does not keep, which are worth saying once.
    """
    warnings: list[Diagnostic] = []
    try:
        with terminal.progress() as progress:
            yield warnings.append, progress
    finally:
        warnings = [each for each in warnings if omissions or not is_omission(each)]
        terminal.report(warnings[:_WARNINGS_SHOWN])
        if rest := warnings[_WARNINGS_SHOWN:]:
            count = terminal.counted(len(rest), "more warning")
            terminal.note(f"... and {count}: `wiresmith lint` lists them all")


def is_omission(warning: Diagnostic) -> bool:
    return warning.rule == "not-kept"


def note_dropped_credentials(source: SchemaSource) -> None:
    """For a command that records an address."""
    if is_web(source.location) and source.name != source.location:
        terminal.note(
            f"recorded as {source.name}, without its credentials: "
            "from now on, give them in WIRESMITH_CREDENTIALS"
        )


def sources(arguments: Namespace) -> list[SchemaSource]:
    """SCHEMA if it is given, or else the schemas of the project."""
    if arguments.schema is not None:
        return [source(arguments)]
    return [entry.source for entry in project(arguments).entries]


def project(arguments: Namespace) -> "Project":
    """The settings that stand in for SCHEMA, and so for the options that go with it."""
    from ..project import settings

    for option in _NEED_A_SCHEMA:
        if getattr(arguments, option, None):
            flag = "--" + option.replace("_", "-")
            hint = "name one, or put the option in the project's settings"
            raise fault(f"{flag} needs a SCHEMA", hint=hint)
    return settings.find()


def add_target(parser: ArgumentParser, targets: Iterable[str]) -> None:
    others = ", ".join(name for name in targets if name != backends.DEFAULT_TARGET)
    help_text = f"{backends.DEFAULT_TARGET} (the default), {others}"
    parser.add_argument("--target", metavar="TARGET", help=help_text)


def add_target_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--frozen", action="store_true", help="immutable, hashable Python models")
    add(
        "--parser", choices=PARSERS, help="what Python parses JSON with (default: json)"
    )


def target(arguments: Namespace) -> str:
    return arguments.target or backends.DEFAULT_TARGET


def target_options(arguments: Namespace) -> Options:
    return Options(arguments.frozen, arguments.parser or Options.parser)


def add_only(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--only",
        action="extend",
        type=_names,
        metavar="A,B",
        help="keep just these types, services or Service.methods, and what they reach",
    )


def _names(text: str) -> list[str]:
    if names := text.replace(",", " ").split():
        return names
    raise ArgumentTypeError("name at least one type")
