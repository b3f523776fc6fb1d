"""The public face of a type: its codec, and the same methods on its model."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .encoding import ENCODERS, RECORDS, encode, explain, inherited
from .problems import GIVING_UP, TOO_DEEP, Problem, ValidationError
from .reading import Run, Shape

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

_FAILURES = (*GIVING_UP, RecursionError)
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
        model: T
        if decoder := self._shape.decoder:
            try:
                model = decoder(data)
                return model
            except _FAILURES:
                pass
        model = _read_carefully(self._shape, data, lenient)
        return model

    def from_json(self, text: str | bytes | bytearray, *, lenient: bool = False) -> T:
        return self.from_dict(_parse(self._shape.name, text), lenient=lenient)

    def to_dict(self, model: T) -> Any:
        """The JSON value of a model."""
        try:
            return ENCODERS.get(type(model), encode)(model)
        except _FAILURES:
            return explain(self._shape.name, model)

    def to_json(self, model: T) -> str:
        try:
            return _dumps(encode(model))
        except _FAILURES:
            return _dumps(explain(self._shape.name, model))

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
        codec: Codec[Self] = _CODECS.get(cls) or _codec_of(cls)
        model = codec.from_dict(data, lenient=lenient)
        if type(model) is cls:
            return model
        return cls(**{f.name: getattr(model, f.name) for f in fields(model)})

    @classmethod
    def from_json(cls, text: str | bytes | bytearray, *, lenient: bool = False) -> Self:
        return cls.from_dict(_parse(cls.__name__, text), lenient=lenient)

    def to_dict(self) -> dict[str, Any]:
        encoder: Callable[[Any], dict[str, Any]] = ENCODERS.get(type(self), encode)
        try:
            return encoder(self)
        except _FAILURES:
            return dict(explain(type(self).__name__, self))

    def to_json(self) -> str:
        return _codec_of(type(self)).to_json(self)


_CODECS: dict[type, Codec[Any]] = {}


def _codec_of(cls: type) -> Codec[Any]:
    if cls not in _CODECS:
        _CODECS[cls] = Codec(inherited(RECORDS, cls))
    return _CODECS[cls]


def _read_carefully(shape: Shape, data: object, lenient: bool) -> Any:
    run = Run(fast=shape.decoder is None, lenient=lenient)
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
