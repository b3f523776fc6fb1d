"""OpenAPI and JSON Schema, read into the IR in four steps.

1. `reader` turns the source's schemas into subschemas, which are free of dialect.
2. `discriminators`, `linking` and `labels` work out what follows from the whole graph of them.
3. `lowering` makes types of them, under temporary names.
4. `assembly` settles the names, and an `overlay` adds what the user wrote.
"""

from collections.abc import Callable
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
from ..jsonschema.references import Fetch, References
from ..jsonschema.sources import heading, listed_schemas, root_schema
from ..openapi import Api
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
    fetch: Fetch | None = None,
) -> ir.Schema:
    """The schema, yet to be checked. Raises SchemaError, with every fault found."""
    report = progress or (lambda _: None)
    additions = read_overlay(overlay) if overlay else Overlay()
    root = additions.patch(root, warn)
    references = References(root, path, Files(path, additions.files), fetch)
    imply_types = (
        is_api(root) if additions.imply_types is None else additions.imply_types
    )
    reader = Reader(references, additions.waivers(references), imply_types)

    report("reading schemas")
    listed = list(listed_schemas(root, path, root_name, reader))
    api = Api(root, reader) if is_api(root) else None
    reader.finish()
    diagnostics = in_file_order(root.document.faults + reader.diagnostics)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SchemaError(diagnostics)

    subschemas = list(dict.fromkeys(reader.subschemas.values()))
    discriminators = Discriminators(subschemas)
    discriminators.keep_mappings()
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
    schema = heading(root, path)
    if api:
        schema = api.add_to(schema, lowering.type_of)
    for count, _ in enumerate(drafts.finish()):
        if count % _PROGRESS_STEP == 0:
            report(f"importing types: {count:,} of {len(drafts):,}")

    report("naming types")
    if whole := root_schema(root, reader):
        schema = replace(schema, root=lowering.refer(whole).name)
    schema = assemble(schema, list(drafts), discriminators.subtypes())
    schema = additions.apply(name_services(schema))
    if warn:
        for diagnostic in (*diagnostics, *(api.warnings() if api else ())):
            warn(diagnostic)
    return schema
