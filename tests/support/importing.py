"""Importing a source that a test spells out."""

import textwrap
from pathlib import Path

import pytest

from wiresmith import SchemaError, frontend, ir
from wiresmith.project import loading
from wiresmith.support import documents


def imported(text, **options):
    """The checked schema of indented YAML or JSON, whose root type is Root."""
    [root] = documents.parse(textwrap.dedent(text), "source.yaml")
    options.setdefault("root_name", None if root.get("$defs") else "Root")
    return loading.checked(
        *frontend.read([root], Path("source.yaml"), frontend.ImportOptions(**options))
    )


def refusals(load, *arguments, **options):
    """Each diagnostic of a call that must fail, as `line: message`."""
    with pytest.raises(SchemaError) as raised:
        load(*arguments, **options)
    found = raised.value.diagnostics
    return [f"{d.at.locate().line if d.at else 0}: {d.message}" for d in found]


def outline(schema):
    """Each definition in brief: a record's fields, a vocabulary's values, or a type."""
    return {name: _brief(d) for name, d in schema.definitions.items()}


def _brief(definition):
    if isinstance(definition, ir.Record):
        return {f.key + "?" * f.optional: ir.spell(f.type) for f in definition.fields}
    if isinstance(definition, ir.Vocabulary):
        return list(definition.values)
    return ir.spell(definition.type)
