"""Names that are all different, and that depend on no counter and on no source's order."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import TypeVar

from ...support import digests, locations, names
from ...support.documents import Node

Thing = TypeVar("Thing", bound=Hashable)

_SIGNS = {"$": "dollar", "@": "at", "-": "dash", ".": "dot", "#": "hash", "*": "star"}


def assign_names(
    candidates: Mapping[Thing, Iterable[str]],
    taken: Iterable[str] = (),
    fold: Callable[[str], str] = str,
) -> dict[Thing, str]:
    """Give each thing its first candidate if that is free, then try the second ones.

    Of two things with the same candidate, the earlier one gets it. Two names clash if
    `fold` makes them equal.
    """
    used = set(map(fold, taken))
    assigned: dict[Thing, str] = {}
    waiting = {
        c: _endless(own, rank) for rank, (c, own) in enumerate(candidates.items())
    }
    while waiting:
        for thing, own in waiting.items():
            if fold(name := next(own)) not in used:
                used.add(fold(name))
                assigned[thing] = name
        waiting = {c: own for c, own in waiting.items() if c not in assigned}
    return assigned


def _endless(candidates: Iterable[str], rank: int) -> Iterator[str]:
    """Only their rank tells apart two with the same candidates, as twins in a union."""
    name = ""
    for name in candidates:
        yield name
    while True:
        yield (name := name + str(rank))


def digest(identity: object) -> str:
    """The last resort: a few characters that depend on the thing alone."""
    return digests.digest(ascii(identity), 4)


def file_name(node: Node) -> str:
    return PurePath(locations.working_path(node.file)).name


def type_name(text: str) -> str:
    name = names.pascal_case(text)
    if names.is_type_name(name):
        return name
    return f"Type{name}" if names.is_type_name(f"Type{name}") else f"Type{digest(text)}"


def python_names(keys: Iterable[str]) -> dict[str, str]:
    """Names for the keys whose derived Python name goes to another key."""
    derived = {key: names.attribute_name(key) for key in keys}
    if len(set(derived.values())) == len(derived):
        return {}

    def candidates(key: str) -> Iterator[str]:
        yield derived[key]
        spelled = re.sub(r"\W", lambda sign: f"_{_SIGNS.get(sign[0], '')}_", key)
        for name in (key, names.attribute_name(spelled.strip("_"))):
            if names.is_attribute_name(name):
                yield name
        yield f"{derived[key].rstrip('_')}_{digest(key)}"

    ranked = sorted(derived, key=lambda k: (k != derived[k], not k.isalnum(), k))
    assigned = assign_names({key: candidates(key) for key in ranked})
    return {key: name for key, name in assigned.items() if name != derived[key]}
