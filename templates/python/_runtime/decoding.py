"""The parts of the fast path that generated decoders share."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from .drift import unknown_word
from .fast import STRICT, Decoder, Mode
from .problems import GIVING_UP, Mismatch
from .reading import Run, Shape
from .records import Record
from .shapes import NEVER, Alias
from .unions import Union, ranked
from .values import copy_json

_MOST_KEY_SETS = 256
_MOST_KEYS = 200
_TESTING = Mode(owned=True)
_is_testing: ContextVar[bool] = ContextVar("is_testing", default=False)


def set_decoder(shape: Shape, decoder: Decoder) -> None:
    shape.decoder = decoder


def admit(value: Any, mode: Mode) -> None:
    """A value that its vocabulary lacks, which only lenient reading takes."""
    if not mode.lenient:
        raise Mismatch
    unknown_word(value)


def admit_tag(data: dict[str, Any], tag: str, mode: Mode) -> Any:
    """An object whose tag names no member, which lenient reading keeps as it is."""
    admit(data[tag], mode)
    return data if mode.owned else copy_json(data)


def finish(
    record: Record, model: Any, data: Any, known: int, mode: Mode, implied: bool = False
) -> Any:
    """The model of an object with more than the `known` keys that its decoder read.

    The others are undeclared, or optional and null. `implied` says that lenient reading
    has filled in a default.
    """
    body, unread = record.built or record.body(), len(data) - known
    declared, undeclared = body.keys, {}
    for key in reversed(data):  # A server tends to add its new keys at the end.
        if key not in declared:
            undeclared[key] = data[key]
            if not (unread := unread - 1):
                break
    if len(undeclared) > 1:
        undeclared = dict(reversed(undeclared.items()))
    extra = record.decode_extra(undeclared, mode)
    has_drifted = implied or unread or body.extra is NEVER
    if has_drifted and not mode.lenient:
        raise Mismatch
    if record.cls is None:
        model.update(extra)
    else:
        object.__setattr__(model, "extra_fields", extra or None)
    return record.keep_drift(model, data) if has_drifted else model


def is_integer(value: Any) -> bool:
    if isinstance(value, float) and value.is_integer():
        raise Mismatch  # Only its text tells whether the float was rounded.
    return isinstance(value, int) and not isinstance(value, bool)


def fits(shape: Shape, value: Any) -> bool:
    """Whether a value, which its own decoder proves to be JSON, is of another type."""
    if shape.refuses(value):
        return False
    if _is_testing.get():
        raise Mismatch  # Tests within tests would take exponential time.
    if shape.decoder:
        token = _is_testing.set(True)
        try:
            shape.decoder(value, _TESTING)
            return True
        except GIVING_UP:
            pass
        finally:
            _is_testing.reset(token)
    return _run().fits(shape, value)


class Choice:
    """Reads a union whose members overlap. An object's keys mostly leave just one."""

    def __init__(self, build: Callable[[], Shape]) -> None:
        self.shape = Alias("", build)
        # By an object's keys: the members that they allow, best first, and whether the
        # first of those declares more of them than any other member.
        self.known: dict[tuple[Any, ...], tuple[list[Shape], bool]] = {}

    def decode(self, value: Any, mode: Mode) -> Any:
        if type(value) is not dict:
            return self.shape.decode(value, mode)
        left, is_closest = self.known.get(tuple(value)) or self.by_keys(value)
        if len(left) == 1 and (is_closest or not mode.lenient):
            return (left[0].decoder or left[0].decode)(value, mode)
        union = self.union()
        if union.tag is not None:
            named = union.candidates(value)
            left = [member for member in left if member in named]
        left = [member for member in left if not member.refuses(value)]
        if not left or not left[0].decoder or (mode.lenient and union.tag is not None):
            return self.shape.decode(value, mode)
        if len(left) == 1 and not mode.lenient:
            return left[0].decoder(value, mode)
        try:
            model = left[0].decoder(value, STRICT if mode.lenient else mode)
        except GIVING_UP:
            return self.decode_carefully(value, mode)
        if mode.lenient:  # A strict reading does not remember the defaults it used.
            return left[0].decoder(value, mode)
        if union.exclusive and any(fits(other, value) for other in left[1:]):
            raise Mismatch
        return model

    def decode_carefully(self, value: Any, mode: Mode) -> Any:
        """Without decoders, as giving up again at each level would be exponential."""
        run = _run(mode.lenient)
        model = self.shape.read(value, None, run)
        if run.faults:
            raise Mismatch
        return model

    def union(self) -> Union:
        union = _target(self.shape)
        assert isinstance(union, Union)
        return union

    def by_keys(self, value: dict[Any, Any]) -> tuple[list[Shape], bool]:
        union = self.union()
        objects = {
            *union.branches["object"],
            *(m for c in union.cases.values() for m in c),
        }
        members = ranked([shape for shape in union.shapes if shape in objects], value)
        left = [member for member in members if _allows_keys(_target(member), value)]
        found = left, union.tag is None and left[:1] == members[:1]
        if len(self.known) < _MOST_KEY_SETS and len(value) <= _MOST_KEYS:
            self.known[tuple(value)] = found
        return found


def _allows_keys(shape: Shape, value: dict[Any, Any]) -> bool:
    if not isinstance(shape, Record):
        return True
    body = shape.body()
    is_within = body.extra is not NEVER or body.keys.issuperset(value)
    return is_within and body.required.issubset(value)


def _target(shape: Shape) -> Shape:
    while isinstance(shape, Alias):
        shape = shape.target()
    return shape


def _run(lenient: bool = False) -> Run:
    run = Run(lenient=lenient)
    run.may_give_up = True
    return run
