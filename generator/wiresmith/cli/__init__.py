"""The `wiresmith` command. Each module named in COMMANDS is one subcommand.

Such a module has `configure(parser)` and `run(arguments)`, which gives the exit status:
0 if all is well, 1 for a finding. It raises SchemaError if it cannot run, which is 2.
Its docstring is its help: a summary line, then examples. It imports the product inside
`run`, so that `--help` stays quick.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from ..diagnostics import SchemaError

COMMANDS = ("generate",)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="wiresmith")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f".{name}", __name__)
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(
            name.rstrip("_"),
            help=summary,
            description=module.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.configure(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except SchemaError as error:
        print(error, file=sys.stderr)
        return 2
