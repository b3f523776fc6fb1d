"""The OpenAPI target: valid by an outside validator, and read back as it was written."""

import textwrap
from dataclasses import replace

import pytest
import yaml
from openapi_spec_validator import validate

from support import ROOT
from support.importing import imported
from support.manual import follow
from wiresmith import backends
from wiresmith.project import loading

SOURCES = ROOT / "tests/frontend/openapi"


def written(schema, warn=pytest.fail):
    return backends.render(schema, "openapi", warn=warn)["openapi.yaml"]


def described(text, warn=pytest.fail):
    """The valid description of a schema's sections, as plain data."""
    schema = loading.loads("wiresmith: 1\nname: zoo\n" + textwrap.dedent(text))
    document = yaml.safe_load(written(schema, warn))
    validate(document)
    return document


def with_method(text):
    return described(f"services: {{Pets: {{methods: {{get: {{{text}}}}}}}}}")


def exchanges(schema):
    """All that travels, by route. Prose and the names of methods are left out."""
    return {
        (service.connection.base_url, method.route): (
            method.parameters,
            method.body and replace(method.body, doc=""),
            [replace(response, doc="") for response in method.responses],
            service.security_of(method),
            [(callback.event, callback.route) for callback in method.callbacks],
        )
        for service in schema.services.values()
        for method in service.methods
    }


@pytest.mark.parametrize(
    ("name", "version"), [("everything", "3.2.0"), ("everything-swagger", "3.1.0")]
)
def test_every_field_that_an_import_keeps_is_written_back(name, version):
    source = loading.load(SOURCES / f"{name}.yaml", warn=lambda _: None)
    text = written(source)
    validate(document := yaml.safe_load(text))
    again = imported(text, warn=pytest.fail)
    assert document["openapi"] == version
    assert exchanges(again) == exchanges(source)
    assert again.definitions == source.definitions
    assert again.security_schemes == source.security_schemes
    assert again.about == replace(source.about, license_url="")
    assert again.webhooks.keys() == source.webhooks.keys()


def test_evolves_description_is_valid():
    text = (ROOT / "generated/openapi/openapi.yaml").read_text(encoding="utf-8")
    validate(document := yaml.safe_load(text))
    assert document["security"] == [{"bearer": []}]
    assert document["components"]["schemas"]["Check"]["examples"]


@pytest.mark.parametrize(
    ("said", "version"),
    [
        ("route: GET /a, returns: {type: string, media: text/event-stream}", "3.1.0"),
        ("route: GET /a, returns: {type: integer, media: text/event-stream}", "3.2.0"),
        ("route: QUERY /a", "3.2.0"),
        ("route: COPY /a", "3.2.0"),
        ("route: GET /a, querystring: {q: 'map[string]'}", "3.2.0"),
        ("route: GET /a, cookie: {c: {type: string, style: cookie}}", "3.2.0"),
        ("route: GET /a, query: {q: {type: string, allow_reserved: true}}", "3.1.0"),
        ("route: 'GET /{p}', path: {p: {type: string, allow_reserved: true}}", "3.2.0"),
    ],
)
def test_the_version_is_3_2_only_where_a_field_needs_it(said, version):
    assert with_method(said)["openapi"] == version


def test_a_bound_service_has_whole_paths_and_a_poll_has_none():
    paths = described("""
        services:
          Jobs:
            methods:
              wait: {route: "GET /jobs/{id}", returns: Job, poll: {until: {done: [true]}}}
              get: {route: "GET /jobs/{id}", returns: Job}
              files: {bind: {service: Files, path: "/jobs/{id}"}}
          Files:
            methods:
              read: {route: "GET /files/{path*}", download: {ranges: true}}
        types:
          Job: {fields: {done: boolean}}
    """)["paths"]
    assert {path: item["get"]["operationId"] for path, item in paths.items()} == {
        "/jobs/{id}": "jobs.get",
        "/jobs/{id}/files/{path}": "files.read",
    }
    read = paths["/jobs/{id}/files/{path}"]["get"]
    assert [each["name"] for each in read["parameters"]] == ["id", "path", "Range"]
    assert list(read["responses"]) == ["200", "206"]


