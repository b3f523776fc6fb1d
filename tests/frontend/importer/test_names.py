import pytest

from support.importing import imported, outline

PET = """
$defs:
  pet:
    type: object
    properties:
      size: {enum: [small, large]}
      toys: {type: array, items: {type: object, properties: {id: {}}}}
      home:
        anyOf:
          - {type: object, title: town flat, properties: {floor: {}}}
          - {type: object, properties: {acres: {}}}
"""


def test_names_come_from_the_source_and_the_path():
    assert list(outline(imported(PET))) == [
        "Pet",
        "PetHomeTownFlat",
        "PetHomeWithAcres",
        "PetSize",
        "PetToysItem",
    ]


def test_an_unrelated_type_changes_no_other():
    more = imported(PET + "  owner: {type: object, properties: {size: {enum: [s, l]}}}")
    assert imported(PET).definitions.items() < more.definitions.items()


def test_a_name_in_the_source_beats_a_derived_one():
    schema = imported(PET + "  PETSIZE: {type: integer}")
    assert outline(schema)["Pet"]["size?"] == "PetSizeValue"


def test_the_exact_spelling_wins_a_clash():
    schema = imported("$defs: {led: {type: string}, Led: {type: null}, 2fa: {}}")
    assert outline(schema) == {"Led": "null", "LedType": "string", "Type2fa": "any"}


def test_keys_that_would_share_a_python_name_keep_what_sets_them_apart():
    keys = ["slot_code", "slotCode", "slot-code", "type", "@type"]
    schema = imported(str({"type": "object", "properties": {key: {} for key in keys}}))
    fields = schema.definitions["Root"].fields
    assert {field.key: schema.python_name(field) for field in fields} == {
        "slot_code": "slot_code",
        "slotCode": "slotCode",
        "slot-code": "slot_dash_code",
        "type": "type",
        "@type": "at_type",
    }


def test_runtime_lists_give_way_to_types():
    schema = imported("$defs: {Size: {enum: [s, l]}, SIZES: {type: string}}")
    assert schema.definitions["Size"].list_name == "SIZE_VALUES"


def test_the_root_is_named_for_its_title_or_its_file():
    assert [*outline(imported("{title: my list, type: array}", root_name=None))] == [
        "MyList"
    ]
    assert [*outline(imported("{type: array}", root_name=None))] == ["Source"]


def test_twins_in_a_union_still_get_a_name_each():
    twin = {"type": "object", "properties": {"a": {}}}
    assert len(imported(str({"anyOf": [twin] * 5})).definitions) == 6


def test_the_keys_of_a_default_are_sorted():
    source = "{type: object, properties: {a: {default: {y: 1, x: 2}}}}"
    [field] = imported(source).definitions["Root"].fields
    assert [*field.default.data] == ["x", "y"]


def test_members_without_a_trait_of_their_own_are_named_for_their_keys():
    schema = imported("""
        $defs:
          Entry: {type: object, properties: {kind: {}}}
          New:
            anyOf:
              - allOf: [$ref: "#/$defs/Entry", required: [kind]]
              - allOf: [$ref: "#/$defs/Entry", required: [kind, port, host]]
              - allOf: [$ref: "#/$defs/Entry", required: [kind, host]]
              - allOf: [$ref: "#/$defs/Entry", required: [kind, host]]
              - {type: object, required: [kind], properties: {kind: {}, id: {type: integer}}}
              - {type: object, required: [kind], properties: {kind: {}, id: {type: string}}}
    """)
    assert outline(schema)["New"].split(" | ") == [
        "NewBasic",
        "NewWithPort",
        "NewWithHost",
        "NewWithIntegerId",
        "NewWithStringId",
    ]


def test_a_part_of_another_type_is_no_base_and_does_not_take_its_name():
    schema = imported("""
        type: object
        properties:
          keys: {type: object, allOf: [properties: {keys: {}}, properties: {links: {}}]}
          hosts:
            type: object
            allOf: [$ref: "#/properties/keys/allOf/1", properties: {hosts: {}}]
    """)
    assert outline(schema) == {
        "Root": {"hosts?": "RootHosts", "keys?": "RootKeys"},
        "RootHosts": {"hosts?": "any", "links?": "any"},
        "RootKeys": {"keys?": "any", "links?": "any"},
    }


def nested(*keys):
    if not keys:
        return {"enum": ["on", "off"]}
    return {"type": "object", "properties": {keys[0]: nested(*keys[1:])}}


PATH = ("account_wide_settings", "scheduled_meetings", "password_requirement", "mode")
WHOLE = "RootAccountWideSettingsScheduledMeetingsPasswordRequirementMode"


def test_a_long_name_keeps_its_start_and_its_end():
    [vocabulary] = imported(str(nested(*PATH))).vocabularies
    assert vocabulary.name == "RootScheduledMeetingsPasswordRequirementMode"


def test_two_long_names_that_end_alike_stay_whole():
    source = nested(*PATH)
    source["properties"] |= nested("settings_for_a_single_user", *PATH[1:])[
        "properties"
    ]
    assert WHOLE in imported(str(source)).definitions


def test_an_overlay_that_uses_the_whole_name_keeps_it(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(f"overlay: 1\ntypes: {{{WHOLE}: {{doc: Ours.}}}}")
    schema = imported(str(nested(*PATH)), overlay=overlay)
    assert schema.definitions[WHOLE].doc == "Ours."


OLD_NAMES = """
openapi: 3.1.0
components:
  schemas:
    Pet: {properties: {name: {type: string}}}
    Size: {anyOf: [type: string, enum: [small, large]]}
    Id:
      anyOf:
        - {type: object, properties: {id: {type: integer}}}
        - {type: object, properties: {id: {type: string}}}
"""


@pytest.mark.parametrize(
    "types, name, expected",
    [
        ("{PetObject: {rename: Animal}}", "Animal", {"name?": "string"}),
        ("{Pet: {type: PetObject}}", "Pet", "PetObject"),
        ("{Pet: {rename: PetObject}}", "PetObject", {"name?": "string"}),
        ("{SizeValue: {rename: Fit}}", "Fit", ["small", "large"]),
        ("{IdD038: {rename: Number}}", "Number", {"id?": "integer"}),
    ],
)
def test_an_overlay_may_call_a_type_as_release_0_1_0_did(
    tmp_path, types, name, expected
):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(f"overlay: 1\ntypes: {types}")
    assert outline(imported(OLD_NAMES, overlay=overlay))[name] == expected


def test_a_service_gives_way_to_a_type_and_keeps_its_tag():
    schema = imported("""
        openapi: 3.1.0
        paths: {/me: {get: {tags: [User]}}}
        components: {schemas: {User: {type: string}}}
    """)
    assert [method.tags for method in schema.services["UserService"].methods] == [
        ("User",)
    ]
