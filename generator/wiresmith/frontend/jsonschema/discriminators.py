"""Discriminators whose values stand in a mapping or in type names, not in an enum.

OpenAPI lets a discriminator pick a model, but not change what is valid.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ...ir import Value
from ...ir.graph import reachable
from ...support.diagnostics import Diagnostic, quote
from ...support.documents import Node
from .naming import file_name
from .notes import said_of
from .subschema import (
    KINDS_OF_TYPE,
    Choice,
    Subschema,
    common_values,
    derive,
    flatten,
    own,
    peel,
)

_OWN_VALUE = ("x-discriminator-value", "x-ms-discriminator-value")


@dataclass(frozen=True, eq=False)
class Discriminator:
    key: str
    mapping: Mapping[str, Any]

    def values(self, model: Subschema) -> tuple[Value, ...]:
        """Those that pick a model. There are none if its own enum says as much."""
        name = model.node.key or file_name(model.node)
        stated = (model.notes[key] for key in _OWN_VALUE if key in model.notes)
        mapped = (
            v for v, to in self.mapping.items() if str(to).rpartition("/")[2] == name
        )
        values = tuple(map(Value, sorted(mapped) or [str(next(stated, name))]))
        listed = self.listed(model)
        return values if listed is None or set(values) < listed else ()

    def listed(self, model: Subschema) -> set[Value] | None:
        """The values that a model's own keywords allow under the key, if few."""
        said = (sub.properties or {} for sub in own(flatten([model])))
        tag = flatten(known[self.key] for known in said if self.key in known)
        members = (m for c in tag if isinstance(c, Choice) for m in c.members)
        values = common_values(own(tag)) or [v for m in members for v in m.values or ()]
        return set(values) or None


class Heir(NamedTuple):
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
            for base in peel([sub], opened=sub)[1] if sub.parts else ():
                self._children[base].append(sub)
        families = [
            (self._family(base), base, found)
            for base in named
            if not base.choices and (found := discriminator_of(said_of([base])))
        ]
        # The nearest ancestor, whose family is the smallest, has the last word.
        families.sort(key=lambda f: (-len(f[0]), f[1].node.file, str(f[1].node.path)))
        self._inherited = {m: found for family, _, found in families for m in family}
        self._choices = [(sub, c) for sub in subschemas for c in sub.choices]

    def heirs(self) -> dict[Subschema, list[Heir]]:
        """For each model of a family, those built on it that a tag sets apart."""
        values, listed = cache(Discriminator.values), cache(Discriminator.listed)
        return {
            base: [
                Heir(model, found.key, values(found, model))
                for model in self._family(base) - {base}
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

    def doubts(self) -> Iterator[Diagnostic]:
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

    def _family(self, base: Subschema) -> set[Subschema]:
        return reachable([base], lambda sub: self._children.get(sub, ()))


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
