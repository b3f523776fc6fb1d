"""Telling whether an old client's request still reaches the same method and parameters."""

from collections.abc import Hashable

from .....ir import graph
from .....ir.services import PLACEHOLDER, Method
from .....support.names import snake_case
from ..pairing import take_pairs
from .connections import is_rebased, whole_route
from .operations import Operation


def take_traded_routes(
    lost: list[Operation], gained: list[Operation]
) -> list[tuple[Operation, Operation]]:
    """Remove from both lists, paired by name, the methods that took each other's routes.

    Where what describes a route stayed with it, it is only the names that were traded.
    """
    holders = {whole_route(each): each for each in gained if each.method.route}
    takers = {}
    for old, new in take_pairs(lost[:], gained[:], lambda each: each.path):
        holder = holders.get(whole_route(old))
        if holder and not _outline(old) == _outline(holder) != _outline(new):
            takers[old.path] = [holder.path]
    rings = graph.components(takers, lambda path: takers.get(path, ()))
    traded = {path for ring in rings if len(ring) > 1 for path in ring}
    return take_pairs(lost, gained, lambda m: m.path if m.path in traded else None)


def _outline(operation: Operation) -> Hashable:
    return operation.method.doc, *operation.method.types()


def has_moved(old: Operation, new: Operation) -> bool:
    """Whether a request to the old route now misses it, or fills other parameters."""
    if old.service and _has_shuffled_placeholders(old.method, new.method):
        return True
    return not (old.route == new.route or is_rebased(old, new) or is_widened(old, new))


def is_widened(old: Operation, new: Operation) -> bool:
    """Whether the only difference is that `{name}` has become `{name*}`."""
    was, now = (
        [found[0].endswith("*}") for found in PLACEHOLDER.finditer(each.method.path)]
        for each in (old, new)
    )
    if was == now or any(before and not after for before, after in zip(was, now)):
        return False
    return old.route_below("", has_stars=False) == new.route_below("", has_stars=False)


def _has_shuffled_placeholders(old: Method, new: Method) -> bool:
    """Whether a placeholder stands where another one stood.

    `/users/{id}/posts/{post_id}` may become `/users/{user_id}/posts/{id}`, in which each
    name only gains or loses a prefix.
    """
    known = {(p.key, p.renamed_from) for p in old.parameters}
    former = {
        p.key: p.renamed_from or p.key
        for p in new.parameters
        if p.place == "path" and (p.key, p.renamed_from) not in known
    }
    before = [snake_case(key) or key for key in PLACEHOLDER.findall(old.path)]
    keys = (former.get(key, key) for key in PLACEHOLDER.findall(new.path))
    after = [snake_case(key) or key for key in keys]
    if sorted(before) == sorted(after):
        return before != after
    return any(
        (was in after or now in before)
        and not (f"_{was}".endswith(f"_{now}") or f"_{now}".endswith(f"_{was}"))
        for was, now in zip(before, after)
    )
