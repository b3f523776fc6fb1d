"""From a schema to the files of a target."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from .. import backends, ir
from ..backends.context import Options, Parser
from ..ir import directions, graph
from . import output
from .loading import Warn, python_warning
from .settings import Output


def generate(
    schema: ir.Schema,
    out: str | PathLike[str],
    target: str = backends.DEFAULT_TARGET,
    only: Iterable[str] | None = None,
    *,
    templates: str | PathLike[str] | None = None,
    frozen: bool = False,
    parser: Parser = "json",
    warn: Warn = python_warning,
) -> None:
    """Write a target's files into `out`, which is the package's own folder.

    Raises SchemaError, and then no file has changed.
    """
    names = None if only is None else [only] if isinstance(only, str) else list(only)
    folder = Path(templates) if templates else None
    wanted = Output(Path(out), target, names, folder, Options(frozen, parser))
    output.write({Path(out): render(schema, wanted, warn)})


def render(schema: ir.Schema, wanted: Output, warn: Warn) -> dict[str, str]:
    if wanted.only is not None:  # Prepared first, so that it can name an input type.
        schema = select(backends.prepare(schema, wanted.target), wanted.only)
    return backends.render(
        schema,
        wanted.target,
        wanted.templates,
        wanted.options,
        warn=warn,
        examples=_examples,
    )


def select(schema: ir.Schema, only: Iterable[str]) -> ir.Schema:
    """The part of a schema that `only` names. `RecipeInput` is declared by `Recipe`."""
    inputs = schema.inputs or directions.input_names(schema)
    declared_as = {input_name: name for name, input_name in inputs.items()}
    return graph.subset(schema, [declared_as.get(name, name) for name in only])


def _examples(schema: ir.Schema) -> dict[str, Any]:
    from ..analysis.examples.reference import shown_examples

    return shown_examples(schema)
