"""Downloads, which are checked against their length, their range and their digest."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

from ._calls import Call
from ._replies import Reply
from ._styles import refuse

_PLAIN_NAME = re.compile(r"\w[\w .@+=,()-]{0,150}")


async def download(
    call: Call[Any],
    to: str | os.PathLike[str] | None,
    filename: str,
    sha256_header: str = "",
) -> bytes | str:
    """The bytes, or with `to` the path of a file in that folder."""
    reply = await _open(call)
    if to is None:
        return await _load(reply, sha256_header)
    try:
        path = os.path.join(to, _filename(reply, call.request.fill(filename)))
        await _save(reply, Path(path), sha256_header)
    finally:
        await reply.close()
    return path


async def download_range(
    call: Call[Any],
    start: int | None,
    end: int | None,
    suffix: int | None,
    sha256_header: str = "",
) -> bytes:
    """From `start` to `end` inclusive, or the last `suffix` bytes, or all."""
    bounds = ("start", start, 0), ("end", end, start), ("suffix", suffix, 1)
    for name, bound, least in bounds:
        if bound is not None and (type(bound) is not int or bound < (least or 0)):
            refuse(name, f"expected an integer of at least {least or 0}")
    headers, wanted = call.request.headers, slice(
        start, None if end is None else end + 1
    )
    if (start, end) != (None, None):
        if suffix:
            refuse("suffix", "cannot be given with start or end")
        headers["range"] = f"bytes={start or 0}-{'' if end is None else end}"
    elif suffix:
        headers["range"], wanted = f"bytes=-{suffix}", slice(-suffix, None)
    reply = await _open(call)
    if reply.status == 206:
        return await reply.load()
    return (await _load(reply, sha256_header))[
        wanted
    ]  # A server is free to send it all.


async def _open(call: Call[Any]) -> Reply:
    call.request.headers |= {"accept": "*/*", "accept-encoding": "identity"}
    call.request.is_streamed = call.request.is_download = True
    return await call.transport.send(call.request)


async def _load(reply: Reply, sha256_header: str) -> bytes:
    content = await reply.load()
    _verify(reply, sha256_header, hashlib.sha256(content).hexdigest())
    return content


async def _save(reply: Reply, path: Path, sha256_header: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, digest = path.with_name(f".{os.urandom(8).hex()}.part"), hashlib.sha256()
    try:
        with partial.open("xb") as file:
            while chunk := await reply.read():
                digest.update(chunk)
                file.write(chunk)
        _verify(reply, sha256_header, digest.hexdigest())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _verify(reply: Reply, header: str, digest: str) -> None:
    stated = reply.headers.get(header, "").lower().removeprefix("sha256:")
    if stated and stated != digest:
        message = f"its SHA-256 is {digest}, and not that in {header}"
        raise reply.error("digest_mismatch", message)


def _filename(reply: Reply, usual: str) -> str:
    """The server's choice, if it is a plain name for the expected kind of file."""
    disposition = reply.headers.get("content-disposition", "")
    found = re.search(r'\bfilename=(?:"([^"]*)"|([^;\s]*))', disposition)
    name = found[1] or found[2] or "" if found else ""
    is_plain = _PLAIN_NAME.fullmatch(name) and name.endswith(Path(usual).suffix)
    return name if is_plain else usual.replace("/", "_")
