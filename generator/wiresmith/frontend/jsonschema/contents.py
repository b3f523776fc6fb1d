"""What a source lists: its named schemas, its root type and its title."""

from collections.abc import Iterator
from pathlib import Path

from ...support import names
from ...support.diagnostics import fault, quote
from ...support.documents import Node
from .dialects import is_api
from .keywords import KEYWORDS, NOTES, likely_keyword
from .notes import text
from .reader import Reader
from .subschema import Subschema

_MARKS = {"$schema", "$defs", "$ref", "definitions", "openapi", "swagger", "wiresmith"}
_TITLE_WORDS = 4  # A longer title is a sentence, and no name.


def is_schema(root: Node) -> bool:
    """Whether a document is a schema of some kind, and not an example value."""
    said = root.value
    if type(said) is not dict:
        return False
    if said.keys() & _MARKS or (said.get("type") == "object" and "properties" in said):
        return True
    return bool(said.keys() & KEYWORDS.keys()) and all(
        key in KEYWORDS or key in NOTES or key.startswith("x-") or likely_keyword(key)
        for key in said
    )


def listed_schemas(
    root: Node, path: Path, root_name: str | None, reader: Reader
) -> Iterator[Subschema]:
    """Start to read each schema that has a name in the source."""
    if root_name and not names.is_type_name(root_name):
        raise fault(
            f"{quote(root_name)} is no type name, which is one capitalised word"
        )
    says_something = type(root.value) is dict and root.value.keys() & KEYWORDS.keys()
    is_asked_for = root_name and type(root.value) in (dict, bool)
    if not (says_something or is_asked_for or is_schema(root)):
        hint = "`wiresmith import` drafts a schema from example values"
        raise fault("this is no wiresmith schema, OpenAPI or JSON Schema", root, hint)
    merged = reader.references.merged
    sections = [root.get("$defs"), root.get("definitions")]
    sections.append(merged(root.get("components")).get("schemas"))
    entries = {node: n for section in sections for n, node in merged(section).items()}
    if not is_api(root):
        taken = {names.pascal_case(name) for name in entries.values()}
        name = root_name or _root_name(root, path, taken)
        if _has_root_type(root, root_name, taken, reader):
            entries[root] = name
    for node, name in sorted(entries.items(), key=lambda entry: entry[1]):
        sub = reader.adopt(node) or reader.start(node)
        sub.named, sub.label = True, name
        yield sub


def root_schema(root: Node, reader: Reader) -> Subschema | None:
    """The definition that a JSON Schema file's own keywords are, or only point to."""
    own = reader.subschemas.get((root.file,))
    if own or not root.get("$ref"):
        return own
    return reader.start(reader.references.resolve(root["$ref"]))


def _root_name(root: Node, path: Path, taken: set[str]) -> str:
    title = text(root.value.get("title"))
    fits = 0 < len(names.words(title)) <= _TITLE_WORDS
    name = names.pascal_case(title if fits else _stem(path))
    return f"{name}Root" if name in taken or not name else name


def _has_root_type(
    root: Node, name: str | None, taken: set[str], reader: Reader
) -> bool:
    keywords = (
        root.value.keys() & KEYWORDS.keys() if root.get("$ref") or taken else None
    )
    if keywords == {"$ref"}:  # It may only point at the type that is asked for.
        target = reader.references.resolve(root["$ref"])
        is_listed = target.document is root.document and len(target.path) == 2
        return not is_listed or name not in (None, names.pascal_case(str(target.key)))
    return bool(keywords or not taken or (name and name not in taken))


def schema_name(holder: Node | None, path: Path, otherwise: str) -> str:
    """After the `title` that a node holds, or else after the source's file."""
    title = holder and holder.get("title")
    stated = names.snake_case(text(title.value)) if title else ""
    return stated or names.snake_case(_stem(path)) or otherwise


def _stem(path: Path) -> str:
    return path.stem.removesuffix(".schema")
