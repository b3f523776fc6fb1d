"""What a reader of the API's reference would find no words for."""

from collections import Counter

from ... import ir
from ...ir import graph
from ...support.diagnostics import quote
from ..review import operations
from .findings import Findings, warning


def undescribed_operations(schema: ir.Schema) -> Findings:
    for path, method, _ in operations(schema):
        if not method.doc:
            yield warning(f"{path} has no description", method.at)


def undescribed_parameters(schema: ir.Schema) -> Findings:
    """A path says what its own parameters are."""
    for _, method, _ in operations(schema):
        for parameter in method.parameters:
            named = schema.lookup(parameter.type)
            if not (
                parameter.doc or parameter.place == "path" or (named and named.doc)
            ):
                message = f"the parameter {quote(parameter.key)} has no description"
                yield warning(message, parameter.at)


def undescribed_types(schema: ir.Schema) -> Findings:
    """A type that is used just once is described where it is used."""
    uses = Counter(graph.names_in(graph.all_types(schema)))
    for alias in schema.aliases:
        if isinstance(alias.type, ir.Ref):  # Another name for a class is no use of it.
            uses[alias.type.name] -= 1
    for name, definition in schema.definitions.items():
        if uses[name] > 1 and not definition.doc:
            yield warning(f"{name} has no description", definition.at)
