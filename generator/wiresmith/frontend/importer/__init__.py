"""OpenAPI and JSON Schema, read into the IR in four steps.

1. `reader` turns the source's schemas into subschemas, which are free of dialect.
2. `discriminators`, `linking` and `labels` work out what follows from the whole graph of them.
3. `lowering` makes types of them, under temporary names.
4. `assembly` settles the names, and an `overlay` adds what the user wrote.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ... import ir
from ...support.diagnostics import Diagnostic, SchemaError, in_file_order
from ...support.documents import Node
from ..jsonschema.assembly import assemble, name_services
from ..jsonschema.dialects import is_api
from ..jsonschema.discriminators import Discriminators
from ..jsonschema.files import Files
from ..jsonschema.labels import label_all
from ..jsonschema.linking import link
from ..jsonschema.lowering import Lowering
from ..jsonschema.reader import Reader
from ..jsonschema.references import References
from ..jsonschema.sources import heading, listed_schemas
from ..jsonschema.subschema import EVERY_KIND, Subschema
from ..openapi.operations import Operations
from .overlay import Overlay, read_overlay

__all__ = ["import_schema"]

_PROGRESS_STEP = 500


def import_schema(
    root: Node,
    path: Path,
    *,
    root_name: str | None = None,
    overlay: Path | None = None,
    native_formats: bool = False,
    progress: Callable[[str], None] | None = None,
    warn: Callable[[Diagnostic], None] | None = None,
) -> ir.Schema:
    """The schema, yet to be checked. Raises SchemaError, with every fault found."""
    report = progress or (lambda _: None)
    additions = read_overlay(overlay) if overlay else Overlay()
    references = References(root, path, Files(path, additions.files))
    reader = Reader(references, additions.waivers(references), additions.imply_types)

    report("reading schemas")
    listed = list(listed_schemas(root, path, root_name, reader))
    operations = Operations(root, reader)
    operations.read()
    reader.finish()
    diagnostics = in_file_order(root.document.faults + reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SchemaError(diagnostics)

    subschemas = list(dict.fromkeys(reader.subschemas.values()))
    discriminators = Discriminators(subschemas)
    if additions.assert_discriminators:
        discriminators.enforce()
    else:
        diagnostics += discriminators.doubts()
        discriminators.prefer()
    link(subschemas)
    label_all(subschemas, listed)

    lowering = Lowering(native_formats or additions.native_formats)
    drafts = lowering.drafts
    for sub in subschemas:
        if sub.named and not sub.parent:
            lowering.refer(sub)
    services = operations.services(lowering.type_of)
    for count, _ in enumerate(drafts.finish()):
        if count % _PROGRESS_STEP == 0:
            report(f"importing types: {count:,} of {len(drafts):,}")

    report("naming types")
    schema = replace(heading(root, path), services=services)
    schema = assemble(schema, list(drafts), discriminators.heirs())
    schema = name_services(additions.apply(schema))
    if warn:
        untyped = _without_type(listed) if is_api(root) else ()
        for diagnostic in (*diagnostics, *untyped):
            warn(diagnostic)
    return schema


def _without_type(listed: list[Subschema]) -> Iterator[Diagnostic]:
    """An API's author seldom means a model to admit strings and numbers too."""
    if loose := [s for s in listed if s.properties and s.kinds == EVERY_KIND]:
        others = f", like {len(loose) - 1} more" if loose[1:] else ""
        yield Diagnostic(
            f"this schema has no type, and so admits what is not an object{others}",
            loose[0].node.at_key(),
            "an overlay can set `imply_types: true`",
            "warning",
        )
