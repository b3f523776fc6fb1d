"""What every schema must meet, whichever source it came from."""

from ...ir import Schema
from ...support.diagnostics import Diagnostic
from .. import expressions
from .naming import check_names
from .references import check_references
from .services import check_services
from .shapes import check_shapes

__all__ = ["check", "check_references"]


def check(schema: Schema) -> list[Diagnostic]:
    faults, sound = check_references(schema)
    return [
        *faults,
        *check_names(sound),
        *check_shapes(sound),
        *check_services(sound),
        *expressions.check(sound),
    ]
