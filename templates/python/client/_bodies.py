"""The body of a request: JSON, a form, text, a file, or many parts."""

import copy
import dataclasses
import json
import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from .._runtime import request_data
from .._runtime.files import File
from . import _styles as styles
from ._content import OCTETS, Content, FileBytes, is_file, multipart, part_head
from ._operations import Body, Part
from ._styles import refuse

_to_ascii_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def write_body(body: Body, values: Sequence[object]) -> Content | None:
    value = values[0] if body.fields is None else _gathered(body, values)
    if value is None and body.optional:
        return None
    match body.format:
        case "binary":
            file = FileBytes("body", value)
            return Content(_media_of(file, body.media, body.other_media), [file])
        case "text":
            if not isinstance(value, (str, bytes)):
                refuse("body", "expected text or bytes")
            return _text(body.media, value)
        case "multipart":
            files: dict[str, object] = {}
            data = request_data(body.shape, _without_files(value, files, body.base64))
            content = multipart(body.media, list(_parts(body, data, files)))
        case _:
            data = request_data(body.shape, value)
            content = Content(body.media, [_written(body, data).encode()])
    if body.secret_keys:
        content.secrets = list(_secrets(data, body.secret_keys))
    return content


def _secrets(data: Any, keys: Sequence[str], is_secret: bool = False) -> Iterator[str]:
    if isinstance(data, dict):
        for key, item in data.items():
            yield from _secrets(item, keys, is_secret or key in keys)
    elif isinstance(data, list):
        for item in data:
            yield from _secrets(item, keys, is_secret)
    elif is_secret and isinstance(data, str):
        yield data


def _written(body: Body, data: Any) -> str:
    if body.format == "json":
        return _to_ascii_json(data)
    if body.format == "form":
        if not isinstance(data, dict):
            refuse("body", "a form must be an object")
        return styles.query(styles.form(data, body.parts, body.style))
    start = "\x1e" if body.format == "json_seq" else ""
    return "".join(f"{start}{_to_ascii_json(item)}\n" for item in data)


def _gathered(body: Body, values: Sequence[object]) -> dict[str, object]:
    return {
        key: value
        for (key, unsaid), value in zip((body.fields or {}).items(), values)
        if not any(type(value) is type(each) and value == each for each in unsaid)
    }


def _text(media: str, value: str | bytes) -> Content:
    if isinstance(value, bytes):
        return Content(media, [value])
    charset = styles.charset(media)
    if not (charset or value.isascii()):
        media += "; charset=utf-8"
    try:
        return Content(media, [value.encode(charset or "utf-8")])
    except (UnicodeEncodeError, LookupError):
        refuse("body", f"cannot be written in {charset or 'UTF-8'}")


def _media_of(file: FileBytes, declared: str, others: Sequence[str] = ()) -> str:
    """The caller's word, then what the file's name suggests if the API allows that."""
    if file.media_type:
        return file.media_type
    exact = "" if "*" in declared else declared
    guess = file.guess_media_type() if others or not exact else None
    if guess and (not exact or any(fnmatchcase(guess, each) for each in others)):
        return guess
    return exact or OCTETS


def _parts(
    body: Body, data: Any, files: dict[str, object]
) -> Iterator[tuple[bytes, bytes | FileBytes]]:
    """Each part's head and content. A list's items are parts that have no names."""
    if isinstance(data, list):
        for index, item in enumerate(data):
            part = body.parts.get(str(index)) or body.parts.get("*") or Part()
            name = str(index) if "form-data" in body.media else None
            yield _part(name, item, part, files)
        return
    if not isinstance(data, dict):
        refuse("body", "a multipart body must be an object or a list")
    for key, field in data.items():
        part = body.parts.get(key) or Part(style=body.style)
        if part.style:
            for name, text in styles.pairs(key, field, part.style, styles.unescaped):
                yield _part(name, text, Part(), files)
        else:
            items = (item for item in styles.each_of(field) if item is not None)
            yield from (_part(key, item, part, files) for item in items)


def _part(
    name: str | None, data: Any, part: Part, files: dict[str, object]
) -> tuple[bytes, bytes | FileBytes]:
    if isinstance(data, str) and (data in files or part.is_file):
        file = FileBytes(name or "body", files.get(data, data))
        return part_head(name, _media_of(file, part.media), file.name or name), file
    usual = "application/json" if isinstance(data, (list, dict)) else ""
    media = part.media or usual
    return part_head(name, media), styles.in_media(data, media).encode()


def _without_files(value: Any, files: dict[str, object], base64: Sequence[str]) -> Any:
    """A copy for the codec to check, with a token in place of each file."""

    def hidden(item: Any, name: str = "") -> Any:
        if isinstance(item, (list, tuple)):
            return [hidden(each, name) for each in item]
        if name == "extra_fields" and item:
            return _without_files(item, files, base64)
        if name in base64 or not is_file(item):
            return item
        token = os.urandom(8).hex()
        files[token] = item
        return token

    if isinstance(value, dict):
        return {key: hidden(item, key) for key, item in value.items()}
    if isinstance(value, (type, File)) or not dataclasses.is_dataclass(value):
        return hidden(value)
    model = copy.copy(value)
    for name in (field.name for field in dataclasses.fields(model)):
        if hasattr(model, name):
            object.__setattr__(model, name, hidden(getattr(model, name), name))
    return model
