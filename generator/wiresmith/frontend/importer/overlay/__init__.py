"""Overlays: what a user changes in an imported schema, kept apart so that it survives.

An overlay works at two moments. Its `actions`, those of the OpenAPI Overlay Specification,
edit the source before it is read. Its `types`, `services` and `pages` edit the result:
`services: {Users: {rename: People}}` turns `api.users` into `api.people`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .... import ir
from ....support import documents
from ....support.diagnostics import Diagnostic, SchemaError, fault
from ....support.documents import Node
from ...native.form import Form
from .services import edit_services
from .types import TypeEditor

FORMAT_VERSION = 1

_FLAGS = ("native_formats", "imply_types", "assert_discriminators")
_KEYS = (
    "overlay",
    "name",
    *_FLAGS,
    "files",
    "waive",
    "actions",
    "types",
    "add",
    "services",
    "pages",
)
_STANDARD_VERSION = re.compile(r"1\.[01](\.\d+)?")
_STANDARD_KEYS = ("overlay", "info", "extends", "actions")
_ACTION_KEYS = ("target", "description", "update", "copy", "remove")


@dataclass(frozen=True)
class Overlay:
    root: Node | None = None
    """Only one in wiresmith's own format has it."""
    files: Mapping[str, Path] = field(default_factory=dict)
    waived: tuple[Node, ...] = ()
    actions: tuple[Node, ...] = ()
    merges_strictly: bool = True
    native_formats: bool = False
    imply_types: bool | None = None
    """None leaves it to the source's format."""
    assert_discriminators: bool = False

    @property
    def edited(self) -> set[str]:
        """The imported names of the types that it changes."""
        types = self.root and self.root.get("types")
        return {name for name, _ in Form().entries(types)}

    @cached_property
    def mentioned(self) -> set[str]:
        """Its words, less the names that it brings in: all that may be imported names."""
        if not self.root:
            return set()
        form = Form()
        added = {name for name, _ in form.entries(self.root.get("add"))}
        types = form.entries(self.root.get("types"))
        renamed = {form.text(entry.get("rename")) for _, entry in types}
        words = set(re.findall(r"\w+", self.root.document.text.content))
        return (words - added - renamed) | self.edited

    def patch(
        self, source: Node, warn: Callable[[Diagnostic], None] | None = None
    ) -> Node:
        if not self.actions:
            return source
        from .actions import run_actions

        listener = warn or (lambda _: None)
        return run_actions(source, list(self.actions), listener, self.merges_strictly)

    def apply(self, schema: ir.Schema) -> ir.Schema:
        if not self.root:
            return schema
        editor = TypeEditor()
        schema = edit_services(editor, editor.edit(schema, self.root), self.root)
        if editor.diagnostics:
            raise SchemaError(editor.diagnostics)
        return schema


def read_overlay(path: Path) -> Overlay:
    root, form = documents.read(path), Form()
    version = root.get("overlay")
    if (
        version
        and ir.Value(version.value) == ir.Value(FORMAT_VERSION)
        and not root.get("info")
    ):
        overlay = _own(form, root, path.parent)
    elif version and _STANDARD_VERSION.fullmatch(str(version.value)):
        _allow_standard(form, root, _STANDARD_KEYS)
        actions = _actions(form, form.need(root, "actions"))
        is_strict = not str(version.value).startswith("1.0")
        overlay = Overlay(actions=actions, merges_strictly=is_strict)
    else:
        hint = (
            f"it starts with `overlay: {FORMAT_VERSION}`, or OpenAPI's `overlay: 1.1.0`"
        )
        raise fault(
            "this is not an overlay that wiresmith reads", version or root, hint
        )
    if diagnostics := root.document.faults + form.diagnostics:
        raise SchemaError(diagnostics)
    return overlay


def _own(form: Form, root: Node, folder: Path) -> Overlay:
    form.allow(root, _KEYS)
    files, imply_types = form.entries(root.get("files")), root.get("imply_types")
    return Overlay(
        root,
        {address: folder / form.text(local) for address, local in files},
        tuple(entry for entry in form.items(root.get("waive")) if form.text(entry)),
        _actions(form, root.get("actions")),
        native_formats=form.flag(root.get("native_formats")),
        imply_types=form.flag(imply_types) if imply_types else None,
        assert_discriminators=form.flag(root.get("assert_discriminators")),
    )


def _actions(form: Form, node: Node | None) -> tuple[Node, ...]:
    actions = tuple(form.items(node))
    for action in actions:
        _allow_standard(form, action, _ACTION_KEYS)
        form.text(form.need(action, "target"))
        form.text(action.get("copy"))
        is_removal = form.flag(action.get("remove"))
        if action.get("copy") and action.get("update") and not is_removal:
            form.report("an action has `update` or `copy`, not both", action["copy"])
    return actions


def _allow_standard(form: Form, node: Node, keys: tuple[str, ...]) -> None:
    extensions = [key for key, _ in form.entries(node) if key.startswith("x-")]
    form.allow(node, (*keys, *extensions))
