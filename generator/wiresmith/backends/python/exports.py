"""codecs.py and __init__.py: the names that programs import."""

from typing import NamedTuple

from ... import ir
from ...frontend.expressions import is_exported
from ..emit.templating import Templates
from . import models
from .annotations import Annotations
from .imports import Imports, in_export_order
from .naming import PUBLIC, codec_name, private
from .text import docstring, literal


class Codec(NamedTuple):
    name: str
    annotation: str
    shape: str
    params: str


def render_codecs(schema: ir.Schema, templates: Templates) -> str:
    annotations = Annotations(schema, "models.")
    codecs = [
        _codec(annotations, schema.definitions[n]) for n in sorted(schema.definitions)
    ]
    annotations.needs.add("__future__", "annotations")
    if codecs:
        annotations.needs.add(".", "_runtime", "rt")
        annotations.needs.add(".", "_shapes", "shapes")
    exports = in_export_order(codec.name for codec in codecs)
    return templates.render(
        "python/codecs.py.jinja",
        names=literal(exports) if exports else "",
        codecs=[codec for codec in codecs if not codec.params],
        generics=[codec for codec in codecs if codec.params],
        imports=annotations.needs,
    )


def _codec(annotations: Annotations, definition: ir.Definition) -> Codec:
    name, shape = definition.name, f"shapes.{private(definition.name)}"
    arguments = {f"{param.lower()}_codec": param for param in definition.params}
    if len(arguments) < len(definition.params):
        arguments = {f"{param}_codec": param for param in definition.params}
    if arguments:
        shape += f"({', '.join(f'rt.shape_of({each})' for each in arguments)})"
    ref = ir.ref_to(definition)
    params = (f"{a}: rt.Codec[{annotations.name(p)}]" for a, p in arguments.items())
    return Codec(
        codec_name(annotations.schema, name),
        annotations.of(ref),
        shape,
        ", ".join(params),
    )


def render_init(schema: ir.Schema, templates: Templates) -> str:
    sources = {
        ".": ["codecs"],
        "._runtime": list(PUBLIC),
        ".functions": [n for n, f in schema.functions.items() if is_exported(f)],
        ".models": models.exports(schema),
    }
    imports = Imports()
    imports.add(".", "_decoders")
    imports.add(".", "_encoders")
    exports = [imports.add(m, name) for m, each in sources.items() for name in each]
    return templates.render(
        "python/__init__.py.jinja",
        doc=docstring(schema.doc or f"Models and codecs of {schema.name}."),
        imports=imports,
        names=literal(in_export_order(exports)),
    )
