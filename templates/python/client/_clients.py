"""What the root clients have beside their services."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

import httpx

from ._network import Blocking, Network
from ._operations import Connection
from ._settings import MAX_RESPONSE_BYTES, MAX_RETRIES, TIMEOUT_S, Auth, Settings
from ._transport import Transport

if TYPE_CHECKING:
    from typing_extensions import Self


class _Root:
    _connection: ClassVar[Connection]
    """The one that most services use."""
    _network: Network
    _is_original = True

    def _configure(self, settings: Settings) -> None:
        self._settings = settings
        self._transport(self._connection)  # So that a faulty setting fails now.

    def _transport(self, connection: Connection) -> Transport:
        return Transport(connection, self._settings, self._network)

    def with_options(
        self,
        *,
        base_url: str | None = None,
        auth: Auth | None = None,
        api_key: str | None = None,
        headers: Mapping[str, str] | None = None,
        timeout_s: float | None = None,
        max_retries: int | None = None,
        max_response_bytes: int | None = None,
        strict: bool | None = None,
    ) -> "Self":
        """A client with some other settings, which shares this one's connections.

        Its headers are added to this one's. Its credentials replace this one's.
        """
        settings = self._settings.changed(
            base_url=base_url,
            auth=auth,
            api_key=api_key,
            headers=headers,
            timeout_s=timeout_s,
            max_retries=max_retries,
            max_response_bytes=max_response_bytes,
            strict=strict,
        )
        other = object.__new__(type(self))
        other._network, other._is_original = self._network, False
        other._configure(settings)
        return other


class BaseClient(_Root):
    def __init__(
        self,
        *,
        base_url: str | None = None,
        auth: Auth | None = None,
        api_key: str | None = None,
        headers: Mapping[str, str] | None = None,
        timeout_s: float = TIMEOUT_S,
        max_retries: int = MAX_RETRIES,
        max_response_bytes: int = MAX_RESPONSE_BYTES,
        strict: bool = False,
        http_client: httpx.Client | None = None,
    ) -> None:
        self._network = self._blocking = Blocking(http_client)
        settings = Settings().changed(
            base_url=base_url,
            auth=auth,
            api_key=api_key,
            headers=headers,
            timeout_s=timeout_s,
            max_retries=max_retries,
            max_response_bytes=max_response_bytes,
            strict=strict,
        )
        self._configure(settings)

    def close(self) -> None:
        """Closes the connections, but not an `http_client` that was given."""
        if self._is_original:
            self._blocking.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class BaseAsyncClient(_Root):
    def __init__(
        self,
        *,
        base_url: str | None = None,
        auth: Auth | None = None,
        api_key: str | None = None,
        headers: Mapping[str, str] | None = None,
        timeout_s: float = TIMEOUT_S,
        max_retries: int = MAX_RETRIES,
        max_response_bytes: int = MAX_RESPONSE_BYTES,
        strict: bool = False,
        http_client: httpx.AsyncClient | None = None,
    ) -> None:
        from ._concurrent import Concurrent

        self._network = self._concurrent = Concurrent(http_client, stays_open=True)
        settings = Settings().changed(
            base_url=base_url,
            auth=auth,
            api_key=api_key,
            headers=headers,
            timeout_s=timeout_s,
            max_retries=max_retries,
            max_response_bytes=max_response_bytes,
            strict=strict,
        )
        self._configure(settings)

    async def aclose(self) -> None:
        """Closes the connections, but not an `http_client` that was given."""
        if self._is_original:
            await self._concurrent.close()

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()


def own_transport(
    connection: Connection,
    api_key: str | None,
    base_url: str | None,
    headers: Mapping[str, str] | None,
    timeout_s: float,
) -> Transport:
    """For the client of one service, which has nothing to close outside `async with`."""
    from ._concurrent import Concurrent

    settings = Settings().changed(
        api_key=api_key, base_url=base_url, headers=headers, timeout_s=timeout_s
    )
    return Transport(connection, settings, Concurrent(None, stays_open=False))
