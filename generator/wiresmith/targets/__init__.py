"""Each target turns a checked schema into files: a mapping of relative path to text."""

from functools import cache
from importlib import import_module
from pathlib import Path

from ..collector import gc_paused
from ..diagnostics import fault, quote, suggest
from ..ir import Schema
from ..templating import Templates

TARGETS = ("python", "typescript", "jsonschema", "markdown", "pydantic", "msgspec")

_builtin_templates = cache(Templates)


def render(
    schema: Schema, target: str, templates: Path | None = None
) -> dict[str, str]:
    """`templates` is the user's folder, which overrides templates and adds targets."""
    with gc_paused():
        if templates is None:
            return _render_builtin(schema, target, _builtin_templates())
        from . import custom

        own = Templates(templates, {"schema": custom.describe(schema)})
        if target not in TARGETS and own.own(target):
            return custom.render(target, own)
        try:
            files = _render_builtin(schema, target, own)
        except ValueError as error:
            # The formatter reads what the templates wrote.
            if not (overrides := own.own(target)):
                raise
            message = f"the output of {', '.join(overrides)} is malformed: {error}"
            raise fault(message) from None
        own.refuse_strays(target)
        return files


def _render_builtin(
    schema: Schema, target: str, templates: Templates
) -> dict[str, str]:
    if target not in TARGETS:
        hint = suggest(target, TARGETS) or f"the targets are {', '.join(TARGETS)}"
        raise fault(f"unknown target {quote(target)}", hint=hint)
    module = import_module(f".{target}", __name__)
    files: dict[str, str] = module.render(schema, templates)
    return files
