"""What each subschema is called: after its source name, its path, its tag or its title."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ...support import names
from ..importer.naming import assign_names, digest, file_name, type_name
from .assertions import type_names
from .subschema import ONLY_NULL, Choice, Subschema, flatten, flatten_inline, own

_STRUCTURE = {"$defs", "definitions", "components", "schemas", "properties"}
_USUAL_TAGS = ("type", "kind", "object")
_MAX_KEYS = 3  # In one label.
_PROSE = ("description", "example", "examples", "$comment")


def label_all(
    subschemas: Iterable[Subschema],
    listed: Iterable[Subschema],
    pinned: Collection[str],
) -> None:
    """`listed` are the source's own definitions, which have first call on a name.

    A member keeps its digest as its label if one of the `pinned` names holds that.
    """
    roots = []
    for sub in subschemas:
        if sub.named and not sub.parent:
            roots.append(sub)
        for choice in sub.choices:
            _label_members(choice, pinned)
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
        sub.has_own_name = sub in listed or not sub.label
        sub.label = name


def _path_name(sub: Subschema) -> str:
    *folders, last = sub.node.path or (file_name(sub.node).partition(".")[0],)
    return " ".join(map(str, [*(f for f in folders if f not in _STRUCTURE), last]))


def _label_members(choice: Choice, pinned: Collection[str]) -> None:
    """Each member takes the first of its traits that no other member shares."""
    members = [m for m in choice.members if not m.vacuous or m.parts]
    objects = [m for m in members if "object" in m.kinds]
    tags = _tags(objects, choice.tag) if len(objects) > 1 else {}
    keys = Counter(key for member in objects for key in _properties(member))
    kinds = Counter(m.kinds - ONLY_NULL for m in members if not m.target)

    def needs_label(member: Subschema) -> bool:
        """The only member of its kind goes by the union's own name."""
        return kinds[member.kinds - ONLY_NULL] != 1 or member in tags

    def traits(member: Subschema) -> Iterator[str]:
        if target := member.target:
            yield target.label or _path_name(target)
        yield tags.get(member, "")
        if not needs_label(member):
            return
        title = member.notes.get("title")
        yield title if type(title) is str else ""
        if len(member.kinds - ONLY_NULL) == 1 and member.items:
            yield min(member.items.kinds - {"fraction", "null"}, default="")
        alone = [key for key in _properties(member) if keys[key] == 1]
        if first := sorted(alone, key=lambda k: (k not in member.required, k))[:1]:
            yield f"With {first[0]}"
        if member.node.key in ("then", "else"):
            yield str(member.node.key)

    offered = {m: [t for t in traits(m) if names.pascal_case(t)] for m in members}
    uses = Counter(
        p for ts in offered.values() for p in set(map(names.pascal_case, ts))
    )
    alike = []
    for member, own_traits in offered.items():
        label = next((t for t in own_traits if uses[names.pascal_case(t)] == 1), "")
        if not label and needs_label(member):
            alike.append(member)
        member.label = label or (own_traits[-1] if own_traits else "")
    if alike:
        _label_by_keys(alike, objects, set(uses))
    for member in alike if pinned else ():
        label = names.pascal_case(_digest_of(member))
        if any(label in name and name[0].isupper() for name in pinned):
            member.label = label


def _label_by_keys(
    alike: list[Subschema], objects: list[Subschema], taken: set[str]
) -> None:
    """For members with no trait of their own: by the keys that not every object has."""
    described = {member: _described_keys(member) for member in objects}
    uses = Counter(fact for facts in described.values() for fact in facts)

    def by_keys(member: Subschema) -> str:
        if member not in described:
            return ""
        telling = (fact for fact in described[member] if uses[fact] < len(objects))
        rarest = sorted(telling, key=lambda fact: (uses[fact], fact))
        keys = list(dict.fromkeys(key for key, _ in rarest))
        is_unique = rarest and uses[rarest[0]] == 1
        shown = keys[:1] if is_unique else keys[:_MAX_KEYS]
        return f"With {' And '.join(shown)}" if shown else "Basic"

    def by_kind_of_key(member: Subschema) -> str:
        facts = sorted(described.get(member, ()))
        unique = (f"With {what} {key}" for key, what in facts if uses[key, what] == 1)
        return next(unique, "")

    # One that is only a further union needs no label, as its own members have theirs.
    pending = [m for m in alike if m.has_shape or m.parts or not m.choices]
    digests = {member: _digest_of(member) for member in pending}
    for describe in (by_keys, by_kind_of_key, digests.__getitem__):
        by_label = defaultdict(list)
        for member in pending:
            by_label[names.pascal_case(describe(member))].append(member)
        pending = []
        for label, members in by_label.items():
            is_one_schema = len({digests[member] for member in members}) == 1
            for member in members:
                member.label = label
            if not label or label in taken or not is_one_schema:
                pending += members
        taken |= by_label.keys()


def _digest_of(member: Subschema) -> str:
    return digest(json.dumps(_without_prose(member.node.value), sort_keys=True))


def _described_keys(member: Subschema) -> set[tuple[str, str]]:
    """Each key with its kind of value, and again if it is required."""
    facts = set()
    for sub in own(flatten([member])):
        facts |= {
            (key, " or ".join(type_names(p.kinds - ONLY_NULL)))
            for key, p in (sub.properties or {}).items()
        }
        facts |= {(key, "required") for key in sub.required}
    return facts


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
