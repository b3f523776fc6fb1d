"""Downloading documents: from the origins that the user has named, and within limits."""

import gzip
import io
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from ...support import documents
from ...support.diagnostics import fault, quote
from ...support.locations import origin_of, without_credentials
from . import credentials
from .downloads import Download

if TYPE_CHECKING:
    import httpx

MAX_BYTES = 128 * 2**20
MAX_DOCUMENTS = 5000
MAX_REDIRECTS = 10
SILENCE_S = 20.0
DOCUMENT_S = 60.0
TOTAL_S = 600.0

_HEADERS = {
    "Accept": "application/json, application/yaml, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "User-Agent": "wiresmith",
}


class _Failure(Exception):
    def __init__(self, reason: str, hint: str = "") -> None:
        self.reason, self.hint = reason, hint


class Fetcher:
    """It serves one schema: the limits hold for all of its documents together."""

    def __init__(self, typed: str | None, allowed_origins: Iterable[str]) -> None:
        """`typed` is the schema's own address, if it has one."""
        self._typed = typed
        self._origins = set(map(_checked_origin, allowed_origins))
        if typed:
            if not (origin := origin_of(typed)):  # Not shown: it may hold a password.
                hint = "check its host and port, and percent-encode any password"
                raise fault("the schema's address is malformed", hint=hint)
            self._origins.add(origin)
        # A host that is trusted over http is trusted over https too.
        self._origins |= {each.replace("http:", "https:", 1) for each in self._origins}
        self._client: httpx.Client | None = None
        self._bytes_left, self._documents_left = MAX_BYTES, MAX_DOCUMENTS
        self._seconds_left = TOTAL_S

    def close(self) -> None:
        if self._client:
            self._client.close()

    def get_root(self) -> Download:
        assert self._typed
        return self.get(without_credentials(self._typed).partition("#")[0])

    def get(self, address: str) -> Download:
        """Raises SchemaError."""
        try:
            self._check_origin(address, "it is")
            self._documents_left -= 1
            if self._documents_left < 0:
                raise _Failure(f"the schema has more than {MAX_DOCUMENTS:,} documents")
            with self._timed_client() as client:
                found_at, body = self._follow_redirects(client, address)
            return Download(found_at, _text_of(body, found_at))
        except _Failure as failure:
            message = f"cannot fetch {without_credentials(address)}: {failure.reason}"
            raise fault(message, hint=failure.hint) from None

    def _check_origin(self, address: str, subject: str) -> None:
        if not (origin := origin_of(address)):
            raise _Failure(f"{subject} no http or https address")
        if origin not in self._origins:
            hint = (
                f"if you trust it, pass --allow-origin {origin}, "
                "or list it under allow-origins in the settings"
            )
            raise _Failure(f"{subject} an address on another origin", hint)

    @contextmanager
    def _timed_client(self) -> Iterator["httpx.Client"]:
        """httpx times each read, which a server that sends byte by byte never trips."""
        import httpx

        client = self._client = self._client or httpx.Client(timeout=SILENCE_S)
        allowed, started = min(DOCUMENT_S, self._seconds_left), time.monotonic()
        timer = threading.Timer(allowed, client.close)
        timer.start()
        try:
            yield client
        except httpx.TimeoutException:
            raise _Failure(f"the server was silent for {SILENCE_S:g} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if not client.is_closed:
                raise _Failure(str(error) or type(error).__name__) from None
        finally:
            timer.cancel()
            self._seconds_left -= time.monotonic() - started
        if client.is_closed:
            limits = f"{DOCUMENT_S:g} seconds for a document, or {TOTAL_S:g} for all"
            raise _Failure(f"it took longer than the limit of {limits}")

    def _follow_redirects(
        self, client: "httpx.Client", address: str
    ) -> tuple[str, bytes]:
        found_at = address
        for _ in range(MAX_REDIRECTS + 1):
            if client.is_closed:
                raise _Failure("its time ran out")
            with closing(client.send(self._request(address), stream=True)) as response:
                if not response.has_redirect_location:
                    _check_status(response)
                    return found_at, self._body(response)
                address = _redirected(address, response.headers["Location"])
            self._check_origin(address, "it redirects to")
            found_at = without_credentials(address)
        raise _Failure(f"it redirects more than {MAX_REDIRECTS} times")

    def _request(self, address: str) -> "httpx.Request":
        """Not built by the client, whose cookies would cross from one port to another."""
        import httpx

        origin, parts = origin_of(address), urlsplit(address)
        own = credentials.by_origin(self._typed)[origin]
        target = parts._replace(
            netloc=parts.netloc.rpartition("@")[2], query=own.added_to(parts.query)
        )
        return httpx.Request("GET", target.geturl(), headers=_HEADERS | own.headers)

    def _body(self, response: "httpx.Response") -> bytes:
        """httpx would inflate without a limit, and take a cut-off gzip for a whole one."""
        body = io.BytesIO()
        for chunk in response.iter_raw():
            body.write(chunk)
            if body.tell() > self._bytes_left:
                break
        data = body.getvalue()
        is_gzip = response.headers.get("Content-Encoding", "").lower() == "gzip"
        if is_gzip and len(data) <= self._bytes_left:
            try:
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(
                    self._bytes_left + 1
                )
            except (OSError, EOFError, zlib.error):
                raise _Failure("its gzip data is damaged or cut off") from None
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise _Failure(
                f"the schema is larger than the limit of {MAX_BYTES >> 20} MiB"
            )
        return data


def _checked_origin(text: str) -> str:
    origin = origin_of(text)
    if not origin or urlsplit(text).path.strip("/"):
        hint = f"write just the scheme and the host: {origin or 'https://example.com'}"
        raise fault(f"{quote(without_credentials(text))} is no origin", hint=hint)
    return origin


def _redirected(address: str, location: str) -> str:
    try:
        return urljoin(address, location).partition("#")[0]
    except ValueError:
        raise _Failure("it redirects to a malformed address") from None


def _check_status(response: "httpx.Response") -> None:
    if response.status_code != 200:
        is_refusal = response.status_code in (401, 403)
        hint = f"credentials go in {credentials.VARIABLE}" if is_refusal else ""
        raise _Failure(f"the server responded with status {response.status_code}", hint)


def _text_of(body: bytes, address: str) -> str:
    text = documents.decode(body, address)
    if not text.strip():
        raise _Failure("the response is empty")
    if text.lstrip().startswith("<"):
        hint = "give the address of the JSON or YAML file itself; it may need a login"
        raise _Failure("the response is a web page, not a schema", hint)
    return text
