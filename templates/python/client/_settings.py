"""The settings of a client, checked when they are given."""

import os
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from ._operations import Connection
from ._requests import is_header_text

Secret: TypeAlias = str | tuple[str, str]
"""A key or a token, or a user with a password."""
Auth: TypeAlias = Mapping[str, Secret | Callable[[], Secret | Awaitable[Secret]]]

TIMEOUT_S = 60.0
MAX_RETRIES = 3
MAX_RESPONSE_BYTES = 128 * 2**20

_ADDRESS = re.compile(r"https?://[^/?#@\s]+(/[^?#]*)?", re.IGNORECASE)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    base_url: str | None = None
    auth: Auth | None = None
    api_key: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    timeout_s: float = TIMEOUT_S
    max_retries: int = MAX_RETRIES
    max_response_bytes: int = MAX_RESPONSE_BYTES
    strict: bool = False

    def __post_init__(self) -> None:
        for name in ("timeout_s", "max_response_bytes"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} must be above 0")
        if self.max_retries < 0:
            raise ValueError("max_retries cannot be below 0")
        for name, value in self.headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise ValueError("headers has a key that is no header name")
            if not is_header_text(value):
                raise ValueError(f"the {name} header must be one line of ASCII")

    def changed(self, **options: Any) -> "Settings":
        """None changes nothing. Headers are added; new credentials replace all others."""
        given = {name: value for name, value in options.items() if value is not None}
        added = given.get("headers", {}).items()
        given["headers"] = {**self.headers, **{k.lower(): v for k, v in added}}
        if "auth" in given or "api_key" in given:
            given = {"auth": None, "api_key": None} | given
        return replace(self, **given)

    def address(self, connection: Connection) -> str:
        url = self.base_url
        if url is None:
            url = os.environ.get(connection.base_url_env) or connection.base_url
        if not _ADDRESS.fullmatch(url.strip()):
            form = "https://host/path, with no user, query or fragment"
            raise ValueError(f"the client needs a base_url like {form}")
        return url.strip().rstrip("/")
