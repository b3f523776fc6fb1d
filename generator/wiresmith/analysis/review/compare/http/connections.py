"""Comparing where a method is served, and how its client is set up.

Methods mostly share a connection. Each reports a change to it under the same key, so it
is listed once, with all of them.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace

from .....ir.services import PLACEHOLDER, Connection, Server
from ...facts import Context
from ...wording import shortened
from ..differ import Differ
from ..pairing import take_pairs
from .addresses import ORIGIN, canonical, path_of
from .operations import Operation

_ANY_VALUE = "\0"


def compare_connections(differ: Differ, old: Operation, new: Operation) -> None:
    assert old.service and new.service
    before, after = old.service.connection, new.service.connection
    if before == after:
        return

    def where(name: str) -> Context:
        return new.where()._replace(path=f"connection.{name}", at=service.at)

    service = new.service
    differ.compare_rest(before, after, where("settings"))
    before, after = _canonical(before), _canonical(after)
    _compare_servers(differ, before, after, where("base_url"), is_rebased(old, new))
    for name in ("base_url_env", "api_key_env", "api_key_header", "errors"):
        if (was := _setting(before, name)) != (now := _setting(after, name)):
            message = f"was {shortened(was)}, and is now {shortened(now)}"
            kind = _kind_of_setting(name, before, after)
            differ.note(kind, where(name), message, outcome=now)


def _kind_of_setting(name: str, old: Connection, new: Connection) -> str:
    """Where `security` is stated, it alone says which credentials go on the wire."""
    is_unstated = old.security is None and new.security is None
    was_set = bool(getattr(old, name))
    match name:
        case "api_key_header" if is_unstated:
            return "connection_changed"
        case "api_key_env" if is_unstated and not was_set:
            return "connection_changed"
        case "api_key_env":
            return "signature_changed"
        case "base_url_env" if was_set:
            return "signature_changed"
    return "client_changed"


def whole_route(operation: Operation) -> Hashable:
    """Its route, after the path of its first server."""
    servers = operation.service.connection.servers if operation.service else ()
    return operation.route_below(path_of(servers[0].address) if servers else "")


def is_rebased(old: Operation, new: Operation) -> bool:
    """Whether the address is the same, but more or less of it belongs to the server."""
    return old.route != new.route and whole_route(old) == whole_route(new)


def without_origin(server: Server) -> Server:
    return replace(server, url=path_of(server.address) or "/", variables=())


def _compare_servers(
    differ: Differ, old: Connection, new: Connection, where: Context, is_rebased: bool
) -> None:
    lost, gained = list(old.servers), list(new.servers)
    for before, after in take_pairs(lost, gained, lambda server: server.url):
        differ.compare_rest(before, after, where)
        variables = list(before.variables), list(after.variables)
        for pair in take_pairs(*variables, lambda variable: variable.name):
            differ.compare_rest(*pair, where, pair[0].name)
    was, now = _addresses(old), _addresses(new)
    if was == now:
        return
    # Users of a schema that names no server each know their own, path and all.
    if not old.servers and any(ORIGIN.match(server.address) for server in new.servers):
        kind = "connection_extended"
    elif not new.servers and old.base_url:
        kind = "signature_changed"
    elif not all(_is_served(address, new, is_rebased) for address in was):
        kind = "connection_changed"
    elif is_rebased or (old.base_url and not new.base_url):
        kind = "signature_changed"
    elif old.base_url and old.base_url.rstrip("/") != (new.base_url or "").rstrip("/"):
        kind = "default_changed"
    else:
        kind = "connection_extended"
    first, second = _spelled(old), _spelled(new)
    message = f"was {shortened(first, 200)}, and is now {shortened(second, 200)}"
    differ.note(kind, where, message, outcome=second)


def _addresses(connection: Connection) -> list[str]:
    found = (a for server in connection.servers for a in _variants(server))
    return [address.rstrip("/") for address in found] or [""]


def _variants(server: Server) -> Iterator[str]:
    """Its usual address, and that with each other value of one variable."""
    yield server.address
    for variable in server.variables:
        for value in variable.values or [_ANY_VALUE]:
            url = server.url.replace(f"{{{variable.name}}}", value)
            yield replace(server, url=url).address


def _is_served(address: str, connection: Connection, ignores_path: bool) -> bool:
    for server in connection.servers or [Server("")]:
        url, wanted = server.url.rstrip("/"), address
        if not (ORIGIN.match(server.address) and ORIGIN.match(address)):
            # A relative address is on whichever host the other one names.
            wanted = path_of(address)
            url = path_of(server.address) if ORIGIN.match(server.address) else url
        if ignores_path:
            url, wanted = url.removesuffix(path_of(url)), wanted.removesuffix(
                path_of(wanted)
            )
        if re.fullmatch(_pattern(url, server), wanted):
            return True
    return False


def _pattern(url: str, server: Server) -> str:
    """A variable that lists no values still counts only with the same default."""
    values = {
        v.name: (v.default, *(v.values or [_ANY_VALUE])) for v in server.variables
    }
    pieces = PLACEHOLDER.split(url)
    for index, piece in enumerate(pieces):
        choices = values.get(piece, [f"{{{piece}}}"]) if index % 2 else [piece]
        pieces[index] = f"(?:{'|'.join(map(re.escape, dict.fromkeys(choices)))})"
    return "".join(pieces)


def _canonical(connection: Connection) -> Connection:
    servers = (replace(each, url=canonical(each.url)) for each in connection.servers)
    return replace(connection, servers=tuple(servers))


def _setting(connection: Connection, name: str) -> str:
    if name == "errors":
        parts = (f"{part}: {' or '.join(paths)}" for part, paths in connection.errors)
        return f"{{{', '.join(sorted(parts))}}}" if connection.errors else "unset"
    return getattr(connection, name) or "unset"


def _spelled(connection: Connection) -> str:
    def spelled(server: Server) -> str:
        url = server.url
        for variable in server.variables:
            values = dict.fromkeys((variable.default, *(variable.values or ["..."])))
            url = url.replace(f"{{{variable.name}}}", f"{{{'|'.join(values)}}}")
        return url

    return ", ".join(map(spelled, connection.servers)) or "unset"
