"""What only JavaScript can be asked: runtime.test.js, run by Node's own test runner."""

from pathlib import Path

import support
from typescript.harness import build, tool

SCHEMA = """
    vocabularies:
      Breed: {open: true, values: [pug]}
    types:
      Counts:
        fields:
          id?: integer(format="int64", maximum=9223372036854775807)
          plain?: integer
          real?: number
      Login:
        fields:
          pin: {type: integer, write_only: true}
          tries: integer(format="int64")
        rules:
          few: {holds: "tries + 1 < 5", message: Ask for a new pin.}
      Pet:
        fields:
          name: string
          age?: number
          owner: string | null
          tricks: {type: "list[string]", default: []}
      Home: {fields: {pets: "list[Pet]", address: "map[any]"}}
      Sealed: {closed: true, fields: {a: integer, "b?": integer}}
      Inherits:
        fields:
          constructor?: string
          toString?: string
          __proto__: {type: "map[boolean]", default: {__proto__: true}}
        rules:
          not_both: constructor is None or not present(toString)
      Nest: list[Nest]
      Left: {fields: {"next?": Either, left: integer}}
      Right: {fields: {"next?": Either, right: integer}}
      Either: Left | Right
"""


def test_the_runtime_on_values_that_json_cannot_spell(tmp_path):
    script = Path(__file__).with_name("runtime.test.js")
    files = {script.name: script.read_text(encoding="utf-8")}
    build(tmp_path, {"p": support.schema(SCHEMA)}, files)
    assert "# fail 0" in tool("node", "--test-reporter=tap", tmp_path / script.name)
