"""Servers and security."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from ... import ir
from ...frontend.native.layout import stated
from ...ir.security import Credential, Flow, FlowKind, Security, SecurityScheme
from ...ir.services import Connection, Method, Server, ServerVariable
from ...support import names
from ..jsonschema.document import Json, notes
from .components import component_name
from .version import Version

_FLOW_URLS: Mapping[FlowKind, tuple[str, ...]] = {
    "implicit": ("authorization_url",),
    "password": ("token_url",),
    "client_credentials": ("token_url",),
    "authorization_code": ("authorization_url", "token_url"),
    "device_authorization": ("device_authorization_url", "token_url"),
}


def servers(listed: Iterable[Server], version: Version) -> list[Json]:
    return [
        stated(
            url=server.url,
            name=version.since_3_2(server.name),
            description=server.doc,
            variables={each.name: _variable(each) for each in server.variables},
        )
        for server in listed
    ]


def _variable(variable: ServerVariable) -> Json:
    # The default must be among the values, if any are listed.
    values = variable.values and dict.fromkeys((*variable.values, variable.default))
    said = stated(enum=list(values), description=variable.doc)
    return {"default": variable.default, **said}


class Schemes:
    def __init__(self, schema: ir.Schema, version: Version) -> None:
        self.version = version
        self._declared = schema.security_schemes
        self._namespace = names.Namespace()
        self._names: dict[SecurityScheme, str] = {}
        # A name that OpenAPI allows is kept, whatever another turns into.
        for name in sorted(self._declared, key=lambda n: (component_name(n) != n, n)):
            self._name(self._declared[name])
        self._implied: dict[str, SecurityScheme] = {}

    def required(
        self, connection: Connection, method: Method | None = None
    ) -> Security | None:
        """A connection that only says where its key goes implies a scheme."""
        if method and method.security is not None:
            return method.security
        header = connection.api_key_header
        is_implied = connection.api_key_env or (header and not self._declared)
        if connection.security is not None or not is_implied:
            return connection.security
        if header:
            scheme = SecurityScheme(header, "key", place="header", key=header)
        else:
            scheme = SecurityScheme("bearer", "http", "bearer")
        self._implied[name := self._name(scheme)] = scheme
        with_key = (Credential(name),)
        return (with_key,) if connection.api_key_env else (with_key, ())

    def requirements(self, security: Security) -> list[Json]:
        schemes = {**self._implied, **self._declared}
        return [
            {
                self._name(schemes[each.scheme]): list(each.scopes)
                for each in requirement
            }
            for requirement in security
        ]

    def written(self) -> Json:
        found = {name: self._scheme(scheme) for scheme, name in self._names.items()}
        return dict(sorted(found.items()))

    def _name(self, scheme: SecurityScheme) -> str:
        if scheme not in self._names:
            self._names[scheme] = self._namespace.claim(component_name(scheme.name))
        return self._names[scheme]

    def _scheme(self, scheme: SecurityScheme) -> Json:
        said = notes(scheme)
        self.version.since_3_2(said.get("deprecated"))
        match scheme.kind:
            case "http":
                token = scheme.token_format if scheme.scheme == "bearer" else None
                body = stated(type="http", scheme=scheme.scheme, bearerFormat=token)
            case "key":
                body = {"type": "apiKey", "in": scheme.place, "name": scheme.key}
            case "oauth2":
                flows = {names.camel_case(f.kind): self._flow(f) for f in scheme.flows}
                metadata = self.version.since_3_2(scheme.discovery_url)
                body = {"type": "oauth2", "flows": flows}
                body |= stated(oauth2MetadataUrl=metadata)
            case "openid":
                url = scheme.discovery_url or ""
                body = {"type": "openIdConnect", "openIdConnectUrl": url}
            case "mutual_tls":
                body = {"type": "mutualTLS"}
            case _:
                assert_never(scheme.kind)
        return body | said

    def _flow(self, flow: Flow) -> Json:
        self.version.since_3_2(flow.kind == "device_authorization")
        urls = {
            names.camel_case(name): getattr(flow, name) or ""
            for name in _FLOW_URLS[flow.kind]
        }
        return (
            urls | stated(refreshUrl=flow.refresh_url) | {"scopes": dict(flow.scopes)}
        )
