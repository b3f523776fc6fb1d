"""Imports run one way: up the table in docs/architecture.md."""

import ast
import re

from support import ROOT

SOURCE = ROOT / "generator/wiresmith"
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
LAYERS = re.findall(r"^\| \d \| `(\w+)/` \|", PAGE, re.MULTILINE)
LANGUAGES = {"python", "typescript", "markdown"}


def imports():
    """Each module's path, with that of each thing it imports."""
    for file in SOURCE.glob("*/**/*.py"):
        path = file.relative_to(SOURCE).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                below = node.module.split(".") if node.module else []
                for alias in node.names:
                    yield path, (*path[: -node.level], *below, alias.name)


def test_the_table_lists_every_folder_and_little_lies_loose():
    assert sorted(LAYERS) == sorted(p.parent.name for p in SOURCE.glob("*/__init__.py"))
    assert len(list(SOURCE.glob("*.py"))) <= 3


def test_each_layer_imports_only_from_those_before_it():
    edges = list(imports())
    upward = [(a, b) for a, b in edges if LAYERS.index(a[0]) < LAYERS.index(b[0])]
    assert edges and upward == []


def test_no_language_knows_another():
    inside = [(a[1], b[1]) for a, b in imports() if a[0] == b[0] == "backends"]
    assert [(a, b) for a, b in inside if a != b and {a, b} <= LANGUAGES] == []


def test_only_the_schema_knows_evolve():
    files = [*SOURCE.rglob("*.py"), *(ROOT / "templates").rglob("*.*")]
    texts = {f: f.read_text(encoding="utf-8") for f in files if f.suffix != ".pyc"}
    assert texts and [f for f, text in texts.items() if "evolve" in text.lower()] == []
