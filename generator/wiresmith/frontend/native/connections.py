"""Servers and security: where a client goes and how it proves itself, read and written."""

from typing import Any, get_args

from ...ir.security import (
    Credential,
    Flow,
    FlowKind,
    KeyPlace,
    Requirement,
    Security,
    SecurityScheme,
)
from ...ir.services import Connection, ErrorPart, Server, ServerVariable
from ...support.documents import Node
from .attributes import attributes
from .form import NOTE_KEYS, Form, one_or_more
from .layout import stated

_TEXT_KEYS = ("base_url_env", "api_key_env", "api_key_header")
_FLOW_URLS = (
    "authorization_url",
    "device_authorization_url",
    "token_url",
    "refresh_url",
)
_KINDS = ("http", *get_args(KeyPlace), "oauth2", "openid", "mutual_tls")
_SHORT_SCHEMES = ("bearer", "basic")


def read_connection(form: Form, node: Node) -> Connection:
    form.allow(node, ("base_url", "servers", "security", "errors", *_TEXT_KEYS))
    servers = [_server(form, entry) for entry in form.items(node.get("servers"))]
    if base_url := form.text(node.get("base_url")):
        if servers:
            form.report("give a `base_url` or `servers`, not both", node["base_url"])
        elif not base_url.startswith(("http://", "https://")):
            form.report(
                "base_url must start with https:// or http://", node["base_url"]
            )
        servers = [Server(base_url)]
    if errors := node.get("errors"):
        form.allow(errors, get_args(ErrorPart))
    said: dict[str, Any] = {key: form.text(node.get(key)) or None for key in _TEXT_KEYS}
    said["errors"] = tuple(
        (part, tuple(map(form.text, one_or_more(paths))))
        for part, paths in form.entries(errors)
    )
    security = read_security(form, node.get("security"))
    return Connection(tuple(servers), security=security, **said)


def write_connection(connection: Connection) -> dict[str, Any]:
    form = connection.settings()
    if connection.servers != (Server(form.get("base_url", "")),):
        form.pop("base_url", None)
        form = stated(servers=list(map(_write_server, connection.servers))) | form
    return form | write_security(connection.security)


def _server(form: Form, node: Node) -> Server:
    if type(node.value) is not dict:
        return Server(form.text(node))
    form.allow(node, ("url", "name", "variables", "doc"))
    variables = form.entries(node.get("variables"))
    return Server(
        form.text(form.need(node, "url")),
        form.text(node.get("name")) or None,
        tuple(_variable(form, name, entry) for name, entry in variables),
        form.text(node.get("doc")).strip(),
    )


def _variable(form: Form, name: str, node: Node) -> ServerVariable:
    if type(node.value) is not dict:
        return ServerVariable(name, form.written(node))
    form.allow(node, ("default", "values", "doc"))
    return ServerVariable(
        name,
        form.written(form.need(node, "default")),
        tuple(map(form.written, form.items(node.get("values")))),
        form.text(node.get("doc")).strip(),
    )


def _write_server(server: Server) -> Any:
    variables = {each.name: attributes(each, "name") for each in server.variables}
    form = attributes(server, "variables") | stated(variables=variables)
    return server.url if list(form) == ["url"] else form


def read_security(form: Form, node: Node | None) -> Security | None:
    """None if nothing is said, which is not the same as `[]`."""
    if not node:
        return None
    return tuple(_requirement(form, entry) for entry in one_or_more(node))


def write_security(security: Security | None) -> dict[str, Any]:
    if security is None:
        return {}
    return {"security": list(map(_write_requirement, security))}


def _requirement(form: Form, node: Node) -> Requirement:
    if type(node.value) is not dict:
        return (Credential(form.text(node)),)
    return tuple(
        Credential(scheme, tuple(map(form.text, one_or_more(scopes))))
        for scheme, scopes in form.entries(node)
    )


def _write_requirement(requirement: Requirement) -> Any:
    if len(requirement) == 1 and not requirement[0].scopes:
        return requirement[0].scheme
    return {credential.scheme: list(credential.scopes) for credential in requirement}


def read_scheme(form: Form, name: str, node: Node) -> SecurityScheme:
    """The key that a scheme has says its kind."""
    notes = form.notes(node)
    if type(node.value) is not dict:
        word = form.choice(node, _SHORT_SCHEMES, "bearer")
        return SecurityScheme(name, "http", word, **notes)
    said = [key for key in _KINDS if node.get(key)]
    own = {"http": ["token_format"], "oauth2": ["discovery_url"]}
    form.allow(node, (*_KINDS, *NOTE_KEYS, *(k for s in said for k in own.get(s, ()))))
    if len(said) != 1:
        if not form.is_misspelt(node, *_KINDS):
            form.expected(f"exactly one of {', '.join(_KINDS)}", node)
        return SecurityScheme(name, "http", "bearer", **notes)
    kind: Any = said[0]
    entry = node[kind]
    match kind:
        case "http":
            word = form.text(entry).lower()
            token_format = form.text(node.get("token_format")) or None
            return SecurityScheme(name, kind, word, token_format, **notes)
        case "oauth2":
            form.allow(entry, get_args(FlowKind))
            flows = tuple(_flow(form, *each) for each in form.entries(entry))
            url = form.text(node.get("discovery_url")) or None
            return SecurityScheme(name, kind, flows=flows, discovery_url=url, **notes)
        case "openid":
            url = form.text(entry) or None
            return SecurityScheme(name, kind, discovery_url=url, **notes)
        case "mutual_tls":
            form.flag(entry)
            return SecurityScheme(name, kind, **notes)
        case _:
            return SecurityScheme(
                name, "key", place=kind, key=form.text(entry), **notes
            )


def write_scheme(scheme: SecurityScheme) -> Any:
    apart = ("name", "kind", "scheme", "place", "key", "flows")
    details = attributes(scheme, *apart)
    match scheme.kind:
        case "http" if scheme.scheme in _SHORT_SCHEMES and not details:
            return scheme.scheme
        case "http":
            return {"http": scheme.scheme} | details
        case "key":
            return {str(scheme.place): scheme.key} | details
        case "oauth2":
            return {"oauth2": {f.kind: _write_flow(f) for f in scheme.flows}} | details
        case "openid":
            return {"openid": details.pop("discovery_url", "")} | details
        case "mutual_tls":
            return {"mutual_tls": True} | details


def _flow(form: Form, kind: Any, node: Node) -> Flow:
    form.allow(node, (*_FLOW_URLS, "scopes"))
    scopes = form.entries(node.get("scopes"))
    return Flow(
        kind,
        scopes=tuple((scope, form.text(doc)) for scope, doc in scopes),
        **{key: form.text(node.get(key)) or None for key in _FLOW_URLS},
    )


def _write_flow(flow: Flow) -> dict[str, Any]:
    return attributes(flow, "kind", "scopes") | stated(scopes=dict(flow.scopes))
