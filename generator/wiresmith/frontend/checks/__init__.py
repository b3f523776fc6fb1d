"""What every schema must meet, whichever source it came from."""

from ...ir import Schema
from ...support.diagnostics import Diagnostic
from .. import expressions
from .naming import check_names
from .references import check_references
from .services import check_services
from .shapes import check_shapes

__all__ = ["check", "check_references", "examine"]


def check(schema: Schema) -> list[Diagnostic]:
    return examine(schema)[0]


def examine(schema: Schema) -> tuple[list[Diagnostic], Schema]:
    """The faults, and the schema with `any` in place of each faulty reference."""
    faults, sound = check_references(schema)
    faults += [
        *check_names(sound),
        *check_shapes(sound),
        *check_services(sound),
        *expressions.check(sound),
    ]
    return faults, sound
