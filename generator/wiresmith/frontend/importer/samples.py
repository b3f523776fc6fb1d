"""A first draft of a schema, from examples of its values."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ... import ir
from ...support import documents
from ...support.diagnostics import Location, SchemaError, fault
from .. import ImportOptions, read
from ..jsonschema.contents import is_schema

_LINE_SUFFIXES = (".jsonl", ".ndjson")

# Each level of a sample takes genson several frames, and the draft two levels or more.
_MAX_DEPTH = 48


def holds_samples(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix != ".json" or not path.is_file():
        return suffix in _LINE_SUFFIXES
    return not is_schema(documents.read(path))


def draft_schema(
    paths: list[Path], root_name: str | None = None, overlay: Path | None = None
) -> ir.Schema:
    """The narrowest schema that all samples meet, whose records stay open."""
    from genson import SchemaBuilder  # type: ignore[import-untyped]

    builder = SchemaBuilder(schema_uri="https://json-schema.org/draft/2020-12/schema")
    is_empty = True
    for sample in (sample for path in paths for sample in _samples(path)):
        builder.add_object(sample)
        is_empty = False
    if is_empty:
        raise fault(f"{paths[0]} holds no sample")
    [root] = documents.parse(json.dumps(builder.to_schema()), "<draft>", is_json=True)
    options = ImportOptions(root_name=root_name, overlay=overlay)
    return read([root], paths[0], options)[0]


def _samples(path: Path) -> Iterator[Any]:
    is_lines = path.suffix.lower() in _LINE_SUFFIXES
    for root in _lines(path) if is_lines else [documents.read(path)]:
        if root.document.faults:
            raise SchemaError(root.document.faults)
        if _is_too_deep([root.value]):
            raise fault(
                f"a sample is nested past the limit of {_MAX_DEPTH} levels", root
            )
        yield root.value


def _lines(path: Path) -> Iterator[documents.Node]:
    for number, line in enumerate(documents.read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            [root] = documents.parse(line, str(path), is_json=True)
            if root.document.faults:
                raise SchemaError(root.document.faults)
        except SchemaError as error:
            first = error.diagnostics[0]
            at = first.at.locate() if first.at else Location(str(path), 1, 1)
            raise SchemaError([replace(first, at=replace(at, line=number))]) from None
        yield root


def _is_too_deep(level: Iterable[Any]) -> bool:
    for _ in range(_MAX_DEPTH + 1):
        inner = (
            v.values() if type(v) is dict else v
            for v in level
            if type(v) in (dict, list)
        )
        if not (level := [value for values in inner for value in values]):
            return False
    return True
