"""The checked-in copy of a schema that has an address.

Beside `api/openapi.json` lies the folder `api/openapi.json.upstream`. Its `index.json`
says where the copy is from, and which of the files there holds each referenced document.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...support import documents
from ...support.diagnostics import fault
from ...support.digests import digest
from ...support.documents import Node
from ...support.locations import UPSTREAM_SUFFIX, without_credentials
from .downloads import Download

FORMAT_VERSION = 1

_INDEX = "index.json"
_FILE_NAME = re.compile(r"[\w-][\w.-]*", re.ASCII)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|\{\s*\}|\[\s*\]|[][{},:]|[^][{},:\s]+')
_MAX_INDENT = 40


@dataclass(frozen=True)
class Snapshot:
    copy: Path
    address: str
    referenced: Mapping[str, tuple[str, str]]
    """By the address that a $ref gave: where that was found, and its file's name."""

    @classmethod
    def read(cls, copy: Path) -> "Snapshot | None":
        """None if the file is no copy."""
        path = folder_of(copy) / _INDEX
        if not path.is_file():
            return None
        index = documents.read(path)
        if (version := _entry(index, "version", int)).value != FORMAT_VERSION:
            message = f"this wiresmith reads copies of version {FORMAT_VERSION}"
            raise fault(message, version, "upgrade wiresmith")
        referenced = {}
        for address, entry in _entry(index, "referenced", dict).items():
            file = _entry(entry, "file", str)
            if not _FILE_NAME.fullmatch(file.value):
                raise fault("this is no plain name of a file", file)
            referenced[address] = _entry(entry, "address", str).value, file.value
        return cls(copy, _entry(index, "address", str).value, referenced)

    def get_root(self) -> Download:
        return Download(self.address, documents.read_text(self.copy))

    def get(self, address: str) -> Download:
        if address not in self.referenced:
            message = f"there is no checked-in copy of {without_credentials(address)}"
            raise fault(message, hint="run `wiresmith pull`")
        found_at, name = self.referenced[address]
        if (path := folder_of(self.copy) / name).is_symlink():
            raise fault(f"{path} is a symbolic link", hint="run `wiresmith pull`")
        return Download(found_at, documents.read_text(path))


def folder_of(copy: Path) -> Path:
    return Path(f"{copy}{UPSTREAM_SUFFIX}")


def files_of(
    copy: Path, root: Download, referenced: Mapping[str, Download]
) -> dict[str, str]:
    """The text of each file of a snapshot, by its path from the copy's own folder."""
    folder = folder_of(copy).name
    files, listed = {copy.name: root.text}, {}
    for address, download in sorted(referenced.items()):
        name = f"{download.stem}-{digest(download.address, 8)}{download.suffix}"
        files[f"{folder}/{name}"] = download.text
        listed[address] = {"address": download.address, "file": name}
    index = {"version": FORMAT_VERSION, "address": root.address, "referenced": listed}
    return files | {f"{folder}/{_INDEX}": json.dumps(index, indent=2) + "\n"}


def stored_names(copy: Path) -> list[str]:
    """The files that lie in a snapshot's folder now, named as `files_of` has them."""
    folder = folder_of(copy)
    files = (path for path in folder.glob("[!.]*") if path.is_file())
    return sorted(f"{folder.name}/{path.name}" for path in files)


def readable(download: Download) -> Download:
    """Minified JSON gets a line for each value, so that a diff shows what has changed."""
    if "\n" in download.text.strip():
        return download
    try:
        json.loads(download.text)
    except (ValueError, RecursionError):
        return download
    return download._replace(text="".join(_indented(download.text)) + "\n")


def _indented(text: str) -> Iterator[str]:
    """Token by token, so that numbers and repeated keys stay as they were sent."""
    depth = 0
    for token in _JSON_TOKEN.findall(text):
        depth += (token in ("{", "[")) - (token in ("}", "]"))
        new_line = "\n" + "  " * min(depth, _MAX_INDENT)
        if token in ("}", "]"):
            yield new_line + token
        elif token in ("{", "[", ","):
            yield token + new_line
        else:
            yield ": " if token == ":" else token


def _entry(node: Node, key: str, type_: type) -> Node:
    entry = node.get(key)
    if not entry or type(entry.value) is not type_:
        hint = "`wiresmith pull --force` writes it again"
        raise fault(f'"{key}" is missing or malformed', entry or node, hint)
    return entry
