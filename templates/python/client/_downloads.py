"""Downloads, which are checked against their length and digest."""

import hashlib
import os
import re
import secrets
from collections.abc import AsyncIterator
from pathlib import Path

import httpx

from ..services._base import ApiError
from ._calls import Call
from ._requests import refuse
from ._transport import Request

_PLAIN_NAME = re.compile(r"\w[\w .@+=,()-]{0,150}")


async def download(
    call: Call,
    to: str | os.PathLike[str] | None,
    filename: str,
    sha256_header: str = "",
) -> bytes | str:
    """The bytes, or with `to` the path of a file in that folder."""

    async def read(response: httpx.Response) -> bytes | str:
        if response.status_code == 206:
            raise ApiError(206, "incomplete_download", "the server sent only a part")
        chunks = _verified(response, sha256_header)
        if to is None:
            return b"".join([chunk async for chunk in chunks])
        path = os.path.join(to, _filename(response, call.fill(filename)))
        await _save(chunks, Path(path))
        return path

    return await call.transport.send(_transfer(call), read)


async def download_range(
    call: Call,
    start: int | None,
    end: int | None,
    suffix: int | None,
    sha256_header: str = "",
) -> bytes:
    """From `start` to `end` inclusive, or the last `suffix` bytes, or all."""
    for name, bound, least in (
        ("start", start, 0),
        ("end", end, start),
        ("suffix", suffix, 1),
    ):
        if bound is not None and (type(bound) is not int or bound < (least or 0)):
            refuse(name, f"expected an integer of at least {least or 0}")
    request, wanted = _transfer(call), slice(start, None if end is None else end + 1)
    if (start, end) != (None, None):
        if suffix:
            refuse("suffix", "cannot be given with start or end")
        request.headers["range"] = f"bytes={start or 0}-{'' if end is None else end}"
    elif suffix:
        request.headers["range"], wanted = f"bytes=-{suffix}", slice(-suffix, None)

    async def read(response: httpx.Response) -> bytes:
        is_part = response.status_code == 206  # A server is free to send it all.
        chunks = _verified(response, "" if is_part else sha256_header)
        content = b"".join([chunk async for chunk in chunks])
        return content if is_part else content[wanted]

    return await call.transport.send(request, read)


def _transfer(call: Call) -> Request:
    request = call.request()
    request.headers |= {"accept": "*/*", "accept-encoding": "identity"}
    request.is_transfer = True
    return request


async def _verified(response: httpx.Response, header: str) -> AsyncIterator[bytes]:
    digest, status = hashlib.sha256(), response.status_code
    try:
        async for chunk in response.aiter_bytes():
            digest.update(chunk)
            yield chunk
    except (httpx.RemoteProtocolError, httpx.ReadError):  # httpx checks the length.
        raise ApiError(status, "incomplete_download", "it was cut short") from None
    stated = response.headers.get(header, "").lower().removeprefix("sha256:")
    if stated and stated != digest.hexdigest():
        message = f"its SHA-256 is {digest.hexdigest()}, and not that in {header}"
        raise ApiError(status, "digest_mismatch", message)


def _filename(response: httpx.Response, usual: str) -> str:
    """The server's choice, if it is a plain name for the expected kind of file."""
    disposition = response.headers.get("content-disposition", "")
    found = re.search(r'\bfilename=(?:"([^"]*)"|([^;\s]*))', disposition)
    name = found[1] or found[2] or "" if found else ""
    is_plain = _PLAIN_NAME.fullmatch(name) and name.endswith(Path(usual).suffix)
    return name if is_plain else usual.replace("/", "_")


async def _save(chunks: AsyncIterator[bytes], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            async for chunk in chunks:
                file.write(chunk)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
