"""How time and memory grow when an input is ten times as large."""

import json
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import wiresmith
from wiresmith import backends
from wiresmith.backends.python import live
from wiresmith.project import loading

from .measuring import Row, race
from .workloads import page_of_trials

USUAL = 300


def _record(index: int) -> dict[str, Any]:
    return {"fields": {"kind": f'Literal["k{index}"]', "size?": "integer | null"}}


_TYPES: dict[str, Callable[[range], dict[str, Any]]] = {
    "types": lambda n: {f"T{i}": _record(i) for i in n},
    "fields in a record": lambda n: {"T": {"fields": {f"f{i}?": "string" for i in n}}},
    "values in a vocabulary": lambda n: {"T": {"values": [f"v{i}" for i in n]}},
    "members in a union": lambda n: {
        "T": {"tag": "kind", "union": list(map(_record, n))}
    },
}


def growth() -> Iterator[Row]:
    for what, types in _TYPES.items():
        schemas = (
            {"wiresmith": 1, "name": "a", "types": types(range(n))}
            for n in (USUAL, 10 * USUAL)
        )
        small, large = (
            partial(_pipeline, json.dumps(schema, indent=1)) for schema in schemas
        )
        yield from _compare(f"10x the {what}: load, generate and diff", small, large)
    with live.package(wiresmith.load("builtin:evolve")) as package:
        codec = package.codecs.Page(package.codecs.Trial)
    small, large = (
        partial(_use, codec, page_of_trials(n)) for n in (USUAL, 10 * USUAL)
    )
    yield from _compare("10x the items: decode, encode and validate", small, large)


def _pipeline(text: str) -> None:
    schema = loading.loads(text)
    for target in ("python", "typescript"):
        backends.render(schema, target)
    wiresmith.diff(schema, loading.loads(text))


def _use(codec: Any, page: Any) -> None:
    codec.to_dict(codec.from_dict(page))
    codec.validate(page)


def _compare(
    what: str, small: Callable[[], None], large: Callable[[], None]
) -> Iterator[Row]:
    usual, tenfold = race(small, large, rounds=3)
    yield Row(f"{what}, time", tenfold / usual, "x")
    yield Row(f"{what}, memory", _peak(large) / _peak(small), "x")


def _peak(run: Callable[[], None]) -> int:
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
