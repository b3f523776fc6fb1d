"""TypeScript's `parse` beside zod and ajv, on a page of Evolve trials.

The peers get the same shapes, written out from the same schema in the form that each runs
fastest. Like `parse`, they let undeclared keys pass and stop short of expectations.
"""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import wiresmith
from wiresmith import ir
from wiresmith.support import names

from .measuring import ROOT
from .workloads import page_of_trials

_PAGE = ir.Ref("Page", (ir.Ref("Trial"),))


def measure() -> dict[str, float]:
    """Microseconds a trial."""
    schema = wiresmith.load("builtin:evolve")
    job = {"schema": _json_schema(schema, _PAGE), "page": page_of_trials()}
    with tempfile.TemporaryDirectory() as scratch:
        wiresmith.generate(schema, Path(scratch, "evolve"), target="typescript")
        bundle = Path(scratch, "evolve.mjs")
        esbuild = ROOT / "node_modules/.bin/esbuild"
        flags = "--bundle", "--format=esm", "--log-level=error", f"--outfile={bundle}"
        subprocess.run([esbuild, Path(scratch, "evolve/codecs.ts"), *flags], check=True)
        race: list[str | Path] = ["node", Path(__file__).with_suffix(".js"), bundle]
        printed = subprocess.check_output(race, input=json.dumps(job), text=True)
    times: dict[str, float] = json.loads(printed)
    return times


def _json_schema(schema: ir.Schema, type_: ir.Type) -> dict[str, Any]:
    """With `nullable` in place of `anyOf`, which would make ajv build and drop errors."""
    type_ = schema.resolve(type_)
    if record := schema.record(type_):
        fields = record.fields
        return {
            "title": record.name,
            "type": "object",
            "properties": {f.key: _json_schema(schema, f.type) for f in fields},
            "required": [field.key for field in fields if field.required],
        }
    match type_:
        case ir.Scalar(name):
            return {} if type_ == ir.ANY else {"type": name}
        case ir.ListOf(item):
            return {"type": "array", "items": _json_schema(schema, item)}
        case ir.MapOf(ir.STRING, item):
            return {
                "type": "object",
                "additionalProperties": _json_schema(schema, item),
            }
        case ir.Constrained(base, constraints):
            given = ir.assertions(constraints).items()
            return _json_schema(schema, base) | {
                names.camel_case(n): a for n, a in given
            }
        case ir.Union() if inner := ir.without_null(type_):
            found = _json_schema(schema, inner)
            found.get("enum", []).append(None)
            return found | {"nullable": True}
    if values := schema.values(type_):
        return {"type": values[0].kind, "enum": [value.data for value in values]}
    raise NotImplementedError(f"teach the benchmark {ir.spell(type_)}")


if __name__ == "__main__":
    for name, microseconds in measure().items():
        print(f"{name:16}{microseconds:6.2f} µs a trial")
