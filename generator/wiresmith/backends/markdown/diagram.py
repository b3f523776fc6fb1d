"""A Mermaid diagram of how the types on a page hold one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph

# More than this is a tangle that tells nothing.
MAX_NODES = 36
MAX_EDGES = 60

_PLAIN_KEY = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")


class Diagram(NamedTuple):
    lines: list[str]
    is_partial: bool


def draw(schema: ir.Schema, page: list[str]) -> Diagram:
    own = set(page)
    arrows: dict[tuple[str, str], str] = {}
    for name in page:
        for target, arrow in _arrows(schema.definitions[name]):
            # Of other pages' types, only records say enough to be worth a box.
            if target in own or isinstance(schema.definitions[target], ir.Record):
                arrows.setdefault((name, target), arrow)
    degree = Counter(name for pair in arrows for name in pair)
    ranked = sorted({*page, *degree}, key=lambda n: (not degree[n], -degree[n], n))
    shown = set(ranked[:MAX_NODES])
    edges = [pair for pair in arrows if shown.issuperset(pair)][:MAX_EDGES]
    if len(ranked) > MAX_NODES and edges:
        shown = {name for pair in edges for name in pair}
    lines = [_node(schema.definitions[name], name in own) for name in sorted(shown)]
    lines += (f"{_id(a)} {arrows[a, b]} {_id(b)}" for a, b in edges)
    return Diagram(lines, len(shown) < len(ranked) or len(edges) < len(arrows))


def _arrows(definition: ir.Definition) -> Iterator[tuple[str, str]]:
    if isinstance(definition, ir.Record):
        if definition.extends:
            yield definition.extends.name, '==>|"extends"|'
        holders = defaultdict(list)
        for field in definition.fields:
            for name in dict.fromkeys(graph.names_in([field.type])):
                holders[name].append(field.key)
        for name, (key, *others) in holders.items():
            label = f"{key} and {len(others)} more" if others else key
            yield name, f'-->|"{label}"|' if _PLAIN_KEY.fullmatch(key) else "-->"
    yield from ((name, "-.->") for name in graph.names_in(ir.types_in(definition)))


def _node(definition: ir.Definition, is_own: bool) -> str:
    left, right = ("[", "]") if isinstance(definition, ir.Record) else ("([", "])")
    label = definition.name.replace("_", "#95;")
    style = "" if is_own else ":::elsewhere"
    return f'{_id(definition.name)}{left}"{label}"{right}{style}'


def _id(name: str) -> str:
    """In ASCII, and none of Mermaid's keywords."""
    return "_" + re.sub(r"[^A-Za-z0-9]", lambda found: f"_{ord(found[0])}_", name)
