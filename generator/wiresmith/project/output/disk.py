"""Changing the files of one folder: all or none, one run at a time, none outside it."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ...support.diagnostics import fault, quote

Step = tuple[str, str | None]
"""The name of a file, and its new text: None to remove it."""

_STAGING = ".wiresmith-staging"
# What is no plain file name on every system, or is not ours to use.
_BAD_PART = re.compile(
    r'|.*[\x00-\x1f\x7f<>:"|?*\\].*|.*[. ]|\.git|git~1|\.wiresmith-(staging|lock)',
    re.IGNORECASE | re.DOTALL,
)


def is_inside(folder: Path, name: str) -> bool:
    """Whether a name leads to a file in the folder, by no link and no detour."""
    if any(map(_BAD_PART.fullmatch, name.split("/"))):
        return False
    if not os.path.lexists(os.path.join(folder, name.partition("/")[0])):
        return True
    path = Path(os.path.realpath(folder), name)
    return Path(os.path.realpath(path)) == path and not path.is_symlink()


def read(folder: Path, name: str) -> str | None:
    """A file's text, whatever git did to its line ends. None if there is none."""
    path = folder / name
    if not is_inside(folder, name):
        hint = f"it leads through a symbolic link, or is no plain name inside {folder}"
        raise fault(f"will not touch {quote(name)}", hint=hint)
    if not path.exists():
        return None
    if not path.is_file():
        raise fault(f"will not replace {path}, which is not a file")
    return path.read_text("utf-8-sig", "surrogateescape")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and wait for other runs to leave it. A kill frees the lock."""
    if folder.is_file():
        raise fault(f"{folder} is a file", hint="the output needs a folder")
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    descriptor = None
    while descriptor is None:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = _lock(folder)
    try:
        if os.path.lexists(folder / _STAGING):  # Left by a run that was killed.
            shutil.rmtree(folder / _STAGING)
        yield
    except BaseException:
        _remove_while_empty(made)
        raise
    finally:
        os.close(descriptor)


if sys.platform == "win32":
    import time

    def _lock(folder: Path) -> int | None:
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
        with suppress(FileExistsError):
            return os.open(folder / ".wiresmith-lock", flags)
        time.sleep(0.05)
        return None

else:
    import fcntl

    def _lock(folder: Path) -> int | None:
        """None if the run that held the lock has failed, and taken the folder away."""
        descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), folder.stat()):
                return descriptor
        os.close(descriptor)
        return None


@contextmanager
def applied(folder: Path, steps: Iterable[Step]) -> Iterator[None]:
    """Take steps in a locked folder, and undo them if they or the block should fail.

    All that needs disk space is done first. The steps themselves are renames.
    """
    staging = folder / _STAGING
    with ExitStack() as cleanup, ExitStack() as undo:
        cleanup.callback(shutil.rmtree, staging, ignore_errors=True)
        moves = []
        for number, (name, text) in enumerate(steps):
            path = folder / name
            with _naming_in_errors(path):
                moves.append((path, *_stage(path, text, staging / str(number))))
        for path, old, new in moves:
            undo.callback(_put_back, old, path, folder)
            with _naming_in_errors(path):
                _put(new, path, folder)
        yield
        undo.pop_all()


def replace_file(path: Path, data: bytes) -> None:
    """Write one file, so that it is never seen half written."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    with _naming_in_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _stage(path: Path, text: str | None, stem: Path) -> tuple[Path | None, Path | None]:
    """Copies of what a file is and of what it will be, for those that exist."""
    stem.parent.mkdir(exist_ok=True)
    old = new = None
    if path.is_file():
        old = Path(shutil.copy2(path, stem.with_suffix(".old")))
    if text is not None:
        new = stem.with_suffix(".new")
        new.write_bytes(text.encode(errors="backslashreplace"))
    return old, new


def _put(staged: Path | None, path: Path, folder: Path) -> None:
    if staged:
        path.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(path)
        return
    path.unlink(missing_ok=True)
    _remove_while_empty(folder / up for up in path.relative_to(folder).parents[:-1])


def _remove_while_empty(folders: Iterable[Path]) -> None:
    with suppress(OSError):
        for folder in folders:
            folder.rmdir()


def _put_back(staged: Path | None, path: Path, folder: Path) -> None:
    with suppress(OSError):  # The step that failed may fail again, having done nothing.
        _put(staged, path, folder)


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot write {path}: {error.strerror or error}"
        raise fault(message, hint="no file was changed") from None
