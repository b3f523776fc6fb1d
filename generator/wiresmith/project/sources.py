"""Where a SCHEMA argument leads.

It is a path, an address, `builtin:NAME`, `git:REF:PATH` or `git+REPOSITORY#REF:PATH`.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ..support.diagnostics import Diagnostic, SchemaError, fault, quote, suggest
from ..support.locations import (
    AT_REF,
    IN_REPOSITORY,
    is_local,
    is_web,
    without_credentials,
)

META_SCHEMA = "wiresmith.schema.json"

_ADDRESS = re.compile(r"[^/\\]{2,}:")  # https://host/path or host:path, but not C:\path


class NotAtRef(SchemaError):
    """The commit exists, and has no such path."""


@dataclass(frozen=True)
class SchemaSource:
    """A SCHEMA argument, with the options that say how to import it."""

    location: str
    root: str | None = None
    overlay: Path | None = None
    native_formats: bool = False
    allow_origins: tuple[str, ...] = ()
    """Where a $ref or a redirect may lead, beside the origin of an address."""

    @property
    def name(self) -> str:
        """The location as it may be shown: without credentials."""
        if found := IN_REPOSITORY.fullmatch(self.location):
            return _changed(found, "repository", without_credentials)
        is_address = is_web(self.location)
        return without_credentials(self.location) if is_address else self.location

    @property
    def local_path(self) -> Path | None:
        """The file or folder, if it is read as it stands on disk."""
        return Path(self.location) if is_local(self.location) else None

    def with_git_path_resolved(self) -> "SchemaSource":
        """A `git:` path may lead from the repository's top. This one leads from here."""
        if not (found := AT_REF.fullmatch(self.location)):
            return self
        from . import git

        commit, inner = git.locate(Path(found["path"]), found["ref"])
        path = nearby(commit.repository / inner).as_posix()
        return replace(self, location=_changed(found, "path", lambda _: path))

    def read_from(self, folder: Path) -> "SchemaSource":
        """What this source means when a file in that folder says it."""
        return self._with_paths(lambda path: nearby(folder / path))

    def written_in(self, folder: Path) -> "SchemaSource":
        """How a file in that folder says it: with no absolute path and no password."""

        def relative(path: str) -> Path:
            try:
                return Path(os.path.relpath(Path(path).resolve(), folder.resolve()))
            except ValueError:
                raise fault(f"{path} and {folder} are on different drives") from None

        source = self._with_paths(relative)
        return replace(source, location=source.name)

    def _with_paths(self, change: Callable[[str], Path]) -> "SchemaSource":
        def changed(path: str) -> str:
            return change(path).as_posix()

        location = self.location
        if self.local_path:
            location = path_location(change(location))
        elif found := AT_REF.fullmatch(location):
            location = _changed(found, "path", changed)
        elif (found := IN_REPOSITORY.fullmatch(location)) and (
            folder := _local_repository(found["repository"])
        ):
            location = _changed(found, "repository", lambda _: changed(folder))
        overlay = change(str(self.overlay)) if self.overlay else None
        return replace(self, location=location, overlay=overlay)


@contextmanager
def opened(source: str) -> Iterator[tuple[Path, str]]:
    """A file or folder that holds the source, and its name. It is not an address."""
    if is_local(source):
        yield Path(source), Path(source).as_posix()
    elif source.startswith("builtin:"):
        yield _builtin(source.removeprefix("builtin:")), source
    else:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="wiresmith-") as scratch:
            yield _unpacked(source, Path(scratch))


def files_under(folder: Path) -> Iterator[Path]:
    """In order, through linked folders too, and none that is hidden or met twice."""
    seen: set[str] = set()
    pending = [folder]
    while pending:
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if path.is_dir():
            inner = (each for each in path.iterdir() if not each.name.startswith("."))
            pending += sorted(inner, reverse=True)
        else:
            yield path


def path_location(path: os.PathLike[str]) -> str:
    """A SCHEMA argument that names a path, even a folder that is called git+x."""
    location = Path(path).as_posix()
    return location if is_local(location) else f"./{location}"


def nearby(path: Path) -> Path:
    """A path as it is best shown: from the current folder, if it can be."""
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name))
    except ValueError:  # On another drive.
        return path


def _builtin(name: str) -> Path:
    from importlib import resources

    folder = Path(str(resources.files("wiresmith.schema")))
    known = {file.parent.name for file in folder.glob("*/*.yaml")}
    if name not in known:
        hint = suggest(name, known) or f"choose from {', '.join(sorted(known))}"
        raise fault(f"no built-in schema {quote(name)}", hint=hint)
    return folder / name


def _unpacked(source: str, scratch: Path) -> tuple[Path, str]:
    from . import git

    if found := AT_REF.fullmatch(source):
        commit, inner = git.locate(Path(found["path"]), found["ref"])
        path = commit.unpack(inner, scratch)
    elif found := IN_REPOSITORY.fullmatch(source):
        local = _local_repository(found["repository"])
        address = os.path.abspath(local) if local else found["repository"]
        commit = git.fetch(address, found["ref"], scratch)
        path = commit.unpack(found["path"], scratch / "files")
        source = _changed(found, "repository", without_credentials)
    else:
        hint = "write git:REF:PATH, or git+REPOSITORY#REF:PATH for another repository"
        raise fault(f"{without_credentials(source)} is no git source", hint=hint)
    if not path:
        message = f"there is no {quote(found['path'])} at {quote(found['ref'])}"
        raise NotAtRef([Diagnostic(message)])
    return path, source.removesuffix(found["path"]) + Path(found["path"]).as_posix()


def _local_repository(address: str) -> str | None:
    if address.startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(address.removeprefix("file://").removeprefix("localhost"))
    return None if _ADDRESS.match(address) else address


def _changed(found: re.Match[str], part: str, change: Callable[[str], str]) -> str:
    start, end = found.span(part)
    return found.string[:start] + change(found[part]) + found.string[end:]
