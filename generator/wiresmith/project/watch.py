"""Waiting until a file that a run has read is saved again."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..backends import LANGUAGES
from ..support.diagnostics import Position
from .sources import SchemaSource, files_under

if TYPE_CHECKING:
    from ..ir import Schema

Stamp = dict[Path, tuple[int, int, int]]

_SUFFIXES = (".yaml", ".yml", ".json", ".jsonc", ".jinja", *LANGUAGES)
_RECHECK_MS = 1000


class Inputs:
    """Files and folders, each stamped as it is added, so that no save is missed."""

    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp] = {}

    def add(self, *paths: Path | None) -> None:
        for path in paths:
            if path and path not in self._stamps:
                self._stamps[path] = _stamp(path)

    def add_source(self, source: SchemaSource) -> None:
        path = source.local_path
        self.add(path, source.overlay)
        if path and path.is_file():  # It may name hand-written code beside it.
            text = path.read_bytes()
            code = (each for each in path.parent.iterdir() if each.suffix in LANGUAGES)
            self.add(*(each for each in code if bytes(Path(each.name)) in text))

    def add_schema(self, schema: "Schema") -> None:
        """The files that a $ref has led to."""
        self.add_places(each.at for each in schema.definitions.values())
        self.add_places(f.at for record in schema.records for f in record.fields)

    def add_places(self, places: Iterable[Position | None]) -> None:
        files = {place.file for place in places if place}
        self.add(*(SchemaSource(file).local_path for file in files))

    def wait_for_change(self) -> None:
        """Events only prompt a look at the stamps, and so does a quiet second."""
        import watchfiles

        # Folders, since editors save by putting a new file in the place of the old.
        paths = [*self._stamps, *(f for stamp in self._stamps.values() for f in stamp)]
        folders = {path.resolve().parent for path in paths}
        with suppress(FileNotFoundError):  # One has just gone, which is a change.
            for _ in watchfiles.watch(
                *filter(Path.is_dir, folders | {Path.cwd()}),
                watch_filter=None,
                recursive=False,
                rust_timeout=_RECHECK_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                if any(_stamp(path) != old for path, old in self._stamps.items()):
                    return


def _stamp(path: Path) -> Stamp:
    stamp = {}
    with suppress(OSError):
        inner = (f for f in files_under(path) if f.suffix.lower() in _SUFFIXES)
        for file in inner if path.is_dir() else [path]:
            with suppress(OSError):  # Such as an editor's lock: a link to nowhere.
                status = file.stat()
                stamp[file] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamp
