"""The state of a comparison: what is paired, what is left to do, and what was found."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from os.path import commonprefix
from typing import Any

from ... import ir
from ...ir import graph
from ...support.diagnostics import quote
from .facts import Fact, Lens, Pair, Place, Site
from .meanings import Meanings
from .overlap import Part, Strangers

_EXCERPT_WORDS = 30
_SPELLING_LENGTH = 80


class Walk:
    def __init__(self, old: ir.Schema, new: ir.Schema) -> None:
        self.old = old
        self.new = new
        self.touched = _touched(old, new)
        self.old_meanings = Meanings(old)
        self.new_meanings = Meanings(new)
        self.facts: list[Fact] = []
        self.pending: deque[Site] = deque()
        """A queue in place of recursion, since chains of types can be long.

        A site without types stands for the definitions of its place.
        """
        self.successors = {
            name: name for name in old.definitions if name in new.definitions
        }
        self._claimed = set(self.successors)
        self._places: dict[object, Place] = {}

    def note(self, kind: str, site: Site, message: str, **details: Any) -> None:
        self.facts.append(Fact(kind, site, message, **details))

    def compare(self, old: ir.Type, new: ir.Type, site: Site) -> None:
        """Have two types compared, in due course."""
        if old != new or not self.touched.isdisjoint(graph.names_in([old])):
            self.pending.append(site._replace(types=(old, new)))

    def place(self, key: object, types: Pair | None = None) -> tuple[Place, bool]:
        """The place with this key, and whether it is new."""
        is_new = key not in self._places
        if is_new:
            self._places[key] = Place(types)
        return self._places[key], is_new

    def detour(self, key: object, site: Site, types: Pair | None = None) -> Site | None:
        """A site for comparing types of different names, unless it has been done.

        Their changes are told where they are used, and once only if they recurse.
        """
        origin = site.origin or site.path
        place, is_new = self.place((key, origin), types or site.types)
        place.uses.append((site, Lens()))
        return site._replace(place=place, steps=(), origin=origin) if is_new else None

    def is_lone(self, type_: ir.Type) -> bool:
        """Whether it names what has no counterpart in the other schema."""
        if not isinstance(type_, ir.Ref):
            return False
        return type_.name not in self.successors and type_.name not in self._claimed

    def rename(self, old: ir.Type, new: ir.Type) -> None:
        """Pair a name that has gone with one that is new, if they are such."""
        if self.is_lone(old) and self.is_lone(new):
            before, after = self.old.lookup(old), self.new.lookup(new)
            if before and after and type(before) is type(after):
                self.successors[before.name] = after.name
                self._claimed.add(after.name)

    def is_paired(self, old: ir.Type, new: ir.Type) -> bool:
        """Whether both name one definition, with the same arguments."""
        if not (isinstance(old, ir.Ref) and isinstance(new, ir.Ref)):
            return False
        return self.successors.get(old.name) == new.name and self.translated(old) == new

    def translated(self, old: ir.Type) -> ir.Type:
        def change(type_: ir.Type) -> ir.Type:
            if isinstance(type_, ir.Ref):
                return ir.Ref(self.successors.get(type_.name, type_.name), type_.args)
            return type_

        return ir.rewrite(old, change)

    def exposure(
        self, hosts: Pair, guests: tuple[Iterable[Part], Iterable[Part]]
    ) -> Callable[[str], bool]:
        """Which keys the guests, old or new, bring into the values of a host."""

        @cache
        def strangers() -> list[Strangers]:
            return list(map(Strangers, (self.old, self.new), hosts, guests))

        return lambda key: any(key in found for found in strangers())

    def under_constraints(
        self,
        site: Site,
        hosts: Pair,
        old: Iterable[ir.Constraints],
        new: Iterable[ir.Constraints],
    ) -> Site:
        """Constraints may declare keys that the type under them does not."""
        before, after = (
            [Part(ir.Constrained(ir.ANY, given), False) for given in side if given]
            for side in (old, new)
        )
        if not (before or after):
            return site
        return site.through(Lens(exposes=self.exposure(hosts, (before, after))))

    def compare_notes(
        self, old: ir.Declared, new: ir.Declared, site: Site, subject: str = ""
    ) -> None:
        """Descriptions and deprecations."""
        of = f"{subject}: " if subject else ""
        if old.doc != new.doc and old.doc.split() != new.doc.split():
            message = of + rewording(old.doc, new.doc)
            self.note("description_changed", site, message, subject=subject)
        if new.deprecated is not None and new.deprecated != old.deprecated:
            message = f"{of}is deprecated: {new.deprecated}".removesuffix(": ")
            self.note("deprecated", site, message, subject=subject)
        elif new.deprecated is None and old.deprecated is not None:
            self.note(
                "undeprecated", site, f"{of}is no longer deprecated", subject=subject
            )


def _touched(old: ir.Schema, new: ir.Schema) -> set[str]:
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


def rewording(old: str, new: str) -> str:
    """Only the stretch that differs, and a word on each side."""
    before, after = old.split(), new.split()
    start = len(commonprefix([before, after]))
    end = len(commonprefix([before[start:][::-1], after[start:][::-1]]))
    start, end = max(0, start - 1), max(0, end - 1)
    lost, gained = (_excerpt(text[start : len(text) - end]) for text in (before, after))
    if lost and gained:
        return f"says {gained} in place of {lost}"
    return f"no longer says {lost}" if lost else f"now says {gained}"


def default_change(old: ir.Value | None, new: ir.Value | None) -> str:
    before, after = shortened(str(old)), shortened(str(new))
    if old and new:
        return f"has the default {after}, in place of {before}"
    return f"gains the default {after}" if new else f"loses the default {before}"


def spelled(type_: ir.Type) -> str:
    return shortened(ir.spell(type_))


def shortened(text: str, length: int = _SPELLING_LENGTH) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def _excerpt(words: list[str]) -> str:
    kept = words[:_EXCERPT_WORDS] + ["..."] * (len(words) > _EXCERPT_WORDS)
    return quote(shortened(" ".join(kept), 400)) if words else ""
