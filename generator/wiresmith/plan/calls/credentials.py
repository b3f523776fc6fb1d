"""Which credentials go with a request, and where."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from ...ir.schema import Schema
from ...ir.security import Requirement, Security, SecurityScheme
from ...ir.services import Connection
from .model import Alternatives, Credential

_BEARER = Credential("header", "Authorization", "Bearer")
_UNNAMED = "api_key"
_MOST_CHOICES = 64


def credentials(schema: Schema, connection: Connection) -> dict[str, Credential]:
    """A client certificate is not among them: it belongs to the user's HTTP client."""
    named = {
        name: _credential(scheme)
        for name, scheme in sorted(schema.security_schemes.items())
        if scheme.kind != "mutual_tls"
    }
    if not _has_unnamed_key(schema, connection):
        return named
    header = connection.api_key_header
    return {_UNNAMED: Credential("header", header) if header else _BEARER} | named


def usual_security(schema: Schema, connection: Connection) -> Alternatives:
    """What a method needs if it does not say."""
    if connection.security is not None:
        return alternatives(schema, connection.security)
    if _has_unnamed_key(schema, connection):
        return ((_UNNAMED,),)
    if any(m.security for service in schema.services.values() for m in service.methods):
        return ()
    # Many descriptions define their schemes and never say which operations use them.
    return tuple((name,) for name in credentials(schema, connection))


def alternatives(schema: Schema, security: Security) -> Alternatives:
    """One that needs no secret is left out: it is what happens if no other is met."""
    needed = (names for each in security for names in _choices(schema, each))
    return tuple(dict.fromkeys(filter(None, needed)))


def _choices(schema: Schema, requirement: Requirement) -> Iterator[tuple[str, ...]]:
    """A place holds one secret, so any of the schemes that fill it will do."""
    places = defaultdict(list)
    for name in (each.scheme for each in requirement):
        if (scheme := schema.security_schemes[name]).kind != "mutual_tls":
            credential = _credential(scheme)
            place, key = credential.place, credential.key
            places[place, key.lower() if place == "header" else key].append(name)
    return islice(product(*places.values()), _MOST_CHOICES)


def _has_unnamed_key(schema: Schema, connection: Connection) -> bool:
    has_settings = bool(connection.api_key_env or connection.api_key_header)
    return connection.security is None and (has_settings or not schema.security_schemes)


def _credential(scheme: SecurityScheme) -> Credential:
    if scheme.place and scheme.key:
        return Credential(scheme.place, scheme.key)
    if scheme.scheme:
        return Credential("header", "Authorization", scheme.scheme.capitalize())
    return _BEARER
