"""Where an API's server is, and how it takes a key."""

import re
from collections.abc import Iterator
from typing import Any

from ...ir.services import PLACEHOLDER, Connection, Server
from ...support.documents import Node
from ..jsonschema.notes import text

_ADDRESS = re.compile(r"https?://[^/{}\s][^{}\s]*")
_HEADER = re.compile(r"[\w.-]+", re.ASCII)


def connection(root: Node, server: str) -> Connection:
    """An address that is relative or malformed is left for the client's caller to give."""
    base_url = server if _ADDRESS.fullmatch(server) else None
    return Connection(
        (Server(base_url),) if base_url else (), api_key_header=_key_header(root.value)
    )


def server_of(*holders: Node) -> str:
    """The address of the first holder that lists any, an absolute one if it can be."""
    for holder in holders:
        if addresses := list(_addresses(holder.value)):
            return next(filter(_ADDRESS.fullmatch, addresses), addresses[0])
    return ""


def _addresses(api: dict[str, Any]) -> Iterator[str]:
    for server in _at(api, list, "servers"):
        address = _at(server, str, "url")
        for name in PLACEHOLDER.findall(address):
            default = _at(server, dict, "variables", name).get("default")
            if default is not None:
                address = address.replace(f"{{{name}}}", str(default))
        yield address.removesuffix("/") or "/"
    if host := text(api.get("host")):
        schemes = _at(api, list, "schemes")
        scheme = "http" if "http" in schemes and "https" not in schemes else "https"
        yield f"{scheme}://{host}{text(api.get('basePath'))}".removesuffix("/")


def _key_header(api: dict[str, Any]) -> str | None:
    """The header of the one API key, unless a bearer token will do."""
    schemes = _at(api, dict, "components", "securitySchemes")
    headers = set()
    for scheme in (schemes or _at(api, dict, "securityDefinitions")).values():
        kind, how = _at(scheme, str, "type"), _at(scheme, str, "scheme").lower()
        if kind in ("oauth2", "openIdConnect") or how == "bearer":
            return None
        if kind == "apiKey" and _at(scheme, str, "in") == "header":
            headers.add(_at(scheme, str, "name"))
    return next(filter(_HEADER.fullmatch, headers), None) if len(headers) == 1 else None


def _at(data: Any, kind: type, *keys: str) -> Any:
    """The value under some keys, or an empty one if it is not of this class."""
    for key in keys:
        data = data.get(key) if type(data) is dict else None
    return data if type(data) is kind else kind()
