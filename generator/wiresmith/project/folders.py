"""The files of a schema that is a folder."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ..frontend.native.reader import SECTION_KEYS
from ..support import documents
from ..support.diagnostics import Diagnostic, SchemaError
from ..support.documents import Node
from .sources import META_SCHEMA, files_under

_YAML = (".yaml", ".yml")
_JSON = (".json", ".jsonc")


def read_folder(
    folder: Path, name: str, warn: Callable[[Diagnostic], None]
) -> list[Node]:
    """Every YAML file, and each JSON file that is in wiresmith's language."""
    roots, faults = [], []
    for file in files_under(folder):
        shown = f"{name}/{file.relative_to(folder).as_posix()}"
        if file.suffix.lower() in _YAML:
            try:
                roots.append(documents.read(file, shown))
            except SchemaError as error:
                faults += error.diagnostics
        elif file.suffix.lower() in _JSON and file.name != META_SCHEMA:
            roots += _json_part(file, shown, warn)
    if faults or not roots:
        hint = "to read OpenAPI or JSON Schema, name its file"
        message = f"{name} holds no file of a wiresmith schema"
        raise SchemaError(faults or [Diagnostic(message, hint=hint)])
    return roots


def _json_part(
    file: Path, name: str, warn: Callable[[Diagnostic], None]
) -> Iterator[Node]:
    """People keep example values beside a schema, so other JSON is no fault."""
    from ..frontend.jsonschema.contents import is_schema
    from ..frontend.jsonschema.dialects import is_api

    try:
        root = documents.read(file, name)
    except SchemaError as error:
        first = error.diagnostics[0]
        message = f"this file is left out of the schema: {first.message}"
        warn(Diagnostic(message, first.at, first.hint, "warning"))
        return
    sections = (root.get(key) for key in SECTION_KEYS)
    has_section = any(each and type(each.value) is dict for each in sections)
    if root.get("wiresmith") or (has_section and not is_api(root)):
        yield root
    elif is_schema(root):
        message = f"{name} is left out, since a folder holds only wiresmith's language"
        warn(Diagnostic(message, None, "convert it with `wiresmith import`", "warning"))
