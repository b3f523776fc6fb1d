from support.importing import imported, outline, refusals
from wiresmith import ir
from wiresmith.frontend.native.writer import write_schema
from wiresmith.ir.media import JSON_MEDIA
from wiresmith.ir.messages import (
    FORM,
    SIMPLE,
    Body,
    Content,
    Parameter,
    Response,
    Style,
)
from wiresmith.ir.services import Route
from wiresmith.project import loading

OPENAPI = """
openapi: 3.1.0
info: {title: Pet Shop, version: 1.10}
paths:
  /v1/pets/{id}:
    parameters:
      - {name: id, in: path, schema: {type: integer}}
    put:
      operationId: pets/update
      tags: [pets]
      summary: Change a pet.
      parameters:
        - $ref: "#/components/parameters/sort"
        - {name: tags, in: query, explode: false, schema: {type: array}}
      requestBody:
        required: true
        content:
          text/plain: {schema: {type: string}}
          application/json: {schema: {type: object, properties: {name: {type: string}}}}
      responses:
        204: {description: Done.}
        4xx: {$ref: "#/components/responses/problem"}
  /v1/owners/{id}:
    get: {}
webhooks:
  petSold:
    post:
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {id: {type: integer}}}}
components:
  parameters:
    sort: {name: sort, in: query, schema: {enum: [asc, desc], default: asc}}
  responses:
    problem:
      content:
        application/problem+json: {schema: {type: object, properties: {title: {}}}}
"""

SWAGGER = """
swagger: "2.0"
paths:
  /photos:
    post:
      operationId: upload
      parameters:
        - {name: ids, in: query, type: array, items: {type: integer}}
        - {name: photo, in: formData, type: file, required: true}
      responses:
        200: {schema: {$ref: "#/definitions/Note"}}
    put:
      operationId: replace
      parameters:
        - {name: note, in: body, schema: {$ref: "#/definitions/Note"}}
definitions:
  Note: {type: string, x-nullable: true}
"""


def test_an_operation_becomes_a_method():
    schema = imported(OPENAPI)
    [update] = schema.services["Pets"].methods
    assert (schema.name, schema.version) == ("pet_shop", "1.10")
    assert (update.name, update.doc) == ("update", "Change a pet.")
    assert update.route == Route("PUT", "/v1/pets/{id}")
    assert update.parameters == (
        Parameter("id", ir.INTEGER, "path", SIMPLE),
        Parameter(
            "sort", ir.Ref("SortParameter"), "query", FORM, True, ir.Value("asc")
        ),
        Parameter("tags", ir.ListOf(ir.ANY), "query", Style("form"), True),
    )
    assert update.body == Body(
        (Content(ir.Ref("PetsUpdateRequest")), Content(ir.STRING, "text/plain"))
    )
    assert update.responses == (
        Response("204", doc="Done."),
        Response(
            "4XX", (Content(ir.Ref("ProblemResponse"), "application/problem+json"),)
        ),
    )


def test_an_operation_without_tag_or_id_is_named_after_its_route():
    [method] = imported(OPENAPI).services["Owners"].methods
    assert method.name == "get_v1_owners_by_id"


def test_a_webhook_keeps_its_payload_type():
    assert outline(imported(OPENAPI))["PetSoldPayload"] == {"id?": "integer"}


def test_a_service_gives_way_to_a_type():
    schema = imported(OPENAPI + "  schemas: {Pets: {type: array}}")
    assert list(schema.services) == ["Owners", "PetsService"]


def test_swagger_bodies_and_forms():
    schema = imported(SWAGGER)
    replace, upload = schema.services["Photos"].methods
    assert replace.body == Body((Content(ir.Ref("Note")),), optional=True)
    assert upload.body == Body(
        (Content(ir.Ref("UploadRequest"), "multipart/form-data"),)
    )
    assert upload.parameters[0].style == Style("form")
    assert upload.responses == (Response("200", (Content(ir.Ref("Note")),)),)
    assert outline(schema) == {
        "Note": "string | null",
        "UploadRequest": {"photo": 'string(format="binary")'},
    }


def test_an_unknown_version_is_refused():
    assert refusals(imported, "openapi: 4.0.0") == [
        '1: unknown OpenAPI version "4.0.0"'
    ]


