"""Records that a tag picks in place of their base, which OpenAPI says by inheritance.

The IR has a union `AnyPet`: a `Cat` with its tag, or else a plain `Pet`. OpenAPI refers
to `Pet` itself, gives that a discriminator, and builds `Cat` on it with `allOf`.
"""

from collections import defaultdict
from typing import NamedTuple

from ... import ir
from ..jsonschema.document import unconstrained

_WHOLE_KINDS = (ir.ANY, ir.STRING, ir.ListOf(ir.ANY), ir.MapOf(ir.STRING, ir.ANY))


class Hierarchy(NamedTuple):
    base: str
    subtypes: frozenset[str]
    key: str
    mapping: tuple[tuple[str, ir.Type], ...]


class Hierarchies:
    def __init__(self, schema: ir.Schema) -> None:
        found = ((alias.name, _hierarchy(schema, alias)) for alias in schema.aliases)
        self.by_union = {name: hierarchy for name, hierarchy in found if hierarchy}
        self._by_base = {each.base: each for each in self.by_union.values()}
        self._above: dict[str, list[Hierarchy]] = defaultdict(list)
        for hierarchy in self.by_union.values():
            for name in hierarchy.subtypes:
                self._above[name].append(hierarchy)

    def headed_by(self, name: str) -> Hierarchy | None:
        """The hierarchy whose discriminator a record states, and does not inherit."""
        own = self._by_base.get(name)
        inherited = (each.key for each in self._above[name])
        return own if own and own.key not in inherited else None

    def bases_of(self, name: str) -> list[str]:
        """The nearest ones."""
        above = {each.base for each in self._above[name]}
        farther = {each.base for base in above for each in self._above[base]}
        return sorted(above - farther)


def _hierarchy(schema: ir.Schema, alias: ir.Alias) -> Hierarchy | None:
    match alias.type:
        case ir.Constrained(
            ir.Union([*members, ir.Ref(base, ())], None, False), notes
        ) if notes.keys() == {"discriminator", "mapping"}:
            key, subtypes = notes["discriminator"], list(map(unconstrained, members))
            names = {s.name for s in subtypes if isinstance(s, ir.Ref)} - {base}
            if len(names) == len(members) and all(
                _is_built_on(schema, subtype, ir.Ref(base)) for subtype in subtypes
            ):
                return Hierarchy(base, frozenset(names), key, notes["mapping"])
    return None


def _is_built_on(schema: ir.Schema, subtype: ir.Type, base: ir.Ref) -> bool:
    """Whether a record has all that another has, so that to say so asserts nothing new."""
    own, inherited = schema.lookup(subtype), schema.lookup(base)
    if not (isinstance(own, ir.Record) and isinstance(inherited, ir.Record)):
        return False
    own, inherited = schema.flatten(own), schema.flatten(inherited)
    fields = {field.key: field for field in own.fields}

    def is_met(field: ir.Field) -> bool:
        mine = fields.get(field.key)
        if not mine or (field.required and not mine.required):
            return False
        is_plain = field.type in _WHOLE_KINDS
        is_narrowed = is_plain and schema.kinds(mine.type) <= schema.kinds(field.type)
        values, allowed = schema.values(mine.type), schema.values(field.type)
        is_listed = values and allowed and set(values) <= set(allowed)
        return bool(mine.type == field.type or is_narrowed or is_listed)

    return (
        not own.params
        and inherited.extra in (ir.ANY, own.extra)
        and inherited.constraints.items() <= own.constraints.items()
        and all(map(is_met, inherited.fields))
    )
