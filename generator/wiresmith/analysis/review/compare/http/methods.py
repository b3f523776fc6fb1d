"""Pairing methods, webhooks and callbacks, and comparing each pair."""

from collections.abc import Hashable, Iterable, Iterator

from ..... import ir
from .....ir.patterns import Upload
from .....ir.services import Method
from ...facts import Context, Node
from ..differ import Differ
from ..pairing import take_pairs
from .bodies import compare_bodies
from .connections import compare_connections, whole_route
from .operations import MessagePair, Operation
from .parameters import compare_parameters
from .responses import compare_responses
from .routes import has_moved, is_widened, take_traded_routes
from .security import Schemes
from .signatures import compare_signatures

_WEBHOOKS = "webhooks"


def compare_services(differ: Differ) -> None:
    schemes = Schemes(differ)
    pairs, lost, gained = pair_methods(differ.old, differ.new)
    _note_unpaired(differ, "method", lost, gained)
    _compare_names(differ, pairs)
    for old, new in pairs:
        compare_connections(differ, old, new)
        compare_signatures(differ, old.method, new.method, new.where())
        _compare_operations(differ, schemes, old, new)
    webhooks = differ.old.webhooks.values(), differ.new.webhooks.values()
    _compare_hooks(differ, schemes, _WEBHOOKS, *webhooks)
    schemes.compare()
    for name in sorted(differ.old.services.keys() & differ.new.services.keys()):
        before, after = differ.old.services[name], differ.new.services[name]
        where = Context(Node(), name, after.at)
        for method in after.methods if before != after else ():
            own = Operation(f"{name}.{method.name}", method, after)
            where.node.messages.extend(own.where().node.messages)
        differ.compare_rest(before, after, where)
        if before.extension != after.extension:
            message = "has another extension"
            differ.note("client_changed", where, message, subject="extension")


def pair_methods(
    old: ir.Schema, new: ir.Schema
) -> tuple[list[tuple[Operation, Operation]], list[Operation], list[Operation]]:
    """The methods that are versions of each other, those that go, and those that come."""
    lost, gained = list(_methods(old)), list(_methods(new))
    pairs = take_pairs(lost, gained, _named_route)
    pairs += take_pairs(
        lost, gained, _named_route, lambda m: (_former_path(m), m.route)
    )
    pairs += take_traded_routes(lost, gained)
    # An old client reaches whichever method now has the route, whatever its name.
    pairs += take_pairs(lost, gained, lambda m: m.method.route and whole_route(m))
    pairs += take_pairs(lost, gained, lambda m: m.method.route and m.route)
    pairs += take_pairs(lost, gained, lambda m: m.path, _former_path)
    pairs += take_pairs(lost, gained, lambda m: m.path)
    return pairs, lost, gained


def operations(schema: ir.Schema) -> Iterator[Operation]:
    """Every method, callback and webhook."""
    for operation in _methods(schema):
        yield operation
        yield from _hooks(f"{operation.path}.callbacks", operation.method.callbacks)
    yield from _hooks(_WEBHOOKS, schema.webhooks.values())


def _methods(schema: ir.Schema) -> Iterator[Operation]:
    for service in schema.services.values():
        for method in service.methods:
            yield Operation(f"{service.name}.{method.name}", method, service)


def _hooks(prefix: str, hooks: Iterable[Method]) -> list[Operation]:
    return [Operation(f"{prefix}.{hook.name}", hook) for hook in hooks]


def _named_route(operation: Operation) -> Hashable:
    return operation.path, operation.route


def _former_path(operation: Operation) -> str:
    _, method, service = operation
    assert service
    return (
        f"{service.renamed_from or service.name}.{method.renamed_from or method.name}"
    )


def _note_unpaired(
    differ: Differ, noun: str, lost: list[Operation], gained: list[Operation]
) -> None:
    for each in lost:
        message = f"is removed: {each.spelled_route}"
        differ.note(f"{noun}_removed", each.where(), message, before=each.method)
    for each in gained:
        differ.note(f"{noun}_added", each.where(), f"is new: {each.spelled_route}")


def _compare_names(differ: Differ, pairs: list[tuple[Operation, Operation]]) -> None:
    """A service is renamed if it is gone, and all its methods are in one other."""
    moves = [(a.service, b.service, a, b) for a, b in pairs if a.service and b.service]
    new_homes: dict[str, set[str]] = {}
    for before, after, _, _ in moves:
        new_homes.setdefault(before.name, set()).add(after.name)
    for before, after, old, new in moves:
        is_renamed = (
            len(new_homes[before.name]) == 1 and before.name not in differ.new.services
        )
        if is_renamed:
            whole = new.where()._replace(path=before.name, at=after.at)
            differ.note("service_renamed", whole, f"is renamed to {after.name}")
        if old.method.name != new.method.name or (
            old.path != new.path and not is_renamed
        ):
            where = new.where()._replace(path=old.path)
            differ.note("method_renamed", where, f"is renamed to {new.path}")


def _compare_hooks(
    differ: Differ,
    schemes: Schemes,
    prefix: str,
    old: Iterable[Method],
    new: Iterable[Method],
) -> None:
    """Users subscribe to a webhook by its event, and give a callback its address."""
    lost, gained = _hooks(prefix, old), _hooks(prefix, new)
    pairs = take_pairs(lost, gained, lambda hook: (hook.event, hook.route))
    pairs += take_pairs(lost, gained, lambda hook: hook.event)
    pairs += take_pairs(
        lost, gained, lambda hook: hook.event, lambda hook: hook.method.renamed_from
    )
    pairs += take_pairs(lost, gained, lambda h: h.route if h.method.path else None)
    _note_unpaired(differ, "hook", lost, gained)
    for before, after in pairs:
        _compare_operations(differ, schemes, before, after)


def _compare_operations(
    differ: Differ, schemes: Schemes, before: Operation, after: Operation
) -> None:
    old, new, where = before.method, after.method, after.where()
    request = MessagePair(differ, before, after, where)
    schemes.compare_requirements(request)
    if old == new and not (old.callbacks or differ.uses_changed(old.types())):
        return
    differ.compare_rest(old, new, where)
    differ.compare_rest(old.route, new.route, where)
    parameters = list(old.parameters), list(new.parameters)
    if has_moved(before, after):
        message = f"moves from {before.spelled_route} to {after.spelled_route}"
        moved = where.because("route_changed", message, after.spelled_route)
        differ.note("route_changed", moved, "")
        # What becomes of the path's parameters is part of the same edit.
        in_path = ([p for p in side if p.place == "path"] for side in parameters)
        compare_parameters(request._replace(where=moved), *in_path)
        for side in parameters:
            side[:] = [p for p in side if p.place != "path"]
    elif is_widened(before, after):
        message = f"now allows slashes in its path: {after.spelled_route}"
        differ.note("encoding_widened", where, message, subject="slashes")
    was, now = _upload_parts(old), _upload_parts(new)
    if not was <= now or bool(was) != bool(now):
        message = "takes other parts in its upload"
        differ.note("encoding_changed", where, message, outcome=str(sorted(now)))
    compare_parameters(request, *parameters)
    compare_bodies(request, old.body, new.body)
    compare_responses(request)
    prefix = f"{after.path}.callbacks"
    _compare_hooks(differ, schemes, prefix, old.callbacks, new.callbacks)


def _upload_parts(method: Method) -> set[tuple[str, str]]:
    if not isinstance(upload := method.pattern, Upload):
        return set()
    return {(upload.body_part, "body"), *((s.part, s.kind) for s in upload.sources)}
