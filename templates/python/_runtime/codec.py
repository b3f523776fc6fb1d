"""The public face of a type: its codec, and the same methods on its model."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .encoding import RECORDS, encode, explain, inherited
from .problems import GIVING_UP, TOO_DEEP, Problem, ValidationError
from .reading import Run, Shape

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

_dumps = json.JSONEncoder(
    allow_nan=False, check_circular=False, separators=(",", ":")
).encode


class Codec(Generic[T]):
    """Reads, writes and validates the values of one type."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape

    def __repr__(self) -> str:
        return f"<codec of {self._shape.name}>"

    def from_dict(self, data: object, *, lenient: bool = False) -> T:
        """The model of a JSON value. Raises ValidationError."""
        model: T = _from_dict(self._shape, data, lenient)
        return model

    def from_json(self, text: str | bytes | bytearray, *, lenient: bool = False) -> T:
        return self.from_dict(_parse(self._shape.name, text), lenient=lenient)

    def to_dict(self, model: T) -> Any:
        """The JSON value of a model."""
        return _to_dict(self._shape.name, model)

    def to_json(self, model: T) -> str:
        return _to_json(self._shape.name, model)

    def validate(
        self, data: object, *, lenient: bool = False, undeclared: bool = False
    ) -> list[Problem]:
        """Every problem, with broken expectations and, if asked, undeclared keys."""
        run = Run(lenient=lenient, expects=not lenient, undeclared=undeclared)
        _read(self._shape, data, run)
        return list(dict.fromkeys(run.faults + run.findings))


def shape_of(codec: Codec[Any]) -> Shape:
    return codec._shape


def default_of(cls: type, key: str) -> Any:
    return RECORDS[cls].decode_default(key)


@dataclass(slots=True, kw_only=True)
class Model:
    """The base of every record."""

    extra_fields: dict[str, Any] | None = field(default=None, repr=False)
    """The keys that the schema does not declare. They are written back."""

    @classmethod
    def from_dict(cls, data: object, *, lenient: bool = False) -> Self:
        """The model of a JSON object. Raises ValidationError."""
        record = RECORDS.get(cls)
        model: Self = _from_dict(record or inherited(RECORDS, cls), data, lenient)
        if record:
            return model
        return cls(**{f.name: getattr(model, f.name) for f in fields(model)})

    @classmethod
    def from_json(cls, text: str | bytes | bytearray, *, lenient: bool = False) -> Self:
        return cls.from_dict(_parse(cls.__name__, text), lenient=lenient)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = _to_dict(None, self)
        return data

    def to_json(self) -> str:
        return _to_json(None, self)


def _from_dict(shape: Shape, data: object, lenient: bool) -> Any:
    decoder = shape.decoder
    if decoder is not None:
        try:
            return decoder(data)
        except _FAILURES:
            pass
    run = Run(fast=decoder is None, lenient=lenient)
    model = _read(shape, data, run)
    if run.faults:
        raise ValidationError(shape.name, dict.fromkeys(run.faults))
    return model


def _read(shape: Shape, data: object, run: Run) -> Any:
    try:
        return shape.read(data, None, run)
    except RecursionError:
        run.faults = [TOO_DEEP]
        return None


def _parse(name: str, text: str | bytes | bytearray) -> Any:
    # NaN and Infinity get through, for the shapes to refuse with their pointers.
    try:
        return json.loads(text)
    except ValueError as error:
        raise ValidationError(name, [Problem("", f"is not JSON: {error}")]) from None
    except RecursionError:
        raise ValidationError(name, [TOO_DEEP]) from None


def _to_dict(name: str | None, model: object) -> Any:
    try:
        return encode(model)
    except _FAILURES:
        return explain(name or type(model).__name__, model)


def _to_json(name: str | None, model: object) -> str:
    try:
        return _dumps(encode(model))
    except _FAILURES:
        return _dumps(explain(name or type(model).__name__, model))


_FAILURES = (*GIVING_UP, RecursionError)
