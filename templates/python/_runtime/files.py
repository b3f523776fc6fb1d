"""Files, as the body of a request or a field of one holds them."""

import os
from dataclasses import dataclass
from typing import IO, TypeAlias


@dataclass(frozen=True, slots=True)
class File:
    """A file, with the name and the media type that it is sent under."""

    content: bytes | IO[bytes] | os.PathLike[str]
    name: str | None = None
    media_type: str | None = None


FileContent: TypeAlias = bytes | str | IO[bytes] | os.PathLike[str] | File
"""A string is the content itself, and never a path."""
