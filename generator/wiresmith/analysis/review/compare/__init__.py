"""Finding the differences between two schemas. Nothing here decides who is broken."""

from .... import ir
from ..facts import Fact
from . import declarations
from .differ import Differ
from .http.methods import compare_services
from .types import finish


def find_facts(old: ir.Schema, new: ir.Schema) -> list[Fact]:
    differ = Differ(old, new)
    declarations.find_renames(differ)
    compare_services(differ)
    finish(differ)
    declarations.compare_definitions(differ)
    declarations.compare_constants(differ)
    declarations.compare_functions(differ)
    declarations.compare_headers(differ)
    return differ.facts
