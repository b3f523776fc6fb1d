"""The list, kept in an output folder, of the files that wiresmith wrote there.

A file that carries the header is listed by name alone, so the list seldom changes. Any
other is listed with a digest, by which it is known again.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...backends.emit.templating import HEADER
from ...support.diagnostics import fault
from . import disk

FILE = ".wiresmith-files"

_VERSION = "version\t1"
_HEAD_LENGTH = 200


@dataclass(frozen=True)
class Ledger:
    entries: frozenset[tuple[str, str]]
    """Each name, with a digest or an empty string."""

    @classmethod
    def of(cls, files: Mapping[str, str]) -> "Ledger":
        return cls(
            frozenset(
                (name, "" if has_header(text) else digest(text))
                for name, text in files.items()
            )
        )

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        """Lines that make no sense, such as the marks of a merge, name no file."""
        lines = (disk.read(folder, FILE) or "").split("\n")
        if any(line.startswith("version\t") and line != _VERSION for line in lines):
            message = f"{folder / FILE} was written by a newer wiresmith"
            raise fault(message, hint="upgrade wiresmith")
        rows = (line.split("\t") for line in lines if line.startswith("file\t"))
        return cls(frozenset((name, "".join(rest)) for _, name, *rest in rows))

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.entries}

    def vouches_for(self, name: str, text: str) -> bool:
        if (name, "") in self.entries:
            return HEADER in text or not text
        return (name, digest(text)) in self.entries

    def __or__(self, other: "Ledger") -> "Ledger":
        return Ledger(self.entries | other.entries)

    def __str__(self) -> str:
        rows = ("\t".join(("file", *filter(None, e))) for e in sorted(self.entries))
        return "\n".join([f"# {HEADER}", _VERSION, *rows, ""])


def has_header(text: str) -> bool:
    return HEADER in text[:_HEAD_LENGTH]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
