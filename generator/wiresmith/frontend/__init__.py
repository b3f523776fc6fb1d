"""From files to the IR.

wiresmith's own language is read by `native`. Each other format is a folder here and a row
in `FORMATS`, and `importer` has what they share. So `{"openapi": "3.1.0", ...}` matches
the first row, and `importer.pipeline` runs `openapi.conversion.convert` on it. Any result
has yet to pass `checks`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..ir import Schema
from ..support.diagnostics import Diagnostic, fault
from ..support.documents import Node


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """What a user may say about a source that is not wiresmith's own."""

    root_name: str | None = None
    overlay: Path | None = None
    native_formats: bool = False
    progress: Callable[[str], None] = lambda _: None
    warn: Callable[[Diagnostic], None] = lambda _: None
    fetch: Callable[[str, Node], Node] | None = None
    """Gives the root of the document at an address, which a $ref asks for, or raises."""


class Format(NamedTuple):
    module: str
    """It has `convert(job) -> Imported`, and is loaded only when it is needed."""
    marks: tuple[str, ...]
    """A document with one of these keys is in this format. With none, any may be."""


FORMATS = (
    Format("openapi.conversion", ("openapi", "swagger")),
    Format("jsonschema.conversion", ()),
)


def read(
    roots: list[Node], path: Path, options: ImportOptions
) -> tuple[Schema, list[Diagnostic]]:
    """The schema of a file or a folder, and the faults that did not stop its reading."""
    if path.is_dir() or is_native(roots[0]):
        if options.overlay:
            raise fault(
                f"{roots[0].file} is a wiresmith schema: edit it in place of an overlay"
            )
        from . import native

        return native.read_schema(roots)
    from .importer import pipeline

    [root] = roots
    found = next(f for f in FORMATS if not f.marks or any(map(root.get, f.marks)))
    convert = import_module(f".{found.module}", __name__).convert
    return replace(pipeline.run(convert, root, path, options), is_imported=True), []


def is_native(root: Node) -> bool:
    """One that lacks its `wiresmith` line is told so, not taken for a JSON Schema."""
    if root.value is None or root.get("wiresmith"):
        return True
    marks = (mark for each in FORMATS for mark in each.marks)
    foreign = (*marks, "$schema", "type", "properties")
    has_sections = any(map(root.get, ("types", "vocabularies")))
    return has_sections and not any(map(root.get, foreign))
