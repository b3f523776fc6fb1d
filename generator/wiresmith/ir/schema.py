"""A whole schema, and what its types mean once names are followed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, wraps
from typing import Any, NamedTuple, TypeVar, assert_never

from ..support import names
from .constraints import Constraints
from .definitions import (
    About,
    Alias,
    Constant,
    Definition,
    Field,
    Function,
    LeftOut,
    Naming,
    Record,
    Vocabulary,
)
from .security import SecurityScheme
from .services import Method, Service
from .types import (
    ANY,
    SCALARS,
    Constrained,
    ListOf,
    Literal,
    MapOf,
    Param,
    Ref,
    Scalar,
    TupleOf,
    Type,
    Union,
    constrain,
    map_constraints,
    substitute,
)
from .values import JSON_KINDS, JsonKind, Value

Asked = TypeVar("Asked", bound=Type)
Result = TypeVar("Result")


class _Outline(NamedTuple):
    kinds: frozenset[JsonKind]
    depth: int


@dataclass(frozen=True)
class Schema:
    """The methods assume a schema that has passed the checks."""

    name: str
    version: str = ""
    doc: str = ""
    naming: Naming = field(default_factory=Naming)
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    constants: Mapping[str, Constant] = field(default_factory=dict)
    functions: Mapping[str, Function] = field(default_factory=dict)
    services: Mapping[str, Service] = field(default_factory=dict)
    webhooks: Mapping[str, Method] = field(default_factory=dict)
    security_schemes: Mapping[str, SecurityScheme] = field(default_factory=dict)
    about: About = field(default_factory=About)
    root: str | None = None
    """The type of a whole document, where the schema describes a kind of file."""
    inputs: Mapping[str, str] = field(default_factory=dict)
    """After `directions.split`: by a type's name, the name of its form in requests."""
    is_imported: bool = field(default=False, compare=False, repr=False)
    """Whether it was read from OpenAPI or JSON Schema, which cannot hold rules."""
    left_out: Mapping[str, LeftOut] = field(
        default_factory=dict, compare=False, repr=False
    )
    """By JSON pointer, so that a review can tell that one has changed."""

    # Listed by name, so that no output depends on the order of the source.

    @cached_property
    def records(self) -> list[Record]:
        return [d for d in self._by_name if isinstance(d, Record)]

    @cached_property
    def aliases(self) -> list[Alias]:
        return [d for d in self._by_name if isinstance(d, Alias)]

    @cached_property
    def vocabularies(self) -> list[Vocabulary]:
        return [d for d in self._by_name if isinstance(d, Vocabulary)]

    def map_service_types(self, change: Callable[[Type], Type]) -> "Schema":
        """With each type changed that a method or a webhook spells out."""
        return replace(
            self,
            services={n: each.map_types(change) for n, each in self.services.items()},
            webhooks={n: each.map_types(change) for n, each in self.webhooks.items()},
        )

    def lookup(self, type_: Type) -> Definition | None:
        """What a type names, if it is a name."""
        return self.definitions[type_.name] if isinstance(type_, Ref) else None

    def python_name(self, field_: Field) -> str:
        return (
            field_.python_name
            or self._exceptions.get(field_.key)
            or names.attribute_name(field_.key)
        )

    def expand(self, type_: Type) -> Type | None:
        """What an alias stands for, one step; None for any other type."""
        if isinstance(type_, Ref) and isinstance(alias := self.lookup(type_), Alias):
            return substitute(alias.type, dict(zip(alias.params, type_.args)))
        return None

    def resolve(self, type_: Type) -> Type:
        """The type behind any aliases."""
        chain = []
        while type_ not in self._resolved and (expanded := self.expand(type_)):
            chain.append(type_)
            type_ = expanded
        type_ = self._resolved.get(type_, type_)
        self._resolved.update(dict.fromkeys(chain, type_))
        return type_

    def alternatives(self, type_: Type) -> tuple[Type, ...]:
        """The shapes that a value may have: no aliases, unions or constraints."""
        if type_ not in self._alternatives:
            self._alternatives[type_] = tuple(self._find_alternatives(type_))
        return self._alternatives[type_]

    def kinds(self, type_: Type) -> frozenset[JsonKind]:
        """The kinds of JSON value that the type's shape admits."""
        return self._outline(type_).kinds

    def union_depth(self, type_: Type) -> int:
        """How many unions lie inside one another on the way to its deepest shape."""
        return self._outline(type_).depth

    def nullable(self, type_: Type) -> bool:
        """Whether null may be a value. An optional field of it needs ABSENT."""
        return "null" in self.kinds(type_)

    def values(self, type_: Type) -> tuple[Value, ...] | None:
        """Every value of the type's shape, if it has only a few."""
        if type_ not in self._values:
            self._values[type_] = self._find_values(type_)
        return self._values[type_]

    def _find_values(self, type_: Type) -> tuple[Value, ...] | None:
        if not self.kinds(type_).isdisjoint(("array", "object")):
            return None
        found: list[Value] = []
        for shape in self.alternatives(type_):
            if isinstance(shape, Literal):
                found += shape.values
            elif isinstance(vocabulary := self.lookup(shape), Vocabulary):
                if vocabulary.open:
                    return None
                found += map(Value, vocabulary.values)
            elif shape == Scalar("null"):
                found.append(Value(None))
            elif shape == Scalar("boolean"):
                found += Value(True), Value(False)
            elif shape != Scalar("never"):
                return None
        return tuple(dict.fromkeys(found))

    def record(self, type_: Type) -> Record | None:
        """The flattened record that a type names, with its arguments in place."""
        type_ = self.resolve(type_)
        if isinstance(type_, Ref) and isinstance(record := self.lookup(type_), Record):
            return _bind(self.flatten(record), type_.args)
        return None

    def lineage(self, record: Record) -> Iterator[Record]:
        """The record, its base, and so on."""
        current: Definition | None = record
        while isinstance(current, Record):
            yield current
            current = self.lookup(current.extends) if current.extends else None

    def flatten(self, record: Record) -> Record:
        """The record with all that it inherits, which is what its values must meet."""
        pending = []
        for ancestor in self.lineage(record):
            if ancestor.name in self._flat:
                break
            pending.append(ancestor)
        for ancestor in reversed(pending):
            if base := ancestor.extends:
                ancestor = _inherit(_bind(self._flat[base.name], base.args), ancestor)
            self._flat[ancestor.name] = _declare_fields(ancestor)
        return self._flat[record.name]

    def _find_alternatives(self, type_: Type) -> Iterator[Type]:
        pending, seen = [type_], set()
        while pending:
            if (current := self.resolve(pending.pop())) in seen:
                continue
            seen.add(current)
            if parts := _parts(current):
                pending += reversed(parts)
            else:
                yield current

    def _outline(self, type_: Type) -> _Outline:
        """Each is made once, from those of its parts, so that a long chain is cheap."""
        known = self._outlines
        if outline := known.get(type_):
            return outline
        pending, entered = [type_], set()
        while pending:
            shape = self.resolve(current := pending[-1])
            parts = _parts(shape)
            if parts and current not in entered:
                entered.add(current)
                pending += (p for p in parts if p not in known and p not in entered)
                continue
            inner = [known[part] for part in parts if part in known]
            kinds = (
                [each.kinds for each in inner] if parts else [self._own_kinds(shape)]
            )
            depth = max((each.depth for each in inner), default=0)
            known[pending.pop()] = _Outline(
                frozenset().union(*kinds),
                depth + 1 if isinstance(shape, Union) else depth,
            )
        return known[type_]

    def _own_kinds(self, shape: Type) -> tuple[JsonKind, ...]:
        match shape:
            case Scalar():
                return SCALARS[shape.name]
            case Literal():
                return tuple(value.kind for value in shape.values)
            case Ref():
                is_record = isinstance(self.lookup(shape), Record)
                return ("object",) if is_record else ("string",)
            case ListOf() | TupleOf():
                return ("array",)
            case MapOf():
                return ("object",)
            case Param() | Union() | Constrained():
                return JSON_KINDS
        assert_never(shape)

    @cached_property
    def _by_name(self) -> list[Definition]:
        return [self.definitions[name] for name in sorted(self.definitions)]

    @cached_property
    def _exceptions(self) -> dict[str, str]:
        return dict(self.naming.exceptions)

    @cached_property
    def _resolved(self) -> dict[Type, Type]:
        return {}

    @cached_property
    def _values(self) -> dict[Type, tuple[Value, ...] | None]:
        return {}

    @cached_property
    def _alternatives(self) -> dict[Type, tuple[Type, ...]]:
        return {}

    @cached_property
    def _outlines(self) -> dict[Type, _Outline]:
        return {}

    @cached_property
    def _results(self) -> dict[tuple[object, Type], Any]:
        return {}

    @cached_property
    def _flat(self) -> dict[str, Record]:
        return {}


