import pytest

import wiresmith
from support import package
from support.importing import imported, outline, refusals
from wiresmith import frontend
from wiresmith.support import documents


def write(folder, **files):
    for name, text in files.items():
        path = folder / f"{name.replace('__', '/')}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


@pytest.mark.parametrize(
    "ref, entry",
    [
        ("#/$defs/a~1b~0c%20d", "a/b~c d: {type: string}"),
        ("#mark", "A: {$anchor: mark, type: string}"),
        ("urn:shop:a", "A: {$id: 'urn:shop:a', type: string}"),
        ("#/$defs/A/prefixItems/0", "A: {prefixItems: [type: string]}"),
    ],
)
def test_ways_to_address_a_schema(ref, entry):
    schema = imported(f"$defs:\n  User: {{$ref: '{ref}'}}\n  {entry}")
    assert outline(schema)[outline(schema)["User"]] == "string"


def test_broken_references_are_placed():
    assert (
        refusals(
            imported,
            """
        $defs:
          A: {$ref: "#/$defs/Z"}
          B: {$ref: "#nowhere"}
          C: {$ref: "https://example.com/c.json"}
    """,
        )
        == [
            '3: there is nothing at "#/$defs/Z"',
            '4: there is no anchor "nowhere"',
            '5: "https://example.com/c.json" is not fetched, nor is any other address',
        ]
    )


def test_a_schema_cannot_be_its_own_meaning():
    source = "$defs: {A: {anyOf: [$ref: '#/$defs/A', type: string]}}"
    assert refusals(imported, source) == ["1: this schema is defined by itself"]


def test_a_dynamic_reference_with_one_possible_target_is_a_plain_one():
    tree = "{$dynamicAnchor: node, type: array, items: {$dynamicRef: '#node'}}"
    assert outline(imported(tree)) == {"Root": "list[Root]"}


def test_a_dynamic_reference_with_several_is_refused():
    assert (
        refusals(
            imported,
            """
        $defs:
          Tree: {$id: tree, $dynamicAnchor: node, items: {$dynamicRef: "#node"}}
          Strict: {$id: strict, $dynamicAnchor: node, $ref: tree, maxItems: 2}
    """,
        )
        == ["3: $dynamicRef cannot be expressed, as its target varies by use"]
    )


def test_files_may_refer_to_each_other(tmp_path):
    write(
        tmp_path,
        order="{type: array, items: {$ref: parts/line.yaml}}",
        parts__line="{type: array, items: {$ref: ../order.yaml}}",
    )
    schema = wiresmith.load(tmp_path / "order.yaml")
    assert outline(schema) == {"Line": "list[Order]", "Order": "list[Line]"}


def test_a_reference_leaves_the_folder_only_within_a_repository(tmp_path):
    write(tmp_path, api__main="$ref: ../common.yaml", common="type: string")
    assert refusals(wiresmith.load, tmp_path / "api/main.yaml") == [
        """1: "../common.yaml" is not among this project's schema files"""
    ]
    (tmp_path / ".git").mkdir()
    assert outline(wiresmith.load(tmp_path / "api/main.yaml"))["Main"] == "string"


@pytest.mark.parametrize(
    "ref",
    [
        "link.yaml",
        ".hidden.yaml",
        "notes.txt",
        "%2e%2e/private.yaml",
        "{}",
        "file://{}",
    ],
)
def test_private_files_are_not_read(tmp_path, ref):
    private = tmp_path / "private.yaml"
    write(tmp_path, api__main=f"$ref: '{ref.format(private)}'")
    for path in (private, tmp_path / "api/.hidden.yaml", tmp_path / "api/notes.txt"):
        path.write_text("description: hush")
    (tmp_path / "api/link.yaml").symlink_to(private)
    [refusal] = refusals(wiresmith.load, tmp_path / "api/main.yaml")
    assert "is not among" in refusal or "cannot fetch" in refusal


def test_an_overlay_supplies_remote_files(tmp_path):
    write(
        tmp_path,
        api__main="items: {$ref: 'https://example.com/v1/id.yaml'}",
        saved__id="$ref: text.yaml",
        saved__text="type: string",
        overlay="{overlay: 1, files: {'https://example.com/v1/': saved}}",
    )
    schema = wiresmith.load(
        tmp_path / "api/main.yaml", overlay=tmp_path / "overlay.yaml"
    )
    assert outline(schema)["Id"] == "Text"


