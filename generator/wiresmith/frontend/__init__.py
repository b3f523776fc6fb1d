"""From files to the IR.

Each input format is a folder here and a row in `FORMATS`. `read` gives a document to the
first format that recognises it, so `{"openapi": "3.1.0", ...}` goes to the importer and
`wiresmith: 1` to `native`. The result has yet to pass `checks`, which hold for them all.
"""

from collections.abc import Callable
from dataclasses import dataclass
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
    package: str
    """It has `import_schema(root, path, options)`, and is loaded only if it is needed."""
    recognises: Callable[[Node], bool]


FORMATS = (Format("importer", lambda _: True),)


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
    package = next(each.package for each in FORMATS if each.recognises(roots[0]))
    importer = import_module(f".{package}", __name__)
    return importer.import_schema(roots[0], path, **vars(options)), []


def is_native(root: Node) -> bool:
    """One that lacks its `wiresmith` line is told so, not taken for a JSON Schema."""
    if root.value is None or root.get("wiresmith"):
        return True
    foreign = ("$schema", "openapi", "swagger", "type", "properties")
    has_sections = any(map(root.get, ("types", "vocabularies")))
    return has_sections and not any(map(root.get, foreign))
