"""Discriminators whose values stand in a mapping or in type names, not in an enum.

OpenAPI lets a discriminator pick a model, but not change what is valid.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from ...ir import Type, Value, constrain
from ...ir.graph import reachable
from ...support.diagnostics import Diagnostic, quote
from ...support.documents import Node
from ..importer.naming import file_name
from .notes import said_of
from .subschema import (
    KINDS_OF_TYPE,
    Choice,
    Subschema,
    common_values,
    derive,
    flatten,
    flatten_inline,
    own,
)

_OWN_VALUE = ("x-discriminator-value", "x-ms-discriminator-value")


@dataclass(frozen=True, eq=False)
class Discriminator:
    key: str
    mapping: Mapping[str, Any]

    def values(self, model: Subschema) -> tuple[Value, ...]:
        """Those that pick a model. There are none if its own enum says as much."""
        values = tuple(map(Value, self.mapped(model) or [_implied_value(model)]))
        listed = self.listed(model)
        return values if listed is None or set(values) < listed else ()

    def mapped(self, model: Subschema) -> list[str]:
        """The values for which the mapping names a model."""
        return self._values_by_name.get(_name_of(model), [])

    def picks(self, model: Subschema) -> list[str]:
        """All values that stand for a model: mapped ones, its enum's, or its name."""
        listed = (v.data for v in self.listed(model) or () if v.kind == "string")
        return self.mapped(model) or sorted(listed) or [_implied_value(model)]

    @cached_property
    def _values_by_name(self) -> dict[str, list[str]]:
        values = defaultdict(list)
        for value, target in sorted(self.mapping.items()):
            values[str(target).rpartition("/")[2]].append(value)
        return values

    def listed(self, model: Subschema) -> set[Value] | None:
        """The values that a model's own keywords allow under the key, if few."""
        said = (sub.properties or {} for sub in own(flatten([model])))
        tag = flatten(known[self.key] for known in said if self.key in known)
        members = (m for c in tag if isinstance(c, Choice) for m in c.members)
        values = common_values(own(tag)) or [v for m in members for v in m.values or ()]
        return set(values) or None


class Subtype(NamedTuple):
    """A model that a discriminator picks in place of its ancestor."""

    model: Subschema
    key: str
    values: tuple[Value, ...]


def discriminator_of(keywords: Mapping[str, Any]) -> Discriminator | None:
    said = keywords.get("discriminator")
    said = said if type(said) is dict else {"propertyName": said}  # As in Swagger.
    key, mapping = said.get("propertyName"), said.get("mapping")
    if type(key) is not str:
        return None
    return Discriminator(key, mapping if type(mapping) is dict else {})


