"""The JSON Schema target: one file, with every type under `$defs`."""

import json

from ... import ir
from ..context import Context
from ..emit.templating import HEADER
from .document import DIALECT, Writer


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    document = {
        "$schema": DIALECT,
        "$comment": HEADER,
        "title": f"{schema.name} {schema.version}".strip(),
        **({"description": schema.doc} if schema.doc else {}),
        "$defs": Writer(schema).definitions(),
    }
    text = json.dumps(document, ensure_ascii=False, indent=2)
    # Half a surrogate pair has no UTF-8, and Python's escape for it is JSON's too.
    return {"schema.json": text.encode(errors="backslashreplace").decode() + "\n"}
