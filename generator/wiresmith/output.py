"""Writing a target's files to their folder."""

from collections.abc import Mapping
from pathlib import Path


def write(files: Mapping[str, str], out: Path) -> None:
    for name, text in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(text.encode())
