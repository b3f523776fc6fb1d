"""Pairing methods, and comparing their names, routes and connections."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..... import ir
from .....ir.patterns import Upload
from .....ir.services import PLACEHOLDER, Method, Service
from ...facts import Context, Node, Party
from ...wording import shortened
from ..differ import Differ
from ..pairing import take_pairs
from .connections import compare_access, compare_terms
from .parameters import compare_bodies, compare_parameters, compare_payloads
from .responses import compare_responses
from .signatures import signature_changes

# What a setting's change is like: once it is set, and when it is set for the first time.
_SETTINGS = {
    "base_url": ("connection_changed", "client_changed"),
    "base_url_env": ("signature_changed", "client_changed"),
    "api_key_env": ("signature_changed", "connection_changed"),
    "api_key_header": ("connection_changed", "connection_changed"),
    "errors": ("client_changed", "client_changed"),
}


class _Method(NamedTuple):
    service: Service
    method: Method

    @property
    def path(self) -> str:
        return f"{self.service.name}.{self.method.name}"

    @property
    def former_path(self) -> str:
        service, method = self
        return ".".join(each.renamed_from or each.name for each in (service, method))

    @property
    def route(self) -> Hashable:
        """The names of placeholders, and the order of a query, mean nothing to a server."""
        method = self.method
        blank = PLACEHOLDER.sub(lambda p: "{*}" if "*" in p[0] else "{}", method.path)
        path, _, query = blank.partition("?")
        return (
            method.route and method.route.verb.upper(),
            path,
            *sorted(query.split("&")),
        )

    def where(
        self, party: Party, suffix: str = "", part: ir.Declared | None = None
    ) -> Context:
        at = (part and part.at) or self.method.at
        return Context(Node(messages=[(party, self.path)]), self.path + suffix, at)


def compare_services(differ: Differ) -> None:
    lost, gained = list(_methods(differ.old)), list(_methods(differ.new))
    pairs = take_pairs(lost, gained, _named_route)
    pairs += take_pairs(lost, gained, _named_route, lambda m: (m.former_path, m.route))
    # An old client reaches whichever method now has the route, whatever its name.
    pairs += take_pairs(lost, gained, lambda m: m.method.route and m.route)
    pairs += take_pairs(lost, gained, lambda m: m.path, lambda m: m.former_path)
    pairs += take_pairs(lost, gained, lambda m: m.path)
    for each in lost:
        message = f"is removed: {_spelled_route(each.method)}"
        differ.note("method_removed", each.where("writers"), message)
    for each in gained:
        message = f"is new: {_spelled_route(each.method)}"
        differ.note("method_added", each.where("writers"), message)
    new_services: dict[str, set[str]] = {}
    for old, new in pairs:
        new_services.setdefault(old.service.name, set()).add(new.service.name)
    for old, new in pairs:
        _compare_names(differ, old, new, new_services[old.service.name])
        _compare_connections(differ, old, new)
        _compare_methods(differ, old, new)
    for name in differ.old.services.keys() & differ.new.services.keys():
        before, after = differ.old.services[name], differ.new.services[name]
        where = Context(Node(), name, after.at)
        differ.compare_notes(before, after, where)
        if before.extension != after.extension:
            message = "has another extension"
            differ.note("client_changed", where, message, subject="extension")


def _methods(schema: ir.Schema) -> Iterator[_Method]:
    return (_Method(s, m) for s in schema.services.values() for m in s.methods)


def _named_route(method: _Method) -> Hashable:
    return method.path, method.route


def _parts(method: Method) -> set[tuple[str, str]]:
    """Of a multipart request."""
    if not isinstance(upload := method.pattern, Upload):
        return set()
    return {(upload.body_part, "body"), *((s.part, s.kind) for s in upload.sources)}


def _spelled_route(method: Method) -> str:
    return f"{method.route.verb.upper()} {method.path}" if method.route else method.path


def _compare_names(
    differ: Differ, old: _Method, new: _Method, new_services: set[str]
) -> None:
    """`heirs` are the services that now hold the methods of the old one."""
    where, service = new.where("writers"), old.service.name
    is_renamed = len(new_services) == 1 and service not in differ.new.services
    if is_renamed:
        whole = where._replace(path=service, at=new.service.at)
        differ.note("service_renamed", whole, f"is renamed to {new.service.name}")
    if old.method.name != new.method.name or (old.path != new.path and not is_renamed):
        message = f"is renamed to {new.path}"
        differ.note("method_renamed", where._replace(path=old.path), message)


def _compare_connections(differ: Differ, old: _Method, new: _Method) -> None:
    """Services mostly share one, so the same change to several is told once."""
    before, after = (each.service.connection.settings() for each in (old, new))
    if old.method.terms and new.method.terms:
        compare_access(differ, old.method.terms, new.method.terms, new.where("writers"))
        if old.method.terms.credentials != new.method.terms.credentials:
            after["api_key_header"] = before.get("api_key_header")  # It is told of.
    for name, (when_set, when_new) in _SETTINGS.items():
        was, now = (shortened(str(s.get(name, "unset"))) for s in (before, after))
        if before.get(name) != after.get(name):
            where = new.where("writers")
            differ.note(
                when_set if name in before else when_new,
                where._replace(path=f"connection.{name}", at=new.service.at),
                f"was {was}, and is now {now}",
                subject=now,
            )


def _compare_methods(differ: Differ, before: _Method, after: _Method) -> None:
    old, new, where = before.method, after.method, after.where("writers")
    differ.compare_notes(old, new, where)
    if before.route != after.route:
        message = f"moves from {_spelled_route(old)} to {_spelled_route(new)}"
        differ.note("route_changed", where, message)
    if not _parts(old) <= _parts(new) or bool(_parts(old)) != bool(_parts(new)):
        differ.note("encoding_changed", where, "takes other parts in its upload")
    for kind, subject, message in signature_changes(differ, old, new):
        differ.note(kind, where, message, subject=subject)
    compare_parameters(
        differ, old, new, lambda p: after.where("writers", f".{p.key}", p)
    )
    compare_bodies(
        differ, old.body, new.body, after.where("writers", ".body", new.body)
    )
    compare_responses(
        differ, old, new, lambda a: after.where("readers", f".{a.status}", a)
    )
    compare_terms(differ, old, new, after.where)
    if old.result and new.result:
        compare_payloads(
            differ, old.result, new.result, after.where("readers", ".result")
        )
