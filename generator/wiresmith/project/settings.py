"""A project's settings: `wiresmith.toml`, or `[tool.wiresmith]` in `pyproject.toml`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .. import backends
from ..backends.context import Options
from ..support.diagnostics import SchemaError, fault, quote
from ..support.locations import is_local, origin_of
from .settings_file import SettingsFile, Table
from .sources import SchemaSource, nearby

FILE = "wiresmith.toml"
FORMAT_VERSION = 1
_SHARED_FILE = "pyproject.toml"

# The type of each setting, in each kind of table.
_SECTIONS = {"review": Table, "lint": Table}
_PROJECT = {"version": int, "schemas": list[Table], **_SECTIONS}
_SCHEMA = {
    "source": str,
    "root": str,
    "overlay": str,
    "native-formats": bool,
    "upstream": str,
    "allow-origins": list[str],
    "outputs": list[Table],
}
_OPTIONS = {"frozen": bool, "parser": str}
_OUTPUT = {"out": str, "target": str, "only": list[str], "templates": str, **_OPTIONS}


@dataclass(frozen=True)
class Output:
    out: Path | None
    """None for a folder named after the schema."""
    target: str = backends.DEFAULT_TARGET
    only: Sequence[str] | None = None
    templates: Path | None = None
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class SchemaEntry:
    """A schema, and what is generated from it."""

    source: SchemaSource
    outputs: tuple[Output, ...]
    upstream: SchemaSource | None = None
    """The address of which `source` is the checked-in copy, with the same options."""


class Project:
    """The settings of one project. Its paths lead from the current folder."""

    def __init__(self, settings: SettingsFile, table: object) -> None:
        self.file = settings.path
        self._settings = settings
        self._outs: set[Path] = set()
        table = table if type(table) is dict else {}
        if type(version := table.get("version")) is int and version != FORMAT_VERSION:
            message = f"{self.file} has settings of version {version}"
            raise fault(message, hint=f"this wiresmith reads version {FORMAT_VERSION}")
        # A project that only reviews or lints need not list its schemas.
        required = None if table.keys() & _SECTIONS else "schemas"
        self._table = settings.checked(table, _PROJECT, "the settings", required)
        self.entries = tuple(
            self._entry(each, f"schema {number}")
            for number, each in enumerate(self._table.get("schemas", ()), 1)
        )
        settings.raise_faults()

    def section(
        self,
        name: str,
        types: Mapping[str, Any],
        choices: Mapping[str, Collection[str]] | None = None,
    ) -> Table:
        """A table that one command reads, such as `review`. Raises SchemaError.

        `choices` holds the words that a string, or a list of strings, is limited to.
        """
        owner = f"[{name}]"
        table = self._settings.checked(self._table.get(name, {}), types, owner)
        for key, allowed in (choices or {}).items():
            value = table.get(key, [])
            for word in [value] if type(value) is str else value:
                self._settings.check_choice(word, allowed, f"{key} value", owner)
        self._settings.raise_faults()
        return table

    def _entry(self, table: Table, owner: str) -> SchemaEntry:
        table = self._settings.checked(table, _SCHEMA, owner, "source")
        location = table.get("source", "")
        if location and is_local(location):
            location = self._settings.portable_path(table, "source", owner)
        source = SchemaSource(
            location,
            table.get("root"),
            self._path(table, "overlay", owner),
            table.get("native-formats", False),
            tuple(table.get("allow-origins", ())),
        ).read_from(self.file.parent)
        upstream = None
        if "upstream" in table:
            self._check_upstream(table, owner)
            upstream = replace(source, location=table["upstream"])
            source = replace(source, allow_origins=())  # Only `pull` goes online.
        for address in filter(origin_of, (location, table.get("upstream", ""))):
            if "@" in urlsplit(address).netloc:
                hint = "keep them out of files: put them in WIRESMITH_CREDENTIALS"
                self._settings.complain(
                    f"an address in {owner} holds credentials", hint=hint
                )
        outputs = (
            self._output(each, f"output {number} of {owner}")
            for number, each in enumerate(table.get("outputs", ()), 1)
        )
        return SchemaEntry(source, tuple(outputs), upstream)

    def _check_upstream(self, table: Table, owner: str) -> None:
        if not origin_of(table["upstream"]):
            message = f'"upstream" in {owner} must be an http or https address'
            self._settings.complain(
                message, hint="for a repository, use `wiresmith vendor`"
            )
        if not is_local(table.get("source", "")):
            message = (
                f'"source" in {owner} must be a file, to hold the copy of upstream'
            )
            self._settings.complain(message)

    def _output(self, table: Table, owner: str) -> Output:
        table = self._settings.checked(table, _OUTPUT, owner, "out")
        target = table.get("target", backends.DEFAULT_TARGET)
        if "templates" not in table:
            self._settings.check_choice(target, backends.TARGETS, "target", owner)
        if table.get("only") == []:
            self._settings.complain(f'"only" in {owner} names nothing', "only")
        out, templates = (
            path and nearby(self.file.parent / path)
            for path in (self._path(table, key, owner) for key in ("out", "templates"))
        )
        if out:
            if out.resolve() in self._outs:
                message = f"{owner} goes to {quote(table['out'])}, as another one does"
                hint = "give each a folder of its own"
                self._settings.complain(message, table["out"], hint)
            self._outs.add(out.resolve())
        options = self._options(table, target, owner)
        return Output(out, target, table.get("only"), templates, options)

    def _options(self, table: Table, target: str, owner: str) -> Options:
        try:
            options = Options(**{key: table[key] for key in table.keys() & _OPTIONS})
            backends.check_options(target, options)
        except SchemaError as error:
            for each in error.diagnostics:
                self._settings.complain(f"{each.message} in {owner}", hint=each.hint)
            return Options()
        return options

    def _path(self, table: Table, key: str, owner: str) -> Path | None:
        """As it leads from the file of settings."""
        if key not in table:
            return None
        return Path(self._settings.portable_path(table, key, owner))


def nearest() -> Project | None:
    """The settings in the current folder, or else above it in its repository."""
    return next(filter(None, map(read, _folders())), None)


def find() -> Project:
    """The nearest settings, for a command that needs their schemas."""
    hint = "name a schema, or start a project with `wiresmith init`"
    if not (project := nearest()):
        places = f"{FILE} or [tool.wiresmith] here or above"
        raise fault(f"no SCHEMA is given, and there is no {places}", hint=hint)
    if not project.entries:
        raise fault(f"no SCHEMA is given, and {project.file} lists none")
    return project


def settings_files() -> list[Path]:
    """The files that `find` may read."""
    return [folder / name for folder in _folders() for name in (FILE, _SHARED_FILE)]


def read(folder: Path) -> Project | None:
    """The settings in one folder, if it has any."""
    own, shared = nearby(folder / FILE), nearby(folder / _SHARED_FILE)
    found = []
    if shared.is_file() and b"wiresmith" in shared.read_bytes():
        settings = SettingsFile(shared)
        tools = settings.data.get("tool")
        if type(tools) is dict and "wiresmith" in tools:
            found.append((settings, tools["wiresmith"]))
    if own.is_file():
        settings = SettingsFile(own)
        found.append((settings, settings.data))
    if len(found) > 1:
        raise fault(f"both {own} and {shared} hold settings", hint="keep one of them")
    return Project(*found[0]) if found else None


def _folders() -> Iterator[Path]:
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield folder
        if (folder / ".git").exists():
            return
