"""What a target is handed beside the schema."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..ir import Schema
from ..support.diagnostics import Diagnostic
from .emit.templating import Templates

Parser = Literal["json", "jiter", "msgspec"]


@dataclass(frozen=True)
class Options:
    """The settings of one output."""

    frozen: bool = False
    """Whether Python's models are immutable and hashable."""
    parser: Parser = "json"
    """The library that Python's codecs and clients parse JSON with."""


@dataclass(frozen=True)
class Context:
    templates: Templates
    options: Options
    warn: Callable[[Diagnostic], None]
    """Hears of what the target cannot express."""
    examples: Callable[[Schema], Mapping[str, Any]]
    """Gives a believable value of each type, by name, for people to read."""
