"""From two sources to the changes between them."""

from os import PathLike

from .. import ir
from ..analysis import review
from .loading import load


def diff(
    old: ir.Schema | str | PathLike[str], new: ir.Schema | str | PathLike[str]
) -> list[review.Change]:
    """The changes, breaking ones first. Takes schemas, or what `load` takes."""
    before, after = (s if isinstance(s, ir.Schema) else load(s) for s in (old, new))
    return review.diff(before, after)
