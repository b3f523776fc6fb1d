"""How a client proves who it is."""

import typing
from dataclasses import dataclass
from typing import TypeAlias

from .definitions import Declared

SchemeKind = typing.Literal["http", "key", "oauth2", "openid", "mutual_tls"]
KeyPlace = typing.Literal["header", "query", "cookie"]
FlowKind = typing.Literal[
    "implicit",
    "password",
    "client_credentials",
    "authorization_code",
    "device_authorization",
]


@dataclass(frozen=True, slots=True)
class Flow:
    """One way to get an OAuth 2 token."""

    kind: FlowKind
    authorization_url: str | None = None
    device_authorization_url: str | None = None
    token_url: str | None = None
    refresh_url: str | None = None
    scopes: tuple[tuple[str, str], ...] = ()
    """Each with what it allows."""


@dataclass(frozen=True, slots=True)
class SecurityScheme(Declared):
    name: str
    """As the source spells it. Callers give their credentials under it."""
    kind: SchemeKind
    scheme: str | None = None
    """For `http`: the word that starts the Authorization header, in lower case."""
    token_format: str | None = None
    """For a bearer token: a note such as JWT."""
    place: KeyPlace | None = None
    key: str | None = None
    """For `key`: the name of the header, query parameter or cookie."""
    flows: tuple[Flow, ...] = ()
    discovery_url: str | None = None
    """Where an OpenID Connect or OAuth 2 server describes itself."""


@dataclass(frozen=True, slots=True)
class Credential:
    scheme: str
    scopes: tuple[str, ...] = ()


Requirement: TypeAlias = tuple[Credential, ...]
"""All of these at once. An empty one lets anybody in."""

Security: TypeAlias = tuple[Requirement, ...]
"""Any one of these will do. Without any, no credential is needed."""
