"""What changed between two schemas, whom it breaks, and a payload that proves it."""

from ... import ir
from ...support.collector import gc_paused
from . import declarations
from .changes import Change, Witness
from .comparison import finish
from .facts import Fact
from .judgement import judge
from .review import Review
from .services import compare_services
from .walk import Walk

__all__ = ["Change", "Review", "Witness", "diff"]


def diff(old: ir.Schema, new: ir.Schema) -> list[Change]:
    """The changes, breaking ones first."""
    with gc_paused():
        return judge(old, new, _facts(old, new))


def _facts(old: ir.Schema, new: ir.Schema) -> list[Fact]:
    walk = Walk(old, new)
    declarations.find_renames(walk)
    compare_services(walk)
    finish(walk)
    declarations.compare_definitions(walk)
    declarations.compare_constants(walk)
    declarations.compare_functions(walk)
    declarations.compare_headers(walk)
    return walk.facts
