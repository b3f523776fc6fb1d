"""What each subschema is called: after its source name, its path, its tag or its title."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ...support import names
from ..importer.naming import assign_names, digest, file_name, type_name
from .subschema import ONLY_NULL, Choice, Subschema, flatten_inline, own

_STRUCTURE = {"$defs", "definitions", "components", "schemas", "properties"}
_USUAL_TAGS = ("type", "kind", "object")
_PROSE = ("description", "example", "examples", "$comment")


def label_all(subschemas: Iterable[Subschema], listed: Iterable[Subschema]) -> None:
    """`listed` are the source's own definitions, which have first call on a name."""
    roots = []
    for sub in subschemas:
        if sub.named and not sub.parent:
            roots.append(sub)
        for choice in sub.choices:
            _label_members(choice)
    _label_roots(roots, set(listed))


def _label_roots(roots: list[Subschema], listed: set[Subschema]) -> None:
    spelled = {sub: sub.label or _path_name(sub) for sub in roots}

    def candidates(sub: Subschema) -> Iterator[str]:
        yield (name := type_name(spelled[sub]))
        file = "" if sub in listed else file_name(sub.node)
        if file and sub.node.path:
            yield type_name(f"{file.partition('.')[0]} {name}")
        yield f"{name}Type"
        yield f"{name}_{digest((file, sub.node.path))}"

    def rank(sub: Subschema) -> tuple[Any, ...]:
        text, path = spelled[sub], sub.node.path
        exact = type_name(text) == text
        return sub not in listed, len(path), not exact, text, sub.node.file, str(path)

    assigned = assign_names({sub: candidates(sub) for sub in sorted(roots, key=rank)})
    for sub, name in assigned.items():
        sub.label = name


def _path_name(sub: Subschema) -> str:
    *folders, last = sub.node.path or (file_name(sub.node).partition(".")[0],)
    return " ".join(map(str, [*(f for f in folders if f not in _STRUCTURE), last]))


def _label_members(choice: Choice) -> None:
    """Each member takes the first of its traits that no rival shares."""
    rivals = [m for m in choice.members if not m.vacuous or m.parts]
    objects = [m for m in rivals if "object" in m.kinds]
    tags = _tags(objects, choice.tag) if len(objects) > 1 else {}
    keys = Counter(key for member in objects for key in _properties(member))
    kinds = Counter(m.kinds - ONLY_NULL for m in rivals if not m.target)

    def traits(member: Subschema) -> Iterator[str]:
        if target := member.target:
            yield target.label or _path_name(target)
        yield tags.get(member, "")
        if kinds[member.kinds - ONLY_NULL] == 1 and member not in tags:
            return
        title = member.notes.get("title")
        yield title if type(title) is str else ""
        if len(member.kinds - ONLY_NULL) == 1 and member.items:
            yield " ".join(sorted(member.items.kinds - {"fraction", "null"})[:1])
        alone = [key for key in _properties(member) if keys[key] == 1]
        if first := sorted(alone, key=lambda k: (k not in member.required, k))[:1]:
            yield f"With {first[0]}"
        if member.node.key in ("then", "else"):
            yield str(member.node.key)
        yield digest(json.dumps(_without_prose(member.node.value), sort_keys=True))

    offered = {m: [t for t in traits(m) if names.pascal_case(t)] for m in rivals}
    uses = Counter(
        p for ts in offered.values() for p in set(map(names.pascal_case, ts))
    )
    for member, own_traits in offered.items():
        unique = (t for t in own_traits if uses[names.pascal_case(t)] == 1)
        member.label = next(unique, own_traits[-1] if own_traits else "")


def _properties(member: Subschema) -> dict[str, Subschema]:
    clauses, named = flatten_inline([member], opened=member)
    subs = named + own(clauses)
    return {key: p for sub in subs for key, p in (sub.properties or {}).items()}


def _tags(members: list[Subschema], stated: str | None) -> dict[Subschema, str]:
    """Each member's constant under the key that tells the most of them apart."""
    constants: dict[str, dict[Subschema, str]] = {}
    for member in members:
        for key, sub in _properties(member).items():
            if sub.values and len(sub.values) == 1:
                value = sub.values[0].data
                text = value if type(value) is str else f"{key} {sub.values[0]}"
                constants.setdefault(key, {})[member] = text

    def merit(key: str) -> tuple[Any, ...]:
        told_apart = len(set(constants[key].values()))
        return key != stated, -told_apart, key not in _USUAL_TAGS, key

    return constants[min(constants, key=merit)] if constants else {}


def _without_prose(value: Any) -> Any:
    if type(value) is list:
        return sorted(
            map(_without_prose, value), key=lambda v: json.dumps(v, sort_keys=True)
        )
    if type(value) is dict:
        return {k: _without_prose(v) for k, v in value.items() if k not in _PROSE}
    return value
