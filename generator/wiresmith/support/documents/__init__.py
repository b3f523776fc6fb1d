"""JSON and YAML 1.2 files as plain data that remembers where it was written."""

import json
from pathlib import Path, PurePath

from ..diagnostics import Location, fault
from .json_text import parse_json
from .node import MAX_DEPTH, Document, Node
from .yaml_text import parse_yaml

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "Document",
    "Node",
    "allows_comments",
    "decode",
    "parse",
    "parse_one",
    "read",
    "read_text",
]

MAX_BYTES = 256 * 2**20

_WITH_COMMENTS = (
    "*.jsonc",
    "*.code-workspace",
    "[jt]sconfig.json",
    "[jt]sconfig.*.json",
    "devcontainer.json",
    ".devcontainer.json",
    ".eslintrc.json",
    ".vscode/*.json",
)


def read(path: Path, name: str | None = None) -> Node:
    """The one document in a file. `name` is what diagnostics call the file."""
    name = name or str(path)
    root = parse_one(read_text(path, name), name, path)
    root.document.path = path
    return root


def parse_one(text: str, name: str, path: PurePath) -> Node:
    """The one document in a text, in the format that its file's name calls for."""
    if allows_comments(path):
        document = parse_json(text, name, allows_comments=True)
        return Node(document, document.value)
    first, *others = parse(text, name, is_json=path.suffix.lower() == ".json")
    if others:
        raise fault("a second YAML document starts here", others[0], "keep one a file")
    return first


def allows_comments(path: PurePath) -> bool:
    """Whether a file's name says that it is JSON with comments and trailing commas."""
    lowered = PurePath(str(path).lower())
    return any(map(lowered.match, _WITH_COMMENTS))


def read_text(path: Path, name: str | None = None) -> str:
    name = name or str(path)
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise fault(f"cannot read {name}: {error.strerror}") from None


def decode(data: bytes, name: str) -> str:
    if len(data) > MAX_BYTES:
        raise fault(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].split(b"\n")
        at = Location(name, len(before), len(before[-1]) + 1)
        message = f"this is not {error.encoding.upper()} text"
        raise fault(message, at, "save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def parse(text: str, name: str, *, is_json: bool = False) -> list[Node]:
    """The root of each document in a text: at least one.

    A duplicate key is noted in its document's `faults`, so that readers can go on.
    """
    documents = [parse_json(text, name)] if is_json else parse_yaml(text, name)
    return [Node(document, document.value) for document in documents]
