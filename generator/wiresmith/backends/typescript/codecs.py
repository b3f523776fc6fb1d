"""codecs.ts: a codec for each named type, under the schema's own name for it."""

from typing import NamedTuple

from ... import ir
from ..emit.templating import Templates
from .annotations import Annotations


class Codec(NamedTuple):
    name: str
    params: tuple[str, ...]
    arguments: str
    type: str
    shape: str


def render_codecs(schema: ir.Schema, templates: Templates) -> str:
    codecs = [_codec(schema, d) for _, d in sorted(schema.definitions.items())]
    return templates.render("typescript/codecs.ts.jinja", codecs=codecs)


def _codec(schema: ir.Schema, definition: ir.Definition) -> Codec:
    name, params = definition.name, definition.params
    shapes = ", ".join(f"{param}._shape" for param in params)
    return Codec(
        name,
        params,
        ", ".join(f"{param}: rt.Codec<{param}>" for param in params),
        Annotations(schema, "models.").of(ir.ref_to(definition)),
        f"shapes.{name}({shapes})" if params else f"shapes.{name}",
    )
