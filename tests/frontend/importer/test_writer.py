import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import wiresmith
from support import CASES, schema
from wiresmith import ir
from wiresmith.frontend.native.layout import lay_out
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading
from wiresmith.support import documents

AWKWARD = [
    "no",
    "1.10",
    "12:30",
    "0o7",
    "~",
    "<<",
    "=",
    "a: b",
    "a #b",
    "a:",
    "k" * 2000,
]
texts = st.sampled_from(AWKWARD) | st.text("a :#'\"\\\n\t-,[{?é\x85\u2028") | st.text()
numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
data = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)

CANONICAL = """\
wiresmith: 1
name: test

vocabularies:
  Size: [small, "no"]

constants:
  MOST: 12

types:
  Job:
    doc: |-
      One run.

      Of many.
    fields:
      failures?:
        type: list[...] | null
        name: JobFailure
        doc: The field's.
        fields:
          size:
            type: Size
            default: small
      ready?_:
        type: boolean
        wire: ready?
      state:
        type:
          doc: The vocabulary's.
          values:
            - queued
            - value: done
              deprecated: true
    rules:
      has_few_failures: failures is None or len(failures) < MOST

  Page[T]:
    closed: true
    fields:
      items: list[T](min_items=1)
"""


@given(st.dictionaries(texts, data, min_size=1, max_size=3))
def test_any_data_reads_back_in_yaml_1_2_and_1_1(document):
    text = lay_out(document, spaced=2)
    assert ir.Value(documents.parse(text, "laid.yaml")[0].value) == ir.Value(document)
    assert ir.Value(yaml.safe_load(text)) == ir.Value(document)


def test_canonical_text_is_written_as_it_was_read():
    assert write_schema(loading.loads(CANONICAL)) == CANONICAL


def test_a_type_with_two_users_is_not_nested():
    written = write_schema(schema("""
        types:
          Job: {fields: {now: {values: [up]}, then: JobNow}}
    """))
    assert "vocabularies:\n  JobNow: [up]\n" in written


@pytest.mark.parametrize(
    "source", ["builtin:evolve", *(c / "schema.yaml" for c in CASES)]
)
def test_native_schemas_read_back_equal(source):
    native = wiresmith.load(source)
    assert loading.loads(write_schema(native)) == native
