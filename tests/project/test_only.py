"""What `only` picks, and the two directions of a record on the command line."""

from pathlib import Path

import pytest

import support
from support.projects import run, write
from wiresmith import SchemaError
from wiresmith.project.selection import select

API = """\
security:
  staff: {header: X-Staff}
services:
  RecipeBooks:
    methods:
      get_one: {route: "GET /recipes/{id}", returns: Recipe, operation_id: recipes/get}
      stats: {route: GET /stats, returns: Stats, security: [staff]}
      notes: {bind: {service: Notes, path: "/recipes/{id}"}}
  Notes:
    methods:
      read: {route: GET /note, returns: Note}
webhooks:
  cooked: {body: Stats}
types:
  Recipe:
    fields:
      id: {type: string, read_only: true}
      secret: {type: string, write_only: true}
  Stats: {fields: {count: integer}}
  Note: string
"""


def picked(*only):
    part = select(support.schema(API), only)
    methods = [m.name for service in part.services.values() for m in service.methods]
    return {*methods, *part.definitions, *part.security_schemes, *part.webhooks}


@pytest.mark.parametrize(
    "name",
    [
        "RecipeBooks.get_one",
        "recipe_books.get_one",
        "recipeBooks.getOne",
        "recipes/get",
    ],
)
def test_a_method_brings_just_what_it_needs(name):
    assert picked(name) == {"get_one", "Recipe"}


def test_credentials_bound_services_and_webhooks_bring_theirs():
    assert picked("RecipeBooks.stats") == {"stats", "Stats", "staff"}
    assert picked("RecipeBooks.notes") == {"notes", "read", "Note"}
    assert picked("cooked") == {"cooked", "Stats"}
    assert picked("RecipeBooks.stats", "RecipeBooks") == picked("RecipeBooks")


def test_a_misspelt_method_gets_a_suggestion():
    with pytest.raises(SchemaError, match='did you mean "notes.read"'):
        picked("Notes.reed")


@pytest.mark.parametrize("command", ["generate api.yaml --out", "vendor add api.yaml"])
def test_an_input_type_can_be_named(command):
    write({"api.yaml": support.HEADER + API})
    assert run(f"{command} out --only RecipeInput").status == 0
    models = Path("out/models.py").read_text()
    assert "class RecipeInput" in models and "Stats" not in models


def test_validate_reads_a_record_as_a_response_and_its_input_as_a_request():
    write({"api.yaml": support.HEADER + API})
    write({"response.json": '{"id": "1"}', "request.json": '{"secret": "x"}'})
    assert [
        run(f"validate api.yaml {type_} {file}.json").status
        for type_ in ("Recipe", "RecipeInput")
        for file in ("response", "request")
    ] == [0, 1, 1, 0]
