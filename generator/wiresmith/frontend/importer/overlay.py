"""Overlays: what a user adds to an imported schema, kept apart so that it survives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from ... import ir
from ...support import documents
from ...support.diagnostics import SchemaError, fault, quote, suggest
from ...support.documents import Node
from ..jsonschema.assembly import renamer, rewrite
from ..jsonschema.references import References
from ..jsonschema.subschema import Place as SourcePlace
from ..native.definitions import Place, TypeReader
from ..native.form import NOTE_KEYS

FORMAT_VERSION = 1

_FLAGS = ("native_formats", "imply_types", "assert_discriminators")
_KEYS = ("overlay", "name", *_FLAGS, "files", "waive", "types", "add")
_TYPE_KEYS = ("rename", "type", *NOTE_KEYS)
_RECORD_KEYS = ("fields", "rules", "expects", "examples", "typed_dict")
_FIELD_KEYS = ("type", "python", "optional", *NOTE_KEYS)

Described = TypeVar("Described", bound=ir.Declared)


@dataclass(frozen=True)
class Overlay:
    root: Node | None = None
    files: Mapping[str, Path] = field(default_factory=dict)
    waived: tuple[Node, ...] = ()
    native_formats: bool = False
    imply_types: bool = False
    assert_discriminators: bool = False

    def waivers(self, references: References) -> set[SourcePlace]:
        """The places of the keywords that are to be skipped."""
        places, gone = set(), []
        for entry in self.waived:
            try:
                keyword = references.locate(entry)
                places.add((keyword.file, *keyword.path))
            except SchemaError as error:
                gone += error.diagnostics
        if gone:
            raise SchemaError(gone)
        return places

    def apply(self, schema: ir.Schema) -> ir.Schema:
        if not self.root:
            return schema
        editor = _Editor()
        schema = editor.edit(schema, self.root)
        if editor.diagnostics:
            raise SchemaError(editor.diagnostics)
        return schema


def read_overlay(path: Path) -> Overlay:
    root, form = documents.read(path), TypeReader()
    version = root.get("overlay")
    if not version or ir.Value(version.value) != ir.Value(FORMAT_VERSION):
        hint = f"it starts with `overlay: {FORMAT_VERSION}`"
        raise fault(
            "this is not an overlay that wiresmith reads", version or root, hint
        )
    form.allow(root, _KEYS)
    files = form.entries(root.get("files"))
    overlay = Overlay(
        root,
        {address: path.parent / form.text(local) for address, local in files},
        tuple(entry for entry in form.items(root.get("waive")) if form.text(entry)),
        **{flag: form.flag(root.get(flag)) for flag in _FLAGS},
    )
    if diagnostics := root.document.faults + form.diagnostics:
        raise SchemaError(diagnostics)
    return overlay


class _Editor(TypeReader):
    """Entries and their type expressions call types by their imported names."""

    def edit(self, schema: ir.Schema, root: Node) -> ir.Schema:
        self.definitions.update(schema.definitions)
        for heading, node in self.entries(root.get("add")):
            self.read_definition(heading, node)
        renames = {}
        entries = self.entries(root.get("types"))
        # Bases go first, so that a change to an inherited field builds on theirs.
        for name, node in sorted(entries, key=lambda e: len(self.lineage(e[0]))):
            if name not in schema.definitions:
                self.gone("type", node, schema.definitions)
                continue
            self.definitions[name] = self.definition(schema.definitions[name], node)
            if new_name := self.text(node.get("rename")):
                renames[name] = new_name
        edited, self.definitions = self.definitions, {}
        for name, definition in sorted(edited.items(), key=lambda e: e[0] in renames):
            if name in renames:
                at = root["types"][name]["rename"]
                definition = replace(definition, name=renames[name], at=at)
            self.define(definition)
        schema = replace(
            schema,
            name=self.text(root.get("name")) or schema.name,
            definitions=dict(sorted(self.definitions.items())),
        )
        return rewrite(schema, renamer(renames))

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
                examples=self.examples(node),
                typed_dict=self.flag(node.get("typed_dict")),
            )
        elif isinstance(old, ir.Vocabulary):
            self.allow(node, (*_TYPE_KEYS, "list"))
            old = replace(old, listed_as=self.text(node.get("list")) or old.listed_as)
        else:
            self.allow(node, _TYPE_KEYS)
        return self.described(old, node)

    def fields(self, record: ir.Record, entries: Node | None) -> tuple[ir.Field, ...]:
        known = {f.key: f for r in self.lineage(record.name)[::-1] for f in r.fields}
        fields = {f.key: f for f in record.fields}
        for key, node in self.entries(entries):
            if key not in known:
                self.gone("field", node, known)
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
            fields[key] = self.described(replace(known[key], **changes), node)
        return tuple(fields[key] for key in sorted(fields))

    def described(self, thing: Described, node: Node) -> Described:
        stated: dict[str, Any] = {
            k: v for k, v in self.notes(node).items() if node.get(k)
        }
        return replace(thing, **stated)

    def gone(self, what: str, entry: Node, known: Mapping[str, object]) -> None:
        name = str(entry.key)
        hint = suggest(name, known) or "remove this entry if it has gone"
        self.report(f"the source has no {what} {quote(name)}", entry.at_key(), hint)
