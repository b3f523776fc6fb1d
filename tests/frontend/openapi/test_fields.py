"""Each field of the specification is kept by an import, or named in a warning."""

import json
from copy import deepcopy
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from support.importing import imported
from wiresmith import SchemaError
from wiresmith.frontend.jsonschema.keywords import KEYWORDS
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading
from wiresmith.support import documents

HERE = Path(__file__).parent
PUT = "paths /animals/{id} put"
BODY = "components requestBodies animal content"
FLOWS = "components securitySchemes login flows"

# By the published schema's name for each kind of object, where the fixture has some.
OPENAPI = {
    "": [""],
    "info": ["info"],
    "contact": ["info contact"],
    "license": ["info license"],
    "server": ["servers 0"],
    "server-variable": ["servers 0 variables region"],
    "components": ["components"],
    "path-item": ["paths /verbs", "paths /animals/{id}", "components pathItems verbs"],
    "operation": [PUT],
    "external-documentation": ["externalDocs"],
    "parameter": [f"{PUT} parameters {index}" for index in range(4)],
    "request-body": ["components requestBodies animal"],
    "media-type": [
        *(f"{BODY} {m}" for m in ("application/json", "multipart/form-data")),
        f"{BODY} multipart/mixed",
        "components mediaTypes lines",
    ],
    "encoding": [
        f"{BODY} multipart/form-data encoding {key}"
        for key in ("photo", "tags", "more")
    ],
    "responses": [f"{PUT} responses"],
    "response": ["components responses animal", "components responses bare"],
    "example": ["components examples short", f"{PUT} parameters 1 examples old"],
    "header": [
        "components headers rate",
        *(f"components responses animal headers {h}" for h in ("X-State", "X-Odd")),
    ],
    "tag": ["tags 0"],
    "reference": ["paths /animals/{id} parameters 0", f"{PUT} responses 200"],
    "security-scheme": [
        f"components securitySchemes {name}"
        for name in ("key", "token", "openid", "login")
    ],
    "oauth-flows": [FLOWS, f"{FLOWS} implicit", f"{FLOWS} deviceAuthorization"],
}
OLD_PUT = "paths /animals/{ids} put"
SWAGGER = {
    "": [""],
    "operation": [OLD_PUT, "paths /animals/{ids} post"],
    "response": ["responses animal"],
    "header": ["responses animal headers X-Rate"],
    "queryParameterSubSchema": [f"{OLD_PUT} parameters {index}" for index in (1, 2)],
    "formDataParameterSubSchema": [
        f"paths /animals/{{ids}} post parameters {index}" for index in (0, 1)
    ],
    "basicAuthenticationSecurity": ["securityDefinitions account"],
    "oauth2AccessCodeSecurity": ["securityDefinitions login"],
}
FIXTURES = {
    "v3.2": ("everything.yaml", OPENAPI),
    "v2.0": ("everything-swagger.yaml", SWAGGER),
}


@cache
def specification(version):
    """The fields of each kind of object, from the schema that OpenAPI publishes."""
    folder = files("openapi_spec_validator") / "resources/schemas" / version
    root = json.loads((folder / "schema.json").read_text(encoding="utf-8"))
    kinds = root.pop("$defs", None) or root.pop("definitions")

    def fields(schema):
        inner = [*schema.get("allOf", ()), schema.get("then", {})] if schema else []
        for key in ("dependentSchemas", "$defs"):
            inner += schema.get(key, {}).values()
        if schema.get("$ref") == "#/$defs/examples":
            inner.append(kinds["examples"])
        return set(schema.get("properties", ())).union(*map(fields, inner))

    found = {name: fields(schema) for name, schema in {"": root, **kinds}.items()}
    return {name: keys for name, keys in found.items() if keys}


@cache
def fixture(version):
    data = documents.read(HERE / FIXTURES[version][0], "source").value
    warnings = []
    return data, imported(json.dumps(data), warn=warnings.append), warnings


def at(data, place):
    for key in place.split():
        data = data[int(key) if type(data) is list else key]
    return data


def is_heeded(version, place, field):
    data, schema, warnings = fixture(version)
    if field not in at(data, place):
        return False
    for warning in warnings:
        node = getattr(warning.at, "node", warning.at)
        if list(map(str, node.path)) == [*place.split(), field]:
            return True
    without = deepcopy(data)
    del at(without, place)[field]
    try:
        return imported(json.dumps(without)) != schema
    except SchemaError:
        return True


def test_the_walk_leaves_out_only_links_and_parts_of_other_objects():
    others = specification("v3.2").keys() - OPENAPI.keys()
    assert others == {"link", "examples", "explode-for-form"}


@pytest.mark.parametrize(
    ("version", "kind"), [(v, kind) for v in FIXTURES for kind in FIXTURES[v][1]]
)
def test_each_field_changes_the_schema_or_is_named_in_a_warning(version, kind):
    places, fields = FIXTURES[version][1][kind], specification(version)[kind]
    if version == "v2.0":
        fields = fields - KEYWORDS.keys()  # Those of JSON Schema are tested with it.
    lost = [f for f in fields if not any(is_heeded(version, p, f) for p in places)]
    assert fields and lost == []


@pytest.mark.parametrize("version", FIXTURES)
def test_all_that_is_kept_survives_the_yaml(version):
    schema = fixture(version)[1]
    assert loading.loads(write_schema(schema)) == schema


def test_each_kind_of_loss_gets_one_warning():
    warnings = []
    operation = "{get: {externalDocs: {url: /}, x-note: 1, respones: {200: {}}}}"
    source = f"{{openapi: 3.1.0, paths: {{/a: {operation}, /b: {operation}}}}}"
    imported(source, warn=warnings.append)
    assert [warning.message for warning in warnings] == [
        'the operation\'s "externalDocs" is not kept, here and in 1 more',
        'the operation\'s "respones" is not kept, here and in 1 more',
    ]