def remembered(
    function: Callable[[Schema, Asked], Result],
) -> Callable[[Schema, Asked], Result]:
    """For a question about a type that several passes ask. No caller changes the result."""

    @wraps(function)
    def ask(schema: Schema, type_: Asked) -> Result:
        result: Result | None = schema._results.get((function, type_))
        if result is None:
            result = schema._results[function, type_] = function(schema, type_)
        return result

    return ask


def _parts(type_: Type) -> tuple[Type, ...]:
    """The types that give a union or a constrained type its shape."""
    if isinstance(type_, Union):
        return type_.members
    return (type_.base,) if isinstance(type_, Constrained) else ()


def _bind(record: Record, args: tuple[Type, ...]) -> Record:
    if not args:
        return record
    bound = partial(substitute, bindings=dict(zip(record.params, args)))
    return replace(
        record,
        params=(),
        fields=tuple(replace(f, type=bound(f.type)) for f in record.fields),
        extra=bound(record.extra),
        constraints=map_constraints(record.constraints, bound),
    )


def _inherit(base: Record, record: Record) -> Record:
    """A field or a rule declared again takes the place of the inherited one."""
    constraints = record.constraints or base.constraints
    if record.constraints and base.constraints:
        inherited = dict(base.constraints)
        parts = (*constraints.get("all_of", ()), *inherited.pop("all_of", ()))
        all_of = tuple(dict.fromkeys((*parts, constrain(ANY, inherited))))
        constraints = Constraints({**constraints, "all_of": all_of})
    return replace(
        record,
        fields=tuple({f.key: f for f in base.fields + record.fields}.values()),
        extra=base.extra if record.extra == ANY else record.extra,
        states_any_extra=record.states_any_extra
        or (base.states_any_extra and record.extra == ANY),
        constraints=constraints,
        typed_dict=base.typed_dict or record.typed_dict,
        rules=tuple({r.name: r for r in base.rules + record.rules}.values()),
        expects=tuple({r.name: r for r in base.expects + record.expects}.values()),
    )


def _declare_fields(record: Record) -> Record:
    """A record's fields are not among its `additional_properties`."""
    if "additional_properties" not in record.constraints:
        return record
    declared: dict[str, Type] = {field_.key: ANY for field_ in record.fields}
    declared.update(record.constraints.get("properties", ()))
    constraints = {**record.constraints, "properties": tuple(declared.items())}
    return replace(record, constraints=Constraints(constraints))
