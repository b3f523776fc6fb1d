"""The Python target: dataclasses and codecs that need the standard library alone.

`type Pet {name: string}` becomes four things: the dataclass `Pet` in models.py, its shape
in _shapes.py for the runtime's careful reader, `decode_Pet` in _decoders.py for the fast
path, and `encode_Pet` in _encoders.py. A large schema is split by `plan.modules`: the
class then goes to models/pet.py, and the other three to _shapes/pet.py.

The modules here turn the plan into what the templates under `templates/python` print.
"""

from ... import ir
from ...plan import modules
from ..context import Context
from ..emit.templating import HEADER
from .files import Files

# A user's version of one of these expects to be the whole module.
_UNSPLIT = {f"python/{name}.py.jinja" for name in ("__init__", "codecs", "models")}


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    split = modules.is_split(schema) and _UNSPLIT.isdisjoint(templates.own("python"))
    files = Files(schema, context, split=split).all()
    if schema.services:
        from . import client

        files |= client.render(schema, templates)
    return {path: f"# {HEADER}\n{text}" for path, text in files.items()} | {
        "py.typed": ""
    }
