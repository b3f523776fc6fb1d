"""Schemas and payloads to time, and the packages generated from them."""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import wiresmith

from .measuring import ROOT

PAGE_SIZE = 200
# pydantic at its fastest: without the target's extra step that admits 3.0 as an integer.
_PLAIN_BASE = """
from pydantic import BaseModel, ConfigDict

class WireModel(BaseModel):
    model_config = ConfigDict(serialize_by_alias=True, protected_namespaces=())
"""


class Workload(NamedTuple):
    name: str
    source: str | Path
    payloads: list[tuple[str, Any]]
    """Valid values, each with the name of its type in the source."""
    items: int
    """What a time is divided by."""


def page_of_trials(size: int = PAGE_SIZE) -> Any:
    rows = json.loads((ROOT / "tests/evolve/data/payloads.json").read_bytes())
    trials = cycle(row["value"] for row in rows if row["type"] == "Trial")
    page = {"items": list(islice(trials, size)), "nextCursor": None, "hasMore": False}
    return json.loads(json.dumps(page))  # No object is shared.


def evolve() -> Workload:
    return Workload(
        "Evolve", "builtin:evolve", [("Page[Trial]", page_of_trials())], PAGE_SIZE
    )


def corpus(folder: Path, scratch: Path) -> Iterator[Workload]:
    """Each `NAME/schema.*` of a folder, with its `payloads.json`; either may be gzipped."""
    for file in sorted(folder.glob("*/schema.*")):
        name = file.parent.name
        source = scratch / f"{name}.{file.name.removesuffix('.gz')}"
        source.write_bytes(_read(file))
        rows = [
            r for p in file.parent.glob("payloads.json*") for r in json.loads(_read(p))
        ]
        valid = [
            (row["type"].replace("#", "Root"), row["value"])
            for row in rows
            if row["valid"]
        ]
        yield Workload(name, source, valid, len(valid))


def load(workload: Workload) -> wiresmith.Schema:
    has_root = any(name == "Root" for name, _ in workload.payloads)
    return wiresmith.load(
        workload.source, "Root" if has_root else None, warn=lambda _: None
    )


def generate(schema: wiresmith.Schema, out: Path, target: str, **options: Any) -> None:
    wiresmith.generate(schema, out, target, warn=lambda _: None, **options)
    if target == "pydantic":
        (out / "_base.py").write_text(_PLAIN_BASE)


def type_names(workload: Workload, schema: wiresmith.Schema) -> list[list[str]]:
    """Each payload's type as the schema spells it: its name, then any argument."""
    by_letters = {_letters(name): name for name in schema.definitions}
    return [
        [by_letters[_letters(part)] for part in name.removesuffix("]").split("[")]
        for name, _ in workload.payloads
    ]


def imported(package: Path) -> ModuleType:
    if str(package.parent) not in sys.path:
        sys.path.insert(0, str(package.parent))
    invalidate_caches()
    return import_module(package.name)


def package_name(workload: Workload, target: str) -> str:
    return f"{_letters(workload.name)}_{target}"


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def _read(file: Path) -> bytes:
    data = file.read_bytes()
    return gzip.decompress(data) if file.suffix == ".gz" else data
