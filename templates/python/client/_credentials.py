"""Which secrets go with a request and where."""

import base64
import os
from typing import Any

from ._network import Network
from ._operations import Alternatives, Connection, Credential
from ._requests import is_header_text
from ._settings import Secret, Settings
from ._styles import escape


class Keyring:
    """The secrets that a caller has given for one connection."""

    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._credentials, self._usual = connection.credentials, connection.security
        self._auth = dict(settings.auth or {})
        for name, secret in self._auth.items():
            if name not in self._credentials:
                known = ", ".join(self._credentials) or "none"
                raise ValueError(f"auth names an unknown scheme; this API has {known}")
            if not callable(secret):
                _written(name, self._credentials[name], secret)
        self._key = settings.api_key
        if self._key is None and not self._auth and connection.api_key_env:
            self._key = os.environ.get(connection.api_key_env)
            if not self._key:
                variable = connection.api_key_env
                raise ValueError(f"no API key: pass api_key, or set {variable}")
        if self._key is not None:
            _written("api_key", Credential("header", ""), self._key)

    async def proof(self, needed: Alternatives | None, network: Network) -> "Proof":
        proof = Proof()
        for name, given in self._chosen(self._usual if needed is None else needed):
            secret = await network.outcome(given()) if callable(given) else given
            proof.add(name, self._credentials[name], secret)
        return proof

    def _chosen(self, alternatives: Alternatives) -> list[tuple[str, Any]]:
        """If none can be met, nothing is sent: `headers` or a proxy may see to it."""
        for names in alternatives:
            if all(name in self._auth for name in names):
                return [(name, self._auth[name]) for name in names]
        single = [names[0] for names in alternatives if len(names) == 1]
        single.sort(key=lambda name: _rank(self._credentials[name]))
        return [(single[0], self._key)] if single and self._key else []


def _rank(credential: Credential) -> tuple[bool, bool]:
    """A bare key is seldom a user's name, and an address ends up in servers' logs."""
    return credential.prefix == "Basic", credential.place == "query"


class Proof:
    """The credentials of one request, as they are written."""

    def __init__(self) -> None:
        self.headers: dict[str, str] = {}
        self.cookies: list[str] = []
        self.query: list[str] = []
        self.secrets: list[str] = []

    def add(self, name: str, credential: Credential, secret: Secret) -> None:
        place, key, prefix = credential
        written = _written(name, credential, secret)
        self.secrets.append(written)
        self.secrets += [secret.strip()] if isinstance(secret, str) else secret
        if place == "header":
            self.headers[key.lower()] = f"{prefix} {written}" if prefix else written
        elif place == "query":
            self.query.append(f"{escape(key)}={escape(written)}")
        else:
            self.cookies.append(f"{key}={written}")


def _written(name: str, credential: Credential, secret: object) -> str:
    """No message shows the secret."""
    is_basic = credential.prefix == "Basic"
    match secret:
        case (str(user), str(password)) if is_basic:
            if ":" in user:
                raise ValueError(f"the user of {name} cannot hold a colon")
            text = f"{user}:{password}"
        case str():
            text = secret.strip()
        case _:
            kind = "a (user, password) pair" if is_basic else "a string"
            raise ValueError(f"{name} must be {kind}")
    if text in ("", ":"):
        raise ValueError(f"{name} is empty")
    if is_basic:
        return base64.b64encode((text if ":" in text else f"{text}:").encode()).decode()
    if not is_header_text(text) or (credential.place == "cookie" and ";" in text):
        raise ValueError(f"{name} must be one line of ASCII")
    return text
