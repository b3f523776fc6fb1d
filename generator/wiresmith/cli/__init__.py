"""The `wiresmith` command. Each module named in COMMANDS is one subcommand.

Such a module has `configure(parser)` and `run(arguments)`, which gives the exit status:
0 if all is well, 1 for a finding. It raises SchemaError or OSError if it cannot run,
which is 2. Its docstring is its help: a summary line, then examples. It imports the
product inside `run`, so that `--help` stays quick.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from ..support.collector import gc_paused
from ..support.diagnostics import SchemaError
from . import terminal
from .parser import build_parser

COMMANDS = (
    "init",
    "generate",
    "pull",
    "validate",
    "lint",
    "example",
    "import_",
    "diff",
    "vendor",
    "completion",
)

# As a shell reports a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    terminal.prepare()
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    finally:
        _drop_unwritable_output()


def _run(argv: Sequence[str] | None) -> int:
    try:
        arguments = build_parser(COMMANDS).parse_args(argv)
        # --watch and `validate` run as long as their input lasts, and need the collector.
        is_long_running = getattr(arguments, "watch", False) or "files" in arguments
        with nullcontext() if is_long_running else gc_paused(is_last_work=argv is None):
            status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except SchemaError as error:
        terminal.report(error.diagnostics)
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.report([terminal.explained(error)])
    return 2


def _drop_unwritable_output() -> None:
    """Python would try to write it again at exit, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
