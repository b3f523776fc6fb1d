"""The named things that a schema declares."""

import typing
from dataclasses import dataclass, field
from typing import TypeAlias

from ..support import names
from ..support.diagnostics import Position
from .constraints import UNCONSTRAINED, Constraints
from .types import ANY, NEVER, Param, Ref, Type
from .values import Value


@dataclass(frozen=True, slots=True, kw_only=True)
class Declared:
    doc: str = ""
    deprecated: str | None = None
    """Why, or what to use instead; empty if it is deprecated without a reason."""
    renamed_from: str | None = None
    at: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Field(Declared):
    key: str
    type: Type
    optional: bool = False
    default: Value | None = None
    python_name: str | None = None
    """Only where the field sets one; `Schema.python_name` has the answer for all."""
    access: typing.Literal["read_only", "write_only"] | None = None
    examples: tuple[Value, ...] = ()
    withheld: bool = False
    """After `directions.split`: whether it is optional only as responses leave it out."""

    @property
    def required(self) -> bool:
        """Whether a value without this key is invalid."""
        return not self.optional and self.default is None


@dataclass(frozen=True, slots=True)
class Rule(Declared):
    name: str
    source: str
    source_at: Position | None = field(default=None, compare=False, repr=False)
    message: str = ""
    """What a value that breaks it is told."""


@dataclass(frozen=True, slots=True)
class Record(Declared):
    """As declared. `Schema.flatten` adds what it inherits."""

    name: str
    fields: tuple[Field, ...] = ()
    params: tuple[str, ...] = ()
    extends: Ref | None = None
    extra: Type = ANY
    """The type of the values under undeclared keys."""
    constraints: Constraints = UNCONSTRAINED
    typed_dict: bool = False
    rules: tuple[Rule, ...] = ()
    expects: tuple[Rule, ...] = ()
    examples: tuple[Value, ...] = ()
    states_any_extra: bool = False
    """Whether `extra: any` is written out, which says that undeclared keys are sent."""

    @property
    def closed(self) -> bool:
        return self.extra == NEVER


@dataclass(frozen=True, slots=True)
class Alias(Declared):
    name: str
    type: Type
    params: tuple[str, ...] = ()
    examples: tuple[Value, ...] = ()


@dataclass(frozen=True, slots=True)
class Term(Declared):
    value: str


@dataclass(frozen=True, slots=True)
class Vocabulary(Declared):
    name: str
    terms: tuple[Term, ...]
    listed_as: str | None = None
    open: bool = False
    """Whether any string is a value, and the terms are only the known ones."""
    params: typing.ClassVar[tuple[str, ...]] = ()

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(term.value for term in self.terms)

    @property
    def list_name(self) -> str:
        return self.listed_as or names.list_name(self.name)


Definition: TypeAlias = Record | Alias | Vocabulary


def ref_to(definition: Definition) -> Ref:
    """As it is seen from within: `Page[T]`."""
    return Ref(definition.name, tuple(map(Param, definition.params)))


@dataclass(frozen=True, slots=True)
class Constant(Declared):
    name: str
    value: Value


@dataclass(frozen=True, slots=True)
class Function(Declared):
    name: str
    params: tuple[tuple[str, Type], ...]
    returns: Type
    source: str
    source_at: Position | None = field(default=None, compare=False, repr=False)

    def types(self) -> list[Type]:
        return [*(type_ for _, type_ in self.params), self.returns]


@dataclass(frozen=True, slots=True)
class About:
    """What a published description says of the API as a whole."""

    title: str = ""
    summary: str = ""
    docs_url: str = ""
    terms_url: str = ""
    contact_name: str = ""
    contact_email: str = ""
    contact_url: str = ""
    license: str = ""
    license_id: str = ""
    """An SPDX expression."""
    license_url: str = ""


class LeftOut(typing.NamedTuple):
    """A type or a method of an imported source that could not be read."""

    source: Value
    at: Position


@dataclass(frozen=True, slots=True)
class Naming:
    wire: typing.Literal["snake_case", "camelCase", "any"] = "any"
    exceptions: tuple[tuple[str, str], ...] = ()
    """Wire keys, each with its Python name."""
    at: Position | None = field(default=None, compare=False, repr=False)
