"""Each target turns a checked schema into files: a mapping of relative path to text.

A target is a folder with `render(schema, context)`, and a row in TARGETS. The command
line, the settings, the output folder and vendoring all learn of it from that row. Go
would be `backends/go/`, with its templates in `templates/go/`, and the row

    "go": Target("go", Language(".go", outline="go.outline")),

This module imports a back end only when it is used, so that `--help` can read the table.
"""

import ast
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from ..support.collector import gc_paused
from ..support.diagnostics import Diagnostic, fault, quote, suggest
from .context import Context, Options

if TYPE_CHECKING:
    from ..ir import Schema


@dataclass(frozen=True)
class Language:
    """What is known of a programming language outside of its back end."""

    suffix: str
    outline: str
    """The module whose `outline(text)` gives what no formatter changes in a file."""
    package_file: str | None = None
    """The file that makes a folder a module, which then hides a file of its name."""
    stub_suffix: str | None = None
    parse: Callable[[str], object] | None = None
    """Raises SyntaxError. It checks what a user's overrides have written."""


@dataclass(frozen=True)
class Target:
    module: str
    """Below this package. It has `render(schema, context)`."""
    language: Language | None = None
    """None if it writes documents. Only code can be vendored."""
    splits_directions: bool = True
    """Whether it is given `Recipe` and `RecipeInput`, or `Recipe` as it was declared."""
    options: tuple[str, ...] = ()
    """The fields of Options that it follows."""
    bundles: bool = False
    """Whether it can be vendored as one file."""
    reviewed: tuple[str, ...] = ()
    """Patterns of the files that people read. With any, git is told to fold the rest."""


PYTHON = Language(".py", "python.outline", "__init__.py", ".pyi", ast.parse)
TYPESCRIPT = Language(".ts", "typescript.outline")
_INTERFACE = (
    "models.*",
    "models/[!_]*.py",
    "services.*",
    "services/*.py",
    "*_extension.*",
)

TARGETS = {
    "python": Target(
        "python",
        PYTHON,
        options=("frozen", "parser"),
        bundles=True,
        reviewed=_INTERFACE,
    ),
    "typescript": Target("typescript", TYPESCRIPT, reviewed=_INTERFACE),
    "openapi": Target("openapi", splits_directions=False),
    "jsonschema": Target("jsonschema"),
    "markdown": Target("markdown"),
    "pydantic": Target("datamodels.pydantic", PYTHON),
    "msgspec": Target("datamodels.msgspec", PYTHON),
}
DEFAULT_TARGET = "python"
CODE_TARGETS = tuple(name for name, row in TARGETS.items() if row.language)
LANGUAGES = {t.language.suffix: t.language for t in TARGETS.values() if t.language}


def language_of(file: str) -> Language | None:
    suffix = PurePosixPath(file).suffix
    return next(
        (
            each
            for each in LANGUAGES.values()
            if suffix in (each.suffix, each.stub_suffix)
        ),
        None,
    )


def outliner(language: Language) -> Callable[[str], Iterable[str]]:
    module = import_module(f".{language.outline}", __name__)
    outline: Callable[[str], Iterable[str]] = module.outline
    return outline


def prepare(schema: "Schema", target: str) -> "Schema":
    """The schema as a target is given it. A user's own target gets it as declared."""
    from ..ir import directions

    is_split = target in TARGETS and TARGETS[target].splits_directions
    return directions.split(schema) if is_split else schema


def check_target(target: str) -> None:
    if target not in TARGETS:
        hint = suggest(target, TARGETS) or f"the targets are {', '.join(TARGETS)}"
        raise fault(f"unknown target {quote(target)}", hint=hint)


def check_options(target: str, options: Options) -> None:
    """Refuse an option that the target would ignore."""
    followed = TARGETS[target].options if target in TARGETS else ()
    for name in options.stated().keys() - followed:
        takers = ", ".join(n for n, row in TARGETS.items() if name in row.options)
        message = f"the target {quote(target)} has no option {quote(name)}"
        raise fault(message, hint=f"it is an option of {takers}")


def make_context(
    options: Options | None = None,
    warn: Callable[[Diagnostic], None] = lambda _: None,
    examples: Callable[["Schema"], Mapping[str, Any]] = lambda _: {},
) -> Context:
    """A context with the built-in templates."""
    from .emit.templating import builtin_templates

    return Context(builtin_templates(), options or Options(), warn, examples)


def render(
    schema: "Schema",
    target: str,
    templates: Path | None = None,
    options: Options | None = None,
    *,
    warn: Callable[[Diagnostic], None] = lambda _: None,
    examples: Callable[["Schema"], Mapping[str, Any]] = lambda _: {},
) -> dict[str, str]:
    """`templates` is the user's folder, which overrides templates and adds targets."""
    context = make_context(options, warn, examples)
    with gc_paused():
        schema = prepare(schema, target)
        if templates is None:
            return _render_builtin(schema, target, context)
        from . import custom
        from .emit.templating import Templates

        own = Templates(templates, {"schema": custom.describe(schema)})
        if target not in TARGETS and own.own(target):
            check_options(target, context.options)
            return custom.render(target, own)
        files = _render_builtin(schema, target, replace(context, templates=own))
        own.refuse_strays(target)
        if overrides := own.own(target):
            _check_syntax(files, overrides)
        return files


def _render_builtin(schema: "Schema", target: str, context: Context) -> dict[str, str]:
    check_target(target)
    check_options(target, context.options)
    module = import_module(f".{TARGETS[target].module}", __name__)
    files: dict[str, str] = module.render(schema, context)
    return files


def _check_syntax(files: Mapping[str, str], overrides: list[str]) -> None:
    for name, text in files.items():
        if (language := language_of(name)) and language.parse:
            try:
                language.parse(text)
            except (SyntaxError, ValueError) as error:
                reason = str(error).replace("<unknown>", name)
                message = f"the output of {', '.join(overrides)} is malformed: {reason}"
                raise fault(message) from None
