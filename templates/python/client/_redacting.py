"""Keeping secrets out of errors and logs."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping

import httpx

from ._styles import escape

_SHORTEST_SECRET = 8  # A shorter one would be found inside ordinary words.
_PUBLIC_HEADER = re.compile(
    r"accept.*|connection|content-.*|if-.*|range|user-agent|.*version|.*(request|trace)-id"
)
_WORD_START = re.compile(r"(?<!\w)")
_WORD_OR_KEY_GOES_ON = re.compile(r'\w|"\s*:')


def secrets_in(headers: Mapping[str, str]) -> Iterator[str]:
    """Any header of the caller's may be a credential, whole or after its first word."""
    for name, value in headers.items():
        if not _PUBLIC_HEADER.fullmatch(name):
            yield value
            yield value.partition(" ")[2]
        if name == "cookie":
            yield from (cookie.partition("=")[2] for cookie in value.split(";"))


def redact(text: str, secrets: Iterable[str]) -> str:
    """Some servers repeat a key that they refuse."""
    for each in sorted(_spellings(secrets), key=len, reverse=True):
        text = text.replace(each, "[redacted]")
    return text


def redact_words(text: str, secrets: Iterable[str]) -> str:
    """For a body's secrets, which may be thousands, and may be words such as "password".

    So this makes one pass, and leaves a key, or a code such as `weak_password`, whole.
    """
    if not (spellings := _spellings(secrets)):
        return text
    starts = {each[:_SHORTEST_SECRET] for each in spellings}
    lengths = sorted(set(map(len, spellings)), reverse=True)
    pieces, done = list[str](), 0
    for at in map(re.Match.start, _WORD_START.finditer(text)):
        if at < done or text[at : at + _SHORTEST_SECRET] not in starts:
            continue
        for end in (min(at + length, len(text)) for length in lengths):
            if text[at:end] in spellings and not _WORD_OR_KEY_GOES_ON.match(text, end):
                pieces += text[done:at], "[redacted]"
                done = end
                break
    return "".join([*pieces, text[done:]])


def _spellings(secrets: Iterable[str]) -> set[str]:
    found = set()
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            in_ascii = json.dumps(secret)[1:-1]
            in_utf8 = json.dumps(secret, ensure_ascii=False)[1:-1]
            found |= {secret, in_ascii, in_utf8, in_ascii.replace("/", "\\/")}
            found.add(escape(secret.encode(errors="replace").decode()))
    return found


class SecretUrl(httpx.URL):
    """An address that may hold a secret. httpx logs it without that, or its query."""

    def __init__(self, url: httpx.URL, secrets: Iterable[str]) -> None:
        super().__init__(url)
        self._secrets = secrets

    def shown(self) -> str:
        return redact(str(self.copy_with(query=None)), self._secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(
            each.shown() if isinstance(each, SecretUrl) else each
            for each in record.args
        )
    return True


logging.getLogger("httpx").addFilter(_hide_secrets)
