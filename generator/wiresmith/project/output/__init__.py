"""Bringing output folders up to date, and touching only what wiresmith wrote."""

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ...backends import TARGETS
from ...support.diagnostics import Diagnostic, SchemaError, fault, quote
from . import disk, ledger
from .disk import replace_file
from .ledger import Ledger

__all__ = [
    "Change",
    "changes",
    "in_the_way",
    "manifest_of",
    "refuse_clashes",
    "replace_file",
    "summary",
    "write",
]

_VENDOR_MANIFEST = "wiresmith-vendor.yaml"
_BUNDLE_SUFFIXES = {
    t.language.suffix for t in TARGETS.values() if t.language and t.bundles
}

Files = Mapping[str, str]
"""The text of each file, by its path inside the folder."""


@dataclass(frozen=True)
class Change:
    """A file that is not as it should be. None stands for no file."""

    folder: Path
    name: str
    old: str | None
    new: str | None

    def diff(self) -> Iterator[str]:
        path = (self.folder / self.name).as_posix()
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
            if old is not None and listed.vouches_for(name, old):
                found.append(Change(folder, name, old, None))
    # Where case does not count, removing Order.md takes order.md with it.
    removed = {change.name.casefold() for change in found}
    for name, new in sorted(files.items()):
        old = disk.read(folder, name)
        if old != _as_read(new) or name.casefold() in removed:
            found.append(Change(folder, name, old, new))
    return found


def write(outputs: Mapping[Path, Files]) -> dict[Path, list[Change]]:
    """Make each folder hold its files. If that fails, no folder is changed."""
    refuse_clashes(outputs)
    with ExitStack() as stack:
        for folder in sorted(outputs, key=Path.resolve):  # One order, so no deadlock.
            stack.enter_context(disk.locked(folder))
        planned = {folder: changes(files, folder) for folder, files in outputs.items()}
        steps = {f: _steps(f, outputs[f], each) for f, each in planned.items()}
        for folder, each in steps.items():
            stack.enter_context(disk.applied(folder, each))
    return planned


def refuse_clashes(outputs: Mapping[Path, Files]) -> None:
    """Two files can meet in nested folders, or where case does not count."""
    seen: dict[str, str] = {}
    for folder, files in outputs.items():
        real = folder.resolve().as_posix()
        for name in (ledger.FILE, *files):
            key, shown = f"{real}/{name}".casefold(), f"{quote(name)} in {folder}"
            if key in seen:
                raise fault(f"{seen[key]} and {shown} are one file on some systems")
            seen[key] = shown


def summary(made: list[Change]) -> str:
    removed = sum(change.new is None for change in made)
    counts = {"wrote": len(made) - removed, "removed": removed}
    parts = [f"{verb} {n:,} file{'s' * (n > 1)}" for verb, n in counts.items() if n]
    return ", ".join(parts) or "up to date"


def in_the_way(path: Path) -> Diagnostic:
    message = f"will not overwrite {path}, which wiresmith did not write"
    return Diagnostic(message, hint="move it away, or choose another folder")


def manifest_of(copy: Path) -> Path:
    """Where a vendored copy has its manifest: in its folder, or beside its one file."""
    if copy.suffix in _BUNDLE_SUFFIXES and not copy.is_dir():
        return copy.with_suffix(f".{_VENDOR_MANIFEST}")
    return copy / _VENDOR_MANIFEST


def _steps(folder: Path, files: Files, planned: list[Change]) -> list[disk.Step]:
    _refuse_vendored(folder, planned)
    before = Ledger.read(folder)
    after = Ledger.of({name: _as_read(text) for name, text in files.items()})
    if foreign := [c.name for c in planned if not _may_replace(c, before)]:
        raise SchemaError(in_the_way(folder / name) for name in foreign)
    steps = [(change.name, change.new) for change in planned]
    if disk.read(folder, ledger.FILE) == str(after):
        return steps
    # Until the end both versions are listed, so that a run can follow a killed one.
    return [(ledger.FILE, str(before | after)), *steps, (ledger.FILE, str(after))]


def _may_replace(change: Change, listed: Ledger) -> bool:
    old = change.old
    return old is None or ledger.has_header(old) or listed.vouches_for(change.name, old)


def _as_read(text: str) -> str:
    return re.sub("\r\n?", "\n", text).removeprefix("\ufeff")


def _refuse_vendored(folder: Path, planned: list[Change]) -> None:
    """A copy's files have the header too, but their edits are not ours to lose."""
    names = (Path(change.name) for change in planned)
    touched = {folder / part for name in names for part in (name, *name.parents)}
    for path in sorted({folder, *touched}):
        if manifest_of(path).exists():
            hint = "use `wiresmith vendor update`"
            raise fault(f"{path} is a vendored copy", hint=hint)
