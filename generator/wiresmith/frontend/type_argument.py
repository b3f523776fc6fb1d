"""The TYPE of a command line: any type expression over a schema's names."""

import json
from dataclasses import replace

from .. import ir
from ..support import documents
from ..support.diagnostics import SchemaError
from . import checks
from .native.form import Form
from .native.type_expressions import parse_type

_NAME = "TypeArgument_"


def read_type(schema: ir.Schema, text: str) -> ir.Type:
    """Raises SchemaError."""
    if text in schema.definitions and not schema.definitions[text].params:
        return ir.Ref(text)
    [node] = documents.parse(json.dumps(text), "TYPE", is_json=True)
    form = Form()
    type_ = parse_type(form, node, ())
    definitions = {**schema.definitions, _NAME: ir.Alias(_NAME, type_)}
    faults = form.diagnostics or checks.check(replace(schema, definitions=definitions))
    if faults:
        raise SchemaError(replace(diagnostic, at=None) for diagnostic in faults)
    return type_
