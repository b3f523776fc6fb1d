"""From a schema to the files of a target."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from typing import Any

from .. import backends, ir
from ..backends.context import Options, Parser
from ..backends.emit.templating import HEADER
from ..support.names import snake_case
from . import output
from .loading import Warn, python_warning
from .output import ledger
from .output.comparing import GIT_ATTRIBUTES
from .selection import select
from .settings import Output, SchemaEntry


def generate(
    schema: ir.Schema,
    out: str | PathLike[str],
    target: str = backends.DEFAULT_TARGET,
    only: Iterable[str] | None = None,
    *,
    templates: str | PathLike[str] | None = None,
    frozen: bool = False,
    parser: Parser = "json",
    force: bool = False,
    warn: Warn = python_warning,
) -> None:
    """Write a target's files into `out`, which is the package's own folder.

    `force` overwrites edits, or another output. Raises SchemaError, and then no file has changed.
    """
    names = None if only is None else [only] if isinstance(only, str) else list(only)
    folder = Path(templates) if templates else None
    wanted = Output(Path(out), target, names, folder, Options(frozen, parser))
    rendered = output.Rendered(render(schema, wanted, warn), target, schema.name)
    output.write({Path(out): rendered}, force=force, warn=warn)


def render_entry(
    schema: ir.Schema, entry: SchemaEntry, warn: Warn
) -> dict[Path, output.Rendered]:
    """Each of a schema's outputs, by its folder."""
    path = entry.source.local_path
    source = str(path.resolve()) if path else entry.source.name
    return {
        each.out
        or default_folder(schema.name, each.target): output.Rendered(
            render(schema, each, warn), each.target, schema.name, source
        )
        for each in entry.outputs
    }


def default_folder(schema_name: str, target: str) -> Path:
    """Each target has its own, so that a second one replaces nothing."""
    if target != backends.DEFAULT_TARGET:
        schema_name += f" {target}"
    return Path(snake_case(schema_name) or "models")


def render(schema: ir.Schema, wanted: Output, warn: Warn) -> dict[str, str]:
    if wanted.only is not None:  # Prepared first, so that it can name an input type.
        schema = select(backends.prepare(schema, wanted.target), wanted.only)
    files = backends.render(
        schema,
        wanted.target,
        wanted.templates,
        wanted.options,
        warn=warn,
        examples=_examples,
    )
    return _git_attributes(files, wanted.target) | files


def _git_attributes(files: Iterable[str], target: str) -> dict[str, str]:
    """GitHub folds marked files away, so that a pull request shows the models first.

    Each is named in full, since a pattern could match a file of the user's.
    """
    row = backends.TARGETS.get(target)
    if not (row and row.reviewed):
        return {}
    lines = (
        f"/{name} linguist-generated\n"
        for name in sorted([*files, ledger.FILE])
        if not any(fnmatchcase(name, pattern) for pattern in row.reviewed)
    )
    return {GIT_ATTRIBUTES: f"# {HEADER}\n{''.join(lines)}"}


def _examples(schema: ir.Schema) -> dict[str, Any]:
    from ..analysis.examples.reference import shown_examples

    return shown_examples(schema)
