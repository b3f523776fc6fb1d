"""What wiresmith has written on this machine: a set of digests, outside any repository.

Digests in the repository would conflict in every merge. These go by content, not by path,
so they still hold when a folder is moved or a branch is switched. Losing the journal loses
no work: a run then stops at a file that git does not hold.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...support.digests import digest


def knows(text: str) -> bool:
    key = digest(text)
    return key in _read(_shard(key[:2]))


def remember(texts: Iterable[str]) -> None:
    """Appending a few short lines is atomic, so runs need not take turns."""
    by_shard = defaultdict(list)
    for key in map(digest, texts):
        by_shard[key[:2]].append(key)
    with suppress(OSError):  # Such as a container's read-only home.
        for prefix, keys in by_shard.items():
            shard = _shard(prefix)
            shard.parent.mkdir(parents=True, exist_ok=True)
            known = _read(shard)
            if lines := "".join(f"{key}\n" for key in keys if key not in known):
                with shard.open("ab") as file:
                    file.write(lines.encode())


def _read(shard: Path) -> str:
    with suppress(OSError):
        return shard.read_text("ascii", "replace")
    return ""


def _state_folder() -> str:
    stated = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return stated or os.path.expanduser("~/.local/state")


def _shard(prefix: str) -> Path:
    return Path(_state_folder(), "wiresmith", "written", prefix)
