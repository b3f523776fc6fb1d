"""Pairing methods, and comparing their names, routes and connections."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ... import ir
from ...ir.patterns import Upload
from ...ir.services import PLACEHOLDER, Method, Service
from .facts import Place, Site
from .inputs import compare_bodies, compare_parameters, compare_payloads
from .pairing import take_pairs
from .responses import compare_answers
from .signatures import signature_changes
from .terms import compare_access, compare_terms
from .verdicts import Victim
from .walk import Walk, shortened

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

    def site(
        self, victim: Victim, suffix: str = "", part: ir.Declared | None = None
    ) -> Site:
        at = (part and part.at) or self.method.at
        return Site(Place(flows=[(victim, self.path)]), self.path + suffix, at)


def compare_services(walk: Walk) -> None:
    lost, gained = list(_methods(walk.old)), list(_methods(walk.new))
    pairs = take_pairs(lost, gained, _named_route)
    pairs += take_pairs(lost, gained, _named_route, lambda m: (m.former_path, m.route))
    # An old client reaches whichever method now has the route, whatever its name.
    pairs += take_pairs(lost, gained, lambda m: m.method.route and m.route)
    pairs += take_pairs(lost, gained, lambda m: m.path, lambda m: m.former_path)
    pairs += take_pairs(lost, gained, lambda m: m.path)
    for each in lost:
        message = f"is removed: {_spelled_route(each.method)}"
        walk.note("method_removed", each.site("writers"), message)
    for each in gained:
        message = f"is new: {_spelled_route(each.method)}"
        walk.note("method_added", each.site("writers"), message)
    heirs: dict[str, set[str]] = {}
    for old, new in pairs:
        heirs.setdefault(old.service.name, set()).add(new.service.name)
    for old, new in pairs:
        _compare_names(walk, old, new, heirs[old.service.name])
        _compare_connections(walk, old, new)
        _compare_methods(walk, old, new)
    for name in walk.old.services.keys() & walk.new.services.keys():
        before, after = walk.old.services[name], walk.new.services[name]
        site = Site(Place(), name, after.at)
        walk.compare_notes(before, after, site)
        if before.extension != after.extension:
            message = "has another extension"
            walk.note("client_changed", site, message, subject="extension")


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


def _compare_names(walk: Walk, old: _Method, new: _Method, heirs: set[str]) -> None:
    """`heirs` are the services that now hold the methods of the old one."""
    site, service = new.site("writers"), old.service.name
    is_renamed = len(heirs) == 1 and service not in walk.new.services
    if is_renamed:
        whole = site._replace(path=service, at=new.service.at)
        walk.note("service_renamed", whole, f"is renamed to {new.service.name}")
    if old.method.name != new.method.name or (old.path != new.path and not is_renamed):
        message = f"is renamed to {new.path}"
        walk.note("method_renamed", site._replace(path=old.path), message)


def _compare_connections(walk: Walk, old: _Method, new: _Method) -> None:
    """Services mostly share one, so the same change to several is told once."""
    before, after = (each.service.connection.settings() for each in (old, new))
    if old.method.terms and new.method.terms:
        compare_access(walk, old.method.terms, new.method.terms, new.site("writers"))
        if old.method.terms.credentials != new.method.terms.credentials:
            after["api_key_header"] = before.get("api_key_header")  # It is told of.
    for name, (when_set, when_new) in _SETTINGS.items():
        was, now = (shortened(str(s.get(name, "unset"))) for s in (before, after))
        if before.get(name) != after.get(name):
            site = new.site("writers")
            walk.note(
                when_set if name in before else when_new,
                site._replace(path=f"connection.{name}", at=new.service.at),
                f"was {was}, and is now {now}",
                subject=now,
            )


def _compare_methods(walk: Walk, before: _Method, after: _Method) -> None:
    old, new, site = before.method, after.method, after.site("writers")
    walk.compare_notes(old, new, site)
    if before.route != after.route:
        message = f"moves from {_spelled_route(old)} to {_spelled_route(new)}"
        walk.note("route_changed", site, message)
    if not _parts(old) <= _parts(new) or bool(_parts(old)) != bool(_parts(new)):
        walk.note("encoding_changed", site, "takes other parts in its upload")
    for kind, subject, message in signature_changes(walk, old, new):
        walk.note(kind, site, message, subject=subject)
    compare_parameters(walk, old, new, lambda p: after.site("writers", f".{p.key}", p))
    compare_bodies(walk, old.body, new.body, after.site("writers", ".body", new.body))
    compare_answers(walk, old, new, lambda a: after.site("readers", f".{a.status}", a))
    compare_terms(walk, old, new, after.site)
    if old.result and new.result:
        compare_payloads(walk, old.result, new.result, after.site("readers", ".result"))
