"""Where an API is served."""

from collections.abc import Iterator

from ...ir.services import Server, ServerVariable
from ...support.diagnostics import fault
from ...support.documents import Node
from ..jsonschema.keywords import expect
from ..native.form import Form
from .description import Description, items, mapping, text_at


def servers_of(description: Description, holder: Node) -> tuple[Server, ...]:
    """Those that the description, a path or an operation lists itself."""
    found: list[Server] = []
    if listed := holder.get("servers"):
        with description.dispensable("every server here"):
            for node in items(listed):
                with description.dispensable("this server"):
                    found.append(_server(description, node))
    if holder is description.root or holder.get("schemes"):
        found += _swagger_servers(description, holder)
    return tuple(dict.fromkeys(found))


def address_of(servers: tuple[Server, ...]) -> str:
    """The address that requests go to: the first, or an absolute one if there is any."""
    preferred = sorted(servers, key=lambda server: not server.is_absolute)
    return preferred[0].address if preferred else ""


def _server(description: Description, node: Node) -> Server:
    description.omissions.check("server", node)
    if not (url := node.get("url")):
        raise fault("there is no url", node)
    return Server(
        expect(url, str).strip().removesuffix("/") or "/",
        text_at(node, "name") or None,
        tuple(_variables(description, node.get("variables"))),
        text_at(node, "description"),
    )


def _variables(description: Description, node: Node | None) -> Iterator[ServerVariable]:
    written = Form().written  # A port is often a number.
    for name, entry in mapping(node):
        description.omissions.check("server variable", entry)
        default = entry.get("default")
        if default and default.value is not None:
            values = tuple(map(written, items(entry.get("enum"))))
            doc = text_at(entry, "description")
            yield ServerVariable(name, written(default), values, doc)
        else:
            message = "a server variable with no default is not kept"
            description.omissions.note(message, entry)


def _swagger_servers(description: Description, holder: Node) -> list[Server]:
    """Without a host, the base path is relative to wherever the description is served."""
    host = text_at(description.root, "host").removesuffix("/")
    path = text_at(description.root, "basePath").strip("/")
    path = f"/{path}" if path else ""
    if not host:
        return [Server(path)] if path else []
    listed = holder.value.get("schemes")
    schemes = [s for s in ("https", "http") if type(listed) is list and s in listed]
    return [Server(f"{scheme}://{host}{path}") for scheme in schemes or ["https"]]
