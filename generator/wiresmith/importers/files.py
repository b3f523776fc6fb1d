"""Which file an address stands for, and which files a source may make us read.

Whatever is read can reach the output or a diagnostic, so a stranger's schema gets no
further than the schema files of the project that it was put in.
"""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..diagnostics import fault, quote
from ..documents import Node

_SUFFIXES = (".json", ".schema", ".yaml", ".yml")


class Files:
    def __init__(self, source: Path, supplied: Mapping[str, Path]) -> None:
        self.supplied = supplied
        self.home = source.resolve().parent
        folders = (self.home, *self.home.parents)
        self.project = next((f for f in folders if (f / ".git").exists()), self.home)
        self.trusted = [self.home, self.project]

    def find(self, ref: Node, address: str, base: str, referrer: Path) -> Path:
        """The file for a $ref, given its absolute address and that of the file it is in."""
        written = relative = ref.value.partition("#")[0]
        if path := self._supplied(written, ref) or self._supplied(address, ref):
            return path
        hint = f"list it in an overlay, as files: {{{quote(written)}: its/local/path}}"
        folder = base.rpartition("/")[0] + "/"
        if base.startswith("http") and address.startswith(folder):
            relative = address.removeprefix(
                folder
            )  # Published, and saved, side by side.
        path = (referrer.parent / unquote(relative)).resolve()
        is_remote = urlsplit(written).scheme or urlsplit(written).netloc
        if is_remote and (relative == written or not path.is_file()):
            message = f"{quote(written)} is not fetched, nor is any other address"
            raise fault(message, ref, f"save the file and {hint}")
        if not any(_is_open(path, folder) for folder in self.trusted):
            message = f"{quote(written)} is not among this project's schema files"
            raise fault(message, ref, f"if you trust it, {hint}")
        return _existing(path, ref)

    def _supplied(self, address: str, ref: Node) -> Path | None:
        if address in self.supplied:
            return _existing(self.supplied[address].resolve(), ref)
        for prefix in sorted(self.supplied, reverse=True):
            if prefix.endswith("/") and address.startswith(prefix):
                folder = self.supplied[prefix].resolve()
                path = (folder / unquote(address.removeprefix(prefix))).resolve()
                if _is_open(path, folder):
                    self.trusted.append(folder)
                    return _existing(path, ref)
        return None


def _is_open(path: Path, folder: Path) -> bool:
    return (
        path.is_relative_to(folder)
        and path.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _existing(path: Path, ref: Node) -> Path:
    if not path.is_file():
        raise fault(f"there is no file {quote(ref.value.partition('#')[0])}", ref)
    return path
