"""pydantic and FastAPI read and write models with our codecs."""

import dataclasses
import json
from typing import Annotated, Any

import msgspec
import orjson
import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse
from fastapi.testclient import TestClient
from openapi_spec_validator import validate

import wiresmith
from support import CASES, ROOT, case_values, codec, package, schema
from support.oracle import Oracle
from wiresmith import ir
from wiresmith.ir import directions

LINE = {"sku": "ABC-1", "price_usd": 2.5}
ORDER = {
    "id": "1",
    "status": "open",
    "lines": [LINE],
    "payment": None,
    "total_usd": 2.5,
    "gift": True,
}
IMPORTED = sorted((ROOT / "tests/frontend/importer/cases").iterdir())


@pytest.fixture(scope="module")
def shop():
    return package(wiresmith.load(ROOT / "tests/cases/shop/schema.yaml"))


def serve(annotations):
    """A client of an app that answers a POST to each name with the body that it got."""
    app = FastAPI()
    for name, annotation in annotations.items():

        async def echo(body):
            return body

        echo.__annotations__ = {"body": Annotated[annotation, Body()]}
        app.post(f"/{name}", response_model=annotation)(echo)
    return TestClient(app)


def annotation_of(generated, name):
    """As a program spells a record, or else with its codec."""
    head, _, argument = name.removesuffix("]").partition("[")
    found = getattr(generated, head)
    if not dataclasses.is_dataclass(found) or not isinstance(found, type):
        return Annotated[Any, codec(generated, name)]
    return found[getattr(generated, argument)] if argument else found


def assert_same_as_the_codecs(generated, rows):
    with serve({name: annotation_of(generated, name) for name, _ in rows}) as client:
        for name, value in rows:
            if value is None:  # FastAPI takes it for no body at all.
                continue
            response = client.post(f"/{name}", json=value)
            try:
                model = codec(generated, name).from_dict(value)
            except generated.ValidationError as error:
                assert response.status_code == 422
                said = [line["msg"] for line in response.json()["detail"]]
                assert said == [problem.message for problem in error.problems]
            else:
                written = codec(generated, name).to_dict(model)
                assert ir.Value(response.json()) == ir.Value(written)


@pytest.mark.parametrize("case", IMPORTED, ids=lambda case: case.name)
def test_imported_cases_fare_in_a_handler_and_its_schema_as_in_the_codecs(case):
    expect = json.loads((case / "expect.json").read_bytes())
    generated, name = (
        package(wiresmith.load(next(case.glob("schema.*")))),
        expect["type"],
    )
    values = expect["valid"] + expect["invalid"]
    assert_same_as_the_codecs(generated, [(name, value) for value in values])
    schema = pydantic.TypeAdapter(annotation_of(generated, name)).json_schema()
    verdicts = list(map(Oracle(schema).is_valid, values))
    assert verdicts == [index < len(expect["valid"]) for index in range(len(values))]


def test_evolves_payloads_fare_in_a_handler_as_in_the_codecs():
    data = ROOT / "tests/evolve/data"
    rows = [
        (row["type"], row["value"])
        for name in ("payloads.json", "broken.json")
        for row in json.loads((data / name).read_bytes())
    ]
    assert_same_as_the_codecs(package(wiresmith.load("builtin:evolve")), rows)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_published_schema_has_the_verdicts_of_the_codecs(case):
    generated = package(wiresmith.load(case / "schema.yaml"))
    for row in case_values(case):
        if row["type"] == "Natives":  # They have formats, which validators only note.
            continue
        type_ = codec(generated, row["type"])
        schema = pydantic.TypeAdapter(Annotated[Any, type_]).json_schema()
        validator = Oracle(schema)
        faults = [p for p in type_.validate(row["value"]) if not p.rule]
        assert validator.is_valid(row["value"]) == (not faults), row


def test_a_422_gives_the_place_of_each_problem(shop):
    broken = {**ORDER, "status": "payed", "lines": [{**LINE, "sku": 1}]}
    response = serve({"orders": list[shop.Order]}).post("/orders", json=[broken])
    assert [line["loc"] for line in response.json()["detail"]] == [
        ["body", 0, "status"],
        ["body", 0, "lines", 0, "sku"],
    ]


@pytest.mark.parametrize(
    "body",
    [r'{"\ud800": 1}', r'{"a": "\ud800"}', '{"a": NaN}', '{"{a}": {"0": "{b}"}}'],
)
def test_a_body_that_no_message_could_echo_is_still_a_422(body):
    generated = package(
        "types: {Row: {fields: {'a?': integer}, extra: 'map[integer]'}}"
    )
    headers = {"content-type": "application/json"}
    client = serve({"rows": generated.Row})
    assert client.post("/rows", content=body, headers=headers).status_code == 422


