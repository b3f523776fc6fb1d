"""What wiresmith has written on this machine: a set of digests, outside any repository.

Digests in the repository would conflict in every merge. These go by content, not by path,
so they still hold when a folder is moved or a branch is switched. Losing the journal loses
no work: a run then stops at a file that git does not hold.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...support.digests import digest


def knows(text: str) -> bool:
    return _has(digest(text))


def remember(texts: Iterable[str]) -> None:
    """Appending a short line is atomic, so runs need not take turns."""
    with suppress(OSError):  # Such as a container's read-only home.
        for key in map(digest, texts):
            if not _has(key):
                _shard(key).parent.mkdir(parents=True, exist_ok=True)
                with _shard(key).open("ab") as file:
                    file.write(f"{key}\n".encode())


def _has(key: str) -> bool:
    with suppress(OSError):
        return key.encode() in _shard(key).read_bytes()
    return False


def _state_folder() -> str:
    stated = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return stated or os.path.expanduser("~/.local/state")


def _shard(key: str) -> Path:
    return Path(_state_folder(), "wiresmith", "written", key[:2])
