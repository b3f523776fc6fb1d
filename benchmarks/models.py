"""Generated models beside pydantic's, of the same shapes and on the same payloads."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import jsonschema
import pydantic

from wiresmith import ir

from .measuring import MEAN, Row, race, retained
from .workloads import Workload, generate, imported, load, package_name, type_names

PARSERS = {
    "json": "from_json",
    "msgspec": "from_json with msgspec",
    "jiter": "from_json with jiter",
}


class Contest:
    """A workload's schema, with a name for each payload's type that all targets keep."""

    def __init__(self, workload: Workload, scratch: Path) -> None:
        self.workload, self.scratch = workload, scratch
        schema = load(workload)
        added: dict[str, ir.Definition] = {}
        self.names = []
        for name, *arguments in type_names(workload, schema):
            if arguments:
                bound = schema.record(ir.Ref(name, tuple(map(ir.Ref, arguments))))
                assert bound
                name = f"{name}Of{'And'.join(arguments)}"
                added[name] = replace(bound, name=name)
            self.names.append(name)
        self.schema = replace(schema, definitions={**schema.definitions, **added})
        self.values = [value for _, value in workload.payloads]

    def __getstate__(self) -> dict[str, Any]:
        """Another process gets no schema, so it can use only what has been generated."""
        return {name: value for name, value in vars(self).items() if name != "schema"}

    def generate(self, target: str, label: str = "", **options: Any) -> Path:
        out = self.scratch / package_name(self.workload, label or target)
        if not out.exists():
            generate(self.schema, out, target, only=self.names, **options)
        return out

    def codecs(self, package: Path) -> list[Any]:
        return [getattr(imported(package).codecs, name) for name in self.names]

    def adapters(self) -> list[Any]:
        models = imported(self.generate("pydantic"))
        return [pydantic.TypeAdapter(getattr(models, name)) for name in self.names]

    def row(
        self,
        what: str,
        ours: Callable[[], object],
        peer: str,
        theirs: Callable[[], object],
    ) -> Row:
        a, b = (time / self.workload.items for time in race(ours, theirs))
        return Row(f"{self.workload.name}: {what}", a, "µs", peer, b)


def each(functions: Sequence[Any], inputs: Sequence[Any]) -> Callable[[], list[Any]]:
    pairs = list(zip(functions, inputs))
    return lambda: [function(given) for function, given in pairs]


def beside_pydantic(contest: Contest) -> list[Row]:
    """In a fresh process, since pydantic is slower in one that has run the generator."""
    contest.generate("pydantic")
    for parser in PARSERS:
        _with_parser(contest, parser)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_all_rows, contest).result()


def _with_parser(contest: Contest, parser: str) -> Path:
    label = "" if parser == "json" else f"with_{parser}"
    return contest.generate("python", label, parser=parser)


def _all_rows(contest: Contest) -> list[Row]:
    return list(_rows(contest))


def _rows(contest: Contest) -> Iterator[Row]:
    codecs, adapters = contest.codecs(contest.generate("python")), contest.adapters()
    values = contest.values
    # pydantic's core, called directly, which spares it its Python wrappers.
    decode = each([c.from_dict for c in codecs], values)
    validate = each([a.validator.validate_python for a in adapters], values)
    yield contest.row("from_dict", decode, "pydantic", validate)

    encode = each([c.to_dict for c in codecs], decode())
    dump = each(
        [partial(a.serializer.to_python, mode="json") for a in adapters], validate()
    )
    assert encode() == values
    yield contest.row("to_dict", encode, "pydantic", dump)

    texts = [json.dumps(value, separators=(",", ":")).encode() for value in values]
    theirs = each([a.validator.validate_json for a in adapters], texts)
    parse = {}
    for parser, what in PARSERS.items():
        package = _with_parser(contest, parser)
        parse[what] = each([c.from_json for c in contest.codecs(package)], texts)
    *ours, peer = (t / contest.workload.items for t in race(*parse.values(), theirs))
    for what, time in zip(parse, ours):
        yield Row(f"{contest.workload.name}: {what}", time, "µs", "pydantic", peer)
    own, other = (
        retained(build) / contest.workload.items / 1000
        for build in (parse["from_json"], theirs)
    )
    yield Row(f"{contest.workload.name}: memory", own, "kB", "pydantic", other)


def summary(rows: Sequence[Row]) -> Iterator[Row]:
    """For each measure of `beside_pydantic`: the geometric mean, and the worst schema."""
    by_measure = defaultdict(list)
    for row in rows:
        by_measure[row.what.partition(": ")[2]].append(row)
    for measure, found in by_measure.items():
        yield found[0]._replace(
            what=f"{MEAN} of {len(found)} schemas: {measure}",
            ours=geometric_mean(row.ours for row in found),
            theirs=geometric_mean(row.theirs for row in found),
        )
        worst = min(found, key=lambda row: row.ratio)
        yield worst._replace(what=f"The worst is {worst.what}")


def drifted(contest: Contest) -> Iterator[Row]:
    """Lenient reading, which is how clients read, of trials from a newer server."""
    codec = imported(contest.generate("python")).codecs.Trial
    trials = contest.values[0]["items"]
    lenient = [partial(codec.from_dict, lenient=True)] * len(trials)
    changes = {
        "an unknown value": {"status": "PAUSED"},
        "an unknown key": {"added_later": 1},
    }
    for what, change in changes.items():
        changed = each(lenient, [trial | change for trial in trials])
        plain = each(lenient, trials)
        yield contest.row(f"a trial with {what}", changed, "a plain one", plain)


def beside_jsonschema(contest: Contest) -> Iterator[Row]:
    document = json.loads((contest.generate("jsonschema") / "schema.json").read_bytes())
    validators = [
        jsonschema.Draft202012Validator({**document, "$ref": f"#/$defs/{name}"})
        for name in contest.names
    ]
    codecs = contest.codecs(contest.generate("python"))
    ours = each([codec.validate for codec in codecs], contest.values)
    theirs = each([validator.is_valid for validator in validators], contest.values)
    assert not any(ours()) and all(theirs())
    yield contest.row("validate", ours, "jsonschema", theirs)
