"""A TOML file of settings: checking its tables, and saying where a fault is."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, get_args, get_origin

from ..support import documents
from ..support.diagnostics import (
    Diagnostic,
    Location,
    SchemaError,
    fault,
    quote,
    suggest,
)

Table = dict[str, Any]

_TYPE_NAMES: dict[object, str] = {
    str: "a string that is not empty",
    int: "an integer",
    bool: "true or false",
    list[str]: "a list of strings",
    list[Table]: "a list of one or more tables",
    Table: "a table",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")


class SettingsFile:
    """It collects faults, so that one run reports all of them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = documents.read_text(path)
        self._faults: list[Diagnostic] = []
        try:
            self.data = tomllib.loads(self._text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise fault(f"{path.as_posix()} is not TOML: {error}") from None

    def checked(
        self,
        table: Table,
        types: Mapping[str, Any],
        owner: str,
        required: str | None = None,
    ) -> Table:
        """The valid settings of a table. Each other one is noted as a fault."""
        valid, hints = {}, []
        for key, value in table.items():
            if key not in types:
                hints.append(suggest(key, types))
                hint = hints[-1] or f"choose from {', '.join(types)}"
                self.complain(f"unknown setting {quote(key)} in {owner}", key, hint)
            elif _has_type(value, types[key]):
                valid[key] = value
            else:
                message = f"{quote(key)} in {owner} must be {_TYPE_NAMES[types[key]]}"
                self.complain(message, key)
        is_missing = required and required not in table
        if is_missing and not any(quote(str(required)) in hint for hint in hints):
            self.complain(f"{quote(str(required))} is missing from {owner}")
        return valid

    def check_choice(
        self, word: str, choices: Collection[str], noun: str, owner: str
    ) -> bool:
        if word not in choices:
            hint = suggest(word, choices) or f"choose from {', '.join(choices)}"
            self.complain(f"unknown {noun} {quote(word)} in {owner}", word, hint)
        return word in choices

    def portable_path(self, table: Table, key: str, owner: str) -> str:
        """A path with forward slashes, since one file serves Windows and the rest."""
        path: str = table[key].replace("\\", "/")
        if _CONTROL_CHARACTER.search(path):
            hint = r'between double quotes, \n and \t are escapes: write "src/new"'
            self.complain(f"{quote(key)} in {owner} is no path", key, hint)
        elif PureWindowsPath(path).drive and not Path(path).drive:
            hint = "write a path that leads from this file"
            self.complain(f"{quote(key)} in {owner} names a Windows drive", key, hint)
        return path

    def complain(self, message: str, word: str = "", hint: str = "") -> None:
        """tomllib keeps no positions, so a word is pointed at if it occurs just once."""
        pattern = re.compile(rf"(?<![\w/-]){re.escape(word)}(?![\w/-])")
        places = [
            Location(self.path.as_posix(), number, found.start() + 1, len(word), line)
            for number, line in enumerate(self._text.split("\n"), 1)
            for found in pattern.finditer(line)
        ]
        if word and len(places) == 1:
            self._faults.append(Diagnostic(message, places[0], hint))
        else:
            self._faults.append(Diagnostic(f"{self.path}: {message}", hint=hint))

    def raise_faults(self) -> None:
        faults, self._faults = self._faults, []
        if faults:
            raise SchemaError(faults)


def _has_type(value: Any, type_: Any) -> bool:
    if type(value) is list and get_origin(type_) is list:
        may_be_empty = type_ == list[str]
        items_fit = all(_has_type(item, *get_args(type_)) for item in value)
        return items_fit and (may_be_empty or bool(value))
    if type_ is str:
        return type(value) is str and value != "" and "\0" not in value
    return type(value) is (dict if type_ == Table else type_)
