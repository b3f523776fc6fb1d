"""The pydantic target."""

from pydantic import BaseModel

from ... import ir
from ...ir.dispatch import dispatch
from ..context import Context
from ..emit.templating import HEADER
from ..jsonschema.document import Json
from .common import ShapeWriter, write_package


def render(schema: ir.Schema, context: Context) -> dict[str, str]:
    templates = context.templates
    package = write_package(
        _Writer(schema),
        output_model_type="pydantic_v2.BaseModel",
        target_pydantic_version="2.14",
        base_class="._base.WireModel",
        use_missing_sentinel=True,
        strict_types=["int", "float", "bool"],
    )
    base = templates.source("pydantic/_base.py")
    return {**package, "_base.py": f"# {HEADER}\n{base}"}


class _Writer(ShapeWriter):
    reserved = frozenset(dir(BaseModel) + dir(type(BaseModel)))

    def attribute(self, field: ir.Field) -> str:
        name = super().attribute(field)
        # To pydantic, a name that starts with an underscore is no field.
        return f"field{name}" if name.startswith("_") else name

    def union(self, union: ir.Union) -> Json:
        """Members that a tag tells apart are looked up by it, and not tried in turn."""
        branches = dispatch(self.schema, union).branches
        objects = branches.get("object")
        if not objects or objects.candidates:
            return super().union(union)
        cases = {value.data: found[0] for value, found in objects.cases.items()}
        members = list(dict.fromkeys(cases.values()))
        if (
            any(found[1:] or v.kind != "string" for v, found in objects.cases.items())
            or not all(isinstance(self.schema.lookup(m), ir.Record) for m in members)
            or not members[1:]
        ):
            return super().union(union)
        mapping = {value: self.type(member)["$ref"] for value, member in cases.items()}
        tagged = {
            "oneOf": self.subschemas(members),
            "discriminator": {"propertyName": objects.tag, "mapping": mapping},
        }
        others = dict.fromkeys(
            member
            for branch in branches.values()
            if branch is not objects
            for member in branch.candidates
        )
        return {"anyOf": [tagged, *map(self.type, others)]} if others else tagged
