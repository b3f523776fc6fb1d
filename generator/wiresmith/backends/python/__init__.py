"""The Python target: dataclasses and codecs that need the standard library alone."""

from ... import ir
from ..context import Context
from ..emit.templating import HEADER, Templates
from . import client, rules
from .decoders import render_decoders
from .encoders import render_encoders
from .exports import render_codecs, render_init
from .layout import tidy
from .models import render_models
from .shapes import render_shapes

_RUNTIME = (
    "__init__",
    "codec",
    "json_schema",
    "pydantic_hooks",
    "type_hints",
    "constraints",
    "drift",
    "encoding",
    "exact",
    "fast",
    "model",
    "parser",
    "problems",
    "reading",
    "records",
    "requests",
    "shapes",
    "subclasses",
    "unions",
    "values",
)


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    modules = {
        path: text if path.startswith("_runtime/") else tidy(text)
        for path, text in render_modules(schema, templates).items()
    }
    modules |= client.render(schema, templates)
    files = {path: f"# {HEADER}\n{text}" for path, text in modules.items()}
    return {**files, "py.typed": ""}


def render_modules(
    schema: ir.Schema, templates: Templates, *, reads_only: bool = False
) -> dict[str, str]:
    """The models and codecs: code that runs, though long lines are not wrapped yet.

    `reads_only` leaves out what validating does not need, which is most of the code.
    """
    straight = ir.Schema(schema.name) if reads_only else schema
    decoders, slow_types = render_decoders(straight, templates)
    shapes = render_shapes(schema, slow_types, templates)
    runtime = (*_RUNTIME, "natives") if "import natives" in shapes else _RUNTIME
    return {
        "__init__.py": render_init(schema, templates),
        "models.py": render_models(schema, templates, reads_only),
        "codecs.py": render_codecs(schema, templates),
        "_decoders.py": decoders,
        "_encoders.py": render_encoders(straight, templates),
        "_shapes.py": shapes,
        **rules.render(schema, templates),
        **{
            f"_runtime/{name}.py": templates.source(f"python/_runtime/{name}.py")
            for name in runtime
        },
    }
