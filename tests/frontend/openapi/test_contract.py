"""What surrounds the bodies: security, servers, styles, media types, streams and hooks."""

import pytest

from support.importing import imported, outline, refusals
from support.web import Site, reply
from wiresmith import ir, load
from wiresmith.frontend.native.writer import write_schema
from wiresmith.ir.messages import FORM, SIMPLE, Encoding, Style
from wiresmith.ir.security import Credential
from wiresmith.ir.services import Route

SCHEMES = """
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    user: {type: http, scheme: basic}
"""
KEY, USER = ((Credential("key"),),), ((Credential("user"),),)


def api(text, version="3.1.0"):
    """The schema and the messages of its warnings."""
    warnings = []
    mark = "swagger" if version == "2.0" else "openapi"
    schema = imported(f'{mark}: "{version}"\n{text}', warn=warnings.append)
    return schema, [warning.message for warning in warnings]


def methods(schema):
    return {m.name: m for service in schema.services.values() for m in service.methods}


def operation(text, version="3.1.0", path="/a"):
    schema, _ = api(f"paths: {{'{path}': {{post: {text}}}}}", version)
    [method] = methods(schema).values()
    return method


def securities(text):
    [service] = api(text + SCHEMES)[0].services.values()
    return service.connection.security, [method.security for method in service.methods]


def test_the_root_security_is_on_the_connection_and_only_exceptions_on_methods():
    assert securities("""
security: [key: []]
paths: {/a: {get: {}, head: {security: [key: []]}, post: {security: []}, put: {security: [user: []]}}}
""") == (KEY, [None, None, (), USER])


def test_without_one_an_operation_that_states_none_needs_none():
    assert securities("""
paths: {/a: {get: {}, post: {security: [user: []]}, put: {security: [user: []]}}}
""") == (USER, [(), None, None])


def test_security_is_unsaid_only_where_nothing_is_required():
    assert securities("paths: {/a: {get: {}, put: {security: []}}}") == (
        None,
        [None, ()],
    )


def test_a_lone_requirement_needs_no_list():
    assert securities("security: {key: []}\npaths: {/a: {get: {}}}") == (KEY, [None])


def test_shared_security_and_servers_are_written_once():
    schema, _ = api("""
servers: [url: "https://example.com"]
security: [key: []]
paths: {/a: {get: {}}, /b: {servers: [url: "https://example.com/"], get: {}}}
""" + SCHEMES)
    text = write_schema(schema)
    assert (text.count("example.com"), text.count("[key]")) == (1, 1)


def test_servers_without_any_operation_are_named_in_a_warning():
    assert api("servers: [url: /v1]")[1] == ['the description\'s "servers" is not kept']


def test_an_undeclared_scheme_is_a_bearer_token():
    schema, warnings = api("security: [jwt: []]\npaths: {/a: {get: {}}}")
    assert schema.security_schemes["jwt"].scheme == "bearer"
    assert warnings == ['the unknown scheme "jwt" is taken as a bearer token']


@pytest.mark.parametrize(
    ("said", "urls"),
    [
        ("basePath: /v1/", ["/v1"]),
        ("host: a.test", ["https://a.test"]),
        ("host: a.test\nschemes: [http, https]", ["https://a.test", "http://a.test"]),
    ],
)
def test_swagger_servers(said, urls):
    [service] = api(said + "\npaths: {/a: {get: {}}}", "2.0")[0].services.values()
    assert [server.url for server in service.connection.servers] == urls


@pytest.mark.parametrize(
    ("said", "style"),
    [
        ("in: query", FORM),
        ("in: query, style: spaceDelimited", Style("space")),
        ("in: query, style: pipeDelimited, explode: true", FORM),
        ("in: query, style: deepObject, explode: true", Style("deep")),
        ("in: query, allowReserved: true", Style("form", True, True)),
        ("in: query, style: matrix", FORM),
        ("in: header, explode: true", Style("simple", True)),
        ("in: cookie, explode: false", Style("form")),
    ],
)
def test_styles(said, style):
    assert (
        operation(f"{{parameters: [{{name: p, {said}}}]}}").parameters[0].style == style
    )


@pytest.mark.parametrize(
    ("said", "style"),
    [
        ("in: query", Style("form")),
        ("in: query, collectionFormat: multi", FORM),
        ("in: query, collectionFormat: tsv", Style("tab")),
        ("in: header", SIMPLE),
        ("in: header, collectionFormat: pipes", Style("pipe")),
    ],
)
def test_collection_formats(said, style):
    method = operation(f"{{parameters: [{{name: p, type: array, {said}}}]}}", "2.0")
    assert method.parameters[0].style == style


