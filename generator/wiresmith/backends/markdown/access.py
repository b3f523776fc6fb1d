"""What the reference says of servers and of security, as Markdown."""

from typing import assert_never

from ...ir.security import Credential, Flow, Security, SecurityScheme
from ...ir.services import Server
from .sections import Table, table
from .text import cell, code, prose, value


def servers(listed: tuple[Server, ...]) -> list[Table]:
    rows = []
    for server in listed:
        said = [prose(server.name or "", " "), prose(server.doc, "<br>")]
        for variable in server.variables:
            choices = ", ".join(map(value, variable.values))
            among = f", of {choices}" if choices else ""
            default = f"{code(variable.name)} is {value(variable.default)} by default"
            said.append(f"{default}{among}. {prose(variable.doc, ' ')}".strip())
        rows.append([code(server.url), "<br>".join(filter(None, said))])
    return table(["Server", "Meaning"], rows)


def schemes(listed: list[SecurityScheme]) -> list[Table]:
    rows = [
        [
            code(scheme.name),
            "<br>".join([_kind(scheme), *map(_flow, scheme.flows)]),
            cell(scheme),
        ]
        for scheme in listed
    ]
    return table(["Scheme", "Credential", "Meaning"], rows)


def requirement_note(security: Security | None) -> str:
    if security is None:
        return ""
    if not any(security):
        return "It needs no credential."
    options = (" with ".join(map(_credential, each)) or "nothing" for each in security)
    return f"It needs {', or '.join(options)}."


def _credential(credential: Credential) -> str:
    scopes = ", ".join(map(code, credential.scopes))
    return (
        f"{code(credential.scheme)} ({scopes})" if scopes else code(credential.scheme)
    )


def _kind(scheme: SecurityScheme) -> str:
    match scheme.kind:
        case "http":
            return f"The Authorization header, as {code(scheme.scheme or '')}."
        case "key":
            return f"A key in the {scheme.place}, under {code(scheme.key or '')}."
        case "oauth2":
            return "An OAuth 2 token."
        case "openid":
            return f"An OpenID Connect token; see {code(scheme.discovery_url or '')}."
        case "mutual_tls":
            return "A client certificate."
    assert_never(scheme.kind)


def _flow(flow: Flow) -> str:
    urls = (flow.authorization_url, flow.device_authorization_url, flow.token_url)
    said = f"The {flow.kind.replace('_', ' ')} flow"
    if any(urls):
        said += f" at {' and '.join(map(code, filter(None, urls)))}"
    if flow.scopes:
        said += f" grants {', '.join(code(scope) for scope, _ in flow.scopes)}"
    return f"{said}."
