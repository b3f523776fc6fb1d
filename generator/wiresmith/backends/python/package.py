"""What all the modules of one generated package share."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ... import ir
from ...ir import graph
from ...plan import calls, modules, shapes
from ...plan.fast_paths.readings import Readings
from ..context import Options
from .module import Module


class _Planner(shapes.Planner):
    """Names a record by its own name, and keeps each `format` for its JSON Schema."""

    def __init__(self, schema: ir.Schema, renamed: dict[str, str]) -> None:
        super().__init__(schema)
        self.renamed = renamed

    def plan(self, type_: ir.Type) -> shapes.Shape:
        if isinstance(type_, ir.Ref) and type_.name in self.renamed:
            return self.of(ir.Ref(self.renamed[type_.name]))
        shape = super().plan(type_)
        if isinstance(type_, ir.Constrained) and "format" in type_.constraints:
            note = {"format": ir.Value(type_.constraints["format"])}
            return shapes.Constrained(shape, note)
        return shape


class Package:
    def __init__(self, schema: ir.Schema, options: Options, split: bool) -> None:
        self.schema = schema
        self.options = options
        self.homes = modules.homes(schema) if split else {}
        """By the name of each type, its module. Empty unless the package is split."""
        self.planner = _Planner(schema, self.renamed)
        self.readings = Readings(schema)

    def module(self, path: str, taken: Iterable[str] = ()) -> Module:
        return Module(self.schema, path, taken, self.planner)

    @cached_property
    def definitions(self) -> list[ir.Definition]:
        return [self.schema.definitions[n] for n in sorted(self.schema.definitions)]

    @cached_property
    def areas(self) -> dict[str, list[ir.Definition]]:
        """The types of each module of a split package."""
        areas = defaultdict(list)
        for definition in self.definitions:
            areas[self.homes[definition.name]].append(definition)
        return dict(sorted(areas.items()))

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The aliases that are only other names of records, each with its record."""
        return {
            alias.name: record.name
            for alias in self.schema.aliases
            if isinstance(
                record := self.schema.lookup(self.schema.resolve(alias.type)), ir.Record
            )
            and not (alias.params or record.params)
        }

    @cached_property
    def base_classes(self) -> dict[str, ir.Ref]:
        """Type checkers let no subclass retype an attribute, so that record has none."""
        found = {}
        for record in self.schema.records:
            if record.extends and (base := self.schema.record(record.extends)):
                flat = self.schema.flatten(record)
                retypes = {f.key for f in base.fields} & {f.key for f in record.fields}
                is_alike = (flat.typed_dict, flat.extra) == (
                    base.typed_dict,
                    base.extra,
                )
                if is_alike and not retypes:
                    found[record.name] = record.extends
        return found

    @cached_property
    def bases(self) -> set[str]:
        """The records that have subclasses."""
        return {base.name for base in self.base_classes.values()}

    @cached_property
    def _types(self) -> list[ir.Type]:
        return ir.walk(*graph.all_types(self.schema))

    @cached_property
    def has_natives(self) -> bool:
        scalars = {type_.name for type_ in self._types if isinstance(type_, ir.Scalar)}
        return not scalars.isdisjoint(ir.NATIVE_SCALARS)

    @cached_property
    def stated_tags(self) -> set[tuple[str, str]]:
        """Each as a record and the key that a union of it names as its tag."""
        return {
            (shape.name, union.tag)
            for union in self._types
            if isinstance(union, ir.Union) and union.tag
            for shape in self.schema.alternatives(union)
            if isinstance(shape, ir.Ref)
        }

    @cached_property
    def file_fields(self) -> set[tuple[str, str]]:
        """Each as a key and a record that has it, or that it may be inherited from."""
        return {
            (ancestor.name, key)
            for name, key in calls.file_fields(self.schema)
            if isinstance(record := self.schema.definitions.get(name), ir.Record)
            for ancestor in self.schema.lineage(record)
        }
