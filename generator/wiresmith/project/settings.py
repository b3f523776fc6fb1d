"""A project's settings: `wiresmith.toml`, or `[tool.wiresmith]` in `pyproject.toml`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from ..backends import TARGETS
from ..support import documents
from ..support.diagnostics import (
    Diagnostic,
    Location,
    SchemaError,
    fault,
    quote,
    suggest,
)
from .sources import Source, nearby

FILE = "wiresmith.toml"
FORMAT_VERSION = 1
_SHARED_FILE = "pyproject.toml"

Table = dict[str, Any]

# The settings of each kind of table: their types, and the one that must be given.
_PROJECT = {"version": int, "schemas": list[Table]}, "schemas"
_SCHEMA = {
    "source": str,
    "root": str,
    "overlay": str,
    "native-formats": bool,
    "outputs": list[Table],
}, "source"
_OUTPUT = {"out": str, "target": str, "only": list[str], "templates": str}, "out"
_TYPE_NAMES: dict[object, str] = {
    str: "a string that is not empty",
    int: "an integer",
    bool: "true or false",
    list[str]: "a list of one or more strings",
    list[Table]: "a list of one or more tables",
}


@dataclass(frozen=True)
class Output:
    out: Path | None
    """None for a folder named after the schema."""
    target: str = "python"
    only: Sequence[str] | None = None
    templates: Path | None = None


@dataclass(frozen=True)
class Entry:
    """A schema, and what is generated from it."""

    source: Source
    outputs: tuple[Output, ...]


@dataclass(frozen=True)
class Project:
    """Its paths lead from the current folder."""

    file: Path
    entries: tuple[Entry, ...]


def find() -> Project:
    """The nearest settings, in the current folder or above it in its repository."""
    for folder in _folders():
        if project := read(folder):
            return project
    raise fault(
        f"no SCHEMA is given, and there is no {FILE} or [tool.wiresmith] here or above",
        hint="name a schema, or start a project with `wiresmith init`",
    )


def settings_files() -> list[Path]:
    """The files that `find` may read."""
    return [folder / name for folder in _folders() for name in (FILE, _SHARED_FILE)]


def _folders() -> Iterator[Path]:
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield folder
        if (folder / ".git").exists():
            return


def read(folder: Path) -> Project | None:
    """The settings in one folder, if it has any."""
    own, shared = nearby(folder / FILE), nearby(folder / _SHARED_FILE)
    readers = []
    if shared.is_file() and b"wiresmith" in shared.read_bytes():
        reader = _Reader(shared)
        tools = reader.data.get("tool")
        if type(tools) is dict and "wiresmith" in tools:
            readers.append((reader, tools["wiresmith"]))
    if own.is_file():
        reader = _Reader(own)
        readers.append((reader, reader.data))
    if readers[1:]:
        raise fault(f"both {own} and {shared} hold settings", hint="keep one of them")
    return next((reader.project(table) for reader, table in readers), None)


class _Reader:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.text = documents.read_text(file)
        self.faults: list[Diagnostic] = []
        self.outs: set[Path] = set()
        try:
            self.data = tomllib.loads(self.text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise fault(f"{file.as_posix()} is not TOML: {error}") from None

    def project(self, table: object) -> Project:
        said = table if type(table) is dict else {}
        if type(version := said.get("version")) is int and version != FORMAT_VERSION:
            message = f"{self.file} has settings of version {version}"
            raise fault(message, hint=f"this wiresmith reads version {FORMAT_VERSION}")
        entries = tuple(self.entries(self.settings(said, *_PROJECT, "the settings")))
        if self.faults:
            raise SchemaError(self.faults)
        return Project(self.file, entries)

    def entries(self, project: Table) -> Iterator[Entry]:
        for number, table in enumerate(project.get("schemas", ()), 1):
            said = self.settings(table, *_SCHEMA, f"schema {number}")
            source = Source(
                said.get("source", ""),
                said.get("root"),
                Path(said["overlay"]) if "overlay" in said else None,
                said.get("native-formats", False),
            )
            outputs = (
                self.output(each, f"output {place} of schema {number}")
                for place, each in enumerate(said.get("outputs", ()), 1)
            )
            yield Entry(source.read_from(self.file.parent), tuple(outputs))

    def output(self, table: Table, owner: str) -> Output:
        said = self.settings(table, *_OUTPUT, owner)
        target = said.get("target", "python")
        if target not in TARGETS and "templates" not in said:
            message = f"unknown target {quote(target)} in {owner}"
            self.complain(message, target, suggest(target, TARGETS))
        paths = {
            key: nearby(self.file.parent / said[key])
            for key in said.keys() & {"out", "templates"}
        }
        if out := paths.get("out"):
            if out.resolve() in self.outs:
                message = f"{owner} goes to {quote(said['out'])}, as another one does"
                self.complain(message, said["out"], "give each a folder of its own")
            self.outs.add(out.resolve())
        return Output(out, target, said.get("only"), paths.get("templates"))

    def settings(
        self, table: Table, types: dict[str, Any], required: str, owner: str
    ) -> Table:
        """The sound settings of a table. The others are noted as faults."""
        sound, hints = {}, []
        for key, value in table.items():
            if key not in types:
                hints.append(suggest(key, types))
                hint = hints[-1] or f"choose from {', '.join(types)}"
                self.complain(f"unknown setting {quote(key)} in {owner}", key, hint)
            elif _is(value, types[key]):
                sound[key] = value
            else:
                message = f"{quote(key)} in {owner} must be {_TYPE_NAMES[types[key]]}"
                self.complain(message, key)
        if required not in table and not any(quote(required) in h for h in hints):
            self.complain(f"{quote(required)} is missing from {owner}")
        return sound

    def complain(self, message: str, word: str = "", hint: str = "") -> None:
        """tomllib keeps no positions, so a word is pointed at if it occurs just once."""
        pattern = re.compile(rf"(?<![\w/-]){re.escape(word)}(?![\w/-])")
        places = [
            Location(self.file.as_posix(), number, found.start() + 1, len(word), line)
            for number, line in enumerate(self.text.split("\n"), 1)
            for found in pattern.finditer(line)
        ]
        if word and len(places) == 1:
            self.faults.append(Diagnostic(message, places[0], hint))
        else:
            self.faults.append(Diagnostic(f"{self.file}: {message}", hint=hint))


def _is(value: Any, type_: Any) -> bool:
    if type(value) is list and get_origin(type_) is list:
        return bool(value) and all(_is(item, *get_args(type_)) for item in value)
    if type_ is str:
        return type(value) is str and value != "" and "\0" not in value
    return type(value) is (dict if type_ == Table else type_)
