"""Multipart uploads, streamed from disk."""

import asyncio
import json
import os
import secrets
import tarfile
import tempfile
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from ._answers import Reader
from ._calls import Call, notify
from ._requests import refuse

T = TypeVar("T")

_CHUNK = 2**18
_IN_A_HEADER = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "%5C"})


class Source(NamedTuple):
    name: str
    kind: str
    part: str
    value: str | os.PathLike[str] | None


async def upload(
    call: Call,
    read: Reader[T],
    *sources: Source,
    body_part: str,
    skip: Collection[str],
    on_progress: Callable[[int, int], object] | None,
) -> T:
    given = [(source, source.value) for source in sources if source.value is not None]
    if len(given) != 1:
        refuse("source", f"give exactly one of {', '.join(s.name for s in sources)}")
    source, value = given[0]
    if not (isinstance(value, (str, os.PathLike)) and os.fspath(value).strip()):
        refuse(source.name, "expected text that is not blank")
    request, boundary = call.request(), secrets.token_hex(16)
    head, tail = b"", f"\r\n--{boundary}--\r\n".encode()
    if isinstance(request.content, bytes):
        head = _opening(boundary, body_part) + request.content + b"\r\n"
    request.headers["content-type"] = f"multipart/form-data; boundary={boundary}"
    request.is_transfer = True
    if source.kind == "text":
        text = os.fspath(value).strip().encode()
        request.content = head + _opening(boundary, source.part) + text + tail
        return read(await call.transport.fetch(request))

    path = Path(os.path.abspath(value))
    file, name, media = await asyncio.to_thread(_open, source, path, skip)
    with file:
        size = os.fstat(file.fileno()).st_size
        head += _opening(boundary, source.part, name, media)
        request.headers["content-length"] = str(len(head) + size + len(tail))
        request.content = _stream(head, file, size, tail, on_progress)
        return read(await call.transport.fetch(request))


def _opening(boundary: str, part: str, filename: str = "", media: str = "") -> bytes:
    text = f'--{boundary}\r\nContent-Disposition: form-data; name="{part}"'
    if filename:
        text += f'; filename="{filename.translate(_IN_A_HEADER)}"'
        text += f"\r\nContent-Type: {media}"
    return f"{text}\r\n\r\n".encode(errors="replace")


async def _stream(
    head: bytes,
    file: IO[bytes],
    size: int,
    tail: bytes,
    on_progress: Callable[[int, int], object] | None,
) -> AsyncIterator[bytes]:
    yield head
    sent = 0
    while sent < size:
        if not (chunk := await asyncio.to_thread(file.read, min(_CHUNK, size - sent))):
            raise OSError("the file shrank while it was being sent")
        yield chunk
        sent += len(chunk)
        await notify(on_progress, sent, size)
    yield tail


def _open(
    source: Source, path: Path, skip: Collection[str]
) -> tuple[IO[bytes], str, str]:
    """What to send, with its name and its media type."""
    if not (path.is_file() if source.kind == "file" else path.is_dir()):
        refuse(source.name, f"{json.dumps(str(path))} is not a {source.kind}")
    if source.kind == "file":
        return path.open("rb"), path.name, "application/octet-stream"
    # Packed first, as the server and the progress both need the length.
    with ExitStack() as on_failure:
        archive = on_failure.enter_context(tempfile.TemporaryFile())
        with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=6) as tar:
            for name in sorted(_files(path, skip)):
                _add(tar, path / name, name)
        archive.seek(0)
        on_failure.pop_all()
    return archive, f"{path.name or 'upload'}.tar.gz", "application/gzip"


def _files(root: Path, skip: Collection[str]) -> Iterator[str]:
    """Regular files only: a link could lead anywhere, and a pipe never ends."""
    folders = [""]
    for folder in folders:
        with os.scandir(root / folder) as entries:
            for entry in entries:
                if entry.name in skip:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{folder}{entry.name}/")
                elif entry.is_file(follow_symlinks=False):
                    yield folder + entry.name


def _add(tar: tarfile.TarFile, path: Path, name: str) -> None:
    """Without its owner or its time, which are no business of the server's."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        info = tarfile.TarInfo(name)
        info.size = status.st_size
        info.mode = 0o755 if status.st_mode & 0o111 else 0o644
        tar.addfile(info, file)
