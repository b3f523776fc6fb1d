"""A model as the data of a request."""

import pytest

from support import package, schema
from wiresmith.ir import directions

RECIPE = {"id": 1, "title": "Soup", "pin": "1234", "wood": "oak", "owner": None}
SENT = {"title": "Soup", "pin": "1234", "wood": "oak", "owner": None}


@pytest.fixture(scope="module")
def m():
    declared = schema("""
        vocabularies:
          Wood: [oak, pine]
        types:
          Recipe:
            closed: true
            fields:
              id: {type: integer, read_only: true}
              title: string(min_length=1)
              pin: {type: string, write_only: true}
              wood: Wood
              owner: string | null
              note?: string
          Stamp:
            typed_dict: true
            fields: {"at?": {type: integer, read_only: true}, by: string}
          Book:
            fields:
              pages: map[list[Recipe | Stamp | null]]
              pair?: tuple[Stamp, any]
    """)
    return package(directions.split(declared))


def sent(m, name, model):
    runtime = m._runtime
    return runtime.request_data(runtime.shape_of(getattr(m.codecs, name)), model)


def problems(m, name, model):
    with pytest.raises(m.ValidationError) as raised:
        sent(m, name, model)
    return list(map(str, raised.value.problems))


def test_a_record_stands_in_for_its_input_and_keeps_what_it_holds(m):
    recipe = m.Recipe.from_dict(RECIPE)
    assert sent(m, "RecipeInput", recipe) == SENT
    assert sent(m, "RecipeInput", m.RecipeInput.from_dict(SENT)) == SENT
    assert recipe.to_dict() == RECIPE


def test_read_only_keys_are_left_out_at_any_depth(m):
    stamp = {"at": 5, "by": "ann"}
    book = m.Book.from_dict(
        {"pages": {"a": [RECIPE, stamp, None]}, "pair": [stamp] * 2}
    )
    assert sent(m, "BookInput", book) == {
        "pages": {"a": [SENT, {"by": "ann"}, None]},
        "pair": [{"by": "ann"}, stamp],
    }
    assert book.pair[0] == stamp


def test_the_result_is_validated_as_the_input(m):
    recipe = m.Recipe(id=1, title="", wood="ash", owner=None)
    assert problems(m, "RecipeInput", recipe) == [
        "/title: length must be at least 1",
        '(root): the key "pin" is missing',
        '/wood: "ash" is not a Wood (oak, pine)',
    ]


def test_drift_that_came_may_be_sent_back(m):
    drifted = {"pin": "1", "wood": "teak", "note": None, "new": 1}
    recipe = m.Recipe.from_dict({"id": 1, **drifted}, lenient=True)
    book = m.Book(pages={"a": [recipe]})
    assert sent(m, "BookInput", book) == {"pages": {"a": [drifted]}}
    recipe.title = ""
    assert problems(m, "RecipeInput", recipe) == ["/title: length must be at least 1"]
