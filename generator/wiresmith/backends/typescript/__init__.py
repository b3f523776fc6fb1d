"""The TypeScript target: types and validators as ES modules, with no dependencies."""

from ... import ir
from ..context import Context
from ..emit.templating import HEADER
from . import client
from .codecs import render_codecs
from .imports import with_imports
from .layout import tidy
from .models import render_models
from .rules import exported_functions, render_rules
from .shapes import render_shapes
from .text import doc_block

_RUNTIME = (
    "builtins",
    "codec",
    "constraints",
    "guards",
    "index",
    "natives",
    "problems",
    "reading",
    "records",
    "shapes",
    "unions",
    "values",
)


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    modules = {
        "index.ts": templates.render(
            "typescript/index.ts.jinja",
            doc=doc_block(schema.doc),
            functions=exported_functions(schema),
            modules=["services", "client"] if schema.services else [],
        ),
        "models.ts": with_imports(render_models(schema, templates)),
        "codecs.ts": with_imports(render_codecs(schema, templates)),
        "_shapes.ts": with_imports(render_shapes(schema, templates)),
        **render_rules(schema, templates),
    }
    files = {path: tidy(text) for path, text in modules.items()}
    files |= client.render(schema, templates)
    for name in _RUNTIME:
        path = f"_runtime/{name}.ts"
        files[path] = templates.source(f"typescript/{path}")
    return {path: f"// {HEADER}\n\n{text}" for path, text in files.items()}
