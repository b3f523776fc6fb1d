"""Seeded properties of the generated Python."""

import ast
import json
import random

import black
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import wiresmith
from support import CASES, case_values, codec, package
from support.mutation import mutations
from wiresmith import backends, ir
from wiresmith.frontend import native
from wiresmith.project import loading
from wiresmith.support import documents

PIECES = [
    '"',
    "'",
    '"""',
    "\\",
    "\n",
    " ",
    "\t",
    "\r",
    "\0",
    "{}",
    "#",
    "é",
    "漢",
    "😀",
    "\u202e",
    "\ud800",
    "a" * 40,
    "rt.",
    "Any",
    "import",
    ", ",
    "(",
    "]",
    " if ",
]
awkward = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_fast_path_agrees_with_the_careful_reader(case):
    generated, rng = package(wiresmith.load(case / "schema.yaml")), random.Random(0)
    careful = generated._runtime.codec
    for row in case_values(case):
        type_ = codec(generated, row["type"])
        for _, value in zip(range(60), mutations(row["value"], rng)):
            run = careful.Run()
            expected = careful.shape_of(type_).read(value, None, run)
            try:
                model = type_.from_dict(value)
            except generated.ValidationError:
                assert run.faults, value
            else:
                assert not run.faults and model == expected, value
                assert type_.from_dict(value, lenient=True) == model
                assert is_within(value, type_.to_dict(model))
                assert type_.from_json(type_.to_json(model)) == model


def is_within(given, written):
    """Equal, but for the keys that defaults fill in."""
    if type(given) is dict:
        return all(is_within(item, written[key]) for key, item in given.items())
    if type(given) is list:
        return len(given) == len(written) and all(map(is_within, given, written))
    return ir.Value(given) == ir.Value(written)


@settings(max_examples=30)
@given(awkward, awkward)
@example('"', "\\")
def test_text_stays_text(text, other):
    pattern = "".join(
        f"\\u{{{ord(char):x}}}" if char in "\\{}(]" else char for char in text
    )
    data = {
        "wiresmith": 1,
        "name": text,
        "doc": text,
        "constants": {"TEXT": {"value": text, "doc": other}},
        "vocabularies": {
            "Word": {"doc": other, "values": [{"value": text, "doc": text}]}
        },
        "types": {
            "Thing": {
                "doc": text,
                "deprecated": other,
                "fields": {
                    "word": {
                        "wire": text + "?",
                        "python": "word",
                        "type": "Word",
                        "doc": text,
                    },
                    "note": {"type": "string", "default": text, "pattern": pattern},
                    "fixed": ir.spell(ir.literal(text, other)),
                },
            }
        },
    }
    [root] = documents.parse(json.dumps(data), "test", is_json=True)
    schema = loading.checked(*native.read_schema([root]))
    generated, value = package(schema), {text + "?": text, "fixed": other}
    assert (generated.TEXT, generated.WORDS) == (text, (text,))
    assert generated.Thing.from_dict(value).to_dict() == {**value, "note": text}
    for name, source in backends.render(schema, "python").items():
        if not name.startswith("_runtime/"):
            assert black.format_str(source, mode=black.Mode()) == source
            imports = (n for n in ast.walk(ast.parse(source)) if type(n) is ast.Import)
            assert {alias.name for each in imports for alias in each.names} <= {"re"}
