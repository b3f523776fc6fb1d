"""Security schemes, and which of them each operation requires."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from ...ir.security import (
    Credential,
    Flow,
    FlowKind,
    KeyPlace,
    Security,
    SecurityScheme,
)
from ...support import names
from ...support.diagnostics import fault, quote, suggest
from ...support.documents import Node
from ..checks.faults import TOKEN
from ..jsonschema.notes import text
from .description import Description, entries, items, mapping, text_at

_SWAGGER_FLOWS = {
    "application": "client_credentials",
    "accessCode": "authorization_code",
}


class Schemes:
    def __init__(self, description: Description) -> None:
        self.description = description
        self.by_name: dict[str, SecurityScheme] = {}
        root = description.root
        components = description.merged(root.get("components"))
        listed = components.get("securitySchemes") or root.get("securityDefinitions")
        if not listed:
            return
        with description.dispensable("every security scheme"):
            for name, node in description.merged(listed).items():
                with description.dispensable(f"the scheme {quote(name)}"):
                    self.by_name[name] = self._scheme(name, node)

    def required_by(self, holder: Node) -> Security | None:
        """None if the description or the operation says nothing."""
        if (node := holder.get("security")) and node.value is not None:
            with self.description.dispensable("this security requirement"):
                # A lone requirement is often written without its list.
                listed = [node] if type(node.value) is dict else items(node)
                options = (tuple(self._credentials(each)) for each in listed)
                return tuple(dict.fromkeys(options))
        return None

    def key_header(self) -> str | None:
        """The header of the one API key, unless a bearer token will do."""
        schemes = self.by_name.values()
        if any(s.kind in ("oauth2", "openid") or s.scheme == "bearer" for s in schemes):
            return None
        headers = {s.key for s in schemes if s.key and s.place == "header"}
        return (
            next(filter(TOKEN.fullmatch, headers), None) if len(headers) == 1 else None
        )

    def _credentials(self, requirement: Node) -> Iterator[Credential]:
        for written, scopes in entries(requirement):
            # OpenAPI 3.2 lets a scheme's address stand for its name.
            name = written.removeprefix("#/components/securitySchemes/")
            if name not in self.by_name:
                message = f"the unknown scheme {quote(name)} is taken as a bearer token"
                hint = suggest(name, self.by_name)
                self.description.reader.warn(message, scopes, hint)
                self.by_name[name] = SecurityScheme(name, "http", "bearer", at=scopes)
            listed = scopes.value if type(scopes.value) is list else ()
            yield Credential(name, tuple(sorted(set(map(text, listed)) - {""})))

    def _scheme(self, name: str, reference: Node) -> SecurityScheme:
        node = self.description.open("security scheme", reference)
        said: dict[str, Any]
        match kind := text_at(node, "type"):
            case "basic":
                said = {"kind": "http", "scheme": "basic"}
            case "http":
                said = {"kind": "http", "scheme": _needed(node, "scheme").lower()}
                said["token_format"] = text_at(node, "bearerFormat") or None
            case "apiKey":
                place = _needed(node, "in", get_args(KeyPlace))
                said = {"kind": "key", "place": place, "key": _needed(node, "name")}
            case "oauth2":
                said = {"kind": "oauth2", "flows": tuple(self._flows(node))}
                said["discovery_url"] = text_at(node, "oauth2MetadataUrl") or None
            case "openIdConnect":
                url = text_at(node, "openIdConnectUrl") or None
                said = {"kind": "openid", "discovery_url": url}
            case "mutualTLS":
                said = {"kind": "mutual_tls"}
            case _:
                raise fault(f"{quote(kind)} is no type of security scheme", node)
        return SecurityScheme(name, **said, **self.description.notes(reference))

    def _flows(self, scheme: Node) -> Iterator[Flow]:
        """Swagger has one, whose fields are the scheme's own."""
        word = text_at(scheme, "flow")
        listed = [(word, scheme)] if word else mapping(scheme.get("flows"))
        for key, node in listed:
            kind: Any = _SWAGGER_FLOWS.get(key) or names.snake_case(key)
            if kind in get_args(FlowKind):
                if not word:
                    self.description.omissions.check("flow", node)
                yield _flow(kind, node)
            elif not key.startswith("x-"):
                message = f"the unknown flow {quote(key)} is not kept"
                self.description.omissions.note(message, node)


def _flow(kind: FlowKind, node: Node) -> Flow:
    return Flow(
        kind,
        text_at(node, "authorizationUrl") or None,
        text_at(node, "deviceAuthorizationUrl") or None,
        text_at(node, "tokenUrl") or None,
        text_at(node, "refreshUrl") or None,
        tuple((scope, text(doc.value)) for scope, doc in mapping(node.get("scopes"))),
    )


def _needed(node: Node, key: str, choices: Iterable[str] = ()) -> str:
    word = text_at(node, key)
    if not word or (choices and word not in choices):
        raise fault(f"there is no usable {quote(key)}", node)
    return word
