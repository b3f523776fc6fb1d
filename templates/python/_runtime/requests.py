"""A model as the data of a request: without read-only keys, and valid."""

from functools import lru_cache
from typing import Any

from .codec import FAILURES, is_plainly_valid, read
from .constraints import Constrained, Formatted
from .drift import drift_of
from .encoding import encode, encode_carefully, with_drift
from .problems import ValidationError
from .reading import Run, Shape
from .records import Record
from .shapes import Alias, ListOf, MapOf, Nullable, TupleOf
from .traversal import parts_of, records_in
from .unions import Union, ranked


def request_data(shape: Shape, model: Any) -> Any:
    """The JSON value to send for a model. Raises ValidationError.

    A `Recipe` may stand where `shape` has a `RecipeInput`. What lenient reading has
    admitted is no fault here, so that a program can send back what it was sent.
    """
    try:
        data = _writable(shape, encode(model))
        if is_plainly_valid(shape, data):
            return data
    except FAILURES:
        encode_carefully(shape.name, model)  # This raises for what JSON cannot hold.
    data, run = _writable(shape, with_drift(model)), _request_run()
    read(shape, data, run)
    if run.faults:
        raise ValidationError(shape.name, dict.fromkeys(run.faults))
    return encode(data)


def _request_run() -> Run:
    run = Run()
    run.is_request = True
    return run


@lru_cache(maxsize=4096)
def _holds_read_only(shape: Shape) -> bool:
    return any(record.body().read_only for record in records_in(shape))


def _writable(
    shape: Shape, value: Any, done: dict[tuple[Shape, int], Any] | None = None
) -> Any:
    """The value without its read-only keys. `done` keeps nested unions linear."""
    if not (isinstance(value, (list, dict)) and _holds_read_only(shape)):
        return value
    done = {} if done is None else done
    match shape, value:
        case Record(), dict():
            body, entries = shape.body(), {}
            for key, item in value.items():
                if key not in body.read_only:
                    inner = body.fields[key].shape if key in body.keys else body.extra
                    entries[key] = _writable(inner, item, done)
            return entries if type(value) is dict else drift_of(value).holding(entries)
        case MapOf(), dict():
            return {k: _writable(shape.item, item, done) for k, item in value.items()}
        case ListOf(), list():
            return [_writable(shape.item, item, done) for item in value]
        case TupleOf(), list() if len(value) == len(shape.items):
            return [_writable(*pair, done) for pair in zip(shape.items, value)]
        case Union(), _:
            if (shape, id(value)) not in done:
                done[shape, id(value)] = _writable_member(shape, value, done)
            return done[shape, id(value)]
        case Alias() | Nullable() | Constrained() | Formatted(), _:
            return _writable(parts_of(shape)[0], value, done)
    return value


def _writable_member(
    union: Union, value: Any, done: dict[tuple[Shape, int], Any]
) -> Any:
    """As the first member has it that then fits, or else as the closest."""
    members = ranked(union.candidates(value), value)
    for member in members:
        data = _writable(member, value, done)
        if len(members) == 1 or _request_run().fits(member, data):
            return data
    return _writable(members[0], value, done) if members else value
