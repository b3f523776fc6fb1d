"""Documents that have an address, as text and as the importer takes them."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from ...support import documents
from ...support.diagnostics import SchemaError
from ...support.documents import Node

_JSON_START = re.compile(r'\s*(\{\s*["}/]|/[/*])')
_MAX_STEM = 60


class Download(NamedTuple):
    address: str
    """Where it was found after any redirects, without credentials."""
    text: str

    @property
    def suffix(self) -> str:
        """Told from the text, since servers name and label descriptions in any way."""
        if documents.allows_comments(self._path):
            return ".jsonc"
        return ".json" if _JSON_START.match(self.text) else ".yaml"

    @property
    def stem(self) -> str:
        """A name for it that every file system takes."""
        stem = re.sub(r"[^\w.-]+", "-", self._path.stem, flags=re.ASCII)
        return stem[:_MAX_STEM].strip(".-") or "schema"

    @property
    def _path(self) -> PurePosixPath:
        return PurePosixPath(unquote(urlsplit(self.address).path))


class RemoteDocuments:
    def __init__(self, get: Callable[[str], Download]) -> None:
        self._get = get
        self._roots: dict[str, Node] = {}
        self.referenced: dict[str, Download] = {}
        """What has been fetched, by the address that a $ref gave."""

    def parse(self, download: Download, name: str) -> Node:
        """`name` is what diagnostics call it."""
        if download.address not in self._roots:
            path = PurePosixPath(f"download{download.suffix}")
            root = documents.parse_one(download.text, name, path)
            root.document.address = download.address
            self._roots[download.address] = root
        return self._roots[download.address]

    def fetch(self, address: str, ref: Node) -> Node:
        try:
            download = self.referenced[address] = self._get(address)
        except SchemaError as error:
            placed = (replace(each, at=each.at or ref) for each in error.diagnostics)
            raise SchemaError(placed) from None
        return self.parse(download, download.address)
