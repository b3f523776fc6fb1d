"""Which module holds each type of a large schema, so that a program loads what it uses.

A module is named after the first two words of its types: `IssueComment` and
`IssueCommentAuthor` are in `issue_comment`. Fields refer to other modules lazily, but a
base class and the members of an alias are needed at once. So a record joins its base, an
alias joins what it names, and one that spans modules goes a layer above them, as in
`issue_event__aliases`. Loading a module thus never leads back to it, and threads cannot
wait for each other.
"""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator

from .. import ir
from ..ir import graph
from ..support import names

LARGE = 400
"""A schema with more types than this is split."""

_CROWDED = 100
_LONGEST_NAME = 60
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # No file on Windows is called so.


def is_split(schema: ir.Schema) -> bool:
    return len(schema.definitions) > LARGE


def homes(schema: ir.Schema) -> dict[str, str]:
    """By the name of each type, its module."""
    areas = dict(_areas({name: _words(name) for name in schema.definitions}, 2))
    found = {
        vocabulary.name: areas[vocabulary.name] for vocabulary in schema.vocabularies
    }
    for record in schema.records:
        *_, root = schema.lineage(record)
        found[record.name] = areas[root.name]
    named = {alias.name: graph.names_in([alias.type]) for alias in schema.aliases}
    layers: defaultdict[str, int] = defaultdict(int)
    for group in graph.components(named, lambda n: [m for m in named[n] if m in named]):
        needed = {
            found[each] for name in group for each in named[name] if each in found
        }
        layer = max(map(layers.__getitem__, needed), default=0)
        highest = [module for module in needed if layers[module] == layer]
        home = areas[min(group)]
        if len(highest) == 1:
            home = highest[0]
        elif highest:
            home += f"__aliases_{layer + 1}" if layer else "__aliases"
            layers[home] = layer + 1
        found.update(dict.fromkeys(group, home))
    return found


def _words(name: str) -> list[str]:
    return [word.lower() for word in names.words(name) if word.isascii()]


def _areas(words: dict[str, list[str]], count: int) -> Iterator[tuple[str, str]]:
    """Where very many names start alike, further words tell them apart."""
    groups: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for name, own in words.items():
        groups["_".join(own[:count])[:_LONGEST_NAME].rstrip("_")][name] = own
    for area, members in groups.items():
        has_more_words = any(len(own) > count for own in members.values())
        if len(members) > _CROWDED and has_more_words:
            yield from _areas(members, count + 1)
            continue
        if not area.isidentifier():
            area = f"types_{area}"
        elif keyword.iskeyword(area) or _DEVICE.fullmatch(area):
            area += "_"
        yield from ((name, area) for name in members)
