"""The bytes of a request's body. Files are read only as they are sent."""

import io
import json
import mimetypes
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import IO, Any

from .._runtime.files import File
from ._styles import refuse

OCTETS = "application/octet-stream"

_CHUNK = 2**18
_IN_A_HEADER = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "%5C"})


def is_file(value: object) -> bool:
    return isinstance(value, (bytes, os.PathLike, File)) or hasattr(value, "read")


class FileBytes:
    """A file that a caller gave. An open one is read from where it stands, and left open."""

    def __init__(self, key: str, value: Any) -> None:
        file = value if isinstance(value, File) else File(value)
        content: Any = file.content
        source: Any = content.encode() if isinstance(content, str) else content
        self.source = source
        self.name, self.media_type = file.name, file.media_type
        self.size: int | None = None
        if self.media_type and not self.media_type.isprintable():
            refuse(key, "its media type must be one line")
        if isinstance(source, bytes):
            self.size = len(source)
        elif isinstance(source, os.PathLike):
            if not os.path.isfile(source):
                refuse(key, f"{json.dumps(os.fspath(source))} is not a file")
            self.name = self.name or os.path.basename(source)
            self.size = os.path.getsize(source)
        elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            if isinstance(path := getattr(source, "name", None), str):
                self.name = self.name or os.path.basename(path)
            self.size = _size_left(source)
        else:
            refuse(key, "expected bytes, an open binary file, a Path or a File")

    def guess_media_type(self) -> str | None:
        media, compression = mimetypes.guess_type(self.name or "")
        return None if compression else media

    def chunks(self) -> Iterator[bytes]:
        if isinstance(self.source, bytes):
            yield from self._read(io.BytesIO(self.source))
        elif isinstance(self.source, os.PathLike):
            with open(self.source, "rb") as file:
                yield from self._read(file)
        else:
            yield from self._read(self.source)

    def _read(self, file: IO[bytes]) -> Iterator[bytes]:
        if (left := self.size) is None:
            yield from iter(lambda: file.read(_CHUNK), b"")
        while left:
            if not (chunk := file.read(min(_CHUNK, left))):
                raise OSError("the file shrank while it was being sent")
            left -= len(chunk)
            yield chunk


def _size_left(file: Any) -> int | None:
    """None for a pipe or a socket, which is then sent in chunks."""
    if not (hasattr(file, "seekable") and file.seekable()):
        return None
    start = file.tell()
    size: int = file.seek(0, os.SEEK_END) - start
    file.seek(start)
    return max(size, 0)


class Content:
    def __init__(self, media: str, pieces: Sequence[bytes | FileBytes]) -> None:
        self.media, self.pieces = media, pieces
        self.has_files = not all(isinstance(piece, bytes) for piece in pieces)
        self.on_progress: Callable[[int], object] | None = None
        """Hears how many bytes of the files have been sent."""
        self.secrets: Sequence[str] = ()
        """The texts in it that no error may show."""

    def in_memory(self) -> bytes:
        return b"".join([chunk for chunk, _ in self.chunks()])

    def size(self) -> int | None:
        sizes = [len(p) if isinstance(p, bytes) else p.size for p in self.pieces]
        return None if None in sizes else sum(filter(None, sizes))

    def chunks(self) -> Generator[tuple[bytes, int], None, None]:
        """Each with the count for `on_progress`, or with 0 if it is of no file."""
        sent = 0
        for piece in self.pieces:
            if isinstance(piece, bytes):
                yield piece, 0
                continue
            for chunk in piece.chunks():
                sent += len(chunk)
                yield chunk, sent


def part_head(name: str | None, media: str = "", filename: str | None = None) -> bytes:
    lines = []
    if name is not None:
        disposition = f'form-data; name="{name.translate(_IN_A_HEADER)}"'
        if filename is not None:
            disposition += f'; filename="{filename.translate(_IN_A_HEADER)}"'
        lines.append(f"Content-Disposition: {disposition}\r\n")
    if media:
        lines.append(f"Content-Type: {media}\r\n")
    return f"{''.join(lines)}\r\n".encode(errors="replace")


def multipart(media: str, parts: Sequence[tuple[bytes, bytes | FileBytes]]) -> Content:
    boundary = os.urandom(16).hex()
    pieces: list[bytes | FileBytes] = []
    for head, content in parts:
        pieces += f"--{boundary}\r\n".encode() + head, content, b"\r\n"
    pieces.append(f"--{boundary}--\r\n".encode())
    return Content(f"{media}; boundary={boundary}", pieces)
