"""What a folder should hold, and how it differs from that."""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import disk, ledger
from .ledger import Ledger

GIT_ATTRIBUTES = ".gitattributes"

Files = Mapping[str, str]
"""The text of each file, by its path inside the folder."""


@dataclass(frozen=True)
class Rendered:
    """The files of one output, and what they were made from."""

    files: Files
    target: str
    schema: str
    """The schema's name."""
    source: str | None = None
    """Its absolute path or its address, by which it is known if its name changes."""
    former_schema: str | None = None
    """The name that it is known to have had before this run."""


@dataclass(frozen=True)
class Change:
    """A file that is not as it should be. None stands for no file."""

    folder: Path
    name: str
    old: str | None
    new: str | None

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def diff(self) -> Iterator[str]:
        path = self.path.as_posix()
        if self.old is None or self.new is None:
            yield f"+ {path} is missing" if self.old is None else f"- {path} is stale"
            return
        old, new = self.old.split("\n"), self.new.split("\n")
        yield from difflib.unified_diff(old, new, path, path, lineterm="")


def changes(files: Files, folder: Path) -> list[Change]:
    """What `write` would change: the files to remove, then those to write."""
    listed = Ledger.read(folder)
    found = []
    for name in sorted(listed.names - files.keys()):
        if disk.is_inside(folder, name) and (folder / name).is_file():
            old = disk.read(folder, name)
            if old is not None and listed.claims(name, old):
                found.append(Change(folder, name, old, None))
    # Where case does not count, removing Order.md takes order.md with it.
    removed = {change.name.casefold() for change in found}
    for name, new in sorted(without_users_attributes(files, folder).items()):
        old = disk.read(folder, name)
        if old != as_read(new) or name.casefold() in removed:
            found.append(Change(folder, name, old, new))
    return found


def without_users_attributes(files: Files, folder: Path) -> Files:
    """A folder that has git attributes of the user's own does without wiresmith's."""
    own = disk.read(folder, GIT_ATTRIBUTES)
    if own is None or ledger.has_header(own):
        return files
    return {name: text for name, text in files.items() if name != GIT_ATTRIBUTES}


def as_read(text: str) -> str:
    """The text as `disk.read` gives it back."""
    return (re.sub("\r\n?", "\n", text) if "\r" in text else text).removeprefix(
        "\ufeff"
    )


def summary(made: list[Change]) -> str:
    removed = sum(change.new is None for change in made)
    counts = {"wrote": len(made) - removed, "removed": removed}
    parts = [
        f"{verb} 1 file" if count == 1 else f"{verb} {count:,} files"
        for verb, count in counts.items()
        if count
    ]
    return ", ".join(parts) or "up to date"
