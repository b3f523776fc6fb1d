"""Report a schema's errors, and what a reviewer would flag.

Without SCHEMA, it reads every schema of the project.

wiresmith lint
wiresmith lint shop.yaml
"""

import sys
from argparse import ArgumentParser, Namespace

from ..project.sources import Source
from ..support.diagnostics import Diagnostic, SchemaError, in_file_order
from . import schemas, terminal


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser, optional=True)
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    return max(map(_lint, schemas.sources(arguments)))


def _lint(source: Source) -> int:
    from ..analysis.lint import lint
    from ..project.loading import load

    findings: list[Diagnostic] = []
    try:
        schema = load(
            source.location,
            source.root,
            overlay=source.overlay,
            native_formats=source.native_formats,
            warn=findings.append,
        )
        findings = in_file_order(findings + lint(schema))
    except SchemaError as error:
        terminal.report(in_file_order(findings + error.diagnostics))
        return 2
    terminal.report(findings, sys.stdout)
    sys.stdout.flush()
    terminal.note(f"{source.location}: {terminal.counted(len(findings), 'finding')}")
    return 1 if findings else 0
