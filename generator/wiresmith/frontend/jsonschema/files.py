"""Which file an address stands for, and which files a source may make us read.

Whatever is read can reach the output or a diagnostic, so a stranger's schema gets no
further than the schema files of the project that it was put in.
"""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ...support.diagnostics import Diagnostic, SchemaError, fault, quote
from ...support.documents import Node

_SUFFIXES = (".json", ".schema", ".yaml", ".yml")


class DanglingRef(SchemaError):
    """A $ref that leads to nothing."""

    @classmethod
    def at(cls, ref: Node, message: str, hint: str = "") -> "DanglingRef":
        return cls([Diagnostic(message, ref, hint)])


class Files:
    def __init__(self, source: Path, supplied: Mapping[str, Path]) -> None:
        self._paths = supplied
        self.home = source.resolve().parent
        folders = (self.home, *self.home.parents)
        self.project = next((f for f in folders if (f / ".git").exists()), self.home)
        self.trusted = [self.home, self.project]

    def supplied(self, ref: Node, address: str) -> Path | None:
        """The file that an overlay lists for a $ref with this absolute address."""
        return self._listed(written_address(ref), ref) or self._listed(address, ref)

    def find(self, ref: Node, address: str, base: str, referrer: Path) -> Path | None:
        """The file for a $ref in the file `referrer`, whose own address is `base`.

        None for a remote address of which the project holds no copy.
        """
        written = written_address(ref)
        is_remote = urlsplit(written).scheme or urlsplit(written).netloc
        relative = _beside(address, base) or ("" if is_remote else written)
        path = _with_suffix(referrer.parent / unquote(relative)) if relative else None
        is_open = path and any(_is_open(path, folder) for folder in self.trusted)
        if not path or (is_remote and not (is_open and path.is_file())):
            return None
        if not is_open:
            message = f"{quote(written)} is not among this project's schema files"
            raise fault(message, ref, f"if you trust it, {_how_to_list(written)}")
        return _existing(path, ref)

    def _listed(self, address: str, ref: Node) -> Path | None:
        if address in self._paths:
            return _existing(self._paths[address].resolve(), ref)
        for prefix in sorted(self._paths, reverse=True):
            if prefix.endswith("/") and address.startswith(prefix):
                folder = self._paths[prefix].resolve()
                path = _with_suffix(folder / unquote(address.removeprefix(prefix)))
                if _is_open(path, folder):
                    self.trusted.append(folder)
                    return _existing(path, ref)
        return None


def written_address(ref: Node) -> str:
    return str(ref.value).partition("#")[0]


def refuse_to_fetch(address: str, ref: Node) -> Node:
    written = written_address(ref)
    message = f"{quote(written)} is not fetched, nor is any other address"
    raise fault(message, ref, f"save the file and {_how_to_list(written)}")


def _how_to_list(written: str) -> str:
    return f"list it in an overlay, as files: {{{quote(written)}: its/local/path}}"


def _beside(address: str, base: str) -> str:
    """The way from one address to another on its host: files are saved as published."""
    there, here = urlsplit(address), urlsplit(base)
    if not there.netloc or there.netloc != here.netloc:
        return ""
    return posixpath.relpath(there.path or "/", posixpath.dirname(here.path) or "/")


def _with_suffix(path: Path) -> Path:
    """An $id often leaves out its file's suffix."""
    spellings = (Path(f"{path}{suffix}") for suffix in ("", ".schema.json", *_SUFFIXES))
    return next(filter(Path.is_file, spellings), path).resolve()


def _is_open(path: Path, folder: Path) -> bool:
    return (
        path.is_relative_to(folder)
        and path.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _existing(path: Path, ref: Node) -> Path:
    if not path.is_file():
        raise DanglingRef.at(ref, f"there is no file {quote(written_address(ref))}")
    return path
