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
        schema = graph.subset(schema, [only] if isinstance(only, str) else only)
    return targets.render(schema, target, templates)
