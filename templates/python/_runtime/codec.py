"""The public face of a type: its codec."""

from __future__ import annotations

import json
from typing import Any, Generic, TypeVar, get_origin

from .encoding import (
    ENCODERS,
    encode,
    encode_carefully,
    record_of,
    schema_record,
)
from .exact import parse_json
from .fast import LENIENT, STRICT, Mode
from .parser import REFUSES_INFINITY, parse
from .problems import GIVING_UP, TOO_DEEP, Problem, ValidationError
from .pydantic_hooks import core_schema
from .reading import Run, Shape
from .records import Record
from .shapes import ANY

T = TypeVar("T")

FAILURES = (*GIVING_UP, RecursionError)
_PARSED = Mode(owned=REFUSES_INFINITY)
_PARSED_LENIENT = Mode(lenient=True, owned=REFUSES_INFINITY)
_ENCODED = Mode(owned=True)
_dumps = json.JSONEncoder(
    allow_nan=False, check_circular=False, separators=(",", ":")
).encode


class Codec(Generic[T]):
    """Reads, writes and validates the values of one type."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._cls = shape.cls if isinstance(shape, Record) else None

    def __repr__(self) -> str:
        return f"<codec of {self._shape.name}>"

    def from_dict(self, data: object, *, lenient: bool = False) -> T:
        """The model of a JSON value. Raises ValidationError."""
        model: T
        shape = self._shape
        try:
            model = (shape.decoder or shape.decode)(
                data, LENIENT if lenient else STRICT
            )
            return model
        except FAILURES:
            pass
        model = _read_or_raise(shape, data, lenient)
        return model

    def from_json(self, text: str | bytes | bytearray, *, lenient: bool = False) -> T:
        """The model of a JSON text. Raises ValidationError."""
        model: T
        shape, mode = self._shape, _PARSED_LENIENT if lenient else _PARSED
        try:
            model = (shape.decoder or shape.decode)(parse(text), mode)
            return model
        except FAILURES:
            pass
        model = _read_or_raise(shape, _parse_exactly(shape.name, text), lenient)
        return model

    def to_dict(self, model: T) -> Any:
        """The JSON value of a model."""
        kind = type(model)
        try:
            data = ENCODERS.get(kind, encode)(model)
        except FAILURES:
            data = encode_carefully(self._shape.name, model)
        if kind is not self._cls and self._cls is not None:
            _check_subtype(self._shape, model, data)
        return data

    def to_json(self, model: T) -> str:
        data = self.to_dict(model)
        try:
            return _dumps(data)
        except FAILURES:
            return _dumps(encode_carefully(self._shape.name, model))

    def validate(
        self, data: object, *, lenient: bool = False, undeclared: bool = False
    ) -> list[Problem]:
        """Every problem, with broken expectations and, if asked, undeclared keys."""
        run = Run(lenient=lenient, expects=not lenient, undeclared=undeclared)
        read(self._shape, data, run)
        return list(dict.fromkeys(run.faults + run.findings))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        """`Annotated[Payment, codecs.Payment]` has pydantic read and write with this."""
        cls = get_origin(source) or source
        if not (self._cls and isinstance(cls, type) and issubclass(cls, self._cls)):
            cls = self._cls
        return core_schema(self._shape, cls, self._read_mixed, self._write_valid)

    def _read_mixed(self, value: Any) -> T:
        """A handler's result may be JSON data with models in it."""
        try:
            return self.from_dict(value)
        except ValidationError:
            try:
                data = encode(value)
            except FAILURES:
                data = value
            if data is value or data == value:
                raise
        return self.from_dict(data)

    def _write_valid(self, model: T) -> Any:
        """Constructors check nothing, so this is where an invalid model is stopped."""
        data = self.to_dict(model)
        if not is_plainly_valid(self._shape, data):
            _read_or_raise(self._shape, data, lenient=False)
        return data


def shape_of(codec: Codec[Any]) -> Shape:
    return codec._shape


def default_of(cls: type, key: str) -> Any:
    return schema_record(cls).decode_default(key)


def is_plainly_valid(shape: Shape, encoded: Any) -> bool:
    """Whether the fast path accepts what an encoder wrote, which is finite JSON."""
    try:
        (shape.decoder or shape.decode)(encoded, _ENCODED)
    except FAILURES:
        return False
    return True


def read(shape: Shape, data: object, run: Run) -> Any:
    try:
        return shape.read(data, None, run)
    except RecursionError:
        run.faults = [TOO_DEEP]
        return None


def _read_or_raise(shape: Shape, data: object, lenient: bool) -> Any:
    run = Run(lenient=lenient)
    if lenient:  # One odd item of a page leaves the others on the fast path.
        run.decoder_levels = 4
    model = read(shape, data, run)
    if run.faults:
        raise ValidationError(shape.name, dict.fromkeys(run.faults))
    return model


def _parse_exactly(name: str, text: str | bytes | bytearray) -> Any:
    try:
        return parse_json(text)
    except ValueError as error:
        raise ValidationError(name, [Problem("", f"is not JSON: {error}")]) from None
    except RecursionError:
        raise ValidationError(name, [TOO_DEEP]) from None


def _check_subtype(base: Shape, model: Any, data: Any) -> None:
    """A subtype's own keys are written, so the base must admit them."""
    assert isinstance(base, Record)
    own = record_of(type(model))
    if own is not None and base.body().extra is not ANY:
        run = Run()
        base.read_extra({k: data[k] for k in data if k in own.declared()}, None, run)
        if run.faults:
            raise ValidationError(base.name, run.faults)
