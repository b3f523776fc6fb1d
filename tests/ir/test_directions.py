"""Requests and responses differ."""

import pytest

from support import package, schema
from support.importing import imported, outline
from wiresmith.ir import directions, graph

KITCHEN = """
types:
  Recipe:
    fields:
      id: {type: integer, read_only: true}
      seen?: {type: integer, read_only: true}
      title: string
      secret: {type: string, write_only: true}
    rules:
      secret_is_long: len(secret) > 2
      id_counts_from_one: id >= 1
      title_is_short: _size(self) < 9
      secret_is_no_title: not _leaks(self)
      id_is_even: _half(self) * 2 == id
  Stew: {extends: Recipe, fields: {hours: number}}
  Book: {fields: {recipes: "list[Recipe]"}}
  Shelf: {fields: {best?: {type: Recipe, read_only: true}}}
  Note: {fields: {id?: {type: integer, read_only: true}}}
  BookInput: string
functions:
  _size: {params: {recipe: Recipe}, returns: integer, body: len(recipe.title)}
  _leaks: {params: {recipe: Recipe}, returns: boolean, body: recipe.secret == recipe.title}
  _half: {params: {recipe: Recipe}, returns: number, body: recipe.id / 2}
services:
  Recipes:
    methods:
      create: {route: POST /recipes, body: Recipe, returns: Recipe}
webhooks:
  cooked: {body: Recipe, returns: Recipe}
"""


@pytest.fixture(scope="module")
def split():
    return directions.split(schema(KITCHEN))


def test_an_input_exists_only_where_a_request_needs_one(split):
    assert split.inputs == {
        "Book": "BookInput_",
        "Recipe": "RecipeInput",
        "Stew": "StewInput",
    }
    found = outline(split)
    assert list(found["Recipe"]) == ["id", "seen?", "title", "secret?"]
    assert list(found["RecipeInput"]) == ["title", "secret"]
    assert found["BookInput_"] == {"recipes": "list[RecipeInput]"}
    assert split.definitions["StewInput"].extends.name == "RecipeInput"
    assert directions.split(split) is split


def test_a_client_writes_inputs_and_so_does_whoever_answers_a_webhook(split):
    [create], hook = split.services["Recipes"].methods, split.webhooks["cooked"]
    for method, names in (create, ["RecipeInput", "Recipe"]), (
        hook,
        ["Recipe", "RecipeInput"],
    ):
        assert graph.names_in([*method.sent(), *method.received()]) == names


@pytest.mark.parametrize(
    ("name", "value", "broken"),
    [
        ("Recipe", {"id": 2, "title": "Soup"}, []),
        (
            "Recipe",
            {"id": 0, "title": "Soup", "secret": "s"},
            ["secret_is_long", "id_counts_from_one"],
        ),
        ("RecipeInput", {"title": "Soup", "secret": "salt"}, []),
        ("RecipeInput", {"title": "Soup", "secret": "Soup"}, ["secret_is_no_title"]),
        (
            "StewInput",
            {"title": "A long stew", "secret": "s", "hours": 1},
            ["secret_is_long", "title_is_short"],
        ),
    ],
)
def test_a_rule_holds_wherever_the_keys_that_it_reads_are(split, name, value, broken):
    problems = getattr(package(split).codecs, name).validate(value)
    assert [problem.rule for problem in problems] == broken


def test_a_subset_keeps_both_forms(split):
    assert graph.subset(split, ["RecipeInput"]).inputs == {"Recipe": "RecipeInput"}


CONTACT = """
type: object
properties: {id: {type: integer, readOnly: true}, mail: {type: string}, phone: {}}
"""


@pytest.mark.parametrize(
    ("demand", "invalid"),
    [
        ("anyOf: [required: [id, mail], required: [id, phone]]", {}),
        ("oneOf: [required: [id, mail], required: [id, phone]]", {}),
        ("oneOf: [required: [id, mail], required: [mail]]", {}),
        ("allOf: [if: {required: [mail]}, required: [id, mail]]", {}),
        ("if: {required: [phone]}\nthen: false\nelse: {required: [id]}", {"phone": 1}),
        ("dependentRequired: {mail: [id], phone: [mail]}", {"phone": 1}),
    ],
)
def test_no_constraint_demands_a_read_only_key_of_a_request(demand, invalid):
    codecs = package(directions.split(imported(CONTACT + demand))).codecs
    assert codecs.RootInput.validate({"mail": "a"}) == []
    assert codecs.RootInput.validate(invalid)
    assert codecs.Root.validate(invalid)
