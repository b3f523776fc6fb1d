"""A program's own subclasses of records: what they add works, or is refused."""

from dataclasses import fields
from functools import cache
from typing import Any

from .drift import attributes, class_of, mark_missing
from .encoding import schema_record


def as_subclass(cls: Any, model: Any) -> Any:
    """A decoded model as an instance of the subclass that a program asked for."""
    cls = getattr(cls, "_stands_for", cls)
    return model if class_of(model) is cls else mark_missing(cls(**attributes(model)))


def guard_subclass(cls: Any) -> None:
    """A decorator has not run yet, so the class is checked when it is first used."""
    if not _is_generated(cls) and "__new__" not in vars(cls):
        cls.__new__ = staticmethod(_new_checked)


def _is_generated(cls: type) -> bool:
    package = _is_generated.__module__.removesuffix("._runtime.subclasses")
    return f"{cls.__module__}.".startswith(f"{package}.")


def _new_checked(cls: Any, *arguments: Any, **values: Any) -> Any:
    _check_subclass(cls)
    return object.__new__(cls)


@cache
def _check_subclass(cls: Any) -> None:
    """Refuse what a program's own subclass would otherwise lose in silence."""
    declared = {each.name for each in fields(schema_record(cls).cls)}
    for own in fields(cls):
        if own.init and own.name not in declared:
            raise TypeError(
                f"{cls.__name__}.{own.name} would be neither read nor written: add it"
                " to the schema, or keep it off the wire with field(init=False)"
            )
    decorated = next(c for c in cls.__mro__ if "__dataclass_fields__" in vars(c))
    if hasattr(cls, "__post_init__") and not hasattr(decorated, "__post_init__"):
        raise TypeError(
            f"{cls.__name__}.__post_init__ would not run: decorate the class with"
            " @dataclass"
        )
