"""Uploads of a directory, a file or some text, with the body as a JSON part before it."""

import json
import os
import re
import tarfile
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from .._runtime import Problem, ValidationError
from .._runtime.files import File
from ._calls import Call
from ._content import OCTETS, FileBytes, multipart, part_head
from ._styles import refuse

T = TypeVar("T")

_MAY_HOLD_SECRETS = re.compile(
    r"\.env(\.(?!(example|sample|template)$).*)?|.+\.env|credentials"
    r"|\.(envrc|git-credentials|netrc|npmrc|pgpass|pypirc)|id_(dsa|rsa|ecdsa|ed25519)",
    re.IGNORECASE,
)


class Source(NamedTuple):
    name: str
    kind: str
    part: str
    value: str | os.PathLike[str] | None


class Selection(NamedTuple):
    """Which files of a directory are sent. A glob matches a path in it, or a name."""

    skip: Collection[str] = ()
    include: Sequence[str] | None = None
    exclude: Sequence[str] | None = None


async def upload(
    call: Call[T],
    sources: Sequence[Source],
    body_part: str,
    on_progress: Callable[[int, int], object] | None,
    selection: Selection | None = None,
) -> T:
    given = [(source, source.value) for source in sources if source.value is not None]
    if len(given) != 1:
        refuse("source", f"give exactly one of {', '.join(s.name for s in sources)}")
    source, value = given[0]
    if not (isinstance(value, (str, os.PathLike)) and os.fspath(value).strip()):
        refuse(source.name, "expected text that is not blank")
    request, parts = call.request, list[tuple[bytes, bytes | FileBytes]]()
    if request.content:
        parts.append((part_head(body_part), request.content.in_memory()))
    if source.kind == "text":
        parts.append((part_head(source.part), os.fspath(value).strip().encode()))
        request.content = multipart("multipart/form-data", parts)
        return await call.send()

    with ExitStack() as stack:
        path = Path(os.path.abspath(value))
        found = File(path, path.name, OCTETS)
        if source.kind == "directory":
            # Packed first, as the server and the progress both need the length.
            archive = stack.enter_context(tempfile.TemporaryFile())
            network, chosen = call.transport.network, selection or Selection()
            await network.offload(lambda: _pack(source.name, path, chosen, archive))
            found = File(archive, f"{path.name or 'upload'}.tar.gz", "application/gzip")
        file = FileBytes(source.name, found)
        parts.append((part_head(source.part, file.media_type or "", file.name), file))
        request.content = multipart("multipart/form-data", parts)
        if on_progress:
            request.content.on_progress = lambda sent: on_progress(sent, file.size or 0)
        return await call.send()


def _pack(key: str, root: Path, selection: Selection, archive: IO[bytes]) -> None:
    if not root.is_dir():
        refuse(key, f"{json.dumps(str(root))} is not a directory")
    if isinstance(selection.include, str) or isinstance(selection.exclude, str):
        refuse(key, "include_files and exclude_files are lists of globs")
    entries = sorted(_entries(root, selection))
    if doubts := [f"{json.dumps(name)} {doubt}" for name, doubt in entries if doubt]:
        raise ValidationError("The request", [Problem(f"/{key}", d) for d in doubts])
    with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=6) as tar:
        for name, _ in entries:
            _add(tar, root / name, name)
    archive.seek(0)


def _entries(root: Path, selection: Selection) -> Iterator[tuple[str, str]]:
    """Each file that is not left out, with any reason why it cannot just be sent."""
    folders = [""]
    for folder in folders:
        with os.scandir(root / folder) as entries:
            for entry in entries:
                name = folder + entry.name
                if entry.name in selection.skip or _matches(name, selection.exclude):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{name}/")
                else:
                    yield name, _doubt(entry, _matches(name, selection.include))


def _doubt(entry: os.DirEntry[str], is_included: bool) -> str:
    if not entry.is_file():
        kind = "a link that leads to no file" if entry.is_symlink() else "no plain file"
        return f"is {kind}; name it in exclude_files"
    choice = "name it in include_files or exclude_files"
    if entry.is_symlink() and not is_included:
        return f"is a link; {choice}"
    if _MAY_HOLD_SECRETS.fullmatch(entry.name) and not is_included:
        return f"may hold secrets; {choice}"
    return ""


def _matches(path: str, globs: Sequence[str] | None) -> bool:
    names = path, path.rpartition("/")[2]
    return any(
        name == glob or fnmatchcase(name, glob)
        for name in names
        for glob in globs or ()
    )


def _add(tar: tarfile.TarFile, path: Path, name: str) -> None:
    """Without its owner or its time, which are no business of the server's."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        info = tarfile.TarInfo(name)
        info.size = status.st_size
        info.mode = 0o755 if status.st_mode & 0o111 else 0o644
        tar.addfile(info, file)
