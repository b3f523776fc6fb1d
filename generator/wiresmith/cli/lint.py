"""Report a schema's errors, and what a reviewer would flag.

Without SCHEMA, it reads every schema of the project.

wiresmith lint
wiresmith lint shop.yaml
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ..project.sources import SchemaSource
from ..support.diagnostics import Diagnostic, SchemaError, in_file_order
from . import schemas, terminal


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser, optional=True)
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..analysis.lint import NAMES
    from ..project import settings

    project = settings.nearest()
    table = (
        project.section("lint", {"off": list[str]}, {"off": NAMES}) if project else {}
    )
    return max(_lint(each, table.get("off", [])) for each in schemas.sources(arguments))


def _lint(source: SchemaSource, off: list[str]) -> int:
    from ..analysis.lint import lint
    from ..project.loading import load_source

    warnings: list[Diagnostic] = []
    try:
        findings = lint(load_source(source, warn=warnings.append), off, warnings)
    except SchemaError as error:
        terminal.report(in_file_order(warnings + error.diagnostics))
        return 2
    terminal.report(filter(schemas.is_omission, warnings))
    named = (
        replace(each, message=f"{each.message} [{each.rule}]") for each in findings
    )
    terminal.report(named, sys.stdout)
    sys.stdout.flush()
    terminal.note(f"{source.name}: {terminal.counted(len(findings), 'finding')}")
    return 1 if findings else 0