def test_a_list_in_a_swagger_form_has_commas():
    method = operation("{parameters: [{name: p, in: formData, type: array}]}", "2.0")
    assert method.body.contents[0].encodings == (Encoding("p", style=Style("form")),)


@pytest.mark.parametrize(
    ("pattern", "spans"),
    [
        ("^projects/[^/]+$", True),
        (r"^(users|teams)\/\d+$", True),
        ("^(a/b|c/d)$", True),
        ("^[^/]+$", False),
        ("^[a-z/]+$", False),
        ("^a(/b)?$", False),
        ("^a/b|c$", False),
        ("^(?!.*/).+$", False),
    ],
)
def test_a_pattern_that_demands_a_slash_spans_segments(pattern, spans):
    parameter = f"{{name: p, in: path, schema: {{pattern: '{pattern}'}}}}"
    method = operation(f"{{parameters: [{parameter}]}}", path="/a/{p}")
    assert method.path == ("/a/{p*}" if spans else "/a/{p}")


@pytest.mark.parametrize("placeholder", ["{+p}", "{p+}"])
def test_a_greedy_placeholder_spans_segments(placeholder):
    method = operation("{parameters: [{name: p, in: path}]}", path=f"/{placeholder}")
    assert (method.path, len(method.parameters)) == ("/{p*}", 1)


def test_a_parameter_takes_the_notes_of_its_schema():
    schema, _ = api("""
paths: {/a: {get: {parameters: [{name: n, in: query, schema: {$ref: "#/$defs/N", description: Size., example: 3}}]}}}
$defs: {N: {type: integer, default: 9}}
""")
    [n] = methods(schema)["get_a"].parameters
    assert (n.doc, n.default, n.examples) == ("Size.", ir.Value(9), (ir.Value(3),))


def test_a_query_parameter_that_the_path_repeats_is_sent_once():
    method = operation("{parameters: [{name: q, in: query}]}", path="/a?q={q}&v=2")
    assert (method.path, [p.place for p in method.parameters]) == ("/a?v=2", ["query"])


def test_an_authorization_parameter_is_kept():
    method = operation(
        "{parameters: [{name: Authorization, in: header, required: true}]}"
    )
    assert [(p.key, p.required) for p in method.parameters] == [("Authorization", True)]


def test_each_media_type_has_its_own_type_unless_it_repeats_one():
    schema, _ = api("""
paths:
  /a:
    post:
      operationId: send
      requestBody:
        content:
          text/xml: {schema: {properties: {a: {}}}}
          multipart/form-data: {schema: {properties: {b: {}}}}
          image/*: {}
          application/json: {schema: {properties: {a: {}}}}
""")
    assert [
        (c.media, ir.spell(c.type)) for c in methods(schema)["send"].body.contents
    ] == [
        ("application/json", "SendRequest"),
        ("multipart/form-data", "SendRequestMultipart"),
        ("image/*", "any"),
        ("text/xml", "SendRequest"),
    ]


@pytest.mark.parametrize(
    ("media", "said", "expected"),
    [
        ("application/x-ndjson", "schema: {type: integer}", (True, "integer", False)),
        ("application/jsonl", "schema: {type: array, items: {type: integer}}", (True, "integer", False)),
        ("application/jsonl", "schema: {type: string}", (False, "string", False)),
        ("application/json-seq", "itemSchema: {type: string}", (True, "string", False)),
        ("text/event-stream", "schema: {type: string, format: binary}", (True, "string", False)),
        ("text/event-stream", "schema: {type: integer}", (True, "integer", False)),
        ("text/event-stream", "schema: {properties: {event: {}, data: {type: integer}}}", (True, "integer", True)),
        ("text/event-stream", "itemSchema: {properties: {data: {contentSchema: {type: integer}}}}", (True, "integer", False)),
        (
            "text/event-stream",
            "itemSchema: {oneOf: [properties: {data: {contentSchema: {type: integer}}}, properties: {data: {type: string}}]}",
            (True, "integer | string", True),
        ),
    ],
)  # fmt: skip
def test_a_stream_has_the_type_of_its_items(media, said, expected):
    method = operation(f"{{responses: {{200: {{content: {{{media}: {{{said}}}}}}}}}}}")
    [content] = method.responses[0].contents
    assert (content.stream, ir.spell(content.type), bool(content.event)) == expected


