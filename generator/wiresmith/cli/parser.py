"""The argument parser, put together from the modules of the subcommands."""

import sys
import textwrap
from argparse import (
    PARSER,
    Action,
    ArgumentError,
    ArgumentParser,
    RawDescriptionHelpFormatter,
    _SubParsersAction,
)
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from ..support.diagnostics import quote, suggest

_HELP = """Typed, validating Python and TypeScript models from one schema.

wiresmith init
wiresmith generate openapi.yaml --out src/api
wiresmith init https://example.com/openapi.json
wiresmith diff git:main:schema.yaml schema.yaml
wiresmith vendor add ../api/shop.yaml src/app/shop --only Order
"""


def build_parser(modules: Iterable[str]) -> ArgumentParser:
    parser = _Parser(prog="wiresmith", **_described(_HELP))
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    parser.set_defaults(root_parser=parser)
    commands = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", title="commands"
    )
    for name in modules:
        module = import_module(f".{name}", __package__)
        command = add_command(commands, name.rstrip("_"), module.__doc__)
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser


def add_command(
    commands: "_SubParsersAction[Any]", name: str, doc: str | None
) -> ArgumentParser:
    summary, _, rest = (doc or "").partition("\n")
    texts = _described(f"{summary}\n{textwrap.dedent(rest)}")
    command: ArgumentParser = commands.add_parser(name, help=summary, **texts)
    return command


def _described(doc: str) -> dict[str, Any]:
    """A parser's texts. The paragraph that starts with a command is its examples."""
    description, command, rest = doc.partition("\n\nwiresmith ")
    examples = textwrap.indent(command.lstrip() + rest, "  ")
    return {
        "description": description,
        "epilog": f"examples:\n{examples}" if examples else None,
        "formatter_class": RawDescriptionHelpFormatter,
        "allow_abbrev": False,  # Or each new option would break someone's script.
    }


class _Parser(ArgumentParser):
    def _get_value(self, action: Action, arg_string: str) -> Any:
        # An unset shell variable, as a rule. As a path it would be the current folder.
        if not arg_string and action.nargs != PARSER:
            raise ArgumentError(action, "cannot be empty")
        return super()._get_value(action, arg_string)

    def _check_value(self, action: Action, value: Any) -> None:
        is_unknown = action.choices and value not in action.choices
        if is_unknown and (hint := suggest(str(value), map(str, action.choices or ()))):
            self.error(f"unknown {action.dest} {quote(value)}; {hint}")
        super()._check_value(action, value)


class _Version(Action):
    """Looks the version up only when asked, since that is slow."""

    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        sys.stdout.write(f"wiresmith {version('wiresmith')}\n")
        parser.exit()
