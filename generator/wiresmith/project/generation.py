"""From a schema to the files of a target."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from .. import backends, ir
from ..ir import directions, graph
from . import output


def generate(
    schema: ir.Schema,
    out: str | PathLike[str],
    target: str = "python",
    only: Iterable[str] | None = None,
    *,
    templates: str | PathLike[str] | None = None,
) -> None:
    """Write a target's files into `out`, which is the package's own folder.

    Raises SchemaError, and then no file has changed.
    """
    files = render(schema, target, only, Path(templates) if templates else None)
    output.write({Path(out): files})


def render(
    schema: ir.Schema,
    target: str,
    only: Iterable[str] | None = None,
    templates: Path | None = None,
) -> dict[str, str]:
    if only is not None:
        if target in backends.TARGETS:
            schema = directions.split(schema)  # So that `only` can name an input type.
        schema = graph.subset(schema, [only] if isinstance(only, str) else only)
    return backends.render(schema, target, templates, examples=_examples)


def _examples(schema: ir.Schema) -> dict[str, Any]:
    from ..analysis.examples.reference import shown_examples

    return shown_examples(schema)
