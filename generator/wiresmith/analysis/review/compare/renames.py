"""Telling that a field or a parameter was renamed or moved, and not simply dropped.

Every message may stay valid, and yet a value is lost without an error: a new server ignores
the key that an old client sends, and an old client looks for one that no longer comes.
"""

from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from typing import TypeVar

from .... import ir
from ....ir import graph
from ....ir.messages import Body, Parameter
from ....support.names import snake_case
from ..facts import Fact, Node
from .differ import Differ
from .pairing import take_pairs

Keyed = TypeVar("Keyed", ir.Field, Parameter)

_ALIKE = 0.7
_MOST_COMPARED = 10_000  # Pairs of names. With more, the whole record is another one.
_DEEPEST_MOVE = 2


def take_likely_renames(
    differ: Differ, lost: list[Keyed], gained: list[Keyed]
) -> list[tuple[Keyed, Keyed]]:
    """Remove from both lists the pairs that look like one thing under two names."""
    pairs = []
    for old in lost[:] if len(lost) * len(gained) <= _MOST_COMPARED else ():
        kinds = differ.old.kinds(old.type) - {"null"}
        scores = [
            (score, index)
            for index, new in enumerate(gained)
            if kinds & differ.new.kinds(new.type)
            if (score := _likeness(old, new)) >= _ALIKE
        ]
        if scores:
            lost.remove(old)
            pairs.append((old, gained.pop(max(scores)[1])))
    # The only one of its type to go, and the only one to come, unless their docs differ.
    for old, new in take_pairs(
        lost[:],
        gained[:],
        lambda each: (_outline(differ.old, each.type), each.optional),
        lambda each: (_outline(differ.new, each.type), each.optional),
        only_unique=True,
    ):
        if not (old.doc and new.doc) or _ratio(old.doc.split(), new.doc.split()) >= 0.5:
            lost.remove(old)
            gained.remove(new)
            pairs.append((old, new))
    return pairs


def _outline(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    """With values or keys in place of names, since an inline type is named after its key."""

    def change(part: ir.Type) -> ir.Type:
        if not isinstance(part, ir.Ref):
            return part
        if record := schema.record(part):
            return ir.literal(*sorted(field.key for field in record.fields))
        values = schema.values(part)
        return (
            ir.Literal(tuple(sorted(values, key=str)))
            if values
            else schema.resolve(part)
        )

    return ir.rewrite(type_, change)


def is_alike(old: Keyed, new: Keyed) -> bool:
    """Whether their names or descriptions suggest a rename, and not just their types."""
    shorter, longer = sorted((snake_case(old.key), snake_case(new.key)), key=len)
    is_extended = longer.startswith(shorter) or longer.endswith(f"_{shorter}")
    return is_extended or _likeness(old, new) >= _ALIKE


def _likeness(old: Keyed, new: Keyed) -> float:
    if old.doc and old.doc == new.doc:
        return 1
    return _ratio(list(snake_case(old.key)), list(snake_case(new.key)))


def _ratio(one: list[str], other: list[str]) -> float:
    return SequenceMatcher(None, one, other).ratio()


def note_moves(differ: Differ) -> None:
    """Find each key that is gone from one place and new in another.

    In a request that may be any other part. A response holds many unrelated keys of one
    name, so there it must have been wrapped or unwrapped within its own record.
    """
    arrivals: dict[Hashable, list[tuple[Fact, bool]]] = {}
    for fact in differ.facts:
        for key, is_nested in _keys(differ.new, fact.after):
            arrivals.setdefault(key, []).append((fact, is_nested))
    for index, fact in enumerate(differ.facts):
        if not {"input_dropped", "output_dropped"}.intersection(fact.also):
            continue
        candidates = [
            arrival
            for key, was_nested in _keys(differ.old, fact.before)
            for arrival, is_nested in arrivals.get(key, ())
            if not (was_nested and is_nested)
        ]
        candidates.sort(key=lambda arrival: _holder(arrival) != _holder(fact))
        requests = _requests(fact.where.node) if candidates else set()
        for arrival in candidates:
            moves = []
            if not requests.isdisjoint(_requests(arrival.where.node)):
                moves.append("input_moved")
            if "output_dropped" in fact.also and _holder(arrival) == _holder(fact):
                moves.append("output_moved")
            if moves:
                differ.facts[index] = fact._replace(
                    message=f"{fact.message}, and seems to be in {arrival.where.path} now",
                    also=(*fact.also, *moves),
                    problem=f"nothing, and looks for it in {arrival.where.path}",
                )
                break


def _holder(fact: Fact) -> str:
    """The path of the record or the message that has the key in question."""
    part = fact.before or fact.after
    key = part.key if isinstance(part, ir.Field | Parameter) else ""
    return fact.where.path.removesuffix(key)


def _keys(
    schema: ir.Schema, part: ir.Declared | None
) -> Iterator[tuple[Hashable, bool]]:
    """Its own key and those inside it, with their kinds, and whether each is inside."""
    if not isinstance(part, ir.Field | Parameter | Body):
        return
    if not isinstance(part, Body):
        yield (snake_case(part.key), schema.kinds(part.type) - {"null"}), False
    types = [part.type]
    for _ in range(_DEEPEST_MOVE):
        shapes = dict.fromkeys(s for type_ in types for s in schema.alternatives(type_))
        records = filter(None, map(schema.record, shapes))
        fields = [field for record in records for field in record.fields]
        for field in fields:
            yield (snake_case(field.key), schema.kinds(field.type) - {"null"}), True
        types = [field.type for field in fields]


def _requests(start: Node) -> set[Hashable]:
    """The requests that hold a node. A type that no method reaches is its own."""

    def users(node: Node) -> Iterator[Node]:
        return (where.node for where, usage in node.uses if "writers" in usage.parties)

    return {
        message.method or node
        for node in graph.reachable([start], users)
        for message in node.messages
        if message.party == "writers"
    }
