"""Finding the differences between two schemas. Nothing here decides who is broken."""

from .... import ir
from ..facts import Fact
from . import declarations
from .http.methods import compare_services
from .state import Comparison
from .types import finish


def find_facts(old: ir.Schema, new: ir.Schema) -> list[Fact]:
    comparison = Comparison(old, new)
    declarations.find_renames(comparison)
    compare_services(comparison)
    finish(comparison)
    declarations.compare_definitions(comparison)
    declarations.compare_constants(comparison)
    declarations.compare_functions(comparison)
    declarations.compare_headers(comparison)
    return comparison.facts
