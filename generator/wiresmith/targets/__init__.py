"""Each target turns a checked schema into files: a mapping of relative path to text."""

from importlib import import_module
from pathlib import Path

from ..collector import gc_paused
from ..diagnostics import fault, quote, suggest
from ..ir import Schema
from ..templating import Templates

TARGETS = ("python", "typescript", "jsonschema", "markdown", "pydantic", "msgspec")


def render(
    schema: Schema, target: str, templates: Path | None = None
) -> dict[str, str]:
    if target not in TARGETS:
        raise fault(f"unknown target {quote(target)}", hint=suggest(target, TARGETS))
    module = import_module(f".{target}", __name__)
    with gc_paused():
        files: dict[str, str] = module.render(schema, Templates(templates))
    return files