class Discriminators:
    def __init__(self, subschemas: Sequence[Subschema]) -> None:
        named = [sub for sub in subschemas if sub.named]
        self._children: dict[Subschema, list[Subschema]] = defaultdict(list)
        for sub in named:
            for base in flatten_inline([sub], opened=sub)[1] if sub.parts else ():
                self._children[base].append(sub)
        hierarchies = [
            (self._hierarchy(base), base, found)
            for base in named
            if not base.choices and (found := discriminator_of(said_of([base])))
        ]
        # The nearest ancestor, whose hierarchy is the smallest, has the last word.
        hierarchies.sort(
            key=lambda f: (-len(f[0]), f[1].node.file, str(f[1].node.path))
        )
        self._inherited = {
            m: found for hierarchy, _, found in hierarchies for m in hierarchy
        }
        self._choices = [(sub, c) for sub in subschemas for c in sub.choices]
        self._by_name = {_name_of(sub): sub for sub in named if not sub.parent}

    def keep_mappings(self) -> None:
        """Give each choice its mapping, if that says more than its members' enums do."""
        for sub, choice in self._choices:
            members = [m for m in choice.members if "object" in m.kinds]
            inherited = (self._inherited.get(m.target) for m in members if m.target)
            found = discriminator_of(sub.notes) or next(filter(None, inherited), None)
            if not found:
                continue
            mapping = {
                value: model
                for value, target in found.mapping.items()
                if (model := self._by_name.get(str(target).rpartition("/")[2]))
            }
            by_enums: dict[object, Subschema] = {}
            for member in members:
                by_enums |= {value.data: member for value in found.listed(member) or ()}
                if model := _model_of(member):
                    mapping |= dict.fromkeys(found.picks(model), member)
            if not (
                mapping.items() <= by_enums.items() and all(map(found.listed, members))
            ):
                choice.tag, choice.mapping = found.key, mapping

    def subtypes(self) -> dict[Subschema, list[Subtype]]:
        """For each model of a hierarchy, those built on it that a tag sets apart."""
        values, listed = cache(Discriminator.values), cache(Discriminator.listed)
        return {
            base: [
                Subtype(model, found.key, values(found, model))
                for model in self._hierarchy(base) - {base}
                if values(found, model) or listed(found, model) != listed(found, base)
            ]
            for base, found in self._inherited.items()
        }

    def enforce(self) -> None:
        """Make each member of a union need the values that pick it."""
        for sub, choice in self._choices:
            for member, key, values in self._unlisted(sub, choice):
                member.asserted += (_holding(member.node, key, values),)

    def prefer(self) -> None:
        """In an anyOf, the member that a tag picks is tried first."""
        for sub, choice in self._choices:
            if not (choice.exclusive or sub.has_shape or sub.parts):
                picked = []
                for member, key, values in self._unlisted(sub, choice):
                    picked.append(twin := copy(member))
                    twin.asserted += (_holding(member.node, key, values),)
                choice.members = (*picked, *choice.members)

    def warnings(self) -> Iterator[Diagnostic]:
        """Each oneOf that its author expects a discriminator to decide."""
        for sub, choice in self._choices:
            unlisted = list(self._unlisted(sub, choice)) if choice.exclusive else []
            if _overlap([member for member, _, _ in unlisted]):
                yield Diagnostic(
                    f"no enum holds {quote(unlisted[0][1])} to one member of this "
                    "oneOf, and a value that fits two is invalid",
                    (sub.node.get("oneOf") or sub.node).at_key(),
                    "an overlay can set `assert_discriminators: true`",
                    "warning",
                )

    def _unlisted(
        self, sub: Subschema, choice: Choice
    ) -> Iterator[tuple[Subschema, str, tuple[Value, ...]]]:
        """The members that only a discriminator ties to its values."""
        stated = discriminator_of(sub.notes)
        for member in choice.members:
            model = member.target
            found = model and (stated or self._inherited.get(model))
            if model and found and (values := found.values(model)):
                yield member, found.key, values

    def _hierarchy(self, base: Subschema) -> set[Subschema]:
        return reachable([base], lambda sub: self._children.get(sub, ()))


def discriminated(union: Type, key: str, mapping: Mapping[str, Type]) -> Type:
    """A union with the notes that keep its discriminator."""
    entries = {"mapping": tuple(sorted(mapping.items()))} if mapping else {}
    return constrain(union, {"discriminator": key, **entries})


def _name_of(model: Subschema) -> str:
    return str(model.node.key or file_name(model.node))


def _implied_value(model: Subschema) -> str:
    stated = (model.notes[key] for key in _OWN_VALUE if key in model.notes)
    return str(next(stated, _name_of(model)))


def _model_of(member: Subschema) -> Subschema | None:
    """The definition that a member refers to, whatever it adds."""
    return member.parts[0] if len(member.parts) == 1 and member.parts[0].named else None


def _holding(node: Node, key: str, values: tuple[Value, ...]) -> Subschema:
    tag = derive(node, values=values, kinds=KINDS_OF_TYPE["string"])
    return derive(node, properties={key: tag}, required=(key,))


def _overlap(members: list[Subschema]) -> bool:
    """Whether an open member requires no more than another one does."""
    clauses = [own(flatten([member])) for member in members]
    needs = [{key for sub in subs for key in sub.required} for subs in clauses]
    return any(
        sum(needed <= others for others in needs) > 1
        for needed, subs in zip(needs, clauses)
        if not any(sub.additional or sub.unevaluated for sub in subs)
    )
