"""Each target turns a checked schema into files: a mapping of relative path to text."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ..ir import Schema, directions
from ..support.collector import gc_paused
from ..support.diagnostics import Diagnostic, fault, quote, suggest
from .context import Context, Options
from .emit.templating import Templates

TARGETS = {
    "python": "python",
    "typescript": "typescript",
    "jsonschema": "jsonschema",
    "markdown": "markdown",
    "pydantic": "datamodels.pydantic",
    "msgspec": "datamodels.msgspec",
}
"""Each target, with the module that has its `render`."""

_builtin_templates = cache(Templates)


def render(
    schema: Schema,
    target: str,
    templates: Path | None = None,
    options: Options | None = None,
    *,
    warn: Callable[[Diagnostic], None] = lambda _: None,
    examples: Callable[[Schema], Mapping[str, Any]] = lambda _: {},
) -> dict[str, str]:
    """`templates` is the user's folder, which overrides templates and adds targets."""
    context = Context(_builtin_templates(), options or Options(), warn, examples)
    with gc_paused():
        if templates is None:
            return _render_builtin(schema, target, context)
        from . import custom

        own = Templates(templates, {"schema": custom.describe(schema)})
        if target not in TARGETS and own.own(target):
            return custom.render(target, own)
        try:
            files = _render_builtin(schema, target, replace(context, templates=own))
        except ValueError as error:
            # The formatter reads what the templates wrote.
            if not (overrides := own.own(target)):
                raise
            message = f"the output of {', '.join(overrides)} is malformed: {error}"
            raise fault(message) from None
        own.refuse_strays(target)
        return files


def _render_builtin(schema: Schema, target: str, context: Context) -> dict[str, str]:
    if target not in TARGETS:
        hint = suggest(target, TARGETS) or f"the targets are {', '.join(TARGETS)}"
        raise fault(f"unknown target {quote(target)}", hint=hint)
    schema = directions.split(schema)
    module = import_module(f".{TARGETS[target]}", __name__)
    files: dict[str, str] = module.render(schema, context)
    return files
