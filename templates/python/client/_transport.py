"""Sending a request: its headers, redirects, retries and time limits."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx

from .._service_base import ApiError
from ._credentials import Keyring, Proof
from ._errors import failure
from ._network import Lease, Network
from ._operations import SAFE_VERBS, Connection
from ._redacting import SecretUrl, redact, redact_words, secrets_in
from ._replies import Attempt, Reply
from ._requests import Request, with_query
from ._settings import Settings

BUSY = (429, 503)

_READS = ("GET", "HEAD")
_FOR_ANY_HOST = ("accept", "accept-encoding", "range", "user-agent")
_FIRST_WAIT_S = 0.5
_LONGEST_WAIT_S = 60
_MAX_REDIRECTS = 10
_MAX_ERROR_BYTES = 2**20
_TRANSFER_PATIENCE = 10  # A server may go quiet while it packs or unpacks an archive.


class Transport:
    def __init__(
        self, connection: Connection, settings: Settings, network: Network
    ) -> None:
        self.settings, self.network = settings, network
        self.base_url = settings.address(connection)
        self.on_reply: Callable[[Reply], None] | None = None
        self.error_paths = connection.errors
        self._keyring = Keyring(connection, settings)

    async def send(self, request: Request) -> Reply:
        """A read is tried again while the server is busy. A write never is."""
        is_repeatable = request.operation.verb in SAFE_VERBS and not request.has_files
        for attempt in range(self.settings.max_retries if is_repeatable else 0):
            try:
                return await self.send_once(request, self.settings.timeout_s)
            except ApiError as error:
                wait = error.retry_after_sec
                if error.status not in BUSY or (wait or 0) > _LONGEST_WAIT_S:
                    raise
            usual = min(_FIRST_WAIT_S * 2 ** min(attempt, 10), _LONGEST_WAIT_S)
            await self.network.sleep(usual if wait is None else wait)
        return await self.send_once(request, self.settings.timeout_s)

    async def send_once(self, request: Request, timeout_s: float) -> Reply:
        """The reply has been loaded, unless the request's caller reads it in chunks."""
        patience_s = timeout_s * _TRANSFER_PATIENCE
        is_transfer = request.is_streamed or request.has_files
        quiet_s = patience_s if is_transfer else timeout_s
        # Before a connection is taken, since the user's function may need one itself.
        proof = await self._keyring.proof(request.operation.security, self.network)
        if (given := self.network.given) and given.params:
            proof.query += str(given.params).split("&")  # They may well hold a key.
        attempt = Attempt(
            request,
            quiet_s,
            self.settings.max_response_bytes,
            partial(self._redact, request, proof),
        )
        try:
            lease = await self.network.lease(patience_s)
            try:
                limit_s = None if is_transfer else timeout_s
                attempt.deadline = time.monotonic() + (limit_s or math.inf)
                exchange = self._exchange(request, proof, lease, attempt)
                reply = await self.network.within(limit_s, exchange)
            except BaseException:
                await lease.release()
                raise
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            failed = attempt.failure(error)
        else:
            if request.is_streamed:
                reply.lease = lease
            else:
                await lease.release()
            if self.on_reply:
                self.on_reply(reply)
            return reply
        raise failed  # Out here it has no context, which would hold the credentials.

    async def _exchange(
        self, request: Request, proof: Proof, lease: Lease, attempt: Attempt
    ) -> Reply:
        operation = request.operation
        reply = await self._follow(request, proof, lease, attempt)
        try:
            is_listed = any(str(reply.status) == r.status for r in operation.results)
            if not (reply.response.is_success or is_listed):
                await _load_some(reply)
                raise failure(reply, operation.errors(), self.error_paths)
            reply.is_download = request.is_download
            if reply.status == 206 and operation.verb != "HEAD":
                reply.check_range(reply.response.request.headers.get("range"))
            if not request.is_streamed:
                await reply.load()
        except BaseException:
            await reply.close()
            raise
        return reply

    async def _follow(
        self, request: Request, proof: Proof, lease: Lease, attempt: Attempt
    ) -> Reply:
        """Once a redirect has left the origin, no credential goes any further."""
        verb, given = request.operation.verb, self.network.given
        headers = self._headers(request, proof)
        patience_s = self.settings.timeout_s * _TRANSFER_PATIENCE
        timeouts = httpx.Timeout(attempt.quiet_s, pool=patience_s).as_dict()
        address = request.url or self.base_url + request.target
        content = self._content(request, headers)
        options: dict[str, Any] = {"follow_redirects": False}
        redirects = _MAX_REDIRECTS if verb in _READS and content is None else 0
        is_home = True
        while True:
            sent = httpx.Request(
                verb,
                _with_keys(address, proof) if is_home else address,
                headers=headers,
                cookies=given.cookies if given else None,
                content=content,
                extensions={"timeout": timeouts},
            )
            if proof.query or request.secrets:
                sent.url = SecretUrl(sent.url, request.secrets)
            reply = Reply(await lease.send(sent, **options), attempt)
            onward = reply.response.next_request
            allowed = (sent.url.scheme, "https")
            if not (redirects and onward and onward.url.scheme in allowed):
                return reply
            await reply.close()
            if not is_same_origin(onward.url, sent.url):
                headers = {n: headers[n] for n in _FOR_ANY_HOST if n in headers}
                is_home, options["auth"] = False, None
            address, redirects = str(onward.url.copy_with(fragment=None)), redirects - 1

    def _headers(self, request: Request, proof: Proof) -> dict[str, str]:
        """Later ones win."""
        given = self.network.given
        headers = dict(given.headers) if given else {"user-agent": "wiresmith-client"}
        headers["accept"] = request.operation.accept
        headers["accept-encoding"] = "gzip"
        headers |= proof.headers
        headers |= self.settings.headers
        if request.content:
            headers["content-type"] = request.content.media
        headers |= request.headers
        if request.content and request.content.media.startswith("multipart/"):
            headers["content-type"] = request.content.media  # It holds the boundary.
        if cookies := request.cookies + proof.cookies:
            headers["cookie"] = "; ".join(
                filter(None, [headers.get("cookie"), *cookies])
            )
        return headers

    def _content(self, request: Request, headers: dict[str, str]) -> Any:
        headers.pop("content-length", None)  # Some descriptions make it a parameter.
        if not (content := request.content):
            return None
        if not request.has_files:
            return content.in_memory()
        if (size := content.size()) is not None:
            headers["content-length"] = str(size)
        return self.network.stream(content)

    def _redact(self, request: Request, proof: Proof, text: str) -> str:
        headers = dict(self.network.given.headers) if self.network.given else {}
        headers |= self.settings.headers
        text = redact(text, [*proof.secrets, *request.secrets, *secrets_in(headers)])
        return redact_words(text, request.body_secrets)


def is_same_origin(url: httpx.URL, other: httpx.URL) -> bool:
    return (url.scheme, url.netloc) == (other.scheme, other.netloc)


def _with_keys(address: str, proof: Proof) -> str:
    """An address that the server gave may have a key already."""
    if not proof.query:
        return address
    names = {pair.partition("=")[0] for pair in address.partition("?")[2].split("&")}
    lacking = (pair for pair in proof.query if pair.partition("=")[0] not in names)
    return with_query(address, "&".join(lacking))


async def _load_some(reply: Reply) -> None:
    content = bytearray()
    try:
        while len(content) < _MAX_ERROR_BYTES and (chunk := await reply.read()):
            content += chunk
    except ApiError:
        pass  # The status says enough.
    reply.content = bytes(content)
