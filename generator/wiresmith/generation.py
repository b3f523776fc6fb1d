"""From a schema to the files of a target."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from . import ir, output, targets
from .ir import graph


def generate(
    schema: ir.Schema,
    out: str | PathLike[str],
    target: str = "python",
    only: Iterable[str] | None = None,
    *,
    templates: str | PathLike[str] | None = None,
) -> None:
    """Write a target's files into `out`, which is the package's own folder."""
    if only is not None:
        schema = graph.subset(schema, only)
    files = targets.render(schema, target, Path(templates) if templates else None)
    output.write(files, Path(out))
