"""OpenAPI and JSON Schema, read into the IR.

reader, keywords, references   a source's schemas -> subschemas, free of dialect
linking, unevaluated, labels   what follows from the whole graph of them
lowering and its helpers       subschemas -> types, under temporary names
assembly, overlay              final names, simplification, the user's additions
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from .. import ir, names
from ..diagnostics import Diagnostic, SchemaError, fault, in_file_order, quote
from ..documents import Node
from ..syntax.form import Form
from .assembly import assemble
from .dialects import is_api
from .files import Files
from .keywords import KEYWORDS, NOTES, expect
from .labels import label_all
from .linking import link
from .lowering import Lowering
from .naming import digest, settle
from .notes import text
from .operations import Operations
from .overlay import Overlay, read_overlay
from .reader import Reader
from .references import References
from .subschema import Subschema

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
    reader = Reader(references, additions.waivers(references))
    operations = Operations(root, reader)

    report("reading schemas")
    listed = list(_definitions(root, path, root_name, reader))
    try:
        operations.read()
    except SchemaError as error:
        reader.diagnostics += error.diagnostics
    reader.finish()
    diagnostics = root.document.faults + reader.diagnostics
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise SchemaError(diagnostics)
    for diagnostic in in_file_order(diagnostics) if warn else ():
        warn(diagnostic) if warn else None

    subschemas = list(reader.subschemas.values())
    link(subschemas)
    label_all(subschemas, listed)
    lowering = Lowering(native_formats or additions.native_formats)
    for sub in subschemas:
        if sub.named and not sub.parent:
            lowering.refer(sub)
    schema = replace(
        _header(root, path), services=operations.services(lowering.type_of)
    )
    for count, _ in enumerate(lowering.finish()):
        if count % _PROGRESS_STEP == 0:
            report(f"importing types: {count:,} of {len(lowering.drafts):,}")
    report("naming types")
    return _name_services(
        additions.apply(assemble(schema, list(lowering.drafts.values())))
    )


def _definitions(
    root: Node, path: Path, root_name: str | None, reader: Reader
) -> Iterator[Subschema]:
    """The types that a source lists by name, and the one at its root."""
    if type(root.value) not in (dict, bool) or not (
        type(root.value) is bool
        or root_name
        or is_api(root)
        or root.value.keys() & {*KEYWORDS, *NOTES}
    ):
        hint = "a wiresmith schema starts with `wiresmith: 1`"
        raise fault(
            "this is not a wiresmith schema, OpenAPI or JSON Schema", root, hint
        )
    components = root.get("components")
    sections = [root.get("$defs"), root.get("definitions")]
    sections.append(components.get("schemas") if components else None)
    entries = {
        section[name]: name
        for section in sections
        if section and section.value is not None
        for name in expect(section, dict)
    }
    if root_name and not names.is_type_name(root_name):
        raise fault(
            f"{quote(root_name)} is no type name, which is one capitalised word"
        )
    if not is_api(root) and _has_root_type(root, root_name, entries, reader):
        title = root.get("title")
        name = text(title.value) if title else ""
        entries[root] = root_name or (
            name if 0 < len(names.words(name)) < 5 else _stem(path)
        )
    for node, name in entries.items():
        sub = reader.start(node)
        sub.named, sub.label = True, name
        yield sub


def _has_root_type(
    root: Node, root_name: str | None, entries: dict[Node, str], reader: Reader
) -> bool:
    keywords = (
        root.value.keys() & KEYWORDS.keys() if type(root.value) is dict else {"type"}
    )
    if keywords == {"$ref"} and root_name in entries.values():
        return reader.references.resolve(root["$ref"]).key != root_name
    return bool(
        keywords or not entries or (root_name and root_name not in entries.values())
    )


def _header(root: Node, path: Path) -> ir.Schema:
    info = root.get("info") if is_api(root) else root
    said = info.value if info and type(info.value) is dict else {}
    name = names.snake_case(text(said.get("title"))) or names.snake_case(_stem(path))
    version = info.get("version") if info and is_api(root) else None
    return ir.Schema(
        name or "api",
        Form().written(version),
        text(said.get("description")) if is_api(root) else "",
    )


def _stem(path: Path) -> str:
    return path.stem.removesuffix(".schema")


def _name_services(schema: ir.Schema) -> ir.Schema:
    """Services share a namespace with types, and give way to them."""
    wishes = {
        name: (name, f"{name}Service", f"{name}_{digest(name)}")
        for name in schema.services
    }
    taken = [*schema.definitions, *(v.list_name for v in schema.vocabularies)]
    granted = settle(wishes, taken)
    services = {
        granted[n]: replace(s, name=granted[n]) for n, s in schema.services.items()
    }
    return replace(schema, services=dict(sorted(services.items())))
