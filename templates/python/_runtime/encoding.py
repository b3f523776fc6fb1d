"""Models to JSON values. A model's class alone says how it is written."""

from collections.abc import Callable
from math import isfinite
from typing import Any, Final

from .problems import GIVING_UP, TOO_DEEP, Mismatch, ValidationError
from .reading import Run
from .records import Record
from .shapes import ANY
from .values import ATOMS

RECORDS: Final[dict[type, Record]] = {}


def register(record: Record, encoder: Callable[[Any], Any]) -> None:
    RECORDS[record.cls] = record
    ENCODERS[record.cls] = encoder


def encode(value: Any) -> Any:
    kind = type(value)
    if kind in ATOMS:
        return value
    encoder = ENCODERS.get(kind) or inherited(ENCODERS, kind)
    return encoder(value)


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


def inherited(table: dict[type, Any], kind: type) -> Any:
    """The entry of the nearest base class."""
    for base in kind.__mro__:
        if base in table:
            return table[base]
    raise KeyError(kind)


def explain(name: str, model: Any) -> Any:
    """After an encoder gave up: say where the model holds something that is not JSON."""
    run = Run()
    try:
        data = ANY.read(_unchecked(model), None, run)
    except RecursionError:
        raise ValidationError(name, [TOO_DEEP]) from None
    if run.faults:
        raise ValidationError(name, run.faults) from None
    return data


def _unchecked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unchecked(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_unchecked(item) for item in value]
    if hasattr(value, "extra_fields") and not RECORDS.keys().isdisjoint(
        type(value).__mro__
    ):
        data = dict(value.extra_fields or {})
        for key, field in inherited(RECORDS, type(value)).body().fields.items():
            item = getattr(value, field.name)
            if not (field.optional and item is field.absent):
                data[key] = item
        return _unchecked(data)
    try:
        return encode(value)
    except GIVING_UP:
        return value


def _encode_list(items: Any) -> Any:
    return [item if type(item) in ATOMS else encode(item) for item in items]


ENCODERS: Final[dict[type, Callable[[Any], Any]]] = {
    dict: encode_map,
    list: _encode_list,
    tuple: _encode_list,
    float: finite,
    str: str.__str__,
    int: int,
}