def test_routes_that_openapi_cannot_spell_are_read_back():
    document = described("""
        services:
          Files:
            methods:
              any: {route: "GET /f/{path*}"}
              raw: {route: "GET /f/{path*}?form=raw"}
    """)
    assert list(document["paths"]) == ["/f/{path}", "/f/{path}#raw"]
    methods = imported(yaml.safe_dump(document)).services["Files"].methods
    assert [(method.name, method.path) for method in methods] == [
        ("any", "/f/{path*}"),
        ("raw", "/f/{path*}?form=raw"),
    ]


def test_paths_that_differ_only_in_a_parameters_name_get_a_warning():
    warnings = []
    methods = "{get: {route: 'GET /a/{id}'}, put: {route: 'PUT /a/{key}'}}"
    described(f"services: {{A: {{methods: {methods}}}}}", warnings.append)
    assert [warning.message for warning in warnings] == [
        "to OpenAPI, /a/{key} and /a/{id} are one path"
    ]


def test_a_connection_that_needs_a_key_implies_a_scheme():
    document = described("""
        services:
          connection: {api_key_env: ZOO_KEY, api_key_header: X-Key}
          Pets: {methods: {get: {route: GET /a}, ping: {route: GET /b, security: []}}}
    """)
    assert document["security"] == [{"X-Key": []}]
    assert document["paths"]["/b"]["get"]["security"] == []
    assert document["components"]["securitySchemes"] == {
        "X-Key": {"type": "apiKey", "in": "header", "name": "X-Key"}
    }


def test_types_are_written_as_openapis_readers_expect():
    schemas = described("""
        vocabularies:
          Größe: {values: [s, m], open: true}
        types:
          Pet: {union: [Cat, Dog], tag: kind}
          Cat: {fields: {kind: 'Literal["cat"]'}}
          Dog:
            fields:
              kind: Literal["dog"]
              id: {type: uuid, read_only: true}
              legs: integer(minimum=0) | null
            rules:
              stands: legs is None or legs > 1
    """)["components"]["schemas"]
    cat, dog = (f"#/components/schemas/{name}" for name in ("Cat", "Dog"))
    assert schemas["Pet"] == {
        "oneOf": [{"$ref": cat}, {"$ref": dog}],
        "discriminator": {"propertyName": "kind", "mapping": {"cat": cat, "dog": dog}},
    }
    assert schemas["Gre-6ka8i"] == {"type": "string", "x-extensible-enum": ["s", "m"]}
    assert schemas["Dog"]["properties"]["legs"]["type"] == ["integer", "null"]
    assert schemas["Dog"]["properties"]["id"]["readOnly"]
    assert schemas["Dog"]["required"] == ["kind", "id", "legs"]
    assert "- stands (`legs is None or legs > 1`)" in schemas["Dog"]["description"]


def test_subtypes_and_mappings_are_read_back_the_same():
    source = imported("""
        openapi: 3.1.0
        components:
          schemas:
            Home: {properties: {pet: {$ref: "#/components/schemas/Pet"}}}
            Pet:
              properties: {kind: {type: string}}
              discriminator: {propertyName: kind, mapping: {cat: Cat}}
            Cat: {allOf: [$ref: "#/components/schemas/Pet", properties: {lives: {}}]}
            Kitten: {allOf: [$ref: "#/components/schemas/Cat", properties: {}]}
            Shut: {type: object, properties: {kind: {}}, additionalProperties: false}
            Open: {type: object, required: [kind, door], properties: {kind: {}, door: {}}}
            Gate:
              oneOf: [$ref: "#/components/schemas/Shut", $ref: "#/components/schemas/Open"]
              discriminator: {propertyName: kind}
            Either:
              anyOf: [$ref: "#/components/schemas/Cat", $ref: "#/components/schemas/Home"]
              discriminator: {propertyName: kind}
    """)
    assert "AnyPet" in source.definitions and "AnyPet" not in (text := written(source))
    assert imported(text).definitions == source.definitions


@pytest.mark.parametrize("default", ["many", 2**31])
def test_a_default_that_does_not_fit_is_left_out(default):
    warnings = []
    schema = {"type": "integer", "format": "int32", "default": default}
    operation = {"parameters": [{"name": "n", "in": "query", "schema": schema}]}
    paths = {"/a": {"get": operation}}
    source = imported(yaml.safe_dump({"openapi": "3.0.3", "paths": paths}))
    validate(yaml.safe_load(written(source, warnings.append)))
    assert [warning.message for warning in warnings] == [
        "this default does not fit its type, and is left out"
    ]


def test_the_manual_is_true(tmp_path):
    promised, printed = follow("openapi.md", tmp_path)
    assert printed == promised