def test_webhooks_and_callbacks_keep_their_events():
    schema, _ = api("""
paths:
  /a: {post: {operationId: subscribe, callbacks: {onEvent: {"{$request.body#/to}": {put: {}}}}}}
webhooks:
  pet.sold: {post: {}, delete: {}}
  ping: {post: {requestBody: {content: {application/json: {schema: {type: array}}}}}}
""")
    [callback] = methods(schema)["subscribe"].callbacks
    assert (callback.name, callback.event) == ("on_event", "onEvent")
    assert callback.route == Route("PUT", "{$request.body#/to}")
    assert {name: hook.event for name, hook in schema.webhooks.items()} == {
        "pet_sold_delete": "pet.sold",
        "pet_sold_post": "pet.sold",
        "ping": None,
    }
    assert outline(schema) == {"PingPayload": "list[any]"}


def test_a_dangling_ref_leaves_out_only_what_reaches_it():
    schema, warnings = api("""
paths:
  /a:
    get: {operationId: lost, parameters: [$ref: "#/components/parameters/gone"]}
    put:
      operationId: kept
      responses:
        200: {headers: {X-A: {$ref: "#/gone"}, X-B: {}}}
        404: {$ref: "#/gone"}
  /b: {$ref: "#/gone"}
""")
    [kept] = methods(schema).values()
    assert [(r.status, [h.key for h in r.headers]) for r in kept.responses] == [
        ("200", ["X-B"])
    ]
    assert [warning.partition(", so ")[2] for warning in warnings] == [
        "GET /a is left out",
        'the header "X-A" is left out',
        "the response 404 is left out",
        '"/b" is left out',
    ]


@pytest.mark.parametrize("page", [reply("", 503), "{"])
def test_a_scheme_whose_server_fails_is_not_left_out(page):
    with Site() as site:
        site.pages["/key.json"] = page
        site.pages["/api.yaml"] = reply(
            "openapi: 3.1.0\ncomponents: {securitySchemes: {key: {$ref: key.json}}}",
            Content_Type="application/yaml",
        )
        assert len(refusals(load, f"{site.origin}/api.yaml")) == 1
        assert site.paths[-1] == "/key.json"


def test_paths_that_are_nowhere_are_an_error():
    assert refusals(api, 'paths: {$ref: "#/gone"}') == [
        '2: there is nothing at "#/gone"'
    ]


def test_a_later_version_is_refused_by_name():
    assert refusals(api, "", "3.3.0") == ['1: unknown OpenAPI version "3.3.0"']


def test_the_route_that_fastapi_appends_is_no_part_of_a_name():
    schema, _ = api("""
paths:
  /tickets/{ticket_id}:
    get:
      operationId: get_ticket_tickets__ticket_id__get
      responses: {200: {content: {application/json: {schema: {properties: {}}}}}}
""")
    assert (list(methods(schema)), list(outline(schema))) == (
        ["get_ticket"],
        ["GetTicketResponse"],
    )


def test_a_repeated_operation_id_gains_what_sets_its_route_apart():
    body = "requestBody: {content: {application/json: {schema: {enum: [a, b]}}}}"
    schema, _ = api(f"""
paths:
  /pets: {{put: {{operationId: save, {body}}}}}
  /pets/{{id}}: {{put: {{operationId: save, {body}}}}}
  /pets/{{id}}/photo: {{put: {{operationId: save}}}}
  /shops: {{post: {{operationId: save}}, put: {{operationId: save, {body}}}}}
""")
    assert {m.name: m.path for m in schema.services["Pets"].methods} == {
        "save": "/pets",
        "save_by_id": "/pets/{id}",
        "save_by_id_photo": "/pets/{id}/photo",
    }
    assert [m.name for m in schema.services["Shops"].methods] == ["save", "save_put"]
    assert list(outline(schema)) == ["SaveByIdRequest", "SavePutRequest", "SaveRequest"]


def test_arguments_say_what_sets_their_keys_apart():
    keys = ["DateSent", "DateSent<", "DateSent>", "id", "ids", "ids[]", "price>="]
    listed = ", ".join(f"{{name: '{key}', in: query}}" for key in keys)
    method = operation(f"{{parameters: [{listed}]}}", path="/a/{id}")
    assert [parameter.argument for parameter in method.parameters] == [
        None,
        None,
        "date_sent_before",
        "date_sent_after",
        "id_query",
        None,
        "ids_list",
        "price_gte",
    ]


def test_a_requirement_may_give_its_schemes_address():
    schema, warnings = api(
        """
security: ["#/components/securitySchemes/key": []]
paths: {/a: {get: {}}}
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
""",
        "3.2.0",
    )
    assert (list(schema.security_schemes), warnings) == (["key"], [])


def test_a_default_mapping_is_named_as_lost():
    pet = "{properties: {}, discriminator: {propertyName: kind, defaultMapping: Pet}}"
    _, warnings = api(f"components: {{schemas: {{Pet: {pet}}}}}", "3.2.0")
    assert warnings == ["""the discriminator's "defaultMapping" is not kept"""]
