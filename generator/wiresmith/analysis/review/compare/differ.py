"""The state of a comparison: what is paired, what is left to do, and what was found."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from .... import ir
from ....ir import graph
from ....ir.directions import input_names
from ....ir.messages import Parameter
from ..facts import Context, Fact, Node, Pair, Usage
from ..wording import digest, rewording
from . import attributes
from .meanings import Meanings
from .overlap import ForeignKeys, Part


class Differ:
    def __init__(self, old: ir.Schema, new: ir.Schema) -> None:
        self.old = old
        self.new = new
        self.changed = _changed_names(old, new)
        self.old_meanings = Meanings(old)
        self.new_meanings = Meanings(new)
        self.facts: list[Fact] = []
        self.pending: deque[Context] = deque()
        """A queue in place of recursion, since chains of types can be long.

        A context without types stands for the definitions that its node names.
        """
        self.new_names = {
            name: name for name in old.definitions if name in new.definitions
        }
        """For each old definition that has a counterpart, the name of that."""
        self._claimed = set(self.new_names)
        self._nodes: dict[object, Node] = {}

    def note(self, kind: str, where: Context, message: str, **details: Any) -> None:
        self.facts.append(Fact(kind, where, message, **details))

    def compare(self, old: ir.Type, new: ir.Type, where: Context) -> None:
        """Have two types compared, in due course."""
        if old != new or self.uses_changed([old]):
            self.pending.append(where._replace(types=(old, new)))

    def uses_changed(self, old: Iterable[ir.Type]) -> bool:
        return not self.changed.isdisjoint(graph.names_in(old))

    def node(self, key: object, types: Pair | None = None) -> tuple[Node, bool]:
        """The node with this key, and whether it is new."""
        is_new = key not in self._nodes
        if is_new:
            self._nodes[key] = Node(types)
        return self._nodes[key], is_new

    def inline(
        self, key: object, where: Context, types: Pair | None = None
    ) -> Context | None:
        """A context for comparing types of different names; None if that has been done.

        Their changes are reported where they are first used under this key.
        """
        origin = where.origin or where.path
        node, is_new = self.node(("inline", key), types or where.types)
        node.uses.append((where, Usage()))
        return where._replace(node=node, steps=(), origin=origin) if is_new else None

    def is_unpaired(self, type_: ir.Type) -> bool:
        """Whether it names what has no counterpart in the other schema."""
        if not isinstance(type_, ir.Ref):
            return False
        return type_.name not in self.new_names and type_.name not in self._claimed

    def rename(self, old: ir.Type, new: ir.Type) -> None:
        """Pair a name that has gone with one that is new, if they are such."""
        if self.is_unpaired(old) and self.is_unpaired(new):
            before, after = self.old.lookup(old), self.new.lookup(new)
            if before and after and type(before) is type(after):
                self.new_names[before.name] = after.name
                self._claimed.add(after.name)

    def is_paired(self, old: ir.Type, new: ir.Type) -> bool:
        """Whether both name one definition, with the same arguments."""
        if not (isinstance(old, ir.Ref) and isinstance(new, ir.Ref)):
            return False
        return self.new_names.get(old.name) == new.name and self.translated(old) == new

    def is_same_model(self, old: str, new: str) -> bool:
        """Whether one name led to the old record and leads to the new one.

        Records of one structure may share a class, which the others are aliases of.
        """
        names = {self.new_names.get(name) for name in self._old_synonyms[old]}
        return new in names or any(
            name and self.new.resolve(ir.Ref(name)) == ir.Ref(new) for name in names
        )

    @cached_property
    def input_names(self) -> tuple[dict[str, str], dict[str, str]]:
        return input_names(self.old), input_names(self.new)

    @cached_property
    def declared_inputs(self) -> set[tuple[str, str]]:
        """Old and new names, where one schema declares the other's form in requests.

        A server's own description does so: `Recipe` is paired with its `RecipeInput`.
        """
        before, after = self.input_names
        return {
            pair for pair in before.items() if _is_input(self.old, self.new, *pair)
        } | {
            pair[::-1] for pair in after.items() if _is_input(self.new, self.old, *pair)
        }

    @cached_property
    def _old_synonyms(self) -> dict[str, list[str]]:
        synonyms = {name: [name] for name in self.old.definitions}
        for alias in self.old.aliases:
            if isinstance(target := self.old.resolve(alias.type), ir.Ref):
                synonyms[target.name].append(alias.name)
        return synonyms

    def translated(self, old: ir.Type) -> ir.Type:
        """An old type, spelled with the new names."""

        def change(type_: ir.Type) -> ir.Type:
            if isinstance(type_, ir.Ref):
                return ir.Ref(self.new_names.get(type_.name, type_.name), type_.args)
            return type_

        return ir.rewrite(old, change)

    def exposure(
        self, bases: Pair, asserted: tuple[Iterable[Part], Iterable[Part]]
    ) -> Callable[[str], bool]:
        """Whether the asserted types, old or new, declare a key that the base does not."""

        @cache
        def foreign_keys() -> list[ForeignKeys]:
            return list(map(ForeignKeys, (self.old, self.new), bases, asserted))

        return lambda key: any(key in found for found in foreign_keys())

    def under_constraints(
        self,
        where: Context,
        bases: Pair,
        old: Iterable[ir.Constraints],
        new: Iterable[ir.Constraints],
    ) -> Context:
        """Constraints may declare keys that the type under them does not."""
        before, after = (
            [Part(ir.Constrained(ir.ANY, given), False) for given in side if given]
            for side in (old, new)
        )
        if not (before or after):
            return where
        return where.through(Usage(exposes=self.exposure(bases, (before, after))))

    def compare_rest(
        self, old: Any, new: Any, where: Context, subject: str = ""
    ) -> None:
        """What the caller leaves: descriptions, deprecation, and what has no rule."""
        if old == new:
            return
        of = f"{subject}: " if subject else ""
        for name in attributes.unexplained(old, new):
            message = f"{of}differs in its {name}, whose effect is not known"
            outcome = digest(repr(getattr(new, name)))
            self.note("unexplained", where, message, subject=name, outcome=outcome)
        for name in attributes.changed_notes(old, new):
            message = f"{of}differs in its {name.replace('_', ' ')}"
            self.note(
                "description_changed", where, message, subject=subject, outcome=name
            )
        if hasattr(old, "doc") and old.doc.split() != new.doc.split():
            message = of + rewording(old.doc, new.doc)
            self.note("description_changed", where, message, subject=subject)
        if not isinstance(old, ir.Declared):
            return
        if new.deprecated is not None and new.deprecated != old.deprecated:
            message = f"{of}is deprecated: {new.deprecated}".removesuffix(": ")
            self.note("deprecated", where, message, subject=subject)
        elif new.deprecated is None and old.deprecated is not None:
            self.note(
                "undeprecated", where, f"{of}is no longer deprecated", subject=subject
            )


def has_other_default(old: ir.Field | Parameter, new: ir.Field | Parameter) -> bool:
    """A default that goes as its key becomes required, or the reverse, is no change."""
    if old.optional != new.optional and (old.required or new.required):
        return False
    return old.default != new.default


def _is_input(own: ir.Schema, other: ir.Schema, name: str, input_name: str) -> bool:
    """Whether the other schema's type of that name has no key that ours lacks."""

    def keys(schema: ir.Schema, name: str) -> set[str]:
        records = filter(None, map(schema.record, schema.alternatives(ir.Ref(name))))
        return {field.key for record in records for field in record.fields}

    if input_name not in other.definitions or other.definitions[input_name].params:
        return False
    return not own.definitions[name].params and keys(other, input_name) <= keys(
        own, name
    )


def _changed_names(old: ir.Schema, new: ir.Schema) -> set[str]:
    """The old names that differ in the new schema, or use one that does."""
    uses = graph.uses(old)
    users: dict[str, list[str]] = {}
    edited = []
    for part in ("definitions", "constants", "functions"):
        for name, named in getattr(old, part).items():
            if named != getattr(new, part).get(name):
                edited.append(name)
            for used in uses(name):
                users.setdefault(used, []).append(name)
    return graph.reachable(edited, lambda name: users.get(name, ()))
