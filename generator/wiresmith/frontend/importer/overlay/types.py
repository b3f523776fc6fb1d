"""An overlay's `types` and `add`."""

from collections.abc import Container
from dataclasses import replace
from typing import Any

from .... import ir
from ....support.documents import Node
from ...native.definitions import Place, TypeReader
from ...native.form import NOTE_KEYS
from ..rewriting import renamer, rewrite
from .entries import described, report_gone

_TYPE_KEYS = ("rename", "type", *NOTE_KEYS)
_RECORD_KEYS = ("fields", "rules", "expects", "examples", "typed_dict")
_FIELD_KEYS = ("type", "python", "optional", *NOTE_KEYS)


class TypeEditor(TypeReader):
    """Entries and their type expressions call types by their imported names."""

    def edit(self, schema: ir.Schema, root: Node) -> ir.Schema:
        self.definitions.update(schema.definitions)
        for heading, node in self.entries(root.get("add")):
            self.read_definition(heading, node)
        renames, renamed_at = {}, {}
        former = _former_names(schema, self.definitions)
        entries = self.entries(root.get("types"))
        # Bases go first, so that a change to an inherited field builds on theirs.
        for name, node in sorted(entries, key=lambda e: len(self.lineage(e[0]))):
            if (name := former.get(name, name)) not in schema.definitions:
                report_gone(self, "type", node, schema.definitions)
                continue
            self.definitions[name] = self.definition(self.definitions[name], node)
            if new_name := self.text(node.get("rename")):
                renames[name], renamed_at[name] = new_name, node["rename"]
        edited, self.definitions = self.definitions, {}
        for name, definition in sorted(edited.items(), key=lambda e: e[0] in renames):
            if name in renames:
                definition = replace(
                    definition, name=renames[name], at=renamed_at[name]
                )
            self.define(definition)
        schema = replace(
            schema,
            name=self.text(root.get("name")) or schema.name,
            definitions=dict(sorted(self.definitions.items())),
        )
        return rewrite(schema, renamer(former), renamer(renames))

    def lineage(self, name: str) -> list[ir.Record]:
        """A record and its bases, as edited so far."""
        found: dict[str, ir.Record] = {}
        while isinstance(record := self.definitions.get(name), ir.Record):
            if name in found:
                break
            found[name] = record
            name = record.extends.name if record.extends else name
        return list(found.values())

    def definition(self, old: ir.Definition, node: Node) -> ir.Definition:
        if written := node.get("type"):
            self.allow(node, _TYPE_KEYS)
            type_ = self.type(written, Place(old.name).below("Item"))
            old = ir.Alias(old.name, type_, doc=old.doc, at=written)
        elif isinstance(old, ir.Record):
            self.allow(node, (*_TYPE_KEYS, *_RECORD_KEYS))
            old = replace(
                old,
                fields=self.fields(old, node.get("fields")),
                rules=self.rules(node.get("rules")),
                expects=self.rules(node.get("expects")),
                examples=self.examples(node) or old.examples,
                typed_dict=self.flag(node.get("typed_dict")),
            )
        elif isinstance(old, ir.Vocabulary):
            self.allow(node, (*_TYPE_KEYS, "list"))
            old = replace(old, listed_as=self.text(node.get("list")) or old.listed_as)
        else:
            self.allow(node, _TYPE_KEYS)
        return described(self, old, node)

    def fields(self, record: ir.Record, entries: Node | None) -> tuple[ir.Field, ...]:
        known = {f.key: f for r in self.lineage(record.name)[::-1] for f in r.fields}
        fields = {f.key: f for f in record.fields}
        for key, node in self.entries(entries):
            if key not in known:
                report_gone(self, "field", node, known)
                continue
            self.allow(node, _FIELD_KEYS)
            changes: dict[str, Any] = {"at": node.at_key()}
            if written := node.get("type"):
                changes["type"] = self.type(written, Place(record.name).below(key))
            if python := node.get("python"):
                changes["python_name"] = self.text(python)
            if optional := node.get("optional"):
                changes["optional"] = self.flag(optional)
                if not changes["optional"]:  # A default would now be filled in.
                    changes["default"] = None
            fields[key] = described(self, replace(known[key], **changes), node)
        return tuple(fields[key] for key in sorted(fields))


def _former_names(schema: ir.Schema, taken: Container[str]) -> dict[str, str]:
    """Release 0.1.0 imported an open vocabulary `Size` as `string | SizeValue`."""
    names = {
        f"{each.name}Value": each.name for each in schema.vocabularies if each.open
    }
    return {former: name for former, name in names.items() if former not in taken}