def test_path_parameters_follow_the_route():
    [method] = imported("""
        openapi: 3.0.0
        paths: {"/{a}": {get: {parameters: [{name: b, in: path}]}}}
    """).services["Default"].methods
    assert method.parameters == (Parameter("a", ir.STRING, "path", SIMPLE),)


def test_the_connection_comes_from_servers_and_security():
    schema = imported(OPENAPI + """\
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
servers:
  - url: /relative
  - {url: "https://{region}.example.com", variables: {region: {default: eu}}}
""")
    connection = schema.services["Pets"].connection
    assert connection.base_url == "https://eu.example.com"
    assert (connection.security, connection.api_key_header) == (None, "X-Key")
    assert loading.loads(write_schema(schema)) == schema


def test_an_operation_with_its_own_server_gets_its_own_service():
    services = imported("""
        openapi: 3.0.0
        servers: [url: "https://api.example.com"]
        paths:
          /files:
            get: {}
            post: {servers: [url: "https://up.example.com"]}
          /files/local: {servers: [url: /local], get: {}}
    """).services
    assert {name: s.connection.base_url for name, s in services.items()} == {
        "Files": "https://api.example.com",
        "FilesLocal": None,
        "FilesUpExampleCom": "https://up.example.com",
    }


def only_method(source, **options):
    [service] = imported(source, **options).services.values()
    [method] = service.methods
    return method


def test_parameters_go_on_the_wire_as_the_source_says():
    warnings = []
    method = only_method(
        """
        openapi: 3.0.3
        paths:
          /a/{x}{y}:
            get:
              parameters:
                - {name: x, in: path, style: label, schema: {type: string}}
                - {name: y, in: path, style: matrix, schema: {type: string}}
                - {name: f, in: query, content: {application/json: {schema: {type: object}}}}
                - {name: Content-Type, in: header, schema: {type: string}}
    """,
        warn=warnings.append,
    )
    assert method.route.path == "/a/{x}{y}"
    assert method.parameters == (
        Parameter("x", ir.STRING, "path", Style("label")),
        Parameter("y", ir.STRING, "path", Style("matrix")),
        Parameter(
            "f", ir.MapOf(ir.STRING, ir.ANY), "query", FORM, True, media=JSON_MEDIA
        ),
    )
    assert [warning.message for warning in warnings] == [
        "a parameter for Accept or Content-Type is not kept"
    ]


def test_a_download_in_swagger_is_not_json():
    method = only_method("""
        swagger: "2.0"
        produces: [application/json]
        paths: {/a: {get: {responses: {200: {schema: {type: file}}}}}}
    """)
    assert method.responses[0].media == "application/octet-stream"


def test_an_operation_id_with_no_ascii_gives_way_to_the_route():
    source = "{openapi: 3.0.3, paths: {/pets: {post: {operationId: 创建}}}}"
    assert only_method(source).name == "post_pets"


def test_a_fragment_is_no_part_of_a_route():
    source = "{openapi: 3.0.3, paths: {'/tags#keys': {get: {}}}}"
    assert only_method(source).route.path == "/tags"


def test_in_x_ms_paths_a_query_only_keeps_operations_apart():
    [service] = imported("""
        swagger: "2.0"
        paths: {/blobs: {get: {}}}
        x-ms-paths:
          /blobs?comp=tags&overload:
            get:
              operationId: getTags
              parameters: [{name: comp, in: query, required: true, type: string}]
    """).services.values()
    assert {
        method.name: (method.route.path, [each.key for each in method.parameters])
        for method in service.methods
    } == {"get_blobs": ("/blobs", []), "get_tags": ("/blobs", ["comp"])}


def test_a_required_parameter_s_default_is_dropped_with_a_warning():
    warnings = []
    method = only_method(
        """
        openapi: 3.0.3
        paths:
          /a: {get: {parameters: [{name: n, in: query, required: true, schema: {default: 1}}]}}
    """,
        warn=warnings.append,
    )
    assert method.parameters[0].required
    assert [warning.message for warning in warnings] == [
        "the default of a required parameter or header is not kept"
    ]
