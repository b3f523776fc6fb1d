"""The list, kept in an output folder, of the files that wiresmith wrote there.

It holds names and no digests, so that it changes only when a file comes or goes.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...backends.emit.templating import HEADER
from ...support.diagnostics import fault
from ...support.digests import digest
from . import disk

FILE = ".wiresmith-files"

_VERSION = "version\t1"
_HEAD_LENGTH = 200
_NO_HEADER = "no header"


@dataclass(frozen=True)
class Ledger:
    entries: frozenset[tuple[str, str]]
    """Each name, with a note if it has no header. Release 0.1.0 put a digest there."""
    owners: frozenset[tuple[str, str]]
    """The target and the schema that the folder is for: two after a killed run or a merge,
    and none in a ledger of release 0.1.0."""

    @classmethod
    def of(cls, files: Mapping[str, str], target: str, schema: str) -> "Ledger":
        entries = ((n, "" if has_header(t) else _NO_HEADER) for n, t in files.items())
        return cls(frozenset(entries), frozenset([(target, spelled(schema))]))

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        """Lines that make no sense, such as the marks of a merge, name no file."""
        lines = (disk.read(folder, FILE) or "").split("\n")
        if any(line.startswith("version\t") and line != _VERSION for line in lines):
            message = f"{folder / FILE} was written by a newer wiresmith"
            raise fault(message, hint="upgrade wiresmith")

        def rows(kind: str) -> frozenset[tuple[str, str]]:
            cells = (each.split("\t") for each in lines if each.startswith(f"{kind}\t"))
            return frozenset((first, "".join(rest)) for _, first, *rest in cells)

        return cls(rows("file"), rows("output"))

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.entries}

    def claims(self, name: str, text: str) -> bool:
        """Whether a file is still wiresmith's. Taking its header out makes it the user's."""
        if (name, "") in self.entries:
            return HEADER in text or not text
        return (name, _NO_HEADER) in self.entries or self.has_digest(name, text)

    def has_digest(self, name: str, text: str) -> bool:
        return (name, digest(text)) in self.entries

    def __or__(self, other: "Ledger") -> "Ledger":
        return Ledger(self.entries | other.entries, self.owners | other.owners)

    def __str__(self) -> str:
        rows: list[tuple[str, ...]] = [
            ("output", *owner) for owner in sorted(self.owners)
        ]
        rows += [("file", *filter(None, entry)) for entry in sorted(self.entries)]
        return "\n".join([f"# {HEADER}", _VERSION, *map("\t".join, rows), ""])


def has_header(text: str) -> bool:
    return HEADER in text[:_HEAD_LENGTH]


def spelled(schema_name: str) -> str:
    """As one cell of a row, whatever the name holds."""
    return json.dumps(schema_name)
