"""The TypeScript target: types, validators and a client as ES modules.

Each generated file is a template in `templates/typescript`, and a `Module` that records
what the file imports. The modules here turn the IR and the plans into the structure that
a template lays out. The field `tags?: list[string]` becomes

    models.py    tags?: string[];                                      in models.ts
    shapes.py    ["tags", rt.list(rt.string), "optional"],             in _shapes.ts
    guards.py    (value.tags === undefined || rt.isList(value.tags, ...))

A guard vouches quickly for a plainly valid value. Any other goes to the careful reader in
`_runtime/`, which interprets the shape.
"""

from ... import ir
from ..context import Context
from ..emit.templating import HEADER
from . import client
from .models import render_codecs, render_models
from .module import Module
from .rules import exported_functions, render_rules
from .shapes import render_shapes
from .text import doc_block

_RUNTIME = """
    builtins codec constraints drift files guards index json natives problems reading
    records shapes unions values
"""


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    client_files, client_exports = client.render(schema, templates)
    files = {
        "index.ts": Module(schema, "index").write(
            templates,
            comment=doc_block(schema.doc),
            functions=exported_functions(schema),
            clients=client_exports,
        ),
        "models.ts": render_models(schema, templates),
        "codecs.ts": render_codecs(schema, templates),
        "_shapes.ts": render_shapes(schema, templates),
        **render_rules(schema, templates),
        **client_files,
    }
    for name in _RUNTIME.split():
        path = f"_runtime/{name}.ts"
        files[path] = templates.source(f"typescript/{path}")
    return {path: f"// {HEADER}\n\n{text}" for path, text in files.items()}
