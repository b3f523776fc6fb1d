"""Imports run one way: down the table in docs/architecture.md."""

import ast
import re

from support import ROOT

SOURCE = ROOT / "generator/wiresmith"
TABLE = re.findall(
    r"^\| (\d+) \| (.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE
)
LAYERS = {
    name: int(layer) for layer, names in TABLE for name in re.findall("`(.*?)`", names)
}


def part(path):
    """The entry of the table that a module belongs to."""
    return ".".join(path[:2]) if ".".join(path[:2]) in LAYERS else path[0]


def imports(file):
    path = file.relative_to(SOURCE).with_suffix("").parts
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            package = (
                *path[: -node.level],
                *filter(None, (node.module or "").split(".")),
            )
            for alias in node.names:
                yield part(path), part((*package, alias.name))


def test_each_part_imports_only_from_lower_layers():
    edges = {edge for file in SOURCE.rglob("*.py") for edge in imports(file)}
    upward = [(a, b) for a, b in edges if a != b and LAYERS[a] <= LAYERS[b]]
    assert edges and upward == []


def test_importers_compat_and_targets_keep_apart():
    apart = {"importers", "compat"} | {n for n in LAYERS if n.startswith("targets.")}
    apart.remove("targets.datamodels")  # What the pydantic and msgspec targets share.
    edges = {edge for file in SOURCE.rglob("*.py") for edge in imports(file)}
    assert [(a, b) for a, b in edges if a != b and {a, b} <= apart] == []


def test_only_the_schema_knows_evolve():
    files = [*SOURCE.rglob("*.py"), *(ROOT / "templates").rglob("*.*")]
    texts = {f: f.read_text(encoding="utf-8") for f in files if f.suffix != ".pyc"}
    assert texts and [f for f, text in texts.items() if "evolve" in text.lower()] == []
