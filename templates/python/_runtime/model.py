"""The base classes of records, with a codec's methods."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any, get_origin

from .codec import FAILURES, Codec
from .drift import attributes, class_of
from .encoding import ENCODERS, encode, encode_carefully, schema_record
from .pydantic_hooks import LazyCoreSchema, inferred_serializer
from .subclasses import as_subclass, guard_subclass
from .type_hints import annotated_shape

if TYPE_CHECKING:
    from typing_extensions import Self

_CODECS: dict[type, Codec[Any]] = {}


class ModelBase:
    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        guard_subclass(cls)

    @classmethod
    def from_dict(cls, data: object, *, lenient: bool = False) -> Self:
        """The model of a JSON object. Raises ValidationError."""
        model: Self = (_CODECS.get(cls) or _codec_of(cls)).from_dict(
            data, lenient=lenient
        )
        return model if cls is type(model) else as_subclass(cls, model)

    @classmethod
    def from_json(cls, text: str | bytes | bytearray, *, lenient: bool = False) -> Self:
        """The model of a JSON text. Raises ValidationError."""
        model: Self = (_CODECS.get(cls) or _codec_of(cls)).from_json(
            text, lenient=lenient
        )
        return model if cls is type(model) else as_subclass(cls, model)

    def to_dict(self) -> dict[str, Any]:
        encoder: Callable[[Any], dict[str, Any]] = ENCODERS.get(type(self), encode)
        try:
            return encoder(self)
        except FAILURES:
            return dict(encode_carefully(type(self).__name__, self))

    def to_json(self) -> str:
        return _codec_of(type(self)).to_json(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        annotation: Any = source if get_origin(source) is cls else cls
        codec = Codec[Any](annotated_shape(annotation))
        return codec.__get_pydantic_core_schema__(annotation, handler)

    @property
    def __pydantic_serializer__(self) -> Any:
        return inferred_serializer()

    @classmethod
    def __class_getitem__(cls, arguments: Any) -> Any:
        generic: Any = super()
        if not hasattr(generic, "__class_getitem__"):
            raise TypeError(f"{cls.__name__} is not generic")
        alias = generic.__class_getitem__(arguments)
        build = partial(cls.__get_pydantic_core_schema__, alias, None)
        alias.__dict__ = LazyCoreSchema(vars(alias), build)
        return alias


@dataclass(slots=True, kw_only=True)
class Model(ModelBase):
    """The base of every record."""

    extra_fields: dict[str, Any] | None = field(default=None, repr=False)
    """The keys that the schema does not declare. They are written back."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class FrozenModel(ModelBase):
    """The base of every record of a frozen output."""

    extra_fields: dict[str, Any] | None = field(default=None, repr=False)
    """The keys that the schema does not declare. They are written back."""

    def __eq__(self, other: object) -> bool:
        if class_of(other) is not class_of(self):
            return NotImplemented
        return attributes(self) == attributes(other)

    def __hash__(self) -> int:
        return hash(_hashable({**attributes(self), "extra_fields": None}))


@cache
def thawed(cls: Any) -> Any:
    """A subclass of a frozen record whose attributes a decoder can assign."""
    members = {
        "__slots__": (),
        "__module__": cls.__module__,
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    return type(cls.__name__, (cls,), members)


def _hashable(value: Any) -> object:
    if isinstance(value, (list, tuple)):
        return tuple([_hashable(item) for item in value])
    if isinstance(value, dict):
        return frozenset([(key, _hashable(item)) for key, item in value.items()])
    return value


def _codec_of(cls: type) -> Codec[Any]:
    if cls not in _CODECS:
        _CODECS[cls] = Codec(schema_record(cls))
    return _CODECS[cls]
