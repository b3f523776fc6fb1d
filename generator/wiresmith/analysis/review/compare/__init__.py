"""Finding the differences between two schemas. Nothing here decides who is broken."""

from .... import ir
from ..facts import Fact
from . import declarations, definitions
from .differ import Differ
from .http.methods import compare_services
from .left_out import compare_left_out
from .renames import note_moves
from .types import finish


def find_facts(old: ir.Schema, new: ir.Schema) -> list[Fact]:
    differ = Differ(old, new)
    definitions.compare_roots(differ)
    definitions.find_renames(differ)
    compare_services(differ)
    finish(differ)
    definitions.compare_definitions(differ)
    declarations.compare_constants(differ)
    declarations.compare_functions(differ)
    declarations.compare_headers(differ)
    compare_left_out(differ)
    note_moves(differ)
    return differ.facts
