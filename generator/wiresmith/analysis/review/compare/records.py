"""Comparing two records, key by key. A map counts as one with no fields."""

from collections.abc import Callable
from typing import NamedTuple

from .... import ir
from ....support.diagnostics import quote
from ...examples.goals import asserted_under
from ..facts import Context, Pair, Party, Within
from ..hints import holding, lacking, such_that
from ..wording import default_change, spelled
from .assertions import Assertion, assertions_of
from .constraints import compare_assertions
from .differ import Differ, has_other_default
from .equivalence import with_shared_names
from .pairing import take_pairs
from .renames import is_alike, take_likely_renames
from .rules import compare_rules


class _Side(NamedTuple):
    """The old record or the new one, with all that it inherits."""

    schema: ir.Schema
    record: ir.Record
    fields: dict[str, ir.Field]
    assertions: list[Assertion]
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
        return [assertion.written for assertion in self.assertions]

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


def compare_records(
    differ: Differ, shapes: Pair, declared: Pair, where: Context
) -> None:
    """`declared` are the same types with their constraints."""
    _Records(differ, shapes, declared, where).compare()


class _Records:
    def __init__(
        self, differ: Differ, shapes: Pair, declared: Pair, where: Context
    ) -> None:
        self.differ = differ
        self.declared = declared
        self.old, self.new = _side(differ.old, shapes[0]), _side(differ.new, shapes[1])
        self.outer = where
        constraints = self.old.beyond_fields(), self.new.beyond_fields()
        self.where = differ.under_constraints(where, shapes, *constraints)

    def compare(self) -> None:
        old, new, differ = self.old, self.new, self.differ
        lost = [f for f in old.record.fields if f.key not in new.fields]
        gained = [f for f in new.record.fields if f.key not in old.fields]
        renamed = take_pairs(lost, gained, lambda f: f.key, lambda f: f.renamed_from)
        renamed += take_pairs(
            lost, gained, differ.old.python_name, differ.new.python_name
        )
        for before, after in renamed:
            message = f"is renamed to {quote(after.key)}"
            self.note_presence("field_renamed", before, after, message, is_sure=True)
        for before, after in take_likely_renames(differ, lost, gained):
            message = f"seems to be renamed to {quote(after.key)}"
            is_sure = is_alike(before, after)
            self.note_presence("field_renamed", before, after, message, is_sure)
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
        if old.assertions or new.assertions:
            fields = old.fields.keys() | new.fields.keys()
            before_all, after_all = (
                [
                    d
                    for d in side.assertions
                    if d.topic != "required" or d.identity not in fields
                ]
                for side in (old, new)
            )
            where = self.inherited(self.outer, lambda record: record.constraints)
            compare_assertions(differ, before_all, after_all, self.declared, where)
        compare_rules(differ, old.record, new.record, self.outer)

    def inherited(self, where: Context, part: Callable[[ir.Record], object]) -> Context:
        """If it is an ancestor that changed this part, the change is reported there."""
        for old, new in zip(self.old.lineage(), self.new.lineage()):
            if where.origin or self.differ.new_names.get(old.name) != new.name:
                break
            if part(old) != part(new):
                return where._replace(path=new.name, at=new.at)
        return where

    def context_of(self, old: ir.Field | None, new: ir.Field | None) -> Context:
        """A field that the same ancestor declares in both schemas is reported there."""
        field = old or new
        assert field
        where = self.where._replace(at=new.at if new else self.where.at)
        if where.origin is None and (
            self.old.record.extends or self.new.record.extends
        ):
            new_names = self.differ.new_names
            before = new_names.get(self.old.owner(old.key) or "") if old else None
            owners = {before, new and self.new.owner(new.key)} - {None}
            old_ancestors = {
                new_names.get(record.name) for record in self.old.lineage()
            }
            for record in self.new.lineage():
                if owners == {record.name} and record.name in old_ancestors:
                    where = where._replace(path=record.name, at=(new or record).at)
        return where._replace(path=f"{where.path}.{field.key}", types=self.declared)

    def note_presence(
        self,
        kind: str,
        old: ir.Field | None,
        new: ir.Field | None,
        message: str,
        is_sure: bool = False,
    ) -> None:
        """Note a field that is added, removed or renamed. `is_sure` is of a rename."""
        is_read = old and old.access != "write_only"
        parties = _senders(old or new, old if is_read else new or old)
        where = self.context_of(old, new).only_for(parties)
        also: list[str] = []
        hints: list[ir.Type] = []
        for field, other, closing in (
            (old, self.new, "key_refused"),
            (new, self.old, "key_allowed"),
        ):
            if field is None:
                continue
            also += self.requiring(field.key)
            hints += lacking(field.key), holding(field.key)
            hints += (holding(field.key, kind) for kind in (ir.BOOLEAN, ir.STRING))
            if (implied := other.undeclared(field.key)) == ir.NEVER:
                also.append(closing)
            elif implied:
                types = (field.type, implied) if field is old else (implied, field.type)
                inner = where.because(kind, message).on_the_wire()
                self.differ.compare(*types, inner.into(self.declared, field.key, ""))
        if old:
            also.append("input_moved" if new else "input_dropped")
        if old and is_read and old.key not in self.old.required:
            also.append("output_moved" if is_sure else "output_dropped")
        keys = tuple(field.key for field in (old, new) if field)
        self.differ.note(
            kind,
            where,
            message,
            also=tuple(also),
            keys=keys,
            hints=tuple(hints),
            problem_words=keys,
            problem=f"nothing, and looks for {quote(new.key)}" if old and new else "",
            before=None if new else old,
            after=None if old else new,
        )

    def requiring(self, key: str) -> list[str]:
        was, now = key in self.old.required, key in self.new.required
        return [] if was == now else ["made_required" if now else "made_optional"]

    def compare_fields(self, old: ir.Field, new: ir.Field) -> None:
        differ, key = self.differ, new.key
        whole = self.context_of(old, new)
        where = whole.only_for(_senders(old, new))
        types = old.type, new.type
        if where.origin:
            types = with_shared_names(differ.old, old.type, differ.new, new.type)
        differ.compare(*types, where.into(self.declared, key, ""))
        # Servers need not send a `write_only` key, even one that clients must.
        held = where.only_for(["writers"]) if old.access == "write_only" else where
        for kind in self.requiring(key):
            is_required = key in self.new.required
            message = "is now required" if is_required else "may now be absent"
            differ.note(
                kind,
                held,
                message,
                hints=(lacking(key),),
                problem_words=(key,),
                is_read_leniently=differ.old.nullable(old.type),
            )
        if has_other_default(old, new):
            message = default_change(old.default, new.default)
            differ.note("default_changed", where, message, outcome=str(new.default))
        if old.access != new.access:
            self.note_access(old, new, whole)
        before, after = differ.old.python_name(old), differ.new.python_name(new)
        if before != after and (old.python_name or new.python_name):
            differ.note(
                "python_name_changed",
                where,
                f"is {after} in Python, in place of {before}",
                outcome=after,
            )
        differ.compare_rest(old, new, where)

    def note_access(self, old: ir.Field, new: ir.Field, where: Context) -> None:
        """A client may send a key that is now read-only, or miss one that it needs."""
        parties: list[Party] = []
        if new.access == "read_only" or (
            old.access == "read_only" and new.key in self.new.required
        ):
            parties.append("writers")
        if new.access == "write_only" and old.key in self.old.required:
            parties.append("readers")
        message = f"is now {new.access}" if new.access else f"is no longer {old.access}"
        where = where.because("access_changed", message, new.access or "plain")
        self.differ.note("access_changed", where.only_for(parties), "")
        if old.access == "read_only":
            self.differ.note("input_opened", where.only_for(["writers"]), "")
        if old.access == "write_only":
            self.differ.note("output_disclosed", where.only_for(["readers"]), "")
        if new.access == "write_only" and "readers" not in parties:
            self.differ.note("output_dropped", where.only_for(["readers"]), "")

    def compare_extras(self) -> None:
        old, new = self.old.record, self.new.record
        if old.extra == new.extra and old.extra in (ir.ANY, ir.NEVER):
            if old.states_any_extra != new.states_any_extra:
                where = self.inherited(self.where, lambda r: r.states_any_extra)
                when = "now" if new.states_any_extra else "no longer"
                message = f"{when} says that undeclared keys are sent"
                self.differ.note("description_changed", where, message, subject="extra")
            return
        where = self.inherited(self.where, lambda record: record.extra)
        where = where._replace(types=self.declared)
        is_open = [bool(r.name) and r.extra == ir.ANY for r in (old, new)]
        if not (old.closed or new.closed or any(is_open)):
            inner = where.into(self.declared, Within.VALUE, "{}")
            self.differ.compare(old.extra, new.extra, inner)
            return
        is_tighter = new.closed or is_open[0]
        outcome = "refused" if is_tighter else "allowed"
        limit = (new if is_tighter else old).extra
        limited = "refuses undeclared keys"
        if limit != ir.NEVER:
            limited = f"takes only {spelled(limit)} under undeclared keys"
        # An open record's side sends no other key, unless it says that it does. `closed`
        # counts all the same, since clients write back the keys that they were sent.
        is_sent = limit == ir.NEVER or (old if is_tighter else new).states_any_extra
        type_change = "type_narrowed" if is_tighter else "type_widened"
        size = len((old if is_tighter else new).fields) + 1
        self.differ.note(
            f"{'undeclared' if any(is_open) else 'key'}_{outcome}",
            where,
            f"{'now' if is_tighter else 'no longer'} {limited}",
            outcome=ir.spell(new.extra) if is_tighter else "",
            also=(type_change,) if is_sent else (),
            hints=(holding("other"), such_that(min_properties=size)),
            is_read_leniently=old.closed,
        )


def _side(schema: ir.Schema, shape: ir.Type) -> _Side:
    record = as_record(schema, shape)
    assert record
    fields = {field.key: field for field in record.fields}
    asked = assertions_of([record.constraints], fields)
    required = {key for key, field in fields.items() if field.required}
    required |= {str(d.identity) for d in asked if d.topic == "required"}
    return _Side(schema, record, fields, asked, required)


def _senders(old: ir.Field | None, new: ir.Field | None) -> list[Party]:
    """Those for whom the field is on the wire: servers send the new, clients the old."""
    parties: list[Party] = []
    if new and new.access != "write_only":
        parties.append("readers")
    if old and old.access != "read_only":
        parties.append("writers")
    return parties
