"""Where a SCHEMA argument leads: a path, or `builtin:NAME`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from os import PathLike, fspath
from pathlib import Path

from .diagnostics import fault, quote, suggest


@dataclass(frozen=True)
class Source:
    """A SCHEMA argument, with the options that say how to import it."""

    location: str
    root: str | None = None
    overlay: Path | None = None
    native_formats: bool = False


@contextmanager
def opened(source: str | PathLike[str]) -> Iterator[tuple[Path, str]]:
    """A local file or folder that holds the source, and its name in diagnostics."""
    if isinstance(source, str) and source.startswith("builtin:"):
        yield _builtin(source.removeprefix("builtin:")), source
    else:
        yield Path(source), Path(fspath(source)).as_posix()


def _builtin(name: str) -> Path:
    folder = Path(str(resources.files("wiresmith.schema")))
    known = {file.parent.name for file in folder.glob("*/*.yaml")}
    if name not in known:
        raise fault(f"no built-in schema {quote(name)}", hint=suggest(name, known))
    return folder / name
