"""A codec as a schema of pydantic's core. Nothing of pydantic is imported until it asks."""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

from .json_schema import Json, SchemaWriter, component_name
from .problems import ValidationError
from .reading import Shape
from .subclasses import as_subclass


def core_schema(
    shape: Shape, cls: Any, read: Callable[[Any], Any], write: Callable[[Any], Any]
) -> Any:
    """`write` gives a model's JSON value, and `cls` is the models' class, if one is."""
    core = import_module("pydantic_core")

    def validate(value: Any) -> Any:
        if cls and isinstance(value, cls):
            return value
        try:
            model = read(value)
        except ValidationError as error:
            raise _as_pydantic_error(core, error, value) from None
        return as_subclass(cls, model) if cls and type(model) is not cls else model

    def serialize(model: Any) -> Any:
        if cls and not isinstance(model, cls):  # A union then tries its next member.
            raise core.PydanticSerializationUnexpectedValue(f"expected {shape.name}")
        return write(model)

    schemas = core.core_schema
    return schemas.no_info_plain_validator_function(
        validate,
        serialization=schemas.plain_serializer_function_ser_schema(serialize),
        metadata={"pydantic_js_annotation_functions": [partial(_json_schema, shape)]},
    )


def inferred_serializer() -> Any:
    """What pydantic asks of a model that it meets where no type is declared."""
    if "pydantic_core" not in sys.modules:
        raise AttributeError("__pydantic_serializer__")
    return _inferred_serializer()


@cache
def _inferred_serializer() -> Any:
    core = import_module("pydantic_core")
    schemas = core.core_schema
    write = schemas.plain_serializer_function_ser_schema(lambda model: model.to_dict())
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
