"""What a folder should hold, and how it differs from that."""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from . import disk, ledger
from .ledger import Ledger

GIT_ATTRIBUTES = ".gitattributes"

_CONTEXT_LINES = 3
_COMPARED_LINES = 2000
_SHOWN_LINES = 200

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
        """The start of a unified diff, for people to read."""
        path = self.path.as_posix()
        if self.old is None or self.new is None:
            yield f"+ {path} is missing" if self.old is None else f"- {path} is stale"
            return
        yield from (f"--- {path}", f"+++ {path}")
        yield from _first_hunks(self.old.split("\n"), self.new.split("\n"))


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


def _first_hunks(old: list[str], new: list[str]) -> list[str]:
    """difflib is quadratic, so it gets a stretch that starts at the first difference."""
    start = max(_count_equal(old, new) - _CONTEXT_LINES, 0)
    old, new = old[start:], new[start:]
    same_end = max(_count_equal(old[::-1], new[::-1]) - 2 * _CONTEXT_LINES, 0)
    old, new = old[: len(old) - same_end], new[: len(new) - same_end]
    matcher = difflib.SequenceMatcher(
        None, old[:_COMPARED_LINES], new[:_COMPARED_LINES]
    )
    hunks = list(matcher.get_grouped_opcodes(_CONTEXT_LINES))
    is_cut = max(len(old), len(new)) > _COMPARED_LINES
    if is_cut and len(hunks) > 1:
        hunks.pop()  # It may come of the cut.
    lines = []
    for hunk in hunks:
        (_, old_from, _, new_from, _), (_, _, old_to, _, new_to) = hunk[0], hunk[-1]
        lines.append(
            f"@@ -{start + old_from + 1},{old_to - old_from}"
            f" +{start + new_from + 1},{new_to - new_from} @@"
        )
        for kind, old_from, old_to, new_from, new_to in hunk:
            if kind == "equal":
                lines += (f" {line}" for line in old[old_from:old_to])
            else:
                lines += (f"-{line}" for line in old[old_from:old_to])
                lines += (f"+{line}" for line in new[new_from:new_to])
    if is_cut or len(lines) > _SHOWN_LINES:
        return [*lines[:_SHOWN_LINES], "... and more"]
    return lines


def _count_equal(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))
