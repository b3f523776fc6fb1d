"""Typed, validating models from one schema."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .support.diagnostics import Diagnostic, SchemaError

if TYPE_CHECKING:
    from .ir import Schema
    from .project.generation import generate
    from .project.loading import load
    from .project.reviewing import diff
    from .project.sampling import example, examples

__all__ = [
    "Diagnostic",
    "Schema",
    "SchemaError",
    "diff",
    "example",
    "examples",
    "generate",
    "load",
]

_MODULES = {
    "Schema": "ir",
    "diff": "project.reviewing",
    "example": "project.sampling",
    "examples": "project.sampling",
    "generate": "project.generation",
    "load": "project.loading",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that each command pays only for what it runs.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
