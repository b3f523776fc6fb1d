"""Comparing the credentials that operations need."""

from collections.abc import Hashable
from typing import NamedTuple

from ..... import ir
from .....ir.messages import Parameter
from .....ir.security import SecurityScheme
from ...facts import Context, Node
from ..differ import Differ
from ..pairing import take_pairs
from .flows import compare_flows
from .operations import MessagePair, Operation

_AUTHORIZATION = "header", "authorization"


class _Credential(NamedTuple):
    scheme: SecurityScheme
    """It has no name if the schema gives only `api_key_env`, or a plain parameter."""
    scopes: frozenset[str] = frozenset()


_Alternatives = list[list[_Credential]]


class Schemes:
    """The security schemes of both schemas, and the operations that use each."""

    def __init__(self, differ: Differ) -> None:
        self._differ = differ
        self._lost = list(differ.old.security_schemes.values())
        self._gained = list(differ.new.security_schemes.values())
        sides = self._lost, self._gained
        self._pairs = take_pairs(*sides, lambda scheme: scheme.name)
        self._pairs += take_pairs(*sides, lambda s: s.name, lambda s: s.renamed_from)
        self._pairs += take_pairs(*sides, lambda s: (s.kind, _on_the_wire(s)))
        self._new_names = {old.name: new.name for old, new in self._pairs}
        self._users = {old.name: Node() for old, _ in self._pairs}
        self._scopes: dict[str, set[str]] = {name: set() for name in self._users}

    def compare_requirements(self, request: MessagePair) -> None:
        differ, old, new = self._differ, request.old, request.new
        before, after = _alternatives(differ.old, old), _alternatives(differ.new, new)
        where = new.where()
        still_used = {held.scheme.name for way in after for held in way}
        for scheme, scopes in (held for way in before for held in way):
            if self._new_names.get(scheme.name) in still_used:
                self._users[scheme.name].messages += where.node.messages
                self._scopes[scheme.name] |= scopes
        if not (_is_stated(old) or _is_stated(new)):
            return  # It is all in the connection's settings.
        if _outline(before, self._new_names) == _outline(after, {}):
            return
        sent, needed = request.by_role(before, after)
        plain = _plain_credentials(request.by_role(old, new)[0])
        is_kept = all(
            any(self._meets(held + plain, way, request) for way in needed)
            for held in sent
        )
        if old.method.security is None and new.method.security is None and new.service:
            where = where._replace(path="connection", at=new.service.at)
        was, now = _spelled(before), _spelled(after)
        differ.note(
            "connection_extended" if is_kept else "connection_changed",
            where._replace(path=f"{where.path}.security"),
            f"needs {now}, in place of {was}",
            outcome=now,
        )

    def compare(self) -> None:
        """Call it after all requirements, which tell whom a scheme's change reaches."""
        differ = self._differ
        for old, new in self._pairs:
            where = Context(self._users[old.name], f"security.{new.name}", new.at)
            differ.compare_rest(old, new, where)
            if old.name != new.name:
                message = f"is renamed to {new.name}"
                renamed = where._replace(path=f"security.{old.name}")
                differ.note("scheme_renamed", renamed, message)
            if not where.node.messages and _on_the_wire(old) != _on_the_wire(new):
                message = f"is {_described(new)}, in place of {_described(old)}"
                differ.note("connection_extended", where, message)
            compare_flows(differ, old, new, self._scopes[old.name], where)
        for outcome, message, schemes in (
            ("removed", "is removed", self._lost),
            ("added", "is new", self._gained),
        ):
            for scheme in schemes:
                where = Context(Node(), f"security.{scheme.name}", scheme.at)
                differ.note(f"scheme_{outcome}", where, message)

    def _meets(
        self, held: list[_Credential], needed: list[_Credential], request: MessagePair
    ) -> bool:
        def serves(own: _Credential, wanted: _Credential) -> bool:
            old, new = request.by_role(own.scheme, wanted.scheme)
            is_named = bool(old.name and new.name)
            # Another scheme has other keys, and a plain token comes from no OAuth server.
            if is_named and self._new_names.get(old.name) != new.name:
                return False
            if is_named and wanted.scheme.kind not in (own.scheme.kind, "http", "key"):
                return False
            sent, expected = _on_the_wire(own.scheme), _on_the_wire(wanted.scheme)
            if not own.scheme.name and own.scheme.kind == "key":
                expected = *expected[:2], None  # Its user writes the whole value.
            return sent == expected and wanted.scopes <= own.scopes

        return all(any(serves(own, wanted) for own in held) for wanted in needed)


def is_filled_by_credentials(
    schema: ir.Schema, operation: Operation, parameter: Parameter
) -> bool:
    """Whether every request has this parameter already, as one of its credentials."""
    place = _on_the_wire(_as_scheme(parameter))[:2]
    return all(
        any(_on_the_wire(held.scheme)[:2] == place for held in way)
        for way in _alternatives(schema, operation)
    )


def _outline(ways: _Alternatives, names: dict[str, str]) -> Hashable:
    return frozenset(
        frozenset(
            (names.get(s.name, s.name), s.kind, _on_the_wire(s), scopes)
            for s, scopes in way
        )
        for way in ways
    )


def _is_stated(operation: Operation) -> bool:
    _, method, service = operation
    return (service.security_of(method) if service else method.security) is not None


def _alternatives(schema: ir.Schema, operation: Operation) -> _Alternatives:
    """Any one of them will do. There is at least one, which may be empty."""
    _, method, service = operation
    security = service.security_of(method) if service else method.security
    if security is None and service and service.connection.api_key_env:
        if header := service.connection.api_key_header:
            return [
                [_Credential(SecurityScheme("", "key", place="header", key=header))]
            ]
        return [[_Credential(SecurityScheme("", "http", "bearer"))]]
    return [
        [
            _Credential(schema.security_schemes[c.scheme], frozenset(c.scopes))
            for c in way
        ]
        for way in security or [()]
    ]


def _plain_credentials(operation: Operation) -> list[_Credential]:
    """A required parameter can stand where a scheme wants its key."""
    parameters = operation.method.parameters
    return [_Credential(_as_scheme(each)) for each in parameters if not each.optional]


def _as_scheme(parameter: Parameter) -> SecurityScheme:
    match parameter.place:
        case "header" | "query" | "cookie" as place:
            return SecurityScheme("", "key", place=place, key=parameter.key)
    return SecurityScheme("", "key")


def _on_the_wire(scheme: SecurityScheme) -> tuple[str | None, str | None, str | None]:
    """Where its credential goes, under which name, and after which word."""
    if scheme.kind == "key":
        key = scheme.key or ""
        return scheme.place, key.lower() if scheme.place == "header" else key, None
    if scheme.kind == "mutual_tls":
        return "certificate", None, None
    return *_AUTHORIZATION, scheme.scheme or "bearer"


def _described(scheme: SecurityScheme) -> str:
    if scheme.kind == "key":
        return f"the {scheme.place} key {scheme.key}"
    return scheme.scheme or scheme.kind


def _spelled(ways: _Alternatives) -> str:
    def spelled(held: _Credential) -> str:
        details = ", ".join([_described(held.scheme), *sorted(held.scopes)])
        return f"{held.scheme.name} ({details})" if held.scheme.name else details

    each = (" and ".join(sorted(map(spelled, way))) or "nothing" for way in ways)
    return " or ".join(sorted(each))
