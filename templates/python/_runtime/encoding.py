"""Models to JSON values. A model's class alone says how it is written."""

from collections.abc import Callable
from math import isfinite
from typing import Any, Final

from .drift import Drift, drift_of
from .loading import load_shapes
from .problems import GIVING_UP, TOO_DEEP, Mismatch, Unwritable, ValidationError
from .reading import Run
from .records import Record
from .shapes import ANY
from .values import ATOMS, identity

RECORDS: Final[dict[type, Record]] = {}


def register(record: Record, encoder: Callable[[Any], Any]) -> None:
    # In this order, another thread that finds the record finds its encoder too.
    ENCODERS[record.cls] = encoder
    RECORDS[record.cls] = record


def record_of(cls: type) -> Record | None:
    """The record of a generated class, or of the nearest one that it extends."""
    for base in cls.__mro__:
        if base not in RECORDS:
            load_shapes(base.__module__)
        if base in RECORDS:
            return RECORDS[base]
    return None


def schema_record(cls: type) -> Record:
    record = record_of(cls)
    if record is None:
        raise TypeError(f"{cls.__name__} is not a record of the schema")
    return record


def encode(value: Any) -> Any:
    kind = type(value)
    if kind in ATOMS:
        return value
    encoder = ENCODERS.get(kind) or _inherited_encoder(kind)
    return encoder(value)


def _inherited_encoder(kind: type) -> Callable[[Any], Any]:
    if record := record_of(kind):
        return ENCODERS[record.cls]
    for base in kind.__mro__:
        if base in ENCODERS:
            return ENCODERS[base]
    raise Mismatch


def encode_map(entries: Any) -> Any:
    data = {**entries}
    for key in entries:
        if type(key) is not str:
            raise Mismatch
        if type(entries[key]) not in ATOMS:
            item = entries[key]
            data[key] = ENCODERS.get(type(item), encode)(item)
    return data


def blank(keys: list[str]) -> dict[str, Any]:
    return dict.fromkeys(keys)


def finite(number: Any) -> Any:
    if isfinite(number):
        return number
    raise Mismatch


def add_extra(data: dict[str, Any], extra: dict[str, Any]) -> None:
    for key, item in extra.items():
        if type(key) is not str:
            raise Mismatch
        if key not in data:
            data[key] = item if type(item) in ATOMS else encode(item)
    if isinstance(extra, Drift):
        _drop_implied(data, extra)
        _add_nulls(data, extra)


def _drop_implied(data: dict[str, Any], drift: Drift) -> dict[str, Any]:
    """A key that did not come is written only once its value has changed."""
    for key, implied in drift.implied.items():
        if key in data and identity(data[key]) == identity(with_drift(implied)):
            del data[key]
    return data


def _add_nulls(data: dict[str, Any], drift: Drift) -> None:
    for key in sorted(drift.nulls):
        data.setdefault(key, None)


def encode_carefully(name: str, model: Any) -> Any:
    """After an encoder gave up: write the model, or say where it is not JSON."""
    run = Run()
    try:
        data = ANY.read(with_drift(model), None, run)
    except RecursionError:
        raise ValidationError(name, [TOO_DEEP]) from None
    if run.faults:
        raise ValidationError(name, run.faults) from None
    return data


def with_drift(value: Any) -> Any:
    """Encode what can be encoded. Each object that has drifted becomes a `Drift`."""
    if isinstance(value, (list, tuple)):
        return [with_drift(item) for item in value]
    if isinstance(value, dict):
        entries = value
    elif record := record_of(type(value)):
        entries = _entries(record, value)
    else:
        try:
            return encode(value)
        except Unwritable as error:
            return error
        except GIVING_UP:
            return value
    data = {key: with_drift(item) for key, item in entries.items()}
    drift = drift_of(value)
    if drift.implied or drift.missing or drift.nulls or drift.undeclared:
        return drift.holding(_drop_implied(data, drift))
    return data


def _entries(record: Record, model: Any) -> dict[str, Any]:
    entries, drift = {}, drift_of(model)
    for key, field in record.body().fields.items():
        if key not in drift.missing or hasattr(model, field.name):
            item = getattr(model, field.name)
            if not (field.optional and item is field.absent):
                entries[key] = item
    for key, item in (model.extra_fields or {}).items():
        entries.setdefault(key, item)
    _add_nulls(entries, drift)
    return entries


def _encode_list(items: Any) -> Any:
    return [item if type(item) in ATOMS else encode(item) for item in items]


ENCODERS: Final[dict[type, Callable[[Any], Any]]] = {
    dict: encode_map,
    Drift: lambda entries: _drop_implied(encode_map(entries), entries),
    list: _encode_list,
    tuple: _encode_list,
    float: finite,
    str: str.__str__,
    int: int,
}
