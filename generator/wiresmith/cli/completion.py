"""Print a script that makes a shell complete wiresmith's commands.

wiresmith completion bash > ~/.local/share/bash-completion/completions/wiresmith
wiresmith completion zsh > ~/.zfunc/_wiresmith
wiresmith completion fish > ~/.config/fish/completions/wiresmith.fish
"""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator

_PATHS = {"DIR", "FILE", "NEW", "OLD", "PATH", "SCHEMA", "SOURCE"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(arguments: Namespace) -> int:
    import shtab

    for action in _actions(arguments.root_parser):
        if action.metavar in _PATHS:
            vars(action)["complete"] = shtab.FILE
    print(shtab.complete(arguments.root_parser, arguments.shell))
    return 0


def _actions(parser: ArgumentParser) -> Iterator[Action]:
    for action in parser._actions:
        yield action
        if isinstance(action.choices, dict):
            for subcommand in action.choices.values():
                if isinstance(subcommand, ArgumentParser):
                    yield from _actions(subcommand)
