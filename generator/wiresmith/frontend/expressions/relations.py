"""What the checker asks of types. `never` passes every test, so one fault is said once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ... import ir

ARRAY = ir.ListOf(ir.ANY)
MAP = ir.MapOf(ir.STRING, ir.ANY)

OF_KIND: dict[ir.JsonKind, ir.Type] = {
    "null": ir.NULL,
    "boolean": ir.BOOLEAN,
    "number": ir.NUMBER,
    "string": ir.STRING,
    "array": ARRAY,
    "object": MAP,
}
_NATIVE = frozenset(map(ir.Scalar, ir.NATIVE_SCALARS))


def type_of(value: ir.Value) -> ir.Type:
    if value.kind == "array":
        return ir.ListOf(ir.union(_plain(ir.Value(item)) for item in value.data))
    return ir.literal(value.data)


def _plain(value: ir.Value) -> ir.Type:
    return ir.INTEGER if type(value.data) is int else OF_KIND[value.kind]


@dataclass(frozen=True, slots=True)
class Relations:
    schema: ir.Schema

    def shapes(self, type_: ir.Type) -> list[ir.Type]:
        return [s for s in self.schema.alternatives(type_) if s != ir.NEVER]

    def keep(self, type_: ir.Type, wanted: Callable[[ir.Type], bool]) -> ir.Type:
        """The type with only some of its shapes; its own name, if all of them stay."""
        shapes = self.shapes(type_)
        kept = list(filter(wanted, shapes))
        return type_ if kept == shapes else ir.union(kept)

    def without_null(self, type_: ir.Type) -> ir.Type:
        return self.keep(type_, lambda shape: shape != ir.NULL)

    def widen(self, type_: ir.Type) -> ir.Type:
        """Literals as their plain types, as for the items of a new list."""
        members = type_.members if isinstance(type_, ir.Union) else (type_,)
        return ir.union(
            ir.union(map(_plain, m.values)) if isinstance(m, ir.Literal) else m
            for m in members
        )

    def item(self, array: ir.Type) -> ir.Type:
        return ir.union(item for s in self.shapes(array) for item in _items(s))

    def key(self, map_: ir.Type) -> ir.Type:
        return ir.union(s.key for s in self.shapes(map_) if isinstance(s, ir.MapOf))

    def value(self, map_: ir.Type) -> ir.Type:
        return ir.union(s.value for s in self.shapes(map_) if isinstance(s, ir.MapOf))

    def storage(self, record: ir.Record, field: ir.Field) -> object:
        """All that decides how a target reads a field."""
        nullable = field.optional and self.schema.nullable(field.type)
        name = self.schema.python_name(field)
        return record.typed_dict, name, field.optional, nullable, field.default

    def fits(self, given: ir.Type, wanted: ir.Type, declared: bool = False) -> bool:
        """Whether every value of the one is a value of the other, constraints aside.

        Where it is `declared`, `any` is plain JSON, and a decoded model does not fit it.
        """
        pending, seen = [(given, wanted)], set()
        while pending:
            if (pair := pending.pop()) in seen or pair[0] == pair[1]:
                continue
            seen.add(pair)
            targets = self.shapes(pair[1])
            for shape in self.shapes(pair[0]):
                if ir.ANY in targets and not (declared and self.opaque_part(shape)):
                    continue
                if (inner := self._conditions(shape, targets)) is None:
                    return False
                pending += inner
        return True

    def opaque_part(self, type_: ir.Type) -> ir.Type | None:
        """A part of the type that targets hold differently, and so cannot compare."""
        pending, seen = [type_], set()
        while pending:
            for shape in self.shapes(pending.pop()):
                if shape in seen:
                    continue
                seen.add(shape)
                is_record = isinstance(self.schema.lookup(shape), ir.Record)
                if is_record or shape in _NATIVE or isinstance(shape, ir.Param):
                    return shape
                is_map = isinstance(shape, ir.MapOf)
                pending += [self.value(shape)] if is_map else _items(shape)
        return None

    def overlap(self, one: ir.Type, other: ir.Type) -> bool:
        """Whether two values of these types may be equal."""
        if not (self.shapes(one) and self.shapes(other)):
            return True
        return any(
            self._shapes_overlap(a, b)
            for a in self.shapes(one)
            for b in self.shapes(other)
        )

    def _shapes_overlap(self, one: ir.Type, other: ir.Type) -> bool:
        ones, others = self.schema.values(one), self.schema.values(other)
        if ones is not None and others is not None:
            return not set(ones).isdisjoint(others)
        return bool(self.schema.kinds(one) & self.schema.kinds(other))

    def _conditions(
        self, shape: ir.Type, targets: list[ir.Type]
    ) -> Iterable[tuple[ir.Type, ir.Type]] | None:
        """What else must fit for the shape to fit a target; None if it cannot."""
        if shape in targets:
            return ()
        if shape == ir.INTEGER and ir.NUMBER in targets:
            return ()
        if (values := self.schema.values(shape)) is not None:
            listed = {v for t in targets for v in self.schema.values(t) or ()}
            plain = set(map(_plain, set(values) - listed))
            if ir.NUMBER in targets:
                plain.discard(ir.INTEGER)
            return () if plain.issubset(targets) else None
        for target in targets:
            match shape, target:
                case ir.ListOf() | ir.TupleOf(), ir.ListOf(item):
                    return [(given, item) for given in _items(shape)]
                case ir.MapOf(given_key, given), ir.MapOf(key, value):
                    return [(given_key, key), (given, value)]
                case ir.Ref(), ir.Ref(args=()) if self._stands_for(shape, target):
                    return self._field_pairs(shape, target)
        return None

    def _stands_for(self, subtype: ir.Ref, base: ir.Ref) -> bool:
        """Whether a record extends another, and keeps its fields where they were."""
        record, wanted = self.schema.lookup(subtype), self.schema.record(base)
        if not (isinstance(record, ir.Record) and wanted):
            return False
        flat = self.schema.flatten(record)
        return any(r.name == base.name for r in self.schema.lineage(record)) and all(
            self.storage(flat, own) == self.storage(wanted, inherited)
            for own, inherited in zip(flat.fields, wanted.fields)
        )

    def _field_pairs(self, *records: ir.Ref) -> Iterable[tuple[ir.Type, ir.Type]]:
        one, other = filter(None, map(self.schema.record, records))
        return [(a.type, b.type) for a, b in zip(one.fields, other.fields)]


def _items(shape: ir.Type) -> tuple[ir.Type, ...]:
    if isinstance(shape, ir.ListOf):
        return (shape.item,)
    return shape.items if isinstance(shape, ir.TupleOf) else ()