def test_a_definition_that_only_points_to_a_file_names_its_schema(tmp_path):
    write(
        tmp_path,
        api="$defs: {Pet: {$ref: pet.yaml}, Pets: {type: array, items: {$ref: pet.yaml}}}",
        pet="{type: object, properties: {id: {type: integer}}}",
    )
    schema = wiresmith.load(tmp_path / "api.yaml")
    assert outline(schema) == {"Pet": {"id?": "integer"}, "Pets": "list[Pet]"}


def test_files_published_side_by_side_are_found_side_by_side(tmp_path):
    write(
        tmp_path,
        main="{$id: 'https://example.com/s/main', items: {$ref: 'https://example.com/s/id.yaml'}}",
        id="type: string",
    )
    assert outline(wiresmith.load(tmp_path / "main.yaml"))["Id"] == "string"


@pytest.mark.parametrize("draft", ["04", "06", "07"])
def test_meta_schemas_are_built_in(draft):
    schema = imported(
        f"items: {{$ref: 'http://json-schema.org/draft-{draft}/schema#'}}"
    )
    codec = package(schema).codecs.Root
    assert codec.validate([{"type": "text"}]) and not codec.validate(
        [{"type": "string"}]
    )


def test_a_value_that_is_no_schema_is_not_quoted(tmp_path):
    write(tmp_path, main="$ref: settings.yaml#/token", settings="token: hush")
    with pytest.raises(wiresmith.SchemaError, match="is no schema") as raised:
        wiresmith.load(tmp_path / "main.yaml")
    assert "hush" not in str(raised.value)


def test_a_slash_alone_points_to_the_root():
    assert outline(imported("{type: array, items: {$ref: '#/'}}")) == {
        "Root": "list[Root]"
    }


def test_files_lie_as_their_ids_do_and_need_no_suffix(tmp_path):
    write(
        tmp_path,
        order="{$id: 'https://shop.test/s/order', $ref: parts/line}",
        parts__line="{$id: 'https://shop.test/s/parts/line', $ref: 'https://shop.test/s/id'}",
        id="type: string",
    )
    assert outline(wiresmith.load(tmp_path / "order.yaml")) == {
        "Id": "string",
        "Line": "Id",
        "Order": "Line",
    }


def test_any_part_of_an_api_may_stand_in_another_file(tmp_path):
    write(
        tmp_path,
        api="{openapi: 3.1.0, paths: {$ref: paths.yaml}, components: {schemas: {$ref: index.yaml}}}",
        index="Person: {$ref: user.yaml}",
        user="type: string",
        paths="""/users:
            $ref: item.yaml
            parameters: [$ref: shared.yaml#/Sort]
            post: {}""",
        item="get: {$ref: get.yaml}",
        get="""responses:
            200: {content: {application/json: {schema: {enum: [a, b]}}}}
            404: {$ref: gone.yaml}""",
        gone="content: {application/json: {schema: {enum: [c, d]}}}",
        shared="Sort: {name: sort, in: query, schema: {enum: [up, down]}}",
    )
    schema = wiresmith.load(tmp_path / "api.yaml")
    assert [*schema.definitions] == [
        "GetUsersResponse",
        "GoneResponse",
        "Person",
        "SortParameter",
    ]
    methods = schema.services["Users"].methods
    assert {m.name: [p.key for p in m.parameters] for m in methods} == {
        "get_users": ["sort"],
        "post_users": ["sort"],
    }


def test_a_fetched_document_starts_from_its_address_and_reaches_no_file(tmp_path):
    write(tmp_path, id="type: integer")
    served = {
        "https://shop.test/v1/api.yaml": "{openapi: 3.2.0, $self: ../v2/api.yaml,"
        " components: {schemas: {Ids: {items: {$ref: id.yaml}}}}}",
        "https://shop.test/v2/id.yaml": "type: string",
    }

    def fetch(address, ref=None):
        [root] = documents.parse(served[address], address)
        root.document.address = address
        return root

    root, options = fetch(next(iter(served))), frontend.ImportOptions(fetch=fetch)
    schema, _ = frontend.read([root], tmp_path / "api.yaml", options)
    assert outline(schema) == {"Id": "string", "Ids": "list[Id]"}


@pytest.mark.parametrize("version", ["3.3.0", "4.0.0"])
def test_a_later_openapi_is_refused_by_name(version):
    assert refusals(imported, f"openapi: {version}") == [
        f'1: unknown OpenAPI version "{version}"'
    ]
