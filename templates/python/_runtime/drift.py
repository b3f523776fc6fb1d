"""What lenient reading remembers, so that encoding gives back what came.

Where `id` and the nullable `owner` are required, `{"note": null}` becomes a model whose
`extra_fields` is an empty `Drift`. That has the encoder write the null again and leave
`owner` out. The model's class is a stand-in subclass, on which reading `id` raises.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, Final

from .problems import Mismatch, show

_MOST_WORDS = 1000
_LONGEST_WORD = 200

RECEIVED_WORDS: Final[set[str]] = set()
"""Vocabulary values and tags that a server has sent, and a request may send back."""


class Drift(dict[str, Any]):
    """The entries of an object that differed from its record, and how it differed."""

    def __init__(
        self,
        entries: Any = (),
        implied: Mapping[str, Any] | None = None,
        missing: Mapping[str, str] | None = None,
        nulls: frozenset[str] = frozenset(),
        undeclared: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__(entries)
        # Keys that did not come, each with the default or the None that it reads as.
        self.implied = implied or {}
        # Required keys that did not come, each with its attribute's name.
        self.missing = missing or {}
        # Optional keys that came with a null which their type does not admit.
        self.nulls = nulls
        # Keys that came although the record is closed.
        self.undeclared = undeclared

    def holding(self, entries: Any) -> Drift:
        return Drift(entries, self.implied, self.missing, self.nulls, self.undeclared)

    def mark_as_set(self, key: str) -> None:
        # Copies share these mappings, so they are replaced and never changed.
        self.implied = {k: item for k, item in self.implied.items() if k != key}
        self.missing = {k: name for k, name in self.missing.items() if k != key}

    def __setitem__(self, key: str, item: Any) -> None:
        super().__setitem__(key, item)
        self.mark_as_set(key)

    def __eq__(self, other: object) -> bool:
        """Models are equal by what they read as, and no undeclared keys is None."""
        return not self if other is None else dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> Any:
        state = self.implied, self.missing, self.nulls, self.undeclared
        return Drift, (dict(self), *state)


NO_DRIFT: Final = Drift()


class MissingKeyError(AttributeError):
    """An attribute was read whose required key did not come."""


def unknown_word(value: Any) -> None:
    """Admit a vocabulary value or a tag that the schema lacks."""
    if not isinstance(value, str):
        raise Mismatch
    if len(RECEIVED_WORDS) < _MOST_WORDS and len(value) <= _LONGEST_WORD:
        RECEIVED_WORDS.add(value)


def drift_of(model: Any) -> Drift:
    holder = model if isinstance(model, dict) else getattr(model, "extra_fields", None)
    return holder if isinstance(holder, Drift) else NO_DRIFT


def was_missing(model: Any, key: str) -> bool:
    """Whether the model was read without this required key."""
    return key in drift_of(model).missing


def mark_missing(model: Any) -> Any:
    """Make a model act on its drift. It holds None for each key that is still missing."""
    if not drift_of(model).missing:
        return model
    drift = model.extra_fields.holding(model.extra_fields)
    object.__setattr__(model, "extra_fields", drift)
    for key, name in drift.missing.items():
        if getattr(model, name) is not None:
            drift.mark_as_set(key)
        elif key not in drift.implied:
            object.__delattr__(model, name)
    if drift.missing:
        try:
            object.__setattr__(model, "__class__", _incomplete(class_of(model)))
        except TypeError:  # A class that mypyc has compiled has no subclasses.
            pass
    return model


def attributes(model: Any) -> dict[str, Any]:
    """The values of a model's fields, with None for those whose keys are missing."""
    return {field.name: getattr(model, field.name, None) for field in fields(model)}


def class_of(model: Any) -> type:
    """The model's class, or the one that it stands in for."""
    cls: type = getattr(type(model), "_stands_for", type(model))
    return cls


@cache
def _incomplete(cls: Any) -> type:
    """On the record's own class, these methods would slow down every model."""
    members = {
        "__slots__": (),
        "__module__": cls.__module__,
        "__qualname__": cls.__qualname__,
        "_stands_for": cls,
        # `dataclasses.replace` calls the class of the model that it copies.
        "__new__": lambda _, **values: mark_missing(cls(**values)),
        "__init__": lambda _, **values: None,
        "__reduce_ex__": lambda model, _: (_restore, (cls, _state(model))),
        "__getattr__": _get_missing,
        "__setattr__": _set,
        "__repr__": _show,
        "__eq__": _equal,
        "__hash__": cls.__hash__,
    }
    return type(cls.__name__, (cls,), members)


def _key_of(model: Any, name: str) -> str | None:
    return next((k for k, n in drift_of(model).missing.items() if n == name), None)


def _get_missing(model: Any, name: str) -> Any:
    record = type(model).__name__
    if name == "extra_fields" or (key := _key_of(model, name)) is None:
        raise AttributeError(f"{record!r} object has no attribute {name!r}")
    raise MissingKeyError(f"this {record} came without the required key {show(key)}")


def _set(model: Any, name: str, value: Any) -> None:
    setter: Any = class_of(model).__setattr__
    if name == "extra_fields" and not isinstance(value, Drift):
        value = drift_of(model).holding(value or ())
    setter(model, name, value)
    if (key := _key_of(model, name)) is not None:
        model.extra_fields = model.extra_fields.holding(model.extra_fields)
        model.extra_fields.mark_as_set(key)


def _show(model: Any) -> str:
    names = [field.name for field in fields(model) if field.repr]
    shown = (
        f"{name}={getattr(model, name)!r}"
        for name in names
        if hasattr(model, name)  # A key that is missing has no value to show.
    )
    return f"{type(model).__qualname__}({', '.join(shown)})"


def _equal(model: Any, other: object) -> bool:
    return class_of(model) is class_of(other) and attributes(model) == attributes(other)


def _state(model: Any) -> dict[str, Any]:
    return {**getattr(model, "__dict__", {}), **attributes(model)}


def _restore(cls: Any, state: dict[str, Any]) -> Any:
    model = cls.__new__(cls)
    for name, value in state.items():
        object.__setattr__(model, name, value)
    return mark_missing(model)
