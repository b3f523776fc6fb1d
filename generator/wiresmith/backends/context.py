"""What a target is handed beside the schema."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, get_args

from ..support.diagnostics import Diagnostic, fault, quote, suggest

if TYPE_CHECKING:
    from ..ir import Schema
    from .emit.templating import Templates

Parser = Literal["json", "jiter", "msgspec"]
PARSERS: tuple[Parser, ...] = get_args(Parser)


@dataclass(frozen=True)
class Options:
    """The settings of one output."""

    frozen: bool = False
    """Whether Python's models are immutable and hashable."""
    parser: Parser = "json"
    """The library that Python's codecs and clients parse JSON with."""

    def __post_init__(self) -> None:
        if self.parser not in PARSERS:
            hint = suggest(self.parser, PARSERS) or f"choose from {', '.join(PARSERS)}"
            raise fault(f"unknown parser {quote(self.parser)}", hint=hint)

    def stated(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}


@dataclass(frozen=True)
class Context:
    templates: "Templates"
    options: Options
    warn: Callable[[Diagnostic], None]
    """Is told of what the target cannot express."""
    examples: Callable[["Schema"], Mapping[str, Any]]
    """Gives a believable value of each type, by name, for people to read."""
