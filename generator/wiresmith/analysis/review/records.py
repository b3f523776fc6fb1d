"""Comparing two records, key by key. A map counts as one with no fields."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple

from ... import ir
from ...support.diagnostics import quote
from ..examples.goals import asserted_under
from .aims import holding, lacking, such_that
from .constraints import Demand, compare_demands, demands
from .facts import Pair, Site, Within
from .pairing import take_pairs
from .rules import compare_rules
from .verdicts import Victim
from .walk import Walk, default_change, spelled


class _Side(NamedTuple):
    schema: ir.Schema
    record: ir.Record
    fields: dict[str, ir.Field]
    demands: list[Demand]
    required: set[str]

    def owner(self, key: str) -> str | None:
        """The record, or the ancestor, that declares a field."""
        for record in self.lineage():
            if any(field.key == key for field in record.fields):
                return record.name
        return None

    def lineage(self) -> list[ir.Record]:
        declared = self.schema.definitions.get(self.record.name)
        return (
            list(self.schema.lineage(declared)) if type(declared) is ir.Record else []
        )

    def beyond_fields(self) -> list[ir.Constraints]:
        """Its constraints, without the mention of each field that flattening adds."""
        return [demand.written for demand in self.demands]

    def undeclared(self, key: str) -> ir.Type | None:
        """What goes under a key that is no field; None if nothing is said of it."""
        types = asserted_under(self.record.constraints, key)
        if self.record.extra != ir.ANY or not self.record.name:
            types.insert(0, self.record.extra)
        if ir.NEVER in types:
            return ir.NEVER
        return types[0] if types else None


def as_record(schema: ir.Schema, shape: ir.Type) -> ir.Record | None:
    if not isinstance(shape, ir.MapOf):
        return schema.record(shape)
    keys = {} if shape.key == ir.STRING else {"property_names": shape.key}
    return ir.Record("", extra=shape.value, constraints=ir.Constraints(keys))


def compare_records(walk: Walk, shapes: Pair, wholes: Pair, site: Site) -> None:
    _Records(walk, shapes, wholes, site).compare()


class _Records:
    def __init__(self, walk: Walk, shapes: Pair, wholes: Pair, site: Site) -> None:
        self.walk = walk
        self.wholes = wholes
        self.old, self.new = _side(walk.old, shapes[0]), _side(walk.new, shapes[1])
        self.whole_site = site
        constraints = self.old.beyond_fields(), self.new.beyond_fields()
        self.site = walk.under_constraints(site, shapes, *constraints)

    def compare(self) -> None:
        old, new, walk = self.old, self.new, self.walk
        if walk.successors.get(old.record.name, new.record.name) != new.record.name:
            names = (record.name or "a map" for record in (old.record, new.record))
            walk.note(
                "model_changed", self.site, "was {}, and is now {}".format(*names)
            )
        lost = [f for f in old.record.fields if f.key not in new.fields]
        gained = [f for f in new.record.fields if f.key not in old.fields]
        for before, after in self.renames(lost, gained):
            self.note_presence(
                "field_renamed", before, after, f"is renamed to {quote(after.key)}"
            )
        for field in lost:
            self.note_presence("field_removed", field, None, "is removed")
        for field in gained:
            need = "required" if field.key in new.required else "optional"
            self.note_presence(
                "field_added", None, field, f"is new and {need}: {spelled(field.type)}"
            )
        for field in new.record.fields:
            if field.key in old.fields:
                self.compare_fields(old.fields[field.key], field)
        self.compare_extras()
        if old.demands or new.demands:
            fields = old.fields.keys() | new.fields.keys()
            before_all, after_all = (
                [
                    d
                    for d in side.demands
                    if d.topic != "required" or d.frame not in fields
                ]
                for side in (old, new)
            )
            site = self.inherited(self.whole_site, lambda record: record.constraints)
            compare_demands(walk, before_all, after_all, self.wholes, site)
        compare_rules(walk, old.record, new.record, self.whole_site)

    def renames(
        self, lost: list[ir.Field], gained: list[ir.Field]
    ) -> list[tuple[ir.Field, ir.Field]]:
        pairs = take_pairs(lost, gained, lambda f: f.key, lambda f: f.renamed_from)
        names = self.old.schema.python_name, self.new.schema.python_name
        pairs += take_pairs(lost, gained, *names)
        translated = self.walk.translated
        for old, new in take_pairs(
            lost[:],
            gained[:],
            lambda f: (translated(f.type), f.optional),
            lambda f: (f.type, f.optional),
            only_unique=True,
        ):
            is_alike = (
                SequenceMatcher(None, old.key.lower(), new.key.lower()).ratio() >= 0.7
            )
            if is_alike or (old.doc and old.doc == new.doc):
                lost.remove(old)
                gained.remove(new)
                pairs.append((old, new))
        return pairs

    def inherited(self, site: Site, part: Callable[[ir.Record], object]) -> Site:
        """A part that only an ancestor has changed is told of there."""
        for old, new in zip(self.old.lineage(), self.new.lineage()):
            if site.origin or self.walk.successors.get(old.name) != new.name:
                break
            if part(old) != part(new):
                return site._replace(path=new.name, at=new.at)
        return site

    def site_of(self, old: ir.Field | None, new: ir.Field | None) -> Site:
        """A field that an ancestor declares, then and now, is told of there."""
        field = old or new
        assert field
        site = self.site._replace(at=new.at if new else self.site.at)
        if site.origin is None and (self.old.record.extends or self.new.record.extends):
            successors = self.walk.successors
            before = successors.get(self.old.owner(old.key) or "") if old else None
            owners = {before, new and self.new.owner(new.key)} - {None}
            kin = {successors.get(record.name) for record in self.old.lineage()}
            for record in self.new.lineage():
                if owners == {record.name} and record.name in kin:
                    site = site._replace(path=record.name, at=(new or record).at)
        return site._replace(path=f"{site.path}.{field.key}", types=self.wholes)

    def note_presence(
        self, kind: str, old: ir.Field | None, new: ir.Field | None, message: str
    ) -> None:
        """A key that only one side declares, or two of them."""
        site = self.site_of(old, new).only_for(_senders(old or new, new or old))
        also: list[str] = []
        aims: list[ir.Type] = []
        for field, other, closing in (
            (old, self.new, "key_refused"),
            (new, self.old, "key_allowed"),
        ):
            if field is None:
                continue
            also += self.requiring(field.key)
            aims += lacking(field.key), holding(field.key)
            aims += (holding(field.key, kind) for kind in (ir.BOOLEAN, ir.STRING))
            if (implied := other.undeclared(field.key)) == ir.NEVER:
                also.append(closing)
            elif implied:
                types = (field.type, implied) if field is old else (implied, field.type)
                inner = site.because(kind, message).on_the_wire()
                self.walk.compare(*types, inner.into(self.wholes, field.key, ""))
        keys = tuple(field.key for field in (old, new) if field)
        self.walk.note(
            kind,
            site,
            message,
            also=tuple(also),
            keys=keys,
            aims=tuple(aims),
            clue=keys,
        )

    def requiring(self, key: str) -> list[str]:
        was, now = key in self.old.required, key in self.new.required
        return [] if was == now else ["made_required" if now else "made_optional"]

    def compare_fields(self, old: ir.Field, new: ir.Field) -> None:
        walk, key = self.walk, new.key
        whole = self.site_of(old, new)
        site = whole.only_for(_senders(old, new))
        walk.compare(old.type, new.type, site.into(self.wholes, key, ""))
        for kind in self.requiring(key):
            message = (
                "is now required" if key in self.new.required else "may now be absent"
            )
            walk.note(kind, site, message, aims=(lacking(key),), clue=(key,))
        if old.default != new.default:
            walk.note("default_changed", site, default_change(old.default, new.default))
        if old.access != new.access:
            self.note_access(old, new, whole)
        before, after = walk.old.python_name(old), walk.new.python_name(new)
        if before != after and (old.python_name or new.python_name):
            walk.note(
                "python_name_changed",
                site,
                f"is {after} in Python, in place of {before}",
            )
        walk.compare_notes(old, new, site)

    def note_access(self, old: ir.Field, new: ir.Field, site: Site) -> None:
        """One side may send what the other disowns, or leave out what it needs."""
        victims: list[Victim] = []
        if new.access == "read_only" or (
            old.access == "read_only" and new.key in self.new.required
        ):
            victims.append("writers")
        if old.access == "write_only" or (
            new.access == "write_only" and old.key in self.old.required
        ):
            victims.append("readers")
        message = f"is now {new.access}" if new.access else f"is no longer {old.access}"
        self.walk.note("access_changed", site.only_for(victims), message)

    def compare_extras(self) -> None:
        old, new = self.old.record, self.new.record
        if old.extra == new.extra and old.extra in (ir.ANY, ir.NEVER):
            return
        site = self.inherited(self.site, lambda record: record.extra)
        site = site._replace(types=self.wholes)
        is_open = [bool(r.name) and r.extra == ir.ANY for r in (old, new)]
        if not (old.closed or new.closed or any(is_open)):
            inner = site.into(self.wholes, Within.VALUE, "{}")
            self.walk.compare(old.extra, new.extra, inner)
            return
        # An open record declares no other key, so its side sends none.
        is_tighter = new.closed or is_open[0]
        outcome = "refused" if is_tighter else "allowed"
        limit = (new if is_tighter else old).extra
        limited = "refuses undeclared keys"
        if limit != ir.NEVER:
            limited = f"takes only {spelled(limit)} under undeclared keys"
        size = len((old if is_tighter else new).fields) + 1
        self.walk.note(
            f"{'undeclared' if any(is_open) else 'key'}_{outcome}",
            site,
            f"{'now' if is_tighter else 'no longer'} {limited}",
            aims=(holding("other"), such_that(min_properties=size)),
        )


def _side(schema: ir.Schema, shape: ir.Type) -> _Side:
    record = as_record(schema, shape)
    assert record
    fields = {field.key: field for field in record.fields}
    asked = demands([record.constraints], fields)
    required = {key for key, field in fields.items() if field.required}
    required |= {str(d.frame) for d in asked if d.topic == "required"}
    return _Side(schema, record, fields, asked, required)


def _senders(old: ir.Field | None, new: ir.Field | None) -> list[Victim]:
    """Those for whom the field is on the wire: servers send the new, clients the old."""
    victims: list[Victim] = []
    if new and new.access != "write_only":
        victims.append("readers")
    if old and old.access != "read_only":
        victims.append("writers")
    return victims
