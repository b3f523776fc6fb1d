"""What the pydantic and msgspec targets share: datamodel-code-generator writes both."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ... import ir
from ...ir import KEYWORDS, graph
from ...support import names, regex
from ...support.diagnostics import fault
from ..emit.templating import HEADER
from ..jsonschema.document import DIALECT, NATIVES, Json, Writer

# What both libraries check by themselves.
_CARRIED = (
    *("minimum", "exclusive_minimum", "maximum", "exclusive_maximum"),
    *("min_length", "max_length", "pattern", "min_items", "max_items"),
)
_LARGEST_BOUND = 2**63 - 1  # With a larger one, they cannot build the class.
# Both would write a small Decimal as 1E-7, and pydantic takes base64 for text.
_AS_TEXT = ("decimal", "bytes")
# What the models' module may import.
_IMPORTED = frozenset(
    [
        "Annotated",
        "Any",
        "Literal",
        "Optional",
        "Union",
        "TypeAlias",
        "TypeAliasType",
        "UUID",
        "AwareDatetime",
        "ConfigDict",
        "Field",
        "MISSING",
        "WireModel",
        "StrictBool",
        "StrictFloat",
        "StrictInt",
        "Meta",
        "Struct",
        "UNSET",
        "UnsetType",
    ]
)

_SETTINGS: dict[str, Any] = {
    "preset": "standard-py310-20261225",
    "naming_strategy": "enclosing-model",
    "enum_field_as_literal": "all",
    "collapse_root_models": False,
    "snake_case_field": False,  # It is given the schema's own Python names.
    "use_type_alias": True,
    "skip_root_model": True,
    "use_schema_description": True,
    "use_field_description": True,
    "use_single_line_docstring": True,
    "use_double_quotes": True,
    "allow_remote_refs": False,
    "custom_file_header": f"# {HEADER}",
}


class ShapeWriter(Writer):
    """JSON Schema that gives shapes alone, in the forms that make plain classes.

    It admits every value that the schema does. An assertion that the libraries lack is
    left out here, where the generator would otherwise guess a class for it.
    """

    reserved: frozenset[str] = frozenset()
    """The names that no field may have."""

    def __init__(self, schema: ir.Schema) -> None:
        super().__init__(schema)
        self.type_names = names.Namespace(schema.definitions)
        # The generator renames a type that an import would hide, but not where a
        # recursive alias quotes its name.
        self.clashing = _IMPORTED.intersection(_in_alias_cycles(schema))

    def attributes(self, record: ir.Record) -> Iterator[tuple[str, str]]:
        """Each key that needs another name in its class, with that name."""
        # A field is filled by its name too, which must not be another's wire key.
        taken = names.Namespace([*self.reserved, *(f.key for f in record.fields)])
        for field in record.fields:
            name = self.attribute(field)
            if name != field.key or name in self.reserved:
                yield field.key, taken.claim(name)

    def attribute(self, field: ir.Field) -> str:
        return self.schema.python_name(field)

    def name(self, type_: ir.Ref | ir.Scalar) -> str:
        if type_ not in self.names and super().name(type_) in self.clashing:
            self.names[type_] = self.type_names.claim(f"{self.names[type_]}Model")
        return self.names[type_]

    def definition(self, type_: ir.Ref | ir.Scalar) -> Json:
        body = super().definition(type_)
        return {k: v for k, v in body.items() if k not in ("examples", "deprecated")}

    def record(self, record: ir.Record) -> Json:
        fields = tuple(f for f in record.fields if self.schema.kinds(f.type))
        shape = ir.Record(record.name, fields, extra=record.extra)
        return {"properties": {}, "additionalProperties": True, **super().record(shape)}

    def field(self, field: ir.Field) -> Json:
        # The default of an optional key is a note, and must not be written back.
        default = None if field.optional else field.default
        body = super().field(replace(field, default=default, access=None, examples=()))
        body.pop("deprecated", None)
        return body

    def type(self, type_: ir.Type) -> Json:
        match type_:
            case ir.Scalar("never"):
                return {}
            case ir.Scalar(name) if name in _AS_TEXT:
                pattern = regex.to_python(NATIVES[name][1])
                return {"type": "string", "pattern": pattern}
            case ir.Scalar(name) if name in NATIVES:
                return {"type": "string", "format": NATIVES[name][0]}
            case ir.MapOf(key, value):
                # `true` for the values would make a class without fields.
                body = {"type": "object", "additionalProperties": self.type(value)}
                is_listed = self.schema.values(key)
                return {**body, "propertyNames": self.type(key)} if is_listed else body
            case ir.Constrained(ir.Union(members, tag), constraints):
                each = (ir.Constrained(member, constraints) for member in members)
                return self.type(ir.union(each, tag))
            case ir.Constrained(base, constraints):
                return {**self.type(base), **self.bounds(base, constraints)}
        return super().type(type_)

    def union(self, union: ir.Union) -> Json:
        """Bounds on a member of `anyOf` would get a numbered alias."""
        match union.members:
            case (
                ir.Constrained(ir.Scalar("string" | "integer" | "number")) as one,
                ir.NULL,
            ):
                body = self.type(one)
                return {**body, "type": [body["type"], "null"]}
        return super().union(ir.Union(union.members))

    def bounds(self, base: ir.Type, constraints: ir.Constraints) -> Json:
        is_plain = base in (ir.STRING, ir.INTEGER, ir.NUMBER)
        if not (is_plain or isinstance(base, ir.ListOf)):
            return {}
        return {
            names.camel_case(name): (
                regex.to_python(argument) if name == "pattern" else argument
            )
            for name, argument in constraints.items()
            if name in _CARRIED and KEYWORDS[name].kind in self.schema.kinds(base)
            if name == "pattern" or abs(argument) <= _LARGEST_BOUND
        }


def _in_alias_cycles(schema: ir.Schema) -> Iterator[str]:
    if _IMPORTED.isdisjoint(schema.definitions):
        return
    mentions = {
        name: graph.names_in(ir.types_in(definition))
        for name, definition in schema.definitions.items()
    }
    for cycle in graph.cycles(mentions, mentions.__getitem__):
        if any(isinstance(schema.definitions[name], ir.Alias) for name in cycle):
            yield from cycle


def write_package(writer: ShapeWriter, **settings: Any) -> dict[str, str]:
    return {
        "__init__.py": f"# {HEADER}\nfrom .models import *  # noqa: F403\n",
        "models.py": _write_models(writer, settings),
        "py.typed": "",
    }


def _write_models(writer: ShapeWriter, settings: dict[str, Any]) -> str:
    from datamodel_code_generator import Error, InputFileType, generate

    document = {"$schema": DIALECT, "$defs": writer.definitions()}
    if not document["$defs"]:
        return f"# {HEADER}\n"
    attributes = {
        f"{name}.{key}": attribute
        for type_, name in writer.names.items()
        if (record := writer.schema.record(type_))
        for key, attribute in writer.attributes(record)
    }
    try:
        with warnings.catch_warnings(action="ignore"):
            text = generate(
                document,
                input_file_type=InputFileType.JsonSchema,
                aliases=attributes,
                **_SETTINGS,
                **settings,
            )
    except (Error, RecursionError) as error:
        message = f"datamodel-code-generator cannot write {writer.schema.name}: {error}"
        raise fault(message, hint="--only narrows the schema") from None
    return f"{text}".rstrip() + "\n"
