"""Check JSON, JSON Lines or YAML files against a type.

Every problem is listed with its file, line and JSON pointer.

wiresmith validate shop.yaml Order order.json
wiresmith validate shop.yaml 'Page[Order]' traffic.jsonl --undeclared
wiresmith validate shop.yaml Order - --format json < order.json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..support.diagnostics import Diagnostic, SchemaError
from . import schemas, terminal

if TYPE_CHECKING:
    from ..analysis.validation import Problem, Validate


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser)
    add = parser.add_argument
    add("type", metavar="TYPE", help="a name, or an expression such as list[Order]")
    add("files", nargs="+", metavar="FILE", help="a data file, or - for stdin")
    add("--lenient", action="store_true", help="admit what a lenient client reads")
    add("--undeclared", action="store_true", help="also list keys the schema lacks")
    add("--format", choices=("text", "json"), default="text", help="of the report")
    add(
        "--input",
        choices=("json", "jsonc", "jsonl", "yaml"),
        help="of the files, where their suffix or first line would mislead",
    )
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..backends.python import live
    from ..frontend.type_argument import read_type
    from ..ir import directions

    schema = directions.split(schemas.load(schemas.source(arguments)))
    type_ = read_type(schema, arguments.type)
    validate = partial(
        live.codecs(schema, [type_])[type_].validate,
        lenient=arguments.lenient,
        undeclared=arguments.undeclared,
    )
    tally = Counter(records=0, invalid=0, unread_files=0)
    problems = _problems(arguments.files, arguments.input, validate, tally)
    if arguments.format == "json":
        _print_json(problems, tally)
    else:
        for problem in problems:
            print(problem)
        sys.stdout.flush()
        terminal.note(_summary(tally))
    return 2 if tally["unread_files"] else 1 if tally["invalid"] else 0


def _problems(
    files: list[str], form: str | None, validate: "Validate", tally: Counter[str]
) -> Iterator["Problem"]:
    from ..analysis.validation import check_records

    for file in files:
        name, source = ("<stdin>", 0) if file == "-" else (file, file)
        try:
            with open(source, "rb", closefd=file != "-") as stream:
                for problems in check_records(stream, name, validate, form):
                    tally["records"] += 1
                    tally["invalid"] += bool(problems)
                    yield from problems
        except (OSError, SchemaError) as error:
            tally["unread_files"] += 1
            if isinstance(error, SchemaError):
                terminal.report(error.diagnostics)
            else:
                terminal.report([Diagnostic(f"cannot read {name}: {error.strerror}")])


def _print_json(problems: Iterable["Problem"], tally: Counter[str]) -> None:
    """One document, written as the problems come, so that none is held in memory."""
    print('{"problems": [', end="")
    for index, problem in enumerate(problems):
        print("," if index else "", json.dumps(problem._asdict()), sep="\n  ", end="")
    print("\n],", json.dumps(tally).removeprefix("{"))


def _summary(tally: Counter[str]) -> str:
    summary = f"{terminal.counted(tally['records'], 'record')} checked"
    summary += f", {tally['invalid']:,} invalid" if tally["invalid"] else ", all valid"
    if tally["unread_files"]:
        summary += f"; {terminal.counted(tally['unread_files'], 'file')} not read"
    return summary
