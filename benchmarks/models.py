"""Generated models beside pydantic's, of the same shapes and on the same payloads."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import jsonschema
import orjson
import pydantic

import wiresmith
from wiresmith import ir

from .measuring import Row, race, retained
from .workloads import Workload, imported, load, package_name, type_names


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

    def generate(self, target: str, label: str = "") -> Path:
        out = self.scratch / package_name(self.workload, label or target)
        wiresmith.generate(self.schema, out, target, only=self.names)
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
        target: float = 0,
    ) -> Row:
        a, b = (time / self.workload.items for time in race(ours, theirs))
        return Row(f"{self.workload.name}: {what}", a, "µs", peer, b, target)


def each(functions: Sequence[Any], inputs: Sequence[Any]) -> Callable[[], list[Any]]:
    pairs = list(zip(functions, inputs))
    return lambda: [function(given) for function, given in pairs]


def beside_pydantic(contest: Contest) -> Iterator[Row]:
    codecs, adapters = contest.codecs(contest.generate("python")), contest.adapters()
    values = contest.values
    texts = [json.dumps(value, separators=(",", ":")).encode() for value in values]
    # pydantic's core, called directly, which spares it its Python wrappers.
    decode = each([c.from_dict for c in codecs], values)
    validate = each([a.validator.validate_python for a in adapters], values)
    yield contest.row("from_dict", decode, "pydantic", validate, 2)

    encode = each([c.to_dict for c in codecs], decode())
    dump = each(
        [partial(a.serializer.to_python, mode="json") for a in adapters], validate()
    )
    assert encode() == values
    yield contest.row("to_dict", encode, "pydantic", dump, 2)

    parse = each([c.from_json for c in codecs], texts)
    theirs = each([a.validator.validate_json for a in adapters], texts)
    yield contest.row("from_json", parse, "pydantic", theirs, 1)
    pairs = list(zip([c.from_dict for c in codecs], texts))
    yield contest.row(
        "from_dict of orjson.loads",
        lambda: [from_dict(orjson.loads(text)) for from_dict, text in pairs],
        "pydantic",
        theirs,
        1.7,
    )
    a, b = (
        retained(build) / contest.workload.items / 1000 for build in (parse, theirs)
    )
    yield Row(f"{contest.workload.name}: memory of models", a, "kB", "pydantic", b, 2)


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
    yield contest.row("validate", ours, "jsonschema", theirs, 10)