def test_the_description_names_each_type_once(shop):
    client = serve({"order": shop.Order, "page": shop.Page[shop.Order] | None})
    description = client.get("/openapi.json").json()
    validate(description)
    schemas = description["components"]["schemas"]
    assert {"Order", "OrderStatus", "Line", "PageOfOrder"} <= set(schemas)
    assert list(schemas["PageOfOrder"]["properties"]) == ["items", "nextCursor"]


def test_a_model_is_a_field_of_a_pydantic_model(shop):
    class Parcel(pydantic.BaseModel):
        page: shop.Page[shop.Order]
        either: shop.Line | shop.Order
        anything: Any = None

    data = {"page": {"items": [ORDER], "nextCursor": None}, "either": ORDER}
    parcel = Parcel.model_validate_json(json.dumps(data))
    assert parcel.page.items == [parcel.either] == [shop.Order.from_dict(ORDER)]
    parcel = Parcel(page=parcel.page, either=parcel.either, anything=[parcel.either])
    assert json.loads(parcel.model_dump_json()) == {**data, "anything": [ORDER]}


def test_what_pydantic_is_told_to_exclude_is_left_out(shop):
    page = shop.Page(items=[shop.Order.from_dict(ORDER)], next_cursor="secret")
    exclude = {"next_cursor": True, "items": {"__all__": set(ORDER) - {"id"}}}
    for annotation in (shop.Page[shop.Order], Any):
        written = pydantic.TypeAdapter(annotation).dump_json(page, exclude=exclude)
        assert json.loads(written) == {"items": [{"id": "1"}]}


def test_an_invalid_result_is_not_sent(shop):
    app = FastAPI()
    app.get("/", response_model=shop.Line)(lambda: shop.Line(sku="?", price_usd=-1))
    assert TestClient(app, raise_server_exceptions=False).get("/").status_code == 500


def test_a_result_may_be_data_with_models_in_it(shop):
    app = FastAPI()
    page = {"items": [shop.Order.from_dict(ORDER)], "nextCursor": None}
    app.get("/", response_model=shop.Page[shop.Order])(lambda: page)
    assert TestClient(app).get("/").json() == {"items": [ORDER], "nextCursor": None}


@pytest.mark.parametrize(
    "serialise",
    [
        lambda model: JSONResponse(jsonable_encoder(model)),
        lambda model: json.dumps(dataclasses.asdict(model)),
        orjson.dumps,
        msgspec.json.encode,
    ],
)
def test_no_serialiser_writes_absent_in_silence(shop, serialise):
    with pytest.raises((TypeError, ValueError)):
        serialise(shop.Order.from_dict(ORDER))


def test_a_result_never_shows_what_only_its_input_type_is_for():
    people = schema("""
        types:
          User: {fields: {name: string, pass: {type: string, write_only: true}}}
          Team: {fields: {byRole: "map[list[User]]"}}
        """)
    m = package(directions.split(people))
    user = {"name": "ann", "pass": "secret"}
    with serve({"team": m.Team, "users": list[m.User], "input": m.UserInput}) as client:
        team = client.post("/team", json={"byRole": {"lead": [user]}})
        assert team.json() == {"byRole": {"lead": [{"name": "ann"}]}}
        assert client.post("/users", json=[user]).json() == [{"name": "ann"}]
        assert client.post("/input", json=user).json() == user
    assert pydantic.TypeAdapter(m.User).dump_python(m.User.from_dict(user)) == user


def test_a_union_takes_a_discriminator_and_places_errors_by_member():
    m = package(schema("""
        types:
          Cat: {fields: {petKind: 'Literal["cat"]', lives: integer}}
          Dog: {fields: {petKind: 'Literal["dog"]'}}
        """))
    tagged = Annotated[m.Cat | m.Dog, pydantic.Field(discriminator="pet_kind")]
    with serve({"tagged": tagged, "plain": m.Cat | m.Dog}) as client:
        assert client.post("/tagged", json={"petKind": "dog"}).json() == {
            "petKind": "dog"
        }
        [line] = client.post("/tagged", json={"petKind": "cat"}).json()["detail"]
        assert line["loc"] == ["body", "cat"]
        lines = client.post("/plain", json={"petKind": "cat"}).json()["detail"]
        assert ["Cat" in each["loc"][1] for each in lines] == [True, False]
        validate(client.get("/openapi.json").json())
