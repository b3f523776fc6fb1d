"""Settling who gets which name, by rules that no order and no counter enters."""

import hashlib
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import TypeVar

from ...support import locations, names
from ...support.documents import Node

Claimant = TypeVar("Claimant", bound=Hashable)

_SIGNS = {"$": "dollar", "@": "at", "-": "dash", ".": "dot", "#": "hash", "*": "star"}


def settle(
    wishes: Mapping[Claimant, Iterable[str]],
    taken: Iterable[str] = (),
    fold: Callable[[str], str] = str,
) -> dict[Claimant, str]:
    """Grant all first wishes that are free, then second ones, and so on.

    Of two that wish alike, the earlier in `wishes` wins. Names clash if they fold alike.
    """
    used = set(map(fold, taken))
    granted: dict[Claimant, str] = {}
    waiting = {c: _endless(own, rank) for rank, (c, own) in enumerate(wishes.items())}
    while waiting:
        for claimant, own in waiting.items():
            if fold(name := next(own)) not in used:
                used.add(fold(name))
                granted[claimant] = name
        waiting = {c: own for c, own in waiting.items() if c not in granted}
    return granted


def _endless(wishes: Iterable[str], rank: int) -> Iterator[str]:
    """Only order can part two whose every wish is the same, such as twins in a union."""
    name = ""
    for name in wishes:
        yield name
    while True:
        yield (name := name + str(rank))


def digest(identity: object) -> str:
    """The last resort: a few characters that depend on the claimant alone."""
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:4]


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

    def wishes(key: str) -> Iterator[str]:
        yield derived[key]
        spelled = re.sub(r"\W", lambda sign: f"_{_SIGNS.get(sign[0], '')}_", key)
        for name in (key, names.attribute_name(spelled.strip("_"))):
            if names.is_attribute_name(name):
                yield name
        yield f"{derived[key].rstrip('_')}_{digest(key)}"

    ranked = sorted(derived, key=lambda k: (k != derived[k], not k.isalnum(), k))
    granted = settle({key: wishes(key) for key in ranked})
    return {key: name for key, name in granted.items() if name != derived[key]}
