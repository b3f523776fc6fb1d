"""A codec as a schema of pydantic's core. Nothing of pydantic is imported until it asks."""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

from .encoding import record_of, schema_record
from .json_schema import Json, SchemaWriter, component_name
from .problems import ValidationError
from .reading import Shape
from .records import Record
from .subclasses import as_subclass
from .traversal import records_in


def core_schema(
    shape: Shape, cls: Any, read: Callable[[Any], Any], write: Callable[[Any], Any]
) -> Any:
    """`write` gives a model's JSON value, and `cls` is the models' class, if one is."""
    core = import_module("pydantic_core")

    def validate(value: Any, _: Any) -> Any:
        if cls and isinstance(value, cls):
            return value
        try:
            model = read(value)
        except ValidationError as error:
            raise _as_pydantic_error(core, error, value) from None
        return as_subclass(cls, model) if cls and type(model) is not cls else model

    def serialize(model: Any, info: Any) -> Any:
        if cls and not isinstance(model, cls):  # A union then tries its next member.
            raise core.PydanticSerializationUnexpectedValue(f"expected {shape.name}")
        return _filtered(core, shape, model, write(model), info)

    validate.__name__ = shape.name  # A union's errors are placed under this name.
    schemas = core.core_schema
    return schemas.no_info_wrap_validator_function(
        validate,
        _tags(schemas, shape),
        serialization=schemas.plain_serializer_function_ser_schema(
            serialize, info_arg=True
        ),
        metadata={"pydantic_js_annotation_functions": [partial(_json_schema, shape)]},
    )


def _tags(schemas: Any, shape: Shape) -> Any:
    """A schema that is never run. `Field(discriminator=...)` finds a member's tag in it."""
    if not isinstance(shape, Record):
        return schemas.any_schema()
    body = shape.body()
    return schemas.typed_dict_schema(
        {
            body.fields[key].name: schemas.typed_dict_field(
                schemas.literal_schema(sorted(words)), validation_alias=key
            )
            for key, words in body.choices
            if words
        }
    )


def _filtered(core: Any, shape: Shape, model: Any, data: Any, info: Any) -> Any:
    """A model's data without its withheld keys, and with `include` and `exclude` applied.

    pydantic does not apply those two to what a function has written.
    """
    if info.mode_is_json() and _holds_withheld(record_of(type(model)) or shape):
        _withhold(model, data)
    if info.include is None and info.exclude is None:
        return data
    include, exclude = _by_key(shape, info.include), _by_key(shape, info.exclude)
    return core.to_jsonable_python(data, include=include, exclude=exclude)


@cache
def _holds_withheld(shape: Shape) -> bool:
    return any(f.withheld for r in records_in(shape) for f in r.body().fields.values())


def _withhold(model: Any, data: Any) -> None:
    """Takes the keys that only requests have out of the data that a model was written as."""
    if isinstance(data, list):
        for pair in zip(model, data):
            _withhold(*pair)
    elif isinstance(data, dict):
        record = record_of(type(model))
        fields = record.body().fields if record else {}
        others = (model.extra_fields or {}) if record else model
        for key in list(data):
            if key not in fields:
                _withhold(others.get(key), data[key])
            elif fields[key].withheld:
                del data[key]
            else:
                _withhold(getattr(model, fields[key].name), data[key])


def _by_key(shape: Shape, chosen: Any) -> Any:
    """An `include` or an `exclude`, in which an attribute's name also means its key."""
    if isinstance(chosen, (set, frozenset)):
        chosen = dict.fromkeys(chosen, True)
    if not isinstance(chosen, dict):
        return chosen
    by_name = {name: _by_key(shape, inner) for name, inner in chosen.items()}
    return by_name | {
        key: by_name[name] for name, key in _renamed_keys(shape) if name in by_name
    }


@cache
def _renamed_keys(shape: Shape) -> set[tuple[str, str]]:
    fields = (f for record in records_in(shape) for f in record.body().fields.values())
    return {(field.name, field.key) for field in fields if field.name != field.key}


def inferred_serializer() -> Any:
    """What pydantic asks of a model that it meets where no type is declared."""
    if "pydantic_core" not in sys.modules:
        raise AttributeError("__pydantic_serializer__")
    return _inferred_serializer()


@cache
def _inferred_serializer() -> Any:
    core = import_module("pydantic_core")
    schemas = core.core_schema

    def serialize(model: Any, info: Any) -> Any:
        return _filtered(core, schema_record(type(model)), model, model.to_dict(), info)

    write = schemas.plain_serializer_function_ser_schema(serialize, info_arg=True)
    return core.SchemaSerializer(schemas.any_schema(serialization=write))


def _as_pydantic_error(core: Any, error: ValidationError, value: Any) -> Any:
    """No line shows its input, which may hold a secret, or a NaN that JSON refuses."""
    lines = [
        {
            "type": core.PydanticCustomError(
                "rule" if problem.rule else "value_error", problem.message
            ),
            "loc": _location(problem.pointer, value),
            "input": None,
        }
        for problem in error.problems
    ]
    return core.ValidationError.from_exception_data(error.name, lines)


def _location(pointer: str, value: Any) -> tuple[str | int, ...]:
    """A pointer alone does not tell an index from a key that is a number."""
    steps: list[str | int] = []
    for token in pointer.split("/")[1:]:
        key = token.replace("~1", "/").replace("~0", "~")
        if isinstance(value, (list, tuple)):
            steps.append(int(key))
            value = value[int(key)]
        else:
            steps.append(key)
            value = value.get(key) if isinstance(value, dict) else None
    return tuple(steps)


def _json_schema(root: Shape, _: Any, handler: Any) -> Json:
    """Each named shape becomes one of pydantic's definitions, which it then names."""
    schemas = import_module("pydantic_core").core_schema
    named: list[Shape] = []

    def refer(shape: Shape) -> Json:
        if shape not in named:
            named.append(shape)
        return dict(handler(schemas.definition_reference_schema(_ref(shape))))

    writer = SchemaWriter(refer)
    schema = writer.schema(root)
    definitions = [
        schemas.any_schema(
            ref=_ref(shape), metadata={"pydantic_js_updates": writer.body(shape)}
        )
        for shape in named  # Writing a body adds the shapes that it refers to.
    ]
    handler(schemas.definitions_schema(schemas.any_schema(), definitions))
    return schema


def _ref(shape: Shape) -> str:
    return f"{component_name(shape)}:{id(shape)}"


class LazyCoreSchema(dict[str, Any]):
    """The `__dict__` of an alias such as `Page[Order]`.

    pydantic skips the hook of a generic dataclass, but looks for a ready schema there.
    """

    def __init__(self, members: dict[str, Any], build: Callable[[], Any]) -> None:
        super().__init__(members)
        self.build = build

    def get(self, key: str, default: Any = None, /) -> Any:
        if key == "__pydantic_core_schema__":
            return self.build()
        return super().get(key, default)
